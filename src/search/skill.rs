//! Playing below full strength, the way people do: by not looking far, and by misjudging positions.
//!
//! Every level still plays out the captures that it sees, so none gives a chariot away at random.

use std::ops::RangeInclusive;

/// A level of play below full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(u8);

impl Skill {
    /// The level that means full strength; 0 is a beginner.
    pub const FULL: u8 = 20;

    /// Each level's rating, from its games against the next. A beginner's is set by convention.
    const RATINGS: [u16; Self::FULL as usize] = [
        400, 470, 570, 710, 780, 850, 940, 1060, 1240, 1420, 1620, 1870, 2060, 2250, 2420, 2520,
        2620, 2750, 2880, 2940,
    ];
    pub const RATING_RANGE: RangeInclusive<usize> =
        Self::RATINGS[0] as usize..=Self::RATINGS[Self::FULL as usize - 1] as usize;

    pub fn new(level: u8) -> Option<Self> {
        (level < Self::FULL).then_some(Self(level))
    }

    /// The level whose rating is nearest.
    pub fn rated(elo: u16) -> Self {
        let is_passed = |pair: &&[u16]| pair[0].midpoint(pair[1]) < elo;
        Self(Self::RATINGS.windows(2).take_while(is_passed).count() as u8)
    }

    /// The nodes after which it looks no deeper: one ply at level 0, and half as many again a level.
    pub(super) fn nodes(self) -> u64 {
        (0..self.0).fold(20, |nodes, _| nodes * 3 / 2)
    }

    /// How far off its judgement of a position is, in centipawns. It is the same whenever the
    /// position is met, as a person's would be.
    #[inline]
    pub(super) fn misjudgement(self, key: u64) -> i32 {
        let weakness = i32::from(Self::FULL - self.0);
        let draw = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as i16;
        i32::from(draw) * (weakness * weakness / 2) / i32::from(i16::MAX)
    }
}
