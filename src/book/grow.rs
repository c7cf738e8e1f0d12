//! Making a book by search alone.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::{Book, Entry, Keys};
use crate::board::Move;
use crate::eval::Network;
use crate::rules::Game;
use crate::search::{Limits, OutOfMemory, Request, Searcher};

const TABLE_MEGABYTES: usize = 64;

/// The weight of a position's best move.
const FULL_WEIGHT: u32 = 100;

/// What each further ply does to a position's priority, so that forced lines also come to an end.
const DEPTH_DISCOUNT: f64 = 0.8;

/// How a book is grown. The same values and network always give the same book.
#[derive(Clone, Copy)]
pub struct Growth {
    pub positions: usize,
    /// For each position.
    pub nodes: u64,
    /// The most moves kept in one position.
    pub width: NonZeroUsize,
    /// How far a kept move may score below the best.
    pub margin: u16,
}

/// A position that the book leads to, with how likely it is to arise.
struct Leaf {
    moves: Vec<Move>,
    priority: f64,
}

impl Growth {
    /// Searches from the start position outwards, always in the likeliest position that is not yet
    /// in the book. `progress` hears how many are done.
    pub fn grow(
        self,
        network: Arc<Network>,
        mut progress: impl FnMut(usize),
    ) -> Result<Book, OutOfMemory> {
        let searcher = &mut Searcher::with_table(network, TABLE_MEGABYTES)?;
        let mut leaves = vec![Leaf { moves: Vec::new(), priority: 1.0 }];
        let (mut done, mut entries) = (HashSet::new(), Vec::new());
        while let Some(leaf) = leaves.pop().filter(|_| done.len() < self.positions) {
            let mut game = Game::default();
            for &mv in &leaf.moves {
                game.make(mv);
            }
            let keys = Keys::of(game.position());
            if !done.insert(keys.shared()) {
                continue;
            }
            let choices = self.good_moves(searcher, &game, keys);
            let total: u32 = choices.iter().map(|(_, weight)| weight).sum();
            for (mv, weight) in choices {
                entries.push(Entry { key: keys.shared(), mv: keys.store(mv), weight });
                let priority =
                    leaf.priority * DEPTH_DISCOUNT * f64::from(weight) / f64::from(total);
                let place = leaves.partition_point(|other| other.priority < priority);
                leaves.insert(place, Leaf { moves: [&leaf.moves[..], &[mv]].concat(), priority });
            }
            progress(done.len());
        }
        Ok(Book::from_entries(entries))
    }

    /// The moves within the margin, with weights that fall in step with their scores.
    fn good_moves(self, searcher: &mut Searcher, game: &Game, keys: Keys) -> Vec<(Move, u32)> {
        let mut moves = game.position().legal_moves().to_vec();
        // In a symmetric position one flank stands for both.
        moves.retain(|&mv| keys.direct != keys.mirrored || keys.store(mv) == mv);
        let request = Request {
            root_moves: Some(moves),
            multi_pv: self.width,
            ..Limits { nodes: Some(self.nodes), ..Limits::default() }.into()
        };
        let Some(report) = searcher.conclude(game, &request) else { return Vec::new() };
        let span = u32::from(self.margin) + 1;
        let weighted = report.lines.iter().filter_map(|line| {
            let loss = report.score().centipawns().abs_diff(line.score.centipawns());
            (loss < span).then(|| (line.moves[0], (FULL_WEIGHT * (span - loss)).div_ceil(span)))
        });
        weighted.collect()
    }
}
