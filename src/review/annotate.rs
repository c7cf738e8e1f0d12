//! Writing a review into its record, and taking an earlier one out.

use super::words::score_text;
use super::{Review, ReviewedMove, Severity};
use crate::board::Side;
use crate::language::{Language, Phrase, Text, say};
use crate::record::{Record, Variation};

impl Review {
    /// The tag in which [`Review::annotated`] says how the review was made.
    pub const TAG: &str = "Review";

    /// The record with the review added to all that it held. `method` says how it was made.
    pub fn annotated(&self, method: &str) -> Record {
        self.annotated_in(Language::English, method)
    }

    pub(crate) fn annotated_in(&self, language: Language, method: &str) -> Record {
        let mut record = self.record.clone();
        record.set_tag(Self::TAG, method);
        for side in Side::BOTH {
            record.add_comment(0, &say::sentence(self.side_summary(side))[language]);
        }
        for (index, reviewed) in self.moves.iter().enumerate() {
            let [score, best] =
                [reviewed.score, reviewed.best_score].map(|it| score_text(it, reviewed.side));
            record.add_comment(index + 1, &format!("{score} {}", &verdict(reviewed)[language]));
            if !reviewed.better_line().is_empty() {
                record.add_variation(index, reviewed.better_line(), &best);
            }
            let own = record.annotated_move(index).judgement;
            record.set_judgement(index, own.or(reviewed.severity().map(Severity::mark)));
        }
        record
    }
}

fn verdict(reviewed: &ReviewedMove) -> Text {
    let loss = reviewed.thousandths_lost() / 10;
    match reviewed.kind() {
        Some(kind) if !reviewed.better_line().is_empty() => {
            say::loss_and_best(kind, loss, score_text(reviewed.best_score, reviewed.side))
        }
        Some(kind) if reviewed.is_book || reviewed.changes_only_the_score() => {
            say::named_loss(kind, loss)
        }
        _ => say::loss(loss),
    }
}

/// Takes out what [`Review::annotated`] put in, in either language.
pub fn remove_review(record: &mut Record) {
    if record.tag(Review::TAG).is_none() {
        return;
    }
    record.remove_tag(Review::TAG);
    let summaries = Side::BOTH.map(|side| say::average_loss(side, ""));
    record.take_comment_lines(0, |line| {
        summaries.iter().flat_map(wordings).any(|start| wording(line).starts_with(&start))
    });

    let with_line = |kind: Text| wordings(&say::loss_and_best(kind, "", ""));
    let marked = Severity::ALL.map(|severity| (severity.mark(), with_line(severity.text())));
    let mut with_lines = [say::missed_mate(), say::turning_point()].map(with_line).concat();
    with_lines.extend(marked.iter().flat_map(|(_, wordings)| wordings.clone()));
    let plain = [say::book_move(), say::either_way()].map(|kind| say::named_loss(kind, ""));
    let plain: Vec<_> = plain.iter().chain([&say::loss("")]).flat_map(wordings).collect();
    let is_verdict = |line: &str| {
        line.starts_with(['+', '-'])
            && plain.iter().chain(&with_lines).any(|it| *it == wording(line))
    };
    let plies = record.moves().len();
    for index in 0..plies {
        for verdict in record.take_comment_lines(index + 1, is_verdict) {
            let (words, judgement) = (wording(&verdict), record.annotated_move(index).judgement);
            if marked.iter().any(|(mark, it)| Some(*mark) == judgement && it.contains(&words)) {
                record.set_judgement(index, None);
            }
            if with_lines.contains(&words) {
                remove_better_line(record, index, &verdict);
            }
        }
    }
}

/// It ends in the score that its verdict names, or from the first release, in no comment at all.
fn remove_better_line(record: &mut Record, index: usize, verdict: &str) {
    let best = verdict.trim_end_matches(['.', '。']).rsplit(' ').next();
    let ends_in = |line: Variation, end: Option<&str>| {
        let moves: Vec<_> = line.annotated_moves().collect();
        let is_bare = moves.iter().all(|mv| mv.judgement.is_none() && mv.variations.is_empty());
        let comments = moves.iter().filter_map(|mv| mv.comment);
        is_bare && comments.chain(line.comment(0)).eq(end)
    };
    let lines: Vec<_> = record.variations(index).collect();
    let last_with = |end| lines.iter().rposition(|&line| ends_in(line, end));
    if let Some(nth) = last_with(best).or_else(|| last_with(None)) {
        record.remove_variation(index, nth);
    }
}

fn wordings(text: &Text) -> [String; 2] {
    Language::ALL.map(|language| wording(&text[language]))
}

/// A line's letters, which leaves out its figures and scores.
fn wording(line: &str) -> String {
    line.chars().filter(|&c| c.is_alphabetic() && c != 'M').collect()
}
