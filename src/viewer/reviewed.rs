//! A record and its review, as a page shows them.

use std::collections::VecDeque;

use super::{ShownGame, ShownMove, ShownReview, SideLine};
use crate::board::Side;
use crate::language::Phrase;
use crate::record::{AnnotatedMove, Notation, Record};
use crate::review::{Review, ReviewedMove, Severity};

impl ShownGame {
    /// A record, with the verdicts on as many of its moves as have one.
    pub fn of(review: &Review, number: u64, notation: Notation) -> Self {
        let record = review.record();
        let moves = (0..record.moves().len()).map(|index| ShownMove {
            score: review.moves().get(index).map(|reviewed| reviewed.score),
            review: review.moves().get(index).map(shown_review),
            ..shown_move(&record.annotated_move(index))
        });
        let tag = |name| record.tag(name).filter(|value| !value.is_empty());
        Self {
            number,
            players: Side::BOTH.map(|side| review.player(side)),
            result: record.result(),
            title: tag("Title").map(str::to_owned),
            label: tag("Event").map(Phrase::text),
            opening: review.opening(),
            accuracy: Side::BOTH.map(|side| review.side_summary(side).accuracy),
            notes: ["Date", "Opening"]
                .into_iter()
                .filter_map(tag)
                .chain(record.comment(0))
                .map(Phrase::text)
                .collect(),
            pgn: record.to_pgn(notation),
            start: record.game().start_fen().clone(),
            moves: moves.collect(),
            side_lines: side_lines(record),
        }
    }
}

fn shown_move(annotated: &AnnotatedMove) -> ShownMove {
    let comment = annotated.comment.map(Phrase::text);
    ShownMove { mark: annotated.judgement, comment, ..annotated.mv.into() }
}

fn shown_review(reviewed: &ReviewedMove) -> ShownReview {
    ShownReview {
        mark: reviewed.severity().map(Severity::mark),
        kind: reviewed.kind(),
        is_turning_point: reviewed.is_turning_point,
        chances: reviewed.chances,
        loss: reviewed.thousandths_lost(),
        best_score: reviewed.best_score,
        best_line: reviewed.shown_line().to_vec(),
    }
}

/// Every variation, each after the line that it leaves.
fn side_lines(record: &Record) -> Vec<SideLine> {
    let game: Vec<_> = (0..record.moves().len()).map(|it| record.annotated_move(it)).collect();
    let mut lines = Vec::new();
    let mut unvisited = VecDeque::from([(None, record.start().clone(), game)]);
    while let Some((parent, mut position, annotated)) = unvisited.pop_front() {
        for (index, AnnotatedMove { mv, variations, .. }) in annotated.into_iter().enumerate() {
            for variation in variations {
                let own: Vec<_> = variation.annotated_moves().collect();
                let (start, moves) = (position.clone(), own.iter().map(shown_move).collect());
                let preface = variation.comment(0).map(str::to_owned);
                unvisited.push_back((Some(lines.len()), start.clone(), own));
                lines.push(SideLine { parent, index, start, preface, moves });
            }
            position.make(mv);
        }
    }
    lines
}
