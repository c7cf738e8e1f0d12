//! Stretches of ranks and files, in a form that tests a square at once.

use super::Square;
use super::lines::Axis;
use super::square::CELLS;

/// The squares where some ranks cross some files: a word for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Span(u32);

impl Span {
    pub const NOWHERE: Self = Self(0);

    #[inline]
    pub fn of(square: Square) -> Self {
        static SPANS: [Span; CELLS] = {
            let mut spans = [Span::NOWHERE; CELLS];
            let mut index = 0;
            while let Some(square) = Square::from_index(index) {
                spans[square.cell()] = Span::along(square, Axis::Rank, 1 << square.file());
                index += 1;
            }
            spans
        };
        SPANS[square.cell()]
    }

    /// Some places on the line through `square`.
    #[inline]
    pub const fn along(square: Square, axis: Axis, places: u16) -> Self {
        Self::crossing(axis, places, 1 << axis.crossing().place(square))
    }

    /// The same places on each of several parallel `lines`.
    #[inline]
    pub const fn crossing(axis: Axis, places: u16, lines: u16) -> Self {
        Self((places as u32) << Self::shift(axis) | (lines as u32) << Self::shift(axis.crossing()))
    }

    #[inline]
    pub fn remove_lines_of(&mut self, other: Self) {
        self.0 &= !other.0;
    }

    #[inline]
    pub fn shares_a_line_with(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        Self::of(square).0 & !self.0 == 0
    }

    /// The places of the line through `square` that lie in the span.
    #[inline]
    pub fn places_on(self, square: Square, axis: Axis) -> u16 {
        let crossed = self.word(axis.crossing()) >> axis.crossing().place(square) & 1 != 0;
        if crossed { self.word(axis) } else { 0 }
    }

    #[inline]
    pub fn word(self, axis: Axis) -> u16 {
        (self.0 >> Self::shift(axis)) as u16
    }

    #[inline]
    const fn shift(axis: Axis) -> u32 {
        16 * axis as u32
    }
}
