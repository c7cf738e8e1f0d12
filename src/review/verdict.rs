//! What must be kept of a review, for it to be made again without searching.

use super::{Review, ReviewedMove};
use crate::board::Move;
use crate::engine::Score;
use crate::record::Record;

/// What the searches found about one move.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Verdict {
    pub score: Score,
    pub best_score: Score,
    pub best_line: Vec<Move>,
}

impl From<&ReviewedMove> for Verdict {
    fn from(ReviewedMove { score, best_score, best_line, .. }: &ReviewedMove) -> Self {
        Self { score: *score, best_score: *best_score, best_line: best_line.clone() }
    }
}

impl Review {
    /// The review of a record's first moves, unless a verdict's line is not legal there.
    pub(crate) fn restore(record: &Record, verdicts: Vec<Verdict>) -> Option<Self> {
        let mut position = record.start().clone();
        let moves = record.moves().zip(verdicts).map(|(mv, verdict)| {
            let Verdict { score, best_score, best_line } = verdict;
            let mut aside = position.clone();
            if best_line.is_empty() || best_line.iter().any(|&mv| aside.play(mv).is_err()) {
                return None;
            }
            let reviewed = ReviewedMove::new(&position, (mv, score), (best_line, best_score));
            position.make(mv);
            Some(reviewed)
        });
        Some(Self::of(record.clone(), moves.collect::<Option<_>>()?))
    }
}
