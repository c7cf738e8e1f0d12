//! The hidden layer along a line of play, brought up to date only when a score is wanted.

use std::sync::Arc;

use super::kernel::Block;
use super::network::{HIDDEN_ONE, OUTPUT_ONE};
use super::{Kernel, Network, Score};
use crate::board::{Move, Piece, Position, Square, Undo};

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
        let accumulators = vec![Block::ZERO; (MAX_PLY + 1) * network.pair_len()];
        Self { network, kernel, accumulators, moves: Default::default(), applied: 0 }
    }

    /// Starts a line from `position`.
    pub fn reset(&mut self, position: &Position) {
        self.reset_to(position.pieces());
    }

    fn reset_to(&mut self, pieces: impl Iterator<Item = (Square, Piece)>) {
        self.moves.clear();
        self.applied = 0;
        let accumulator = &mut self.accumulators[..self.network.pair_len()];
        accumulator.copy_from_slice(self.network.hidden_biases());
        for (square, piece) in pieces {
            let weights = self.network.piece_weights(piece, square);
            accumulator.iter_mut().zip(weights).for_each(|(sum, block)| *sum = sum.plus(block));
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

    /// The score of `position`, which ends the line, for the side to move.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        let side = position.side_to_move();
        while self.applied < self.moves.len() {
            self.apply_next_move();
        }
        let accumulator = &self.accumulators[self.applied * self.network.pair_len()..];
        let sum = self.kernel.output(accumulator, self.network.output_weights(side));
        // One multiplication and a shift, where dividing by each scale in turn would take far longer.
        const SQUARED_ONE: i64 = (HIDDEN_ONE as i64).pow(2);
        const TO_CENTIPAWNS: i64 =
            ((Score::PER_LOGIT as i64) << 32) / (SQUARED_ONE * OUTPUT_ONE as i64);
        let output = i64::from(sum) + i64::from(self.network.output_bias()) * SQUARED_ONE;
        Score::estimate(((output * TO_CENTIPAWNS + (1 << 31)) >> 32) as i32)
    }

    #[inline]
    fn apply_next_move(&mut self) {
        let (mv, undo) = self.moves[self.applied];
        let (network, len) = (&*self.network, self.network.pair_len());
        let (before, after) = self.accumulators[self.applied * len..].split_at_mut(len);
        let mover = |square| network.piece_weights(undo.mover.piece(), square);
        let captured = undo.captured.map(|victim| network.piece_weights(victim.piece(), mv.to()));
        self.kernel.update(after, [before, mover(mv.to()), mover(mv.from())], captured);
        self.applied += 1;
    }

    /// The score of one position, for the side to move.
    pub fn score(&mut self, position: &Position) -> Score {
        self.reset(position);
        self.evaluate(position)
    }

    /// What the piece on `square` is worth to its owner, in centipawns: how much worse the owner's
    /// score would be without it.
    pub fn piece_worth(&mut self, position: &Position, square: Square) -> Option<i32> {
        let owner = position.piece_at(square)?.side;
        let with = self.score(position);
        self.reset_to(position.pieces().filter(|&(at, _)| at != square));
        let change = with - self.evaluate(position);
        Some(if owner == position.side_to_move() { change } else { -change })
    }
}
