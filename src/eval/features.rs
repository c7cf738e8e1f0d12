//! The network's inputs: one for each piece on each square that it can reach, as one side sees
//! the board.

use std::ops::Range;

use crate::board::{Kind, Piece, Side, Square};

/// The inputs in one bucket.
pub const COUNT: usize = 692;

/// For each piece and square in order, how many of those before it can be reached.
static NUMBERS: [u16; Piece::COUNT * Square::COUNT + 1] = {
    let mut numbers = [0; Piece::COUNT * Square::COUNT + 1];
    let mut nth = 0;
    while nth < Piece::COUNT * Square::COUNT {
        let index = nth / Square::COUNT;
        let piece =
            Piece { side: Side::BOTH[index / Kind::COUNT], kind: Kind::ALL[index % Kind::COUNT] };
        let square = Square::from_index(nth % Square::COUNT).expect("it is below the count");
        numbers[nth + 1] = numbers[nth] + piece.can_stand_on(square) as u16;
        nth += 1;
    }
    assert!(numbers[nth] as usize == COUNT);
    numbers
};

/// The number, below [`COUNT`], of a piece on a square that it can reach.
#[inline]
pub fn number(piece: Piece, square: Square) -> u16 {
    NUMBERS[piece.index() * Square::COUNT + square.index()]
}

/// The numbers of each piece's squares.
pub fn by_piece() -> impl Iterator<Item = Range<usize>> {
    let first = |piece: usize| usize::from(NUMBERS[piece * Square::COUNT]);
    (0..Piece::COUNT).map(move |piece| first(piece)..first(piece + 1))
}

/// Where each input stands among all pieces on all squares, as version 1 files have them.
pub fn among_all_squares() -> impl Iterator<Item = usize> {
    (0..Piece::COUNT * Square::COUNT).filter(|&nth| NUMBERS[nth + 1] > NUMBERS[nth])
}

/// How one side sees the board. Each sees itself as Red, so both share one set of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub side: Side,
    /// Whether left and right are exchanged.
    pub mirrored: bool,
    pub bucket: u8,
}

impl View {
    /// The input for a piece, which is also its row of weights.
    #[inline]
    pub fn feature(self, piece: Piece, square: Square) -> u16 {
        let side = if piece.side == self.side { Side::Red } else { Side::Black };
        let square = if self.mirrored { square.mirrored() } else { square };
        u16::from(self.bucket) * COUNT as u16
            + number(Piece { side, ..piece }, square.seen_by(self.side))
    }
}
