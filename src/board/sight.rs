//! The pieces that a square sees along its rank or its file.

use super::lines::{Axis, Line};
use super::{CELLS, PieceId, PieceSet, Square};

/// The mailbox, with room for any byte to be added to the start of a line.
pub(super) type Cells = [Option<PieceId>; 2 * CELLS];

/// A [`Line`] with the pieces that stand on it.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub line: &'static Line,
    start: u8,
    /// From the start on.
    cells: &'a [Option<PieceId>],
}

impl<'a> Sight<'a> {
    #[inline(always)]
    pub fn new(cells: &'a Cells, from: Square, axis: Axis, word: u16) -> Self {
        let start = axis.start(from);
        Self { line: Line::at(from, axis, word), start, cells: &cells[start.into()..] }
    }

    /// The piece that has `screens` others before it, towards the line's start (0) or its end (1).
    #[inline(always)]
    pub fn piece(self, screens: usize, way: usize) -> PieceSet {
        PieceSet::of_cell(self.cells[usize::from(self.line.pieces[screens][way])])
    }

    /// Where that piece stands, if there is one.
    #[inline(always)]
    pub fn square(self, screens: usize, way: usize) -> Square {
        Square::from_cell(self.start | self.line.pieces[screens][way])
    }

    /// Those pieces both ways.
    #[inline(always)]
    pub fn beyond(self, screens: usize) -> PieceSet {
        self.piece(screens, 0) | self.piece(screens, 1)
    }
}
