//! Reviews as a page.

use std::io::{self, Write};

use askama::Template;

use crate::board::Side;
use crate::record::Notation;
use crate::review::{Review, Severity, SideSummary};
use crate::viewer::{Page, ShownGame, ShownMove};

pub const TITLE: &str = "Game review";

#[derive(Template)]
#[template(path = "study/summary.html", config = "src/askama.toml")]
struct Summary {
    games: Vec<[SideSummary; 2]>,
}

/// Writes the page of some reviews.
pub fn write_page(
    out: &mut dyn Write,
    reviews: &[&Review],
    method: &str,
    notation: Notation,
) -> io::Result<()> {
    let games =
        reviews.iter().map(|review| Side::BOTH.map(|side| review.side_summary(side))).collect();
    let summary = Summary { games };
    let page = Page { title: TITLE, subtitle: method, summary, notation, scored_by_players: false };
    page.write(out, reviews.iter().zip(1..).map(|(review, number)| Ok(shown(review, number))))
}

fn shown(review: &Review, number: u64) -> ShownGame {
    let record = &review.record;
    let moves = review.moves.iter().zip(1..).map(|(reviewed, plies)| ShownMove {
        score: Some(reviewed.score),
        mark: reviewed.severity().map(Severity::mark),
        comment: format!("{} {}", reviewed.verdict(), record.comment(plies).unwrap_or("")),
        better: reviewed.better_line().to_vec(),
        ..reviewed.mv.into()
    });
    let about = ["Title", "Event", "Date", "Opening"].into_iter().filter_map(|tag| record.tag(tag));
    let about = about.filter(|text| !text.is_empty()).chain(record.comment(0));
    ShownGame {
        number,
        players: Side::BOTH.map(|side| review.side_summary(side).player),
        result: record.result(),
        label: record.tag("Event").unwrap_or_default().to_owned(),
        notes: about.map(str::to_owned).collect(),
        start: record.game().start_fen().clone(),
        moves: moves.collect(),
    }
}
