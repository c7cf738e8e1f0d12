//! The NNUE's accumulators along a line of play, brought up to date only when a score is wanted.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::features::View;
use super::kernel::Block;
use super::{Kernel, Network, Score, activity};
use crate::board::{Move, PieceSet, Position, Side, Square, Undo};

/// The longest line that an evaluator, and so a search, can follow.
pub const MAX_PLY: usize = 128;

/// A search meets many positions again, so the latest scores are kept: 128 KiB of them.
const CACHE_BITS: u32 = 14;

/// Scores the positions of a search, as moves are pushed and popped.
pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    /// For each side, its accumulator at each ply.
    accumulators: [Vec<Block>; 2],
    /// For each ply and side, the view that the accumulator holds, if it has been computed.
    views: [[Option<View>; 2]; MAX_PLY + 1],
    moves: ArrayVec<(Move, Undo), MAX_PLY>,
    /// Room for both views of the hidden layer, with the activity inputs added.
    hidden: Vec<Block>,
    /// Chosen by a key's low bits, each word has the key's high 48 bits and then a score.
    cache: Box<[u64; 1 << CACHE_BITS]>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_kernel(network, Kernel::chosen().unwrap_or(Kernel::SCALAR))
    }

    pub(super) fn with_kernel(network: Arc<Network>, kernel: Kernel) -> Self {
        let accumulators = Side::BOTH.map(|_| vec![Block::ZERO; (MAX_PLY + 1) * network.blocks()]);
        let views = [[None; 2]; MAX_PLY + 1];
        let hidden = vec![Block::ZERO; 2 * network.blocks()];
        Self {
            network,
            kernel,
            accumulators,
            views,
            moves: ArrayVec::new(),
            hidden,
            cache: Box::new([0; 1 << CACHE_BITS]),
        }
    }

    /// Starts a line from `position`.
    pub fn reset(&mut self, position: &Position) {
        self.start_line();
        for side in Side::BOTH {
            self.catch_up(position, position.live(), side);
        }
    }

    fn start_line(&mut self) {
        self.moves.clear();
        self.views[0] = [None; 2];
    }

    #[inline]
    pub fn push(&mut self, mv: Move, undo: Undo) {
        self.moves.push((mv, undo));
        self.views[self.moves.len()] = [None; 2];
    }

    #[inline]
    pub fn pop(&mut self) {
        self.moves.pop();
    }

    /// The score of `position`, which ends the line, for the side to move.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        let (key, place) = (position.key(), position.key() as usize % (1 << CACHE_BITS));
        if (self.cache[place] ^ key) >> 16 != 0 {
            let score = self.evaluate_pieces(position, position.live());
            self.cache[place] = key >> 16 << 16 | u64::from(score.to_bits() as u16);
        }
        Score::from_bits(self.cache[place] as i16)
    }

    #[inline(never)]
    fn evaluate_pieces(&mut self, position: &Position, live: PieceSet) -> Score {
        self.catch_up(position, live, Side::Red);
        self.catch_up(position, live, Side::Black);
        let (us, blocks) = (position.side_to_move(), self.network.blocks());
        let last = |side: Side| &self.accumulators[side][self.moves.len() * blocks..][..blocks];
        let mut hidden = [last(us), last(!us)];
        if self.network.shape().activity {
            let mut rows = activity::Rows::new();
            activity::add_rows(position, live, &mut rows);
            self.kernel.add_activity(&mut self.hidden, hidden, &self.network.activity_rows, &rows);
            hidden = self.hidden.split_at(blocks).into();
        }
        self.network.output(self.kernel, hidden, self.network.shape().head(live))
    }

    /// Computes a side's last accumulator: from the latest one known, unless the view has changed.
    #[inline(always)]
    fn catch_up(&mut self, position: &Position, live: PieceSet, side: Side) {
        let view = self.network.shape().view(position, live, side, false);
        let known = self.views[..=self.moves.len()].iter().rposition(|views| views[side].is_some());
        match known.filter(|&ply| self.views[ply][side] == Some(view)) {
            Some(known) => {
                for ply in known..self.moves.len() {
                    self.apply_move(ply, view);
                }
            }
            None => self.refresh(position, live, view),
        }
    }

    #[inline(always)]
    fn apply_move(&mut self, ply: usize, view: View) {
        let ((mv, undo), blocks) = (self.moves[ply], self.network.blocks());
        let (before, after) = self.accumulators[view.side][ply * blocks..].split_at_mut(blocks);
        let row = |piece, square| self.network.rows_from(view.feature(piece, square).into());
        let mover = undo.mover.piece();
        let captured = undo.captured.map(|victim| row(victim.piece(), mv.to()));
        self.kernel.update(after, [before, row(mover, mv.to()), row(mover, mv.from())], captured);
        self.views[ply + 1][view.side] = Some(view);
    }

    fn refresh(&mut self, position: &Position, live: PieceSet, view: View) {
        let (network, ply) = (&*self.network, self.moves.len());
        let features = live.map(|id| view.feature(id.piece(), position.square_of(id)));
        let rows: ArrayVec<_, 33> = features.chain([network.shape().bias_row() as u16]).collect();
        let sums = &mut self.accumulators[view.side][ply * network.blocks()..][..network.blocks()];
        self.kernel.refresh(sums, network.rows_from(0), &rows);
        self.views[ply][view.side] = Some(view);
    }

    /// The score of one position, for the side to move.
    pub fn score(&mut self, position: &Position) -> Score {
        self.score_pieces(position, position.live())
    }

    fn score_pieces(&mut self, position: &Position, live: PieceSet) -> Score {
        self.start_line();
        self.evaluate_pieces(position, live)
    }

    /// What the piece on `square` is worth to its owner, in centipawns: how much worse the owner's
    /// score would be without it.
    pub fn piece_worth(&mut self, position: &Position, square: Square) -> Option<i32> {
        let id = position.id_at(square)?;
        let without = self.score_pieces(position, position.live() - PieceSet::of(id));
        let change = self.score(position) - without;
        Some(if id.side() == position.side_to_move() { change } else { -change })
    }
}
