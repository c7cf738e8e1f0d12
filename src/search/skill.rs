//! Playing below full strength, the way people do: by not looking far, and by misjudging positions.
//!
//! Every level still plays out the captures that it sees, so none gives a chariot away at random.

/// A level of play below full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(u8);

impl Skill {
    /// The level that means full strength; 0 is a beginner.
    pub const FULL: u8 = 20;

    pub fn new(level: u8) -> Option<Self> {
        (level < Self::FULL).then_some(Self(level))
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
