//! What the engine tells its caller during a search.

use std::time::Duration;

use super::{Bound, Odds, Refusal, Score};
use crate::board::{Move, Position};
use crate::search::{Line, Report};

/// News from a search. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The search goes on without something that the options ask for.
    Refused(Refusal),
    /// The search has got further.
    Progress(Progress),
    /// A search that has lasted some seconds turns to another move.
    CurrentMove {
        /// The move.
        mv: Move,
        /// Its place in the order in which the moves are searched, from 1.
        number: u32,
    },
    /// The last event of every search. There is no decision if there is no move to choose from.
    Finished(Option<Decision>),
}

/// What a search has found so far. [`Conclusion`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Progress {
    /// The depth completed, in plies; or the depth in hand, if the score is a bound.
    pub depth: u32,
    /// The deepest ply reached.
    pub selective_depth: u32,
    /// The best moves, the best first. Never empty.
    pub lines: Vec<Variation>,
    /// The moves made, by all threads.
    pub nodes: u64,
    /// The positions that were found in endgame tables, by all threads.
    pub endgame_hits: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How full the table is, in thousandths.
    pub table_use: u32,
}

/// A move with its score and the play expected to follow. [`Conclusion`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Variation {
    /// Its worth to the side that plays it.
    pub score: Score,
    /// Set if the score is only a bound, since the search of this depth is not over.
    pub bound: Option<Bound>,
    /// The chances that the score stands for, in games of the engine against itself.
    pub odds: Odds,
    /// The move itself, then the rest.
    pub moves: Vec<Move>,
}

/// The engine's choice. It does not change the engine's game. [`Conclusion`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Decision {
    /// The move to play.
    pub mv: Move,
    /// The reply that it expects.
    pub ponder: Option<Move>,
    /// It accepts the draw that was offered, or offers one.
    pub draw: bool,
    /// It resigns.
    pub resign: bool,
}

/// What a search ends with.
///
/// ```
/// use chuhe::engine::{Engine, Task};
///
/// let conclusion = Engine::new().search(Task::to_depth(6))?;
/// let (decision, best) = (conclusion.decision, &conclusion.progress.lines[0]);
/// assert_eq!(conclusion.progress.depth, 6);
/// assert_eq!((decision.mv, decision.ponder), (best.moves[0], Some(best.moves[1])));
/// assert_eq!(best.odds.win + best.odds.draw + best.odds.loss, 1000);
/// # Ok::<(), chuhe::engine::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Conclusion {
    /// The move to play.
    pub decision: Decision,
    /// The lines behind it.
    pub progress: Progress,
}

impl Conclusion {
    /// What the position is worth to the side to move.
    pub fn score(&self) -> Score {
        self.progress.lines[0].score
    }
}

impl Progress {
    pub(super) fn of(position: &Position, report: &Report) -> Self {
        let variation = |line: &Line| Variation {
            score: Score::of(line.score),
            bound: Bound::of(line.bound),
            odds: Odds::of(position, line.score),
            moves: line.moves.clone(),
        };
        Self {
            depth: report.depth,
            selective_depth: report.selective_depth,
            lines: report.lines.iter().map(variation).collect(),
            nodes: report.nodes,
            endgame_hits: report.endgame_hits,
            elapsed: report.elapsed,
            table_use: report.table_use,
        }
    }
}
