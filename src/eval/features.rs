//! The network's inputs: one for each piece on each square, as one side sees the board.

use crate::board::{Kind, Piece, Side, Square};

pub const COUNT: usize = Piece::COUNT * Square::COUNT;

/// The input for a piece. Each viewer sees itself as Red, so both share one set of weights.
#[inline]
pub fn feature(viewer: Side, piece: Piece, square: Square) -> usize {
    let side = if piece.side == viewer { Side::Red } else { Side::Black };
    Piece { side, ..piece }.index() * Square::COUNT + square.seen_by(viewer).index()
}

/// The input for the same piece as the other side sees it.
#[inline]
pub fn other_view(feature: usize) -> usize {
    static OTHER: [u16; COUNT] = {
        let mut other = [0; COUNT];
        let mut feature = 0;
        while feature < COUNT {
            let piece = (feature / Square::COUNT + Kind::COUNT) % Piece::COUNT;
            let square =
                Square::from_index(feature % Square::COUNT).expect("it is below the count");
            other[feature] = (piece * Square::COUNT + square.flipped().index()) as u16;
            feature += 1;
        }
        other
    };
    OTHER[feature].into()
}
