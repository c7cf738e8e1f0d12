//! What a position is worth.

use crate::eval;

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, on a scale where a horse is about 400.
    Centipawns(i32),
    /// A forced win in so many plies, by mate or by the opponent's forbidden repetition.
    WinIn(u16),
    /// A forced loss in so many plies.
    LossIn(u16),
}

impl Score {
    pub(super) fn of(score: eval::Score) -> Self {
        match score.mate_plies() {
            None => Self::Centipawns(score.centipawns()),
            Some(plies @ 1..) => Self::WinIn(plies as u16),
            Some(plies) => Self::LossIn(plies.unsigned_abs() as u16),
        }
    }

    /// Whether this is a forced loss, or an estimate no higher than `centipawns`.
    pub(super) fn is_at_most(self, centipawns: i32) -> bool {
        match self {
            Self::Centipawns(estimate) => estimate <= centipawns,
            Self::WinIn(_) => false,
            Self::LossIn(_) => true,
        }
    }
}
