//! Making a book from games.

use std::collections::HashMap;

use super::{Book, Entry, Keys};
use crate::board::Move;
use crate::record::Record;

/// Counts the moves of games, weighted by how each game ended for the mover.
pub struct Builder {
    plies: usize,
    stats: HashMap<(u64, Move), MoveStats>,
}

#[derive(Default)]
struct MoveStats {
    games: u32,
    half_points: u32,
}

impl Builder {
    /// For a book of the first `plies` of each game.
    pub fn new(plies: usize) -> Self {
        Self { plies, stats: HashMap::new() }
    }

    /// Counts a game's main line. With no result it counts as a draw.
    pub fn add(&mut self, record: &Record) {
        let mut position = record.start().clone();
        let mut counted = Vec::new();
        for mv in record.moves().take(self.plies) {
            let (keys, side) = (Keys::of(&position), position.side_to_move());
            let half_points = record.result().map_or(1, |result| result.half_points(side));
            counted.push(((keys.shared(), keys.store(mv)), half_points));
            position.make(mv);
        }
        // A game that repeats a move is still one game.
        counted.sort_unstable();
        counted.dedup();
        for (key, half_points) in counted {
            let played = self.stats.entry(key).or_default();
            played.games = played.games.saturating_add(1);
            played.half_points = played.half_points.saturating_add(half_points.into());
        }
    }

    /// The moves that were played in `min_games` or more, and did not always lose.
    pub fn finish(self, min_games: u32) -> Book {
        let stats = self.stats.into_iter();
        let kept = stats.filter(|(_, played)| played.games >= min_games && played.half_points > 0);
        let entries = kept.map(|((key, mv), played)| Entry { key, mv, weight: played.half_points });
        Book::from_entries(entries.collect())
    }
}
