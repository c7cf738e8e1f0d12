//! Making or extending a book by search.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::{Book, BookMove, Keys, weight_after_loss};
use crate::board::Move;
use crate::eval::Network;
use crate::rules::Game;
use crate::search::{Limits, OutOfMemory, Request, Searcher};

const TABLE_MEGABYTES: usize = 64;

/// The weight of a position's best move.
const FULL_WEIGHT: u32 = 100;

/// What each further ply does to a position's priority, so that forced lines also come to an end.
const DEPTH_DISCOUNT: f64 = 0.8;

/// The chance that an opponent plays a move that the book lacks.
const LEAVES_BOOK: f64 = 0.2;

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
    /// Whether it stands for the moves there that the book lacks.
    leaves_book: bool,
}

impl Growth {
    /// Extends a book, which may be empty, always at the likeliest place where it has no answer:
    /// where its lines end, and where an opponent might leave them. `progress` hears how many
    /// positions have been searched.
    pub fn grow(
        self,
        book: &Book,
        network: Arc<Network>,
        mut progress: impl FnMut(usize),
    ) -> Result<Book, OutOfMemory> {
        let searcher = &mut Searcher::with_table(network, TABLE_MEGABYTES)?;
        let mut leaves = vec![Leaf { moves: Vec::new(), priority: 1.0, leaves_book: false }];
        let (mut done, mut searched) = (HashSet::new(), Vec::new());
        while let Some(leaf) = leaves.pop().filter(|_| searched.len() < self.positions) {
            let mut game = Game::default();
            leaf.moves.iter().for_each(|&mv| game.make(mv));
            let keys = Keys::of(game.position());
            if !done.insert((keys.shared(), leaf.leaves_book)) {
                continue;
            }
            let mut queue = |mv: Option<Move>, share: f64| {
                let moves = leaf.moves.iter().copied().chain(mv).collect();
                let priority = leaf.priority * DEPTH_DISCOUNT * share;
                let place = leaves.partition_point(|other| other.priority < priority);
                leaves.insert(place, Leaf { moves, priority, leaves_book: mv.is_none() });
            };

            let known = book.moves(game.position());
            let is_covered = known.iter().any(|choice| choice.weight > 0);
            let next = if is_covered && !leaf.leaves_book {
                queue(None, LEAVES_BOOK);
                known
            } else {
                let mut found = self.good_moves(searcher, &game, keys);
                let mut moves = known;
                if is_covered {
                    // Any first move at all may be met.
                    if leaf.moves.is_empty() {
                        found = game
                            .position()
                            .legal_moves()
                            .iter()
                            .map(|&mv| BookMove::new(mv, 1))
                            .collect();
                    }
                    for &new in &found {
                        if moves.iter().all(|old| old.mv != new.mv) {
                            moves.push(BookMove { weight: 0, ..new });
                        }
                    }
                } else {
                    moves.retain(|old| found.iter().all(|new| old.mv != new.mv));
                    moves.extend(&found);
                }
                searched.push((keys, moves));
                progress(searched.len());
                found
            };
            let total: f64 = next.iter().map(|choice| f64::from(choice.weight)).sum();
            next.iter().for_each(|choice| queue(Some(choice.mv), f64::from(choice.weight) / total));
        }
        Ok(book.revised(searched))
    }

    /// The moves within the margin, with weights that fall in step with their scores.
    fn good_moves(self, searcher: &mut Searcher, game: &Game, keys: Keys) -> Vec<BookMove> {
        let mut moves = game.position().legal_moves().to_vec();
        // In a symmetric position one flank stands for both.
        moves.retain(|&mv| !keys.is_symmetric() || mv >= mv.mirrored());
        let request = Request {
            root_moves: Some(moves),
            multi_pv: self.width,
            ..Limits { nodes: Some(self.nodes), ..Limits::default() }.into()
        };
        let Some(report) = searcher.conclude(game, &request) else { return Vec::new() };
        let weighted = report.lines.iter().map(|line| {
            let loss = report.score().centipawns().abs_diff(line.score.centipawns());
            let weight = weight_after_loss(FULL_WEIGHT, loss, self.margin);
            BookMove { score: Some(line.score.to_bits()), ..BookMove::new(line.moves[0], weight) }
        });
        weighted
            .filter(|choice| choice.weight > 0)
            .flat_map(|choice| keys.on_both_flanks(choice))
            .collect()
    }
}
