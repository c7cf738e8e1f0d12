//! The network's inputs: one for each piece on each square, as one side sees the board.

use crate::board::{Piece, Side, Square};

pub const COUNT: usize = Piece::COUNT * Square::COUNT;

/// The input for a piece. Each viewer sees itself as Red, so both share one set of weights.
#[inline]
pub fn feature(viewer: Side, piece: Piece, square: Square) -> usize {
    let side = if piece.side == viewer { Side::Red } else { Side::Black };
    Piece { side, ..piece }.index() * Square::COUNT + square.seen_by(viewer).index()
}
