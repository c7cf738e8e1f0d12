//! A review in words: a summary, and comments on the record.

use std::fmt::{self, Write};

use super::{Review, ReviewedMove, Severity, SideSummary};
use crate::board::Side;
use crate::engine::Score;
use crate::record::{Notation, Record};

impl fmt::Display for SideSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: average loss {:.1}%", self.side, 100.0 * self.average_loss)?;
        Severity::ALL.into_iter().zip(self.counts).try_for_each(|(severity, count)| match count {
            1 => write!(f, ", 1 {}", severity.name().to_lowercase()),
            _ => write!(f, ", {count} {}", severity.plural()),
        })
    }
}

/// A score of `side`'s as Red sees it: `+0.35`, or `-M3` in moves.
fn score_text(score: Score, side: Side) -> String {
    match score.for_red(side) {
        Score::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
        Score::WinIn(plies) => format!("+M{}", plies.div_ceil(2)),
        Score::LossIn(plies) => format!("-M{}", plies.div_ceil(2)),
    }
}

impl ReviewedMove {
    pub(crate) fn verdict(&self) -> String {
        let loss = format!("{}%", (100.0 * self.loss()).floor());
        let best = score_text(self.best_score, self.side);
        match self.severity() {
            Some(severity) => format!("{}: loss {loss}, best {best}.", severity.name()),
            None if self.misses_mate() => format!("A mate was missed: loss {loss}, best {best}."),
            None => format!("Loss {loss}."),
        }
    }
}

impl Review {
    /// The tag in which [`Review::annotated`] says how the review was made.
    pub const TAG: &str = "Review";

    /// The players and the result, then for each side its figures and its worst move.
    pub fn summary(&self, notation: Notation) -> String {
        let [red, black] = Side::BOTH.map(|side| self.side_summary(side).player);
        let mut text = format!("{red} - {black} {}", self.record.result_text());
        for side in Side::BOTH {
            let _ = write!(text, "\n  {}", self.side_summary(side));
            if let Some(worst) = self.worst_move(side, notation) {
                let _ = write!(text, "\n    worst: {worst}");
            }
        }
        text
    }

    fn worst_move(&self, side: Side, notation: Notation) -> Option<String> {
        let own = self.moves.iter().enumerate().filter(|(_, reviewed)| reviewed.side == side);
        let (index, worst) = own.max_by(|a, b| a.1.loss().total_cmp(&b.1.loss()))?;
        let mark = worst.severity()?.mark();
        let mut position = self.record.start().clone();
        for earlier in &self.moves[..index] {
            position.make(earlier.mv);
        }
        let [played, best] = [worst.mv, worst.best_line[0]].map(|mv| notation.text(&position, mv));
        let (number, dots) = (self.record.turn(index).0, [".", "..."][side]);
        Some(format!("{number}{dots} {played}{mark} (better: {best})"))
    }

    /// The record with the review added to all that it held. `method` says how it was made.
    pub fn annotated(&self, method: &str) -> Record {
        let mut record = self.record.clone();
        record.set_tag(Self::TAG, method);
        for side in Side::BOTH {
            record.add_comment(0, &format!("{}.", self.side_summary(side)));
        }
        for (index, reviewed) in self.moves.iter().enumerate() {
            let score = score_text(reviewed.score, reviewed.side);
            record.add_comment(index + 1, &format!("{score} {}", reviewed.verdict()));
            record.add_variation(index, reviewed.better_line());
            if let Some(severity) = reviewed.severity() {
                record.set_mark(index, severity.mark());
            }
        }
        record
    }
}
