//! A position together with how it was reached.

use std::borrow::Cow;
use std::str::FromStr;

use super::Rules;
use super::move_clock::MoveClock;
use crate::board::{Dangers, Fen, FenError, IllegalMove, Move, Position, Undo};

/// The longest game.
pub const MAX_PLIES: usize = 20_000;

const FILTER_SIZE: usize = 4096;

/// A start position, the moves played from it, and the rules that judge them.
///
/// A game takes any legal move, even after an arbiter could have ended it.
///
/// ```
/// use chuhe::{Game, GameResult};
///
/// let mut game: Game = "4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w".parse()?;
/// for mv in ["i8i9", "e9e8", "i9i8", "e8e9"].repeat(2) {
///     game.play(mv.parse()?)?;
/// }
/// let outcome = game.outcome().unwrap();
/// assert_eq!(outcome.result, GameResult::BlackWins);
/// assert_eq!(outcome.to_string(), "0-1 Red perpetually checks");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    start: Fen,
    rules: Rules,
    position: Position,
    now: State,
    history: Vec<Ply>,
    /// How many earlier positions share each value of a key's low bits. A zero, which is usual,
    /// proves that a position is new without a look at the history.
    filter: Box<[u16; FILTER_SIZE]>,
}

/// What the rules remember of a position.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub key: u64,
    pub in_check: bool,
    clock: MoveClock,
    /// Plies since the last capture or pass, before which no position can come again.
    reversible: u16,
}

/// A move, or in a search a pass, and the position that it was made in.
#[derive(Clone, Copy)]
pub(super) struct Ply {
    pub before: State,
    pub made: Option<(Move, Undo)>,
}

/// Why a game does not take a move.
///
/// ```
/// let error = chuhe::Game::default().play("a0a5".parse()?).unwrap_err();
/// assert_eq!(error.to_string(), "move 1 (a0a5) is illegal: a piece stands in the chariot's way");
/// # Ok::<(), chuhe::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The move breaks the rules.
    #[error("move {number} ({mv}) is illegal: {why}")]
    Illegal {
        /// Its place in the game's list of moves, from 1, counting both sides' moves.
        number: usize,
        /// The move.
        mv: Move,
        /// The rule that it breaks.
        why: IllegalMove,
    },
    /// The game has reached its greatest length.
    #[error("a game holds at most {MAX_PLIES} plies")]
    TooLong,
}

impl Game {
    /// A game from any position, under the default rules.
    pub fn new(start: Position) -> Self {
        Self::from_fen(start.into())
    }

    /// A game from a position with its counters, under the default rules.
    pub fn from_fen(start: Fen) -> Self {
        let position = start.position.clone();
        let now = State {
            key: position.key(),
            in_check: position.in_check(),
            clock: MoveClock::starting_at(start.plies_since_capture),
            reversible: 0,
        };
        let filter = Box::new([0; FILTER_SIZE]);
        Self { start, rules: Rules::default(), position, now, history: Vec::new(), filter }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Changes the rules, for the moves already played as well.
    pub fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start.position
    }

