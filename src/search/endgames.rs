//! What the search takes from the endgame tables, and without them from the built-in guide.

use super::Line;
use super::tunables::{DRAWN_ATTACKER, DRAWN_LEAD, FORTRESS_SHRINKAGE, WON_LEAD};
use super::worker::Worker;
use crate::board::PieceSet;
use crate::endgame::guide::Verdict;
use crate::endgame::{Prober, Value};
use crate::eval::Score;
use crate::rules::Game;

/// A table's mate that is not certain gains this much for each ply under [`FAR_MATE`].
const LEAD_PER_PLY: i32 = 4;
const FAR_MATE: u16 = 200;

/// What the tables say of the game at the root.
#[derive(Clone, Copy, Default)]
pub struct RootEnding {
    value: Option<Value>,
    /// The nearest to mate of the positions that would be ruled on if they came once more. Mates
    /// only get nearer, so one that is no further off cannot pass through any of them.
    nearest_repeat: Option<u16>,
}

impl RootEnding {
    pub fn of(game: &Game, prober: &mut Prober) -> Self {
        let Some(value) = prober.probe(game.position()) else { return Self::default() };
        let (mut keys, mut past) = (game.keys_one_short_of_ruling(), game.clone());
        let mut distances = Vec::new();
        while !keys.is_empty() {
            if let Some(place) = keys.iter().position(|&key| key == past.position().key()) {
                keys.swap_remove(place);
                distances.extend(prober.probe(past.position()).and_then(Value::plies));
            }
            past.undo();
        }
        Self { value: Some(value), nearest_repeat: distances.into_iter().min() }
    }

    /// The value of the position that `game` has reached, as a score `ply` plies from the root, if
    /// it is a mate that neither the move limit nor a repetition can forestall.
    fn certain_mate(self, game: &Game, value: Value, ply: usize) -> Option<Score> {
        let plies = value.plies()?;
        let is_in_time = game.plies_to_limit().is_none_or(|left| u32::from(plies) <= left);
        let end = ply + usize::from(plies);
        (is_in_time && self.nearest_repeat.is_none_or(|repeat| plies <= repeat)).then(
            || match value {
                Value::Win(_) => Score::win_in(end),
                _ => Score::loss_in(end),
            },
        )
    }

    /// The root's score, if the tables have a certain mate for either side.
    pub fn mate(self, root: &Game) -> Option<Score> {
        self.certain_mate(root, self.value?, 0)
    }
}

impl Worker<'_> {
    /// A table's score for this node, if that ends the line.
    ///
    /// A game that is already in the tables is searched on through their draws, to set the
    /// opponent problems, and to find the rare defence that holds only by a forbidden chase.
    pub fn probe_endgame(&mut self) -> Option<Score> {
        let value = self.data.prober.probe(self.game.position())?;
        self.endgame_hits += 1;
        match value {
            Value::Draw => self.root_ending.value.is_none().then_some(Score::DRAW),
            _ => self.root_ending.certain_mate(&self.game, value, self.ply),
        }
    }

    /// The lead of the side to move, brought into line with what is known of the ending.
    #[cold]
    pub fn guided(&mut self, lead: i32) -> Option<i32> {
        let position = self.game.position();
        let attackers = |side| (position.live() & PieceSet::attackers(side)).count() as i32;
        let surplus = attackers(position.side_to_move()) - attackers(!position.side_to_move());
        let drawn =
            (lead / FORTRESS_SHRINKAGE + DRAWN_ATTACKER * surplus).clamp(-DRAWN_LEAD, DRAWN_LEAD);
        let won = |plies| WON_LEAD + LEAD_PER_PLY * i32::from(FAR_MATE.saturating_sub(plies));
        Some(match self.data.prober.probe(position) {
            Some(Value::Win(plies)) => won(plies),
            Some(Value::Draw) => drawn,
            Some(Value::Loss(plies)) => -won(plies),
            None => match self.data.guide.verdict(position)? {
                Verdict::WonBy(side) if side == position.side_to_move() => lead.max(0) + WON_LEAD,
                Verdict::Drawn => drawn,
                Verdict::WonBy(_) => lead.min(0) - WON_LEAD,
            },
        })
    }

    /// Makes a line from the root say what the tables know: the rest of a mate, or that a small
    /// lead is a draw.
    pub fn completed_from_tables(&mut self, mut line: Line) -> Line {
        if self.root_ending.value == Some(Value::Draw)
            && line.score.centipawns().abs() <= DRAWN_LEAD
        {
            line.score = Score::DRAW;
        }
        let Some(plies) = line.score.mate_plies() else { return line };
        let mut position = self.position().clone();
        line.moves.iter().for_each(|&mv| _ = position.make(mv));
        let rest = self.data.prober.mating_line(&position);
        if line.moves.len() + rest.len() == plies.unsigned_abs() as usize {
            line.moves.extend(rest);
        }
        line
    }
}
