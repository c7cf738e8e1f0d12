//! The network's inputs: one for each piece on each square that it can reach, as one side sees
//! the board.

use std::ops::Range;

use crate::board::{CELLS, IDS, Kind, PIECES, Piece, PieceId, Side, Square};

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

/// The same by viewer, mirroring, identity and cell, so that finding one takes no arithmetic.
static SEEN: [[[[u16; CELLS]; IDS]; 2]; 2] = {
    let mut seen = [[[[0; CELLS]; IDS]; 2]; 2];
    let mut nth = 0;
    while let Some(square) = Square::from_index(nth / IDS) {
        let (id, piece) = (nth % IDS, PIECES[nth % IDS]);
        let swapped = Piece { side: piece.side.opponent(), ..piece };
        let red = NUMBERS[piece.index() * Square::COUNT + square.index()];
        let black = NUMBERS[swapped.index() * Square::COUNT + square.flipped().index()];
        let (cell, image) = (square.cell(), square.mirrored().cell());
        (seen[0][0][id][cell], seen[0][1][id][image]) = (red, red);
        (seen[1][0][id][cell], seen[1][1][id][image]) = (black, black);
        nth += 1;
    }
    seen
};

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
    /// Its inputs are all below [`COUNT`].
    #[inline]
    pub const fn plain(side: Side) -> Self {
        Self { side, mirrored: false, bucket: 0 }
    }

    /// The input for a piece, which is also its row of weights.
    #[inline]
    pub fn feature(self, id: PieceId, square: Square) -> u16 {
        let number = SEEN[self.side][usize::from(self.mirrored)][id.index()][square.cell()];
        u16::from(self.bucket) * COUNT as u16 + number
    }
}