    /// The position after the last move.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.history.iter().filter_map(|ply| ply.made.map(|(mv, _)| mv))
    }

    /// The number of moves played by both sides.
    #[inline]
    pub fn plies(&self) -> usize {
        self.history.len()
    }

    /// Plays a move if it is legal.
    pub fn play(&mut self, mv: Move) -> Result<(), PlayError> {
        if self.plies() >= MAX_PLIES {
            return Err(PlayError::TooLong);
        }
        let number = self.plies() + 1;
        self.position.check_move(mv).map_err(|why| PlayError::Illegal { number, mv, why })?;
        self.make(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let Ply { before, made } = self.history.pop()?;
        self.now = before;
        self.filter[before.key as usize % FILTER_SIZE] -= 1;
        match made {
            Some((mv, undo)) => self.position.unmake(mv, undo),
            None => self.position.pass(),
        }
        made.map(|(mv, _)| mv)
    }

    /// The start position with its counters.
    pub fn start_fen(&self) -> &Fen {
        &self.start
    }

    /// The present position with its counters.
    pub fn fen(&self) -> Fen {
        let plies = self.plies() + self.start().side_to_move() as usize;
        Fen {
            position: self.position.clone(),
            plies_since_capture: self.now.clock.plies,
            move_number: self.start.move_number.saturating_add((plies / 2) as u16),
        }
    }

    /// The plies that have counted towards the move limit since the last capture.
    #[inline]
    pub(crate) fn move_clock(&self) -> u16 {
        self.now.clock.plies
    }

    /// The plies that may yet count before the move limit draws the game, if there is a limit.
    #[inline]
    pub(crate) fn plies_to_limit(&self) -> Option<u32> {
        let limit = 2 * u32::from(self.rules.move_limit?.get());
        Some(limit.saturating_sub(self.move_clock().into()))
    }

    /// The game as those see it who play on: if the move limit has passed, its count starts again.
    pub(crate) fn played_on(&self) -> Cow<'_, Self> {
        match self.plies_to_limit() {
            Some(0) => Cow::Owned(self.with_move_clock_restarted()),
            _ => Cow::Borrowed(self),
        }
    }

    pub(crate) fn with_move_clock_restarted(&self) -> Self {
        Self { now: State { clock: MoveClock::default(), ..self.now }, ..self.clone() }
    }

    /// Makes room for `plies` more moves, so that a search need not allocate.
    pub(crate) fn reserve(&mut self, plies: usize) {
        self.history.reserve(plies);
    }

    /// Plays a move that the caller knows to be legal.
    pub(crate) fn make(&mut self, mv: Move) {
        self.make_finding(mv, &mut Dangers::default());
    }

    /// [`Game::make`], which leaves in `dangers` those of the side now to move.
    #[inline(always)]
    pub(crate) fn make_finding(&mut self, mv: Move, dangers: &mut Dangers) -> Undo {
        let mover = self.position.side_to_move();
        let undo = self.position.make(mv);
        self.position.find_dangers(!mover, dangers);
        let in_check = dangers.in_check();
        let (clock, reversible) = match undo.captured {
            Some(_) => (MoveClock::default(), 0),
            None => {
                (self.now.clock.tick(mover, in_check, self.now.in_check), self.now.reversible + 1)
            }
        };
        self.advance(
            Some((mv, undo)),
            State { key: self.position.key(), in_check, clock, reversible },
        );
        undo
    }

    /// Gives the turn away, as only a search may, and not in check. [`Game::undo`] takes it back.
    #[inline]
    pub(crate) fn pass(&mut self) {
        self.position.pass();
        self.advance(None, State { key: self.position.key(), reversible: 0, ..self.now });
    }

    #[inline]
    fn advance(&mut self, made: Option<(Move, Undo)>, now: State) {
        self.filter[self.now.key as usize % FILTER_SIZE] += 1;
        self.history.push(Ply { before: self.now, made });
        self.now = now;
    }

    /// How many plies ago the present position stood on the board, for each time, the latest first.
    #[inline]
    pub(crate) fn earlier_occurrences(&self) -> impl Iterator<Item = usize> {
        let maybe_seen = self.filter[self.now.key as usize % FILTER_SIZE] != 0;
        let reach = if maybe_seen { usize::from(self.now.reversible) } else { 0 };
        let distances = (2..reach / 2 + 1).map(|rounds| 2 * rounds);
        distances.filter(|ago| self.history[self.plies() - ago].before.key == self.now.key)
    }

    /// The keys of the positions that would be ruled on if they came once more.
    pub(crate) fn keys_one_short_of_ruling(&self) -> Vec<u64> {
        let since_capture = self.last_plies(self.now.reversible.into());
        let mut keys: Vec<_> =
            since_capture.iter().map(|ply| ply.before.key).chain([self.now.key]).collect();
        keys.sort_unstable();
        let runs = keys.chunk_by(|a, b| a == b);
        runs.filter(|run| run.len() + 1 >= self.rules.ruling_at.occurrences())
            .map(|run| run[0])
            .collect()
    }

    pub(super) fn last_plies(&self, count: usize) -> &[Ply] {
        &self.history[self.plies() - count..]
    }
}

impl Default for Game {
    /// A game from the usual start.
    fn default() -> Self {
        Self::new(Position::start())
    }
}

/// Reads the start position from FEN, with its count of plies since the last capture.
impl FromStr for Game {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        fen.parse().map(Self::from_fen)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} moves", self.start)?;
        self.moves().try_for_each(|mv| write!(f, " {mv}"))
    }
}
