//! The identity of each of the 32 pieces, which it keeps as it moves.

use std::num::NonZeroU32;
use std::ops::{BitAnd, BitOr, Range, Sub};

use super::{Kind, Piece, Side};

/// One particular piece: one of 16 fixed slots for each side. It is held as the slot's bit, so that
/// a cell of the board, empty or not, is already a [`PieceSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceId(NonZeroU32);

const _: () = assert!(size_of::<Option<PieceId>>() == size_of::<PieceSet>());

/// The length of a table indexed by [`PieceId::index`].
pub const IDS: usize = 32;

/// By [`PieceId::index`].
pub static PIECES: [Piece; IDS] = {
    let mut pieces = [Piece { side: Side::Red, kind: Kind::General }; IDS];
    let mut index = 0;
    while index < IDS {
        let kind = if index % 16 < slots(Kind::Soldier).start as usize {
            Kind::ALL[(index % 16).div_ceil(2)]
        } else {
            Kind::Soldier
        };
        pieces[index] = Piece { side: Side::BOTH[index / 16], kind };
        index += 1;
    }
    pieces
};

/// The slots that pieces of a kind live in.
#[inline]
pub(super) const fn slots(kind: Kind) -> Range<u8> {
    match kind {
        Kind::General => 0..1,
        Kind::Soldier => 11..16,
        pair => 2 * pair as u8 - 1..2 * pair as u8 + 1,
    }
}

impl PieceId {
    #[inline]
    pub(super) const fn new(side: Side, slot: u8) -> Self {
        Self(NonZeroU32::new(1 << (16 * side as u8 + slot)).expect("one bit is set"))
    }

    #[inline]
    pub fn side(self) -> Side {
        self.piece().side
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.piece().kind
    }

    #[inline]
    pub fn piece(self) -> Piece {
        PIECES[self.index()]
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}

/// A set of pieces, by identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceSet(u32);

impl PieceSet {
    pub const EMPTY: Self = Self(0);
    pub(super) const ALL: Self = Self(u32::MAX);
    pub const ALL_MAJORS: Self = Self::majors(Side::Red).union(Self::majors(Side::Black));

    #[inline]
    pub const fn of(id: PieceId) -> Self {
        Self(id.0.get())
    }

    /// The piece in a cell, if there is one.
    #[inline]
    pub(super) fn of_cell(cell: Option<PieceId>) -> Self {
        cell.map_or(Self::EMPTY, Self::of)
    }

    #[inline]
    pub(super) fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    #[inline]
    pub const fn of_side(side: Side) -> Self {
        Self(0xFFFF << (16 * side as u8))
    }

    #[inline]
    pub const fn of_kind(side: Side, kind: Kind) -> Self {
        let slots = slots(kind);
        Self(((1 << slots.end) - (1 << slots.start)) << (16 * side as u8))
    }

    /// A side's chariots and cannons.
    #[inline]
    pub(super) const fn sliders(side: Side) -> Self {
        Self::of_kind(side, Kind::Chariot).union(Self::of_kind(side, Kind::Cannon))
    }

    /// A side's horses, chariots and cannons.
    #[inline]
    pub const fn majors(side: Side) -> Self {
        Self::sliders(side).union(Self::of_kind(side, Kind::Horse))
    }

    /// The pieces of a side that can cross the river.
    #[inline]
    pub const fn attackers(side: Side) -> Self {
        Self::majors(side).union(Self::of_kind(side, Kind::Soldier))
    }

    #[inline]
    pub(super) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn contains(self, id: PieceId) -> bool {
        self.0 & Self::of(id).0 != 0
    }

    /// The [`PieceId::index`] of the first piece, or [`IDS`] if there is none.
    #[inline]
    pub(super) fn first_index(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    #[inline]
    pub(super) fn has(self, cell: Option<PieceId>) -> bool {
        !(self & Self::of_cell(cell)).is_empty()
    }
}

impl Iterator for PieceSet {
    type Item = PieceId;

    #[inline]
    fn next(&mut self) -> Option<PieceId> {
        let lowest = NonZeroU32::new(self.0 & self.0.wrapping_neg())?;
        self.0 ^= lowest.get();
        Some(PieceId(lowest))
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl BitOr for PieceSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitAnd for PieceSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for PieceSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
