//! The hidden layer along a line of play, brought up to date only when a score is wanted.

use std::sync::Arc;

use super::features::feature;
use super::kernel::Block;
use super::network::{HIDDEN_ONE, OUTPUT_ONE};
use super::{Kernel, Network, Score};
use crate::board::{Move, Piece, PieceId, Position, Side, Square, Undo};

/// The longest line that an evaluator, and so a search, can follow.
pub const MAX_PLY: usize = 128;

/// Scores the positions of a search, as moves are pushed and popped.
pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    /// For each ply, the accumulator of Red's view and then that of Black's.
    accumulators: Vec<Block>,
    moves: arrayvec::ArrayVec<(Move, Undo), MAX_PLY>,
    /// How many of `moves` the accumulators have caught up with.
    applied: usize,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_kernel(network, Kernel::chosen().unwrap_or(Kernel::SCALAR))
    }

    pub(super) fn with_kernel(network: Arc<Network>, kernel: Kernel) -> Self {
        let accumulators = vec![Block::ZERO; (MAX_PLY + 1) * 2 * network.blocks()];
        Self { network, kernel, accumulators, moves: Default::default(), applied: 0 }
    }

    /// Starts a line from `position`.
    pub fn reset(&mut self, position: &Position) {
        self.reset_to(position.pieces());
    }

    fn reset_to(&mut self, pieces: impl Iterator<Item = (Square, Piece)>) {
        self.moves.clear();
        self.applied = 0;
        let blocks = self.network.blocks();
        let mut views = self.accumulators.chunks_exact_mut(blocks);
        let mut views = Side::BOTH.map(|_| views.next().expect("there is room for the first ply"));
        views.iter_mut().for_each(|view| view.copy_from_slice(self.network.hidden_biases()));
        for (square, piece) in pieces {
            for viewer in Side::BOTH {
                let row = self.network.row(feature(viewer, piece, square));
                views[viewer].iter_mut().zip(row).for_each(|(sum, block)| *sum = sum.plus(block));
            }
        }
    }

    #[inline]
    pub fn push(&mut self, mv: Move, undo: Undo) {
        self.moves.push((mv, undo));
    }

    #[inline]
    pub fn pop(&mut self) {
        self.moves.pop();
        self.applied = self.applied.min(self.moves.len());
    }

    /// The score at the end of the line, for `side` to move.
    #[inline]
    pub fn evaluate(&mut self, side: Side) -> Score {
        while self.applied < self.moves.len() {
            self.apply_next_move();
        }
        let blocks = self.network.blocks();
        let view = |viewer: Side| {
            &self.accumulators[(2 * self.applied + viewer as usize) * blocks..][..blocks]
        };
        let sum = self.kernel.output([view(side), view(!side)], self.network.output_weights());
        let (hidden_one, output_one) = (i64::from(HIDDEN_ONE), i64::from(OUTPUT_ONE));
        let logit =
            i64::from(sum) / hidden_one + i64::from(self.network.output_bias()) * hidden_one;
        Score::estimate((logit * i64::from(Score::PER_LOGIT) / (hidden_one * output_one)) as i32)
    }

    #[inline]
    fn apply_next_move(&mut self) {
        let (mv, undo) = self.moves[self.applied];
        let (mover, victim) = (undo.mover.piece(), undo.captured.map(PieceId::piece));
        let blocks = self.network.blocks();
        let (before, after) =
            self.accumulators[2 * self.applied * blocks..].split_at_mut(2 * blocks);
        for viewer in Side::BOTH {
            let row = |piece, square| self.network.row(feature(viewer, piece, square));
            let start = viewer as usize * blocks;
            self.kernel.update(
                &mut after[start..][..blocks],
                [&before[start..][..blocks], row(mover, mv.to()), row(mover, mv.from())],
                victim.map(|victim| row(victim, mv.to())),
            );
        }
        self.applied += 1;
    }

    /// The score of one position, for the side to move.
    pub fn score(&mut self, position: &Position) -> Score {
        self.reset(position);
        self.evaluate(position.side_to_move())
    }

    /// What the piece on `square` is worth to its owner, in centipawns: how much worse the owner's
    /// score would be without it.
    pub fn piece_worth(&mut self, position: &Position, square: Square) -> Option<i32> {
        let owner = position.piece_at(square)?.side;
        let with = self.score(position);
        self.reset_to(position.pieces().filter(|&(at, _)| at != square));
        let change = with - self.evaluate(position.side_to_move());
        Some(if owner == position.side_to_move() { change } else { -change })
    }
}
