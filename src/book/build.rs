//! Making a book from games.

use std::collections::HashMap;

use super::{Book, BookMove, Entry, Keys};
use crate::record::Record;

/// Counts the moves of games, weighted by how each game ended for the mover.
pub struct Builder {
    plies: usize,
    /// By the position's key and the key that the move leads to, so that where a position is its
    /// own mirror image, a move's two flanks lie together.
    stats: HashMap<[u64; 2], Vec<BookMove>>,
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
            position.make(mv);
            counted.push((
                [keys.shared(), Keys::of(&position).shared()],
                keys.store(mv),
                half_points,
            ));
        }
        // A game that repeats a move is still one game.
        counted.sort_unstable();
        counted.dedup();
        for (keys, mv, half_points) in counted {
            let flanks = self.stats.entry(keys).or_default();
            let place = flanks.iter().position(|it| it.mv == mv).unwrap_or_else(|| {
                flanks.push(BookMove::new(mv, 0));
                flanks.len() - 1
            });
            let BookMove { wins, draws, losses, .. } = &mut flanks[place];
            let count = [losses, draws, wins].into_iter().nth(half_points.into());
            count.into_iter().for_each(|count| *count = count.saturating_add(1));
        }
    }

    /// The moves that were played in `min_games` or more, and did not always lose.
    pub fn finish(self, min_games: u32) -> Book {
        let is_common = |flanks: &[BookMove]| {
            flanks.iter().map(BookMove::games).sum::<u64>() >= min_games.into()
        };
        let common = self.stats.into_iter().filter(|(_, flanks)| is_common(flanks));
        let entries = common.flat_map(|([key, _], flanks)| {
            flanks
                .into_iter()
                .map(move |it| Entry::new(key, BookMove { weight: it.half_points(), ..it }))
        });
        Book::from_entries(entries.filter(|entry| entry.choice.weight > 0).collect())
    }
}
