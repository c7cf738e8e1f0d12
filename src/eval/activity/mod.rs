//! Inputs that say more than piece and square: mobility, threats, checks to come, what stands on
//! the lines of chariots, cannons and generals, and the balance of material.
//!
//! Almost any move changes some, so they are found afresh for each score, and only the first
//! [`UNITS`] of the hidden layer see them. None tells left from right.

mod survey;

use arrayvec::ArrayVec;

use super::LANES;
use super::shape::POSTS;
use crate::board::{Kind, OpenChecks, Square};
pub use survey::find_rows;

pub const BLOCKS: usize = 2;
pub const UNITS: usize = BLOCKS * LANES;
/// Dozens of rows are summed, and so are their rounding errors. So they have more bits than the units.
pub const EXTRA_BITS: u32 = 3;

const RANKS: usize = Square::RANKS as usize;
const FILES: usize = Square::FILES as usize;
/// The files of one flank, and the centre file.
const HALF_FILES: usize = 5;
/// The attacks that are told apart: by chariots, by cannons, by horses, and by all the rest.
const ATTACKERS: usize = 4;
/// A side has none, one or two of each of three kinds: chariots, horses and cannons.
const ARMIES: usize = 27;

/// What a general tells apart on its lines, and what a chariot or cannon does. No piece counts too.
const GENERAL_SIGHTS: usize = 9;
const SLIDER_SIGHTS: usize = 11;
/// A piece is in its own half, across the river, or level with the other general.
const ZONES: usize = 3;

/// A run of inputs. Each is numbered by its kind of piece and then by its traits, as digits.
#[derive(Clone, Copy)]
pub struct Group {
    pub first: usize,
    pub kinds: usize,
    /// How many values each has.
    pub traits: &'static [usize],
}

impl Group {
    /// The inputs of one kind.
    #[inline(always)]
    pub const fn cases(self) -> usize {
        let (mut cases, mut nth) = (1, 0);
        while nth < self.traits.len() {
            cases *= self.traits[nth];
            nth += 1;
        }
        cases
    }

    /// The run of the `nth` kind alone.
    #[inline(always)]
    pub const fn of_kind(self, nth: usize) -> Self {
        Self { first: self.first + nth * self.cases(), kinds: 1, ..self }
    }

    const fn end(self) -> usize {
        self.of_kind(self.kinds).first
    }

    const fn then(self, kinds: usize, traits: &'static [usize]) -> Self {
        Self { first: self.end(), kinds, traits }
    }
}

/// The quiet moves of a chariot or cannon, from where it stands.
const SIDEWAYS_MOBILITY: Group = Group { first: 0, kinds: 2, traits: &[RANKS, HALF_FILES, FILES] };
const LENGTHWAYS_MOBILITY: Group = SIDEWAYS_MOBILITY.then(2, &[RANKS, HALF_FILES, RANKS]);
const HORSE_MOBILITY: Group = LENGTHWAYS_MOBILITY.then(1, &[9, RANKS]);
const HORSE_LEGS: Group = HORSE_MOBILITY.then(1, &[RANKS, HALF_FILES, 2, 2, 2, 2]);
const SLIDERS_FILE: Group = HORSE_LEGS.then(2, &[HALF_FILES, SLIDER_SIGHTS, SLIDER_SIGHTS]);
const SLIDERS_RANK: Group = SLIDERS_FILE.then(2, &[ZONES, SLIDER_SIGHTS, SLIDER_SIGHTS]);
const GENERALS_FILE: Group = SLIDERS_RANK.then(1, &[GENERAL_SIGHTS; 3]);
const GENERALS_RANK: Group = GENERALS_FILE.then(1, &[GENERAL_SIGHTS; 3]);
const THREATS: Group = GENERALS_RANK.then(Kind::COUNT, &[2; ATTACKERS + 1]);
const THREATENED_SQUARES: Group = THREATS.then(2 * Kind::COUNT, &[RANKS, HALF_FILES]);
/// All that are open, and then the safe ones.
const CHECKS: Group = THREATENED_SQUARES.then(2, &[2, 2, 2, 2, 2, 2, 2, POSTS]);
const PALACE: Group = CHECKS.then(1, &[3, 3, 3, 2, 2, 2, 2]);
const ARMY_AGAINST_GUARDS: Group = PALACE.then(1, &[3; 6]);
const ARMY_AGAINST_ARMY: Group = ARMY_AGAINST_GUARDS.then(1, &[3; 6]);

#[cfg(feature = "cli")]
pub const GROUPS: [Group; 14] = [
    SIDEWAYS_MOBILITY,
    LENGTHWAYS_MOBILITY,
    HORSE_MOBILITY,
    HORSE_LEGS,
    SLIDERS_FILE,
    SLIDERS_RANK,
    GENERALS_FILE,
    GENERALS_RANK,
    THREATS,
    THREATENED_SQUARES,
    CHECKS,
    PALACE,
    ARMY_AGAINST_GUARDS,
    ARMY_AGAINST_ARMY,
];

const _: () = assert!(CHECKS.cases() == OpenChecks::COUNT * POSTS);

pub const ROWS: usize = 2 * ARMY_AGAINST_ARMY.end();

/// Each input has two rows: as the piece's owner sees it, and then as the other side does.
#[inline]
pub fn row(input: usize, is_seen_by_other: bool) -> usize {
    2 * input + usize::from(is_seen_by_other)
}

/// Four for each slider, two for each horse, seven for each side, one for the armies, and two for
/// each piece that is attacked.
pub type Rows = ArrayVec<u16, { 4 * 8 + 2 * 4 + 7 * 2 + 1 + 2 * 32 }>;

/// The row for the same input as the other side sees it.
#[inline]
pub fn other_view(row: usize) -> usize {
    row ^ 1
}

/// Whatever takes the rows. A closure would do, but could not be made to share a kernel's instructions.
pub trait RowSink {
    fn take(&mut self, row: usize);
}

impl RowSink for Rows {
    #[inline(always)]
    fn take(&mut self, row: usize) {
        self.push(row as u16);
    }
}
