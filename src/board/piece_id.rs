//! The identity of each of the 32 pieces, which it keeps as it moves.

use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, Range, Sub};

use super::{Kind, Piece, Side};

/// One particular piece: a bit for its side, and one of that side's 16 fixed slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceId(NonZeroU8);

const _: () = assert!(size_of::<Option<PieceId>>() == 1);

/// The length of a table indexed by [`PieceId::index`].
pub(super) const IDS: usize = 64;

const SLOT_KINDS: [Kind; 16] = {
    let mut kinds = [Kind::Soldier; 16];
    let mut slot = 0;
    while slot < slots(Kind::Soldier).start as usize {
        kinds[slot] = Kind::ALL[slot.div_ceil(2)];
        slot += 1;
    }
    kinds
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

#[inline]
const fn side_bit(side: Side) -> u8 {
    16 << side as u8
}

#[inline]
fn cell_bits(cell: Option<PieceId>) -> u8 {
    cell.map_or(0, |id| id.0.get())
}

/// Whether a cell holds a piece of `side`, in one test and with no branch.
#[inline]
pub(super) fn holds(cell: Option<PieceId>, side: Side) -> bool {
    cell_bits(cell) & side_bit(side) != 0
}

impl PieceId {
    #[inline]
    pub(super) const fn new(side: Side, slot: u8) -> Self {
        Self(NonZeroU8::new(side_bit(side) | slot).expect("the side's bit is set"))
    }

    #[inline]
    pub const fn side(self) -> Side {
        if self.0.get() & side_bit(Side::Black) == 0 { Side::Red } else { Side::Black }
    }

    #[inline]
    pub const fn kind(self) -> Kind {
        SLOT_KINDS[self.0.get() as usize % 16]
    }

    #[inline]
    pub const fn piece(self) -> Piece {
        Piece { side: self.side(), kind: self.kind() }
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0.get() as usize % IDS
    }
}

/// A set of pieces, by identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceSet(u64);

impl PieceSet {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub const fn of(id: PieceId) -> Self {
        Self(1 << id.index())
    }

    #[inline]
    pub const fn of_side(side: Side) -> Self {
        Self(0xFFFF << side_bit(side))
    }

    #[inline]
    pub const fn of_kind(side: Side, kind: Kind) -> Self {
        let slots = slots(kind);
        Self(((1 << slots.end) - (1 << slots.start)) << side_bit(side))
    }

    /// A side's horses, chariots and cannons.
    #[inline]
    pub const fn majors(side: Side) -> Self {
        let mut set = Self::of_kind(side, Kind::Horse).0;
        set |= Self::of_kind(side, Kind::Chariot).0 | Self::of_kind(side, Kind::Cannon).0;
        Self(set)
    }

    /// The pieces of a side that can cross the river.
    #[inline]
    pub const fn attackers(side: Side) -> Self {
        Self(Self::majors(side).0 | Self::of_kind(side, Kind::Soldier).0)
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn contains(self, id: PieceId) -> bool {
        self.0 & Self::of(id).0 != 0
    }

    /// Whether the piece in a cell is a member. No set has bit 0, so an empty cell needs no branch.
    #[inline]
    pub(super) fn has(self, cell: Option<PieceId>) -> bool {
        self.0.wrapping_shr(cell_bits(cell).into()) & 1 != 0
    }
}

impl Iterator for PieceSet {
    type Item = PieceId;

    #[inline]
    fn next(&mut self) -> Option<PieceId> {
        if self.is_empty() {
            return None;
        }
        let id = NonZeroU8::new(self.0.trailing_zeros() as u8).map(PieceId);
        self.0 &= self.0 - 1;
        id
    }
}

impl BitOr for PieceSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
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
