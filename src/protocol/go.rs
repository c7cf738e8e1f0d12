//! The `go` command: a bag of keys, in any order and from either dialect.

use std::time::Duration;

use super::words::{Sentence, Words};
use super::{ClockUnit, Dialect, Syntax};
use crate::board::{Move, Side};
use crate::engine::Clock;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub ponder: bool,
    /// The opponent offers a draw. Only UCCI can say so.
    pub draw: bool,
    pub infinite: bool,
    pub clocks: Clocks,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Look for a mate in so many moves.
    pub mate: Option<u32>,
    pub movetime: Option<Duration>,
    pub searchmoves: Option<Vec<Move>>,
    /// Count the moves to this depth instead of searching.
    pub perft: Option<u32>,
}

/// The clocks as they were spelled: UCCI names them by turn, and UCI by colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clocks {
    /// One for each pair of [`CLOCK_KEYS`].
    remaining: [Option<Duration>; 4],
    increment: [Duration; 4],
    moves_to_go: Option<u32>,
    opponent_moves_to_go: Option<u32>,
}

const CLOCK_KEYS: [[&str; 2]; 4] =
    [["time", "increment"], ["opptime", "oppincrement"], ["wtime", "winc"], ["btime", "binc"]];
const OWN: usize = 0;
const OPPONENT: usize = 1;

fn slot_of(side: Side) -> usize {
    2 + side as usize
}

fn unit_of(slot: usize, syntax: Syntax) -> ClockUnit {
    if slot <= OPPONENT { syntax.clock_unit } else { ClockUnit::Milliseconds }
}

impl Clocks {
    /// The clocks of `mover` and of its opponent, as a dialect spells them.
    pub fn new(dialect: Dialect, mover: Side, own: Clock, opponent: Clock) -> Self {
        let (slots, opponent_moves_to_go) = match dialect {
            Dialect::Ucci => ([OWN, OPPONENT], opponent.moves_to_go),
            Dialect::Uci => ([slot_of(mover), slot_of(!mover)], None),
        };
        let mut clocks =
            Self { moves_to_go: own.moves_to_go, opponent_moves_to_go, ..Self::default() };
        for (slot, clock) in slots.into_iter().zip([own, opponent]) {
            clocks.remaining[slot] = Some(clock.remaining);
            clocks.increment[slot] = clock.increment;
        }
        clocks
    }

    /// The clock of the side to move, which is `mover`. Failing that, the other side's is a better
    /// guess than no limit.
    pub fn own(&self, mover: Side) -> Option<Clock> {
        [OWN, slot_of(mover), OPPONENT, slot_of(!mover)].into_iter().find_map(|slot| {
            let (remaining, increment) = (self.remaining[slot]?, self.increment[slot]);
            Some(Clock { remaining, increment, moves_to_go: self.moves_to_go })
        })
    }

    /// Reads the value of `key` if that is one of the clocks' times.
    fn read_time(&mut self, key: &str, words: &mut Words, syntax: Syntax) -> Option<()> {
        let slot = CLOCK_KEYS.iter().position(|keys| keys.contains(&key))?;
        let time = unit_of(slot, syntax).duration(words.natural()?);
        if key == CLOCK_KEYS[slot][0] {
            self.remaining[slot] = Some(time);
        } else {
            self.increment[slot] = time;
        }
        Some(())
    }

    fn print(&self, mut line: Sentence, syntax: Syntax) -> Sentence {
        for (slot, [time_key, increment_key]) in CLOCK_KEYS.into_iter().enumerate() {
            let Some(remaining) = self.remaining[slot] else { continue };
            let (unit, increment) = (unit_of(slot, syntax), self.increment[slot]);
            let (moves_key, moves) = match slot {
                OWN => ("movestogo", self.moves_to_go),
                OPPONENT => ("oppmovestogo", self.opponent_moves_to_go),
                _ => ("", None),
            };
            // UCCI wants `movestogo` or `increment` right after each time.
            let increment = Some(increment).filter(|time| moves.is_none() || !time.is_zero());
            line = (line.word(time_key).word(unit.count(remaining)).field(moves_key, moves))
                .field(increment_key, increment.map(|time| unit.count(time)));
        }
        line.field("movestogo", self.moves_to_go.filter(|_| self.remaining[OWN].is_none()))
    }
}

impl Go {
    /// Skips what it does not know, and any key that has no value.
    pub(super) fn parse(mut words: Words, syntax: Syntax) -> Self {
        let mut go = Self::default();
        while let Some(key) = words.next() {
            match key.to_ascii_lowercase().as_str() {
                "ponder" => go.ponder = true,
                "draw" => go.draw = true,
                "infinite" => go.infinite = true,
                "depth" => go.depth = words.small_natural(),
                "nodes" => go.nodes = words.natural(),
                "mate" => go.mate = words.small_natural(),
                "perft" => go.perft = words.small_natural(),
                "movetime" => {
                    go.movetime = words.natural().map(|ms| ClockUnit::Milliseconds.duration(ms));
                }
                "movestogo" => go.clocks.moves_to_go = words.small_natural().filter(|&n| n > 0),
                "oppmovestogo" => go.clocks.opponent_moves_to_go = words.small_natural(),
                "searchmoves" => {
                    go.searchmoves = Some(words.moves(syntax)).filter(|moves| !moves.is_empty());
                }
                key => _ = go.clocks.read_time(key, &mut words, syntax),
            }
        }
        go
    }

    pub(super) fn print(&self, syntax: Syntax) -> Sentence {
        let line = (Sentence::new("go").flag("ponder", self.ponder))
            .flag("draw", self.draw && syntax.dialect == Dialect::Ucci);
        (self.clocks.print(line, syntax))
            .field("depth", self.depth)
            .field("nodes", self.nodes)
            .field("mate", self.mate)
            .field("movetime", self.movetime.map(|time| time.as_millis()))
            .field("perft", self.perft)
            .flag("infinite", self.infinite)
            .moves("searchmoves", self.searchmoves.as_deref().unwrap_or_default(), syntax)
    }
}
