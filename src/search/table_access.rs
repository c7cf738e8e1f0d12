//! Probing and storing in the transposition table, where a score may hold only for one path or
//! one count towards the move limit.

use super::entry::{Bound, Entry};
use super::worker::Worker;
use crate::board::Move;
use crate::eval::Score;
use crate::rules::Game;

/// Within this many plies of the move limit, every count has table entries of its own.
const LIMIT_IN_SIGHT: u32 = 32;
/// Within this many, scores have faded enough that every eighth count has.
const LIMIT_FELT: u32 = 104;

/// The key under which the table knows a game's position.
#[inline]
pub fn table_key(game: &Game) -> u64 {
    game.position().key() ^ salt(game.plies_to_limit())
}

/// What will set that key apart from the position's after a move, if the limit counts the move.
#[inline]
pub fn salt_after(game: &Game, mv: Move) -> u64 {
    let is_quiet = game.position().is_empty(mv.to());
    salt(game.plies_to_limit().filter(|_| is_quiet).map(|left| left.saturating_sub(1)))
}

#[inline]
fn salt(plies_to_limit: Option<u32>) -> u64 {
    let salt = match plies_to_limit {
        Some(left @ ..LIMIT_IN_SIGHT) => left + 1,
        Some(left @ ..LIMIT_FELT) => (left | 7) + 1,
        _ => 0,
    };
    u64::from(salt).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Worker<'_> {
    #[inline]
    pub fn probe(&self) -> Option<Entry> {
        self.shared.table.probe(table_key(&self.game), self.ply)
    }

    /// An entry's score, unless it may be false on this path: a mate that the move limit might
    /// forestall, or any score of a position that is already on its way to a repetition.
    #[inline]
    pub fn trusted_score(&mut self, entry: Entry) -> Option<(Score, Bound)> {
        let (score, _) = entry.score?;
        let plies_away =
            score.mate_plies().map(|plies| plies.unsigned_abs().saturating_sub(self.ply as u32));
        let is_too_late =
            plies_away.zip(self.game.plies_to_limit()).is_some_and(|(away, left)| away > left);
        entry.score.filter(|_| !is_too_late && !self.frame().is_repeat)
    }

    /// Stores what a search of this node found, without the score if that depends on the path here.
    #[inline]
    pub fn store(&mut self, mut entry: Entry, reach: usize) {
        // Counts that share a key share a score only while the search cannot see the limit.
        let left = self.game.plies_to_limit();
        let sees_limit =
            left.is_some_and(|left| (LIMIT_IN_SIGHT..=entry.depth.into()).contains(&left));
        entry.score = entry.score.filter(|_| reach == 0 && !sees_limit);
        self.shared.table.store(table_key(&self.game), self.ply, entry);
    }
}
