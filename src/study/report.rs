//! Reviews in words: a summary, annotated PGN and a page.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use askama::Template;

use super::review::{Review, ReviewedMove, Severity};
use crate::board::Side;
use crate::engine::Score;
use crate::record::{Notation, Record};
use crate::viewer::{Page, ShownGame, ShownMove};

/// The tag that says who reviewed a game, and how.
pub const REVIEW_TAG: &str = "Review";

/// How one side played.
pub(super) struct SideSummary {
    pub side: Side,
    pub player: String,
    pub moves: usize,
    /// In the order of [`Severity::ALL`].
    pub counts: [usize; 3],
    /// Of the expected result, in percent.
    pub average_loss: f64,
}

impl fmt::Display for SideSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: average loss {:.1}%", self.side, self.average_loss)?;
        Severity::ALL.into_iter().zip(self.counts).try_for_each(|(severity, count)| match count {
            1 => write!(f, ", 1 {}", severity.name().to_lowercase()),
            _ => write!(f, ", {count} {}", severity.plural()),
        })
    }
}

/// A score of `side`'s, from Red's point of view and as the page shows it: `+0.35`, `-M3`.
fn for_red(score: Score, side: Side) -> String {
    let mate = |winner: Side, plies: u16| format!("{}M{}", ['+', '-'][winner], plies.div_ceil(2));
    match score {
        Score::Centipawns(score) => {
            format!("{:+.2}", f64::from(score * i32::from(side.forward())) / 100.0)
        }
        Score::WinIn(plies) => mate(side, plies),
        Score::LossIn(plies) => mate(!side, plies),
    }
}

impl ReviewedMove {
    fn verdict(&self) -> String {
        let loss = format!("{}%", (100.0 * self.loss()).floor());
        let best = for_red(self.best.score, self.side);
        match self.severity() {
            Some(severity) => format!("{}: loss {loss}, best {best}.", severity.name()),
            None if self.misses_mate() => format!("A mate was missed: loss {loss}, best {best}."),
            None => format!("Loss {loss}."),
        }
    }
}

impl Review {
    fn player(&self, side: Side) -> String {
        let name = self.record.tag(&side.to_string()).filter(|name| !name.is_empty());
        name.map_or(side.to_string(), str::to_owned)
    }

    pub(super) fn side_summary(&self, side: Side) -> SideSummary {
        let moves = || self.moves.iter().filter(move |reviewed| reviewed.side == side);
        let (count, loss) = moves().fold((0, 0.0), |(n, sum), mv| (n + 1, sum + mv.loss()));
        SideSummary {
            side,
            player: self.player(side),
            moves: count,
            counts: Severity::ALL
                .map(|severity| moves().filter(|mv| mv.severity() == Some(severity)).count()),
            average_loss: 100.0 * loss / count.max(1) as f64,
        }
    }

    /// The players and the result, then for each side its figures and its worst move.
    pub fn summary(&self, notation: Notation) -> String {
        let [red, black] = Side::BOTH.map(|side| self.player(side));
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
        let [played, best] = [worst.mv, worst.best.moves[0]].map(|mv| notation.text(&position, mv));
        let (number, dots) = (self.record.turn(index).0, [".", "..."][side]);
        Some(format!("{number}{dots} {played}{mark} (better: {best})"))
    }

    /// The record with the review added to all that it held. `method` says how it was made.
    pub fn annotated(&self, method: &str) -> Record {
        let mut record = self.record.clone();
        record.set_tag(REVIEW_TAG, method);
        for side in Side::BOTH {
            record.add_comment(0, &format!("{}.", self.side_summary(side)));
        }
        for (index, reviewed) in self.moves.iter().enumerate() {
            let score = for_red(reviewed.score, reviewed.side);
            record.add_comment(index + 1, &format!("{score} {}", reviewed.verdict()));
            record.add_variation(index, reviewed.better_line());
            if let Some(severity) = reviewed.severity() {
                record.set_mark(index, severity.mark());
            }
        }
        record
    }

    fn shown(&self, number: u64) -> ShownGame {
        let record = &self.record;
        let moves = self.moves.iter().zip(1..).map(|(reviewed, plies)| ShownMove {
            score: Some(reviewed.score),
            mark: reviewed.severity().map(Severity::mark),
            comment: format!("{} {}", reviewed.verdict(), record.comment(plies).unwrap_or("")),
            better: reviewed.better_line().to_vec(),
            ..reviewed.mv.into()
        });
        let about =
            ["Title", "Event", "Date", "Opening"].into_iter().filter_map(|tag| record.tag(tag));
        let about = about.filter(|text| !text.is_empty()).chain(record.comment(0));
        ShownGame {
            number,
            players: Side::BOTH.map(|side| self.player(side)),
            result: record.result(),
            label: record.tag("Event").unwrap_or_default().to_owned(),
            notes: about.map(str::to_owned).collect(),
            start: record.game().start_fen().clone(),
            moves: moves.collect(),
        }
    }
}

#[derive(Template)]
#[template(path = "study/summary.html", config = "src/askama.toml")]
struct Summary {
    games: Vec<[SideSummary; 2]>,
}

/// Writes the page of some reviews.
pub fn write_page(
    out: &mut dyn Write,
    reviews: &[Review],
    method: &str,
    notation: Notation,
) -> io::Result<()> {
    let games =
        reviews.iter().map(|review| Side::BOTH.map(|side| review.side_summary(side))).collect();
    let summary = Summary { games };
    let page = Page {
        title: "Game review",
        subtitle: method,
        summary,
        notation,
        scored_by_players: false,
    };
    page.write(out, reviews.iter().zip(1..).map(|(review, number)| Ok(review.shown(number))))
}
