//! A review in words.

use std::fmt;

use super::{Review, ReviewedMove, Severity, SideSummary};
use crate::board::Side;
use crate::engine::Score;
use crate::language::{Phrase, Text, say};
use crate::record::Notation;

/// A fall in the score that a reader would ask about, if it came with no loss: a soldier.
const NOTICEABLE: i32 = 100;

impl Phrase for Severity {
    fn text(&self) -> Text {
        [say::inaccuracy, say::mistake, say::blunder][*self as usize]()
    }
}

impl Phrase for SideSummary {
    fn text(&self) -> Text {
        let counts = Severity::ALL.into_iter().zip(self.counts).map(|counted| match counted {
            (Severity::Inaccuracy, 1) => say::one_inaccuracy(),
            (Severity::Mistake, 1) => say::one_mistake(),
            (Severity::Blunder, 1) => say::one_blunder(),
            (Severity::Inaccuracy, count) => say::inaccuracies(count),
            (Severity::Mistake, count) => say::mistakes(count),
            (Severity::Blunder, count) => say::blunders(count),
        });
        let loss = say::average_loss(self.side, format!("{:.1}", 100.0 * self.average_loss));
        Text::join([loss].into_iter().chain(counts), say::comma())
    }
}

impl fmt::Display for SideSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text().english)
    }
}

/// A score of `side`'s as Red sees it: `+0.35`, or `-M3` in moves.
pub(crate) fn score_text(score: Score, side: Side) -> String {
    match score.for_red(side) {
        Score::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
        Score::WinIn(plies) => format!("+M{}", plies.div_ceil(2)),
        Score::LossIn(plies) => format!("-M{}", plies.div_ceil(2)),
    }
}

impl ReviewedMove {
    /// What kind of move it is, unless it is just an ordinary one.
    pub(crate) fn kind(&self) -> Option<Text> {
        Some(match self.severity() {
            Some(severity) => severity.text(),
            None if self.misses_mate() => say::missed_mate(),
            None if self.is_turning_point => say::turning_point(),
            None if self.is_book => say::book_move(),
            None if self.best_line[0] == self.mv => say::best_move(),
            None if self.changes_only_the_score() => say::either_way(),
            None => return None,
        })
    }

    pub(super) fn changes_only_the_score(&self) -> bool {
        let is_noticeable = match (self.best_score, self.score) {
            (Score::Centipawns(best), Score::Centipawns(played)) => best - played >= NOTICEABLE,
            (best, played) => best != played,
        };
        is_noticeable && self.thousandths_lost() < 10
    }
}

impl Review {
    /// The players and the result; each side's figures and worst move; then the accuracies, the
    /// opening and the turning points.
    pub fn summary(&self, notation: Notation) -> String {
        self.summary_text(notation).english
    }

    pub(crate) fn summary_text(&self, notation: Notation) -> Text {
        let indented = |indent: &str, text| Text::join([indent.text(), text], "");
        let players = Text::join(Side::BOTH.map(|side| self.player(side)), " - ");
        let mut lines = vec![Text::join([players, self.record.result_text().text()], " ")];
        let sides = Side::BOTH.map(|side| self.side_summary(side));
        for summary in &sides {
            lines.push(indented("  ", summary.text()));
            let worst = self.worst_move(summary.side).map(|index| self.blame(index, notation));
            lines.extend(worst.map(|worst| indented("    ", say::worst(worst))));
        }
        let accuracies = sides.iter().filter_map(|summary| {
            let percent = format!("{:.0}%", 100.0 * summary.accuracy?);
            Some(Text::join([summary.side.text(), percent.text()], " "))
        });
        let turns = (0..self.moves.len()).filter(|&index| self.moves[index].is_turning_point);
        let turns = turns.map(|index| self.blame(index, notation));
        let extras = [
            listed(accuracies).map(say::accuracy),
            self.opening().map(say::opening),
            listed(turns).map(say::decided_by),
        ];
        lines.extend(extras.into_iter().flatten().map(|extra| indented("  ", extra)));
        Text::join(lines, "\n")
    }

    /// The record's name for a side's player, or else the side's.
    pub(crate) fn player(&self, side: Side) -> Text {
        let name = self.record.tag(&side.to_string()).filter(|name| !name.is_empty());
        name.map_or(side.text(), Phrase::text)
    }

    fn worst_move(&self, side: Side) -> Option<usize> {
        let own = self.moves.iter().enumerate().filter(|(_, reviewed)| reviewed.side == side);
        let (index, worst) = own.max_by_key(|(_, reviewed)| reviewed.thousandths_lost())?;
        worst.severity().map(|_| index)
    }

    /// `12... H8+7? (better: R9.8)`
    fn blame(&self, index: usize, notation: Notation) -> Text {
        let mut position = self.record.start().clone();
        for earlier in &self.moves[..index] {
            position.make(earlier.mv);
        }
        let blamed = &self.moves[index];
        let [played, best] =
            [blamed.mv, blamed.best_line[0]].map(|mv| notation.text(&position, mv));
        let (number, dots) = (self.record.turn(index).0, [".", "..."][blamed.side]);
        let mark = blamed.severity().map(|it| it.mark().to_string()).unwrap_or_default();
        say::move_and_better(format!("{number}{dots} {played}{mark}"), best)
    }
}

fn listed(items: impl Iterator<Item = Text>) -> Option<Text> {
    Some(Text::join(items, say::comma())).filter(|list| !list.english.is_empty())
}
