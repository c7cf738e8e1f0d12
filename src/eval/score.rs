//! How good a position is for the side to move.

use std::ops::{Add, Neg, Sub};

/// The worth of a position to the side to move: an estimate in centipawns, or a forced end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

const MATE: i32 = 30_000;
const LONGEST_MATE: i32 = 1_000;
const LARGEST_ESTIMATE: i32 = 20_000;

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    /// Above every score, as the edge of a search window.
    pub(crate) const INFINITE: Self = Self(MATE + 1);

    /// The centipawns that multiply the odds of winning by e. This is what fixes the scale.
    pub(crate) const PER_LOGIT: i32 = 300;

    /// An estimate, kept clear of the mate scores.
    #[inline]
    pub(crate) fn estimate(centipawns: i32) -> Self {
        Self(centipawns.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE))
    }

    #[inline]
    pub(crate) const fn win_in(plies: usize) -> Self {
        Self(MATE - plies as i32)
    }

    #[inline]
    pub(crate) const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - MATE)
    }

    /// The score as a number. A horse is worth about 400, and a forced win nearly 30,000.
    #[inline]
    pub const fn centipawns(self) -> i32 {
        self.0
    }

    /// The plies to a forced end by mate, stalemate or forfeit: negative if the side to move loses.
    #[inline]
    pub fn mate_plies(self) -> Option<i32> {
        self.is_decisive().then(|| (MATE - self.0.abs()) * self.0.signum())
    }

    /// The same in moves, as UCI counts them.
    pub fn mate_moves(self) -> Option<i32> {
        self.mate_plies().map(|plies| (plies + plies.signum()) / 2)
    }

    #[inline]
    pub(crate) const fn is_decisive(self) -> bool {
        self.0.abs() >= MATE - LONGEST_MATE
    }

    #[inline]
    pub(crate) const fn is_loss(self) -> bool {
        self.0 <= LONGEST_MATE - MATE
    }

    /// The expected result, from 0 for a loss to 1 for a win.
    pub(crate) fn expected_result(self) -> f32 {
        sigmoid(f64::from(self.0) / f64::from(Self::PER_LOGIT)) as f32
    }

    /// The same score, with a forced end so many plies further away.
    #[inline]
    pub(crate) fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 - plies * self.0.signum()) } else { self }
    }

    #[inline]
    pub(crate) const fn to_bits(self) -> i16 {
        self.0 as i16
    }

    #[inline]
    pub(crate) const fn from_bits(bits: i16) -> Self {
        Self(bits as i32)
    }
}

/// The expected result for some log-odds of winning.
#[inline]
pub fn sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}
