//! What each move of a game cost its player.
//!
//! ```
//! use chuhe::engine::{Engine, Task};
//! use chuhe::record::Reader;
//! use chuhe::review::{Review, Severity};
//!
//! // Red could take a chariot, and loses its own instead.
//! let game = "3aka3/9/4b4/r8/9/9/9/R3B4/4A4/3AK4 w moves a2a5 a6a5";
//! let record = Reader::new(game.as_bytes()).next().unwrap()?;
//! let review = Review::new(record, &mut Engine::new(), &Task::to_depth(6))?;
//! let blunder = &review.moves()[0];
//! assert_eq!(blunder.severity(), Some(Severity::Blunder));
//! assert_eq!(blunder.better_line()[0].to_string(), "a2a6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod moves;
mod search;
#[cfg(test)]
mod tests;
mod turning_points;
mod verdict;
mod words;

use std::sync::atomic::AtomicBool;

pub(crate) use moves::winning_chances;
pub use moves::{ReviewedMove, Severity};
use search::Reviewer;
pub(crate) use verdict::Verdict;
pub(crate) use words::score_text;

use crate::board::Side;
use crate::book::opening_name;
use crate::engine::{Engine, SearchError, Task};
use crate::language::{Phrase, Text};
use crate::record::Record;

/// A game, and a verdict on each move of its main line. The [module](self) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub(crate) record: Record,
    pub(crate) moves: Vec<ReviewedMove>,
}

/// How one side played.
///
/// ```
/// # use chuhe::engine::{Engine, Task};
/// # use chuhe::{Side, record::Reader, review::Review};
/// let record = Reader::new(&b"h2e2 h9g7 h0g2"[..]).next().unwrap()?;
/// let review = Review::new(record, &mut Engine::new(), &Task::to_depth(4))?;
/// let red = review.side_summary(Side::Red);
/// assert_eq!((red.moves, red.counts[2]), (2, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideSummary {
    /// The side.
    pub side: Side,
    /// The record's name for its player, or else the side's.
    pub player: String,
    /// The moves that it made.
    pub moves: usize,
    /// Its inaccuracies, mistakes and blunders.
    pub counts: [usize; 3],
    /// The mean [loss](ReviewedMove::loss) of its moves.
    pub average_loss: f64,
    /// From 0 to 1, if it has moved: the mean over its moves, where each 0.1 of loss halves a move's.
    pub accuracy: Option<f64>,
}

impl Review {
    /// Reviews a game under the engine's rules, with one `task` for each position and no book.
    /// An earlier review's [annotations](Review::annotated) are taken out of the record.
    pub fn new(record: Record, engine: &mut Engine, task: &Task) -> Result<Self, SearchError> {
        let moves = Reviewer { engine, task, stop: None }.review(&record, || {})?;
        Ok(Self::of(record, moves))
    }

    /// [`Review::new`], which calls `step` after each move, and gives up once `stop` is set.
    pub fn until(
        record: Record,
        engine: &mut Engine,
        task: &Task,
        stop: &AtomicBool,
        step: impl FnMut(),
    ) -> Result<Option<Self>, SearchError> {
        let moves = Reviewer { engine, task, stop: Some(stop) }.review(&record, step)?;
        let is_whole = moves.len() == record.moves().len();
        Ok(is_whole.then(|| Self::of(record, moves)))
    }

    pub(crate) fn of(mut record: Record, mut moves: Vec<ReviewedMove>) -> Self {
        annotate::remove_review(&mut record);
        turning_points::mark(&mut moves, record.result());
        Self { record, moves }
    }

    pub(crate) fn opening(&self) -> Option<Text> {
        opening_name(&self.record.game()).map(|name| name.text())
    }

    /// The game, as it was given but for any earlier review.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// One for each move of the main line.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// The figures of one side.
    pub fn side_summary(&self, side: Side) -> SideSummary {
        let moves = || self.moves.iter().filter(move |reviewed| reviewed.side == side);
        let count = moves().count();
        let mean = |of: fn(&ReviewedMove) -> f64| {
            (count > 0).then(|| moves().map(of).sum::<f64>() / count as f64)
        };
        SideSummary {
            side,
            player: self.player(side).english,
            moves: count,
            counts: Severity::ALL.map(|it| moves().filter(|mv| mv.severity() == Some(it)).count()),
            average_loss: mean(ReviewedMove::loss).unwrap_or(0.0),
            accuracy: mean(ReviewedMove::accuracy),
        }
    }
}
