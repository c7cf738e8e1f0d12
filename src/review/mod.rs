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

mod moves;
mod search;
mod words;

use std::sync::atomic::AtomicBool;

pub use moves::{ReviewedMove, Severity};
use search::Reviewer;

use crate::board::Side;
use crate::engine::{Engine, SearchError, Task};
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
}

impl Review {
    /// Reviews a game under the engine's rules, with one `task` for each position and no book.
    pub fn new(record: Record, engine: &mut Engine, task: &Task) -> Result<Self, SearchError> {
        let moves = Reviewer { engine, task, stop: None }.review(&record, || {})?;
        Ok(Self { record, moves })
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
        Ok(is_whole.then_some(Self { record, moves }))
    }

    /// The game, as it was given.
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
        let (count, loss) = moves().fold((0, 0.0), |(n, sum), mv| (n + 1, sum + mv.loss()));
        let name = self.record.tag(&side.to_string()).filter(|name| !name.is_empty());
        SideSummary {
            side,
            player: name.map_or(side.to_string(), str::to_owned),
            moves: count,
            counts: Severity::ALL.map(|it| moves().filter(|mv| mv.severity() == Some(it)).count()),
            average_loss: loss / count.max(1) as f64,
        }
    }
}
