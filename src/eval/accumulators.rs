//! The NNUE's accumulators along a line of play, brought up to date only when a score is wanted.

use arrayvec::ArrayVec;

use super::Network;
use super::features::View;
use super::kernel::{Block, BothViews, Row};
use crate::board::{Move, PieceId, PieceSet, Position, Side, Square, Undo};

/// The longest line that an evaluator, and so a search, can follow.
pub const MAX_PLY: usize = 128;

pub struct Accumulators {
    /// A hidden layer for each ply.
    sums: Vec<BothViews>,
    /// For each ply, the views that its sums hold, if they have been computed.
    views: [Option<[View; 2]>; MAX_PLY + 1],
    moves: ArrayVec<(Move, PieceId, Option<PieceId>), MAX_PLY>,
}

impl Accumulators {
    pub fn new(network: &Network) -> Self {
        let sums = vec![[Block::ZERO; 2]; (MAX_PLY + 1) * network.blocks()];
        Self { sums, views: [None; _], moves: ArrayVec::new() }
    }

    /// Starts a line from whatever position is asked about next.
    pub fn clear(&mut self) {
        self.moves.clear();
        self.views[0] = None;
    }

    #[inline]
    pub fn push(&mut self, mv: Move, undo: Undo) {
        self.moves.push((mv, undo.mover, undo.captured));
        self.views[self.moves.len()] = None;
    }

    #[inline]
    pub fn pop(&mut self) {
        self.moves.pop();
    }

    /// The sums for the position that ends the line: from the latest known, unless a view has changed.
    #[inline(always)]
    pub fn last(&mut self, network: &Network, position: &Position, live: PieceSet) -> &[BothViews] {
        let (shape, last) = (network.shape(), self.moves.len());
        let views = [
            shape.view(position, live, Side::Red, false),
            shape.view(position, live, Side::Black, false),
        ];
        let known = self.views[..=last].iter().rposition(Option::is_some);
        match known.filter(|&ply| self.views[ply] == Some(views)) {
            Some(known) => {
                for ply in known..last {
                    self.apply_move(network, ply, views);
                }
            }
            None => self.refresh(network, position, live, views),
        }
        &self.sums[last * network.blocks()..][..network.blocks()]
    }

    #[inline(always)]
    fn apply_move(&mut self, network: &Network, ply: usize, views: [View; 2]) {
        let ((mv, mover, victim), blocks) = (self.moves[ply], network.blocks());
        let (before, after) = self.sums[ply * blocks..].split_at_mut(blocks);
        let after = &mut after[..blocks];
        let (arrived, left) =
            (rows(network, views, mover, mv.to()), rows(network, views, mover, mv.from()));
        for nth in 0..blocks {
            let [red, black] = &before[nth];
            after[nth] = [
                red.plus(&arrived[0][nth]).minus(&left[0][nth]),
                black.plus(&arrived[1][nth]).minus(&left[1][nth]),
            ];
        }
        if let Some(victim) = victim {
            let [red, black] = rows(network, views, victim, mv.to());
            for (sums, (red, black)) in after.iter_mut().zip(red.iter().zip(black)) {
                *sums = [sums[0].minus(red), sums[1].minus(black)];
            }
        }
        self.views[ply + 1] = Some(views);
    }

    #[inline(always)]
    fn refresh(
        &mut self,
        network: &Network,
        position: &Position,
        live: PieceSet,
        views: [View; 2],
    ) {
        let (ply, blocks) = (self.moves.len(), network.blocks());
        let sums = &mut self.sums[ply * blocks..][..blocks];
        for (sums, &bias) in sums.iter_mut().zip(network.row(network.shape().bias_row())) {
            *sums = [bias; 2];
        }
        for id in live {
            let [red, black] = rows(network, views, id, position.square_of(id));
            for (sums, (red, black)) in sums.iter_mut().zip(red.iter().zip(black)) {
                *sums = [sums[0].plus(red), sums[1].plus(black)];
            }
        }
        self.views[ply] = Some(views);
    }
}

/// A piece's weights in both views.
#[inline(always)]
fn rows(network: &Network, [red, black]: [View; 2], id: PieceId, square: Square) -> [Row<'_>; 2] {
    [network.row(red.feature(id, square).into()), network.row(black.feature(id, square).into())]
}
