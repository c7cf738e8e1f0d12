//! Probing and storing in the transposition tables, where a score may hold only for one path or
//! one count towards the move limit.

use super::entry::{Bound, Entry};
use super::tunables::SHARED_DEPTH;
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
    salted(game.position().key(), game.plies_to_limit())
}

/// The key that a legal move leads to, unless it is one of the few that the limit does not count.
#[inline(always)]
fn likely_table_key(game: &Game, mv: Move) -> u64 {
    let left = game.plies_to_limit().filter(|_| game.position().is_empty(mv.to()));
    salted(game.position().key_after(mv), left.map(|left| left.saturating_sub(1)))
}

#[inline(always)]
fn salted(key: u64, plies_to_limit: Option<u32>) -> u64 {
    let salt = match plies_to_limit {
        Some(left @ ..LIMIT_IN_SIGHT) => left + 1,
        Some(left @ ..LIMIT_FELT) => (left | 7) + 1,
        _ => 0,
    };
    key ^ u64::from(salt).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Worker<'_> {
    /// Starts fetching the entry for the position after `mv`: the slowest thing that a node does.
    #[inline(always)]
    pub fn prefetch_after(&self, mv: Move, depth: i32) {
        if depth >= SHARED_DEPTH {
            self.shared.table.prefetch(likely_table_key(&self.game, mv));
        }
    }

    /// Whether a search of this node to `depth` uses the shared table. The root's always does.
    #[inline]
    fn shares(&self, depth: i32) -> bool {
        depth >= SHARED_DEPTH || self.ply == 0
    }

    #[inline]
    pub fn probe(&self, depth: i32) -> Option<Entry> {
        let key = table_key(&self.game);
        let shared = if self.shares(depth) { self.shared.table.probe(key, self.ply) } else { None };
        shared.or_else(|| self.data.local_table.probe(key, self.ply))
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
        let key = table_key(&self.game);
        self.data.local_table.store(key, self.ply, entry, self.shared.table.age());
        if self.shares(entry.depth.into()) {
            self.shared.table.store(key, self.ply, entry);
        }
    }
}
