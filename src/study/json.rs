//! A review as JSON, for other programs and for resuming.

use serde::{Deserialize, Serialize};

use crate::board::{Move, Side};
use crate::engine::Score;
use crate::record::Record;
use crate::review::{Review, Verdict};
use crate::rules::Rules;

/// How a review is made.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Method {
    /// "Chuhe 0.1.0, depth 9 a move".
    search: String,
    repetition: String,
    movelimit: u16,
    occurrences: usize,
}

#[derive(Serialize, Deserialize)]
pub struct ReviewJson {
    pub method: Method,
    red: SideJson,
    black: SideJson,
    result: String,
    opening: Option<String>,
    fen: String,
    moves: Vec<MoveJson>,
}

#[derive(Serialize, Deserialize)]
struct SideJson {
    player: String,
    average_loss: f64,
    accuracy: Option<f64>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

#[derive(Serialize, Deserialize)]
struct MoveJson {
    #[serde(rename = "move")]
    mv: String,
    side: String,
    #[serde(with = "ScoreJson")]
    score: Score,
    #[serde(with = "ScoreJson")]
    best_score: Score,
    best_line: Vec<String>,
    chances: f64,
    loss: f64,
    severity: Option<String>,
    misses_mate: bool,
    book: bool,
    turning_point: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Score", rename_all = "snake_case")]
enum ScoreJson {
    Centipawns(i32),
    WinIn(u16),
    LossIn(u16),
}

/// What a review depends on in a record: the start and the main line.
pub type GameKey = (String, Vec<String>);

pub fn game_key(record: &Record) -> GameKey {
    (record.game().start_fen().to_string(), record.moves().map(|mv| mv.to_string()).collect())
}

impl Method {
    pub fn new(search: &str, rules: Rules) -> Self {
        Self {
            search: search.to_owned(),
            repetition: rules.repetition.to_string(),
            movelimit: rules.move_limit.map_or(0, Into::into),
            occurrences: rules.ruling_at.occurrences(),
        }
    }
}

impl ReviewJson {
    pub fn new(review: &Review, method: &Method) -> Self {
        let [red, black] = Side::BOTH.map(|side| {
            let summary = review.side_summary(side);
            let [inaccuracies, mistakes, blunders] = summary.counts;
            let (player, average_loss) = (summary.player, rounded(summary.average_loss));
            let accuracy = summary.accuracy.map(rounded);
            SideJson { player, average_loss, accuracy, inaccuracies, mistakes, blunders }
        });
        let moves = review.moves().iter().map(|reviewed| MoveJson {
            mv: reviewed.mv.to_string(),
            side: reviewed.side.to_string().to_lowercase(),
            score: reviewed.score,
            best_score: reviewed.best_score,
            best_line: reviewed.best_line.iter().map(Move::to_string).collect(),
            chances: reviewed.chances(),
            loss: reviewed.loss(),
            severity: reviewed.severity().map(|severity| severity.key().to_owned()),
            misses_mate: reviewed.misses_mate(),
            book: reviewed.is_book,
            turning_point: reviewed.is_turning_point,
        });
        let (result, (fen, _)) = (review.record().result_text(), game_key(review.record()));
        let opening = review.opening().map(|name| name.english);
        Self { method: method.clone(), red, black, result, opening, fen, moves: moves.collect() }
    }

    pub fn game_key(&self) -> GameKey {
        (self.fen.clone(), self.moves.iter().map(|reviewed| reviewed.mv.clone()).collect())
    }

    /// The review of a `record` with the same [`GameKey`], unless a line of it is not legal.
    pub fn restore(&self, record: &Record) -> Option<Review> {
        let verdict = |&MoveJson { score, best_score, ref best_line, .. }| {
            let best_line = best_line.iter().map(|mv| mv.parse().ok()).collect::<Option<_>>()?;
            Some(Verdict { score, best_score, best_line })
        };
        Review::restore(record, self.moves.iter().map(verdict).collect::<Option<_>>()?)
    }
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
