//! What a position is worth.

use std::cmp::Ordering;
use std::ops::Neg;

use crate::board::Side;
use crate::{eval, search};

/// A position's worth to the side to move. A better score is greater, and `-score` is the other
/// side's view.
///
/// ```
/// use chuhe::Side;
/// use chuhe::engine::Score;
///
/// assert!(Score::WinIn(1) > Score::WinIn(3) && Score::WinIn(3) > Score::Centipawns(900));
/// assert!(Score::LossIn(2) < Score::LossIn(4) && Score::LossIn(4) < Score::Centipawns(-900));
/// assert_eq!(Score::WinIn(3).for_red(Side::Black), Score::LossIn(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Score {
    /// An estimate, on a scale where a horse is about 400.
    Centipawns(i32),
    /// A forced win in so many plies, by mate or by the opponent's forbidden repetition.
    WinIn(u16),
    /// A forced loss in so many plies.
    LossIn(u16),
}

/// On which side of a score the true one lies, where the search has not found that exactly.
///
/// ```
/// use chuhe::engine::{Bound, Engine, Task};
///
/// let conclusion = Engine::new().search(Task::for_nodes(5_000))?;
/// match conclusion.progress.lines[0].bound {
///     None => println!("exactly {:?}", conclusion.score()),
///     Some(Bound::Lower) => println!("at least {:?}", conclusion.score()),
///     Some(Bound::Upper) => println!("at most {:?}", conclusion.score()),
/// }
/// # Ok::<(), chuhe::engine::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Bound {
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

impl Bound {
    pub(super) fn of(bound: search::Bound) -> Option<Self> {
        match bound {
            search::Bound::Lower => Some(Self::Lower),
            search::Bound::Upper => Some(Self::Upper),
            search::Bound::Exact => None,
        }
    }
}

impl Score {
    /// The score as Red sees it, given whose turn it is.
    pub fn for_red(self, side_to_move: Side) -> Self {
        [self, -self][side_to_move]
    }

    pub(super) fn of(score: eval::Score) -> Self {
        match score.mate_plies() {
            None => Self::Centipawns(score.centipawns()),
            Some(plies @ 1..) => Self::WinIn(plies as u16),
            Some(plies) => Self::LossIn(plies.unsigned_abs() as u16),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(lead.saturating_neg()),
            Self::WinIn(plies) => Self::LossIn(plies),
            Self::LossIn(plies) => Self::WinIn(plies),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |score: &Self| match *score {
            Self::LossIn(plies) => (-1, i32::from(plies)),
            Self::Centipawns(lead) => (0, lead),
            Self::WinIn(plies) => (1, -i32::from(plies)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
