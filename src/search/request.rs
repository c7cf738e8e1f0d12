//! What a search is asked, how it is steered while it runs, and what it answers.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::{Bound, Skill};
use crate::board::Move;
use crate::eval::Score;
use crate::platform;

/// When to stop. The first limit reached ends the search; with none it runs until it is stopped or
/// reaches its greatest depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No new iteration starts after so many nodes.
    pub soft_nodes: Option<u64>,
    /// Look for a mate in at most so many moves.
    pub mate: Option<u32>,
    /// A fixed time for the move. The clock is then only a ceiling.
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The moves until more time is added, if it ever is.
    pub moves_to_go: Option<NonZeroU32>,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub limits: Limits,
    /// The moves that may be played, if not all. Illegal ones are ignored.
    pub root_moves: Option<Vec<Move>>,
    /// How many of the best moves get a score and a line.
    pub multi_pv: NonZeroUsize,
    /// Time lost outside the engine on each move.
    pub move_overhead: Duration,
    /// Whether the engine also thinks on the opponent's time, and so can spend its own more freely.
    pub ponders: bool,
    /// How well to play, and the seed of its slips, if not at full strength.
    pub skill: Option<(Skill, u64)>,
    /// Leaves out the endgame guide, the shrinkage in fortresses and the fade near the move limit. A
    /// network that learnt from scores with them would have them applied twice.
    pub raw_scores: bool,
    /// After this long the observer also hears of each root move, and of scores that are bounds.
    pub detail_after: Duration,
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Self {
        Self {
            limits,
            root_moves: None,
            multi_pv: NonZeroUsize::MIN,
            move_overhead: Duration::ZERO,
            ponders: false,
            skill: None,
            raw_scores: false,
            detail_after: Duration::from_secs(3),
        }
    }
}

/// Steers one search from another thread.
#[derive(Clone, Copy, Debug)]
pub struct Signals<'a> {
    pub stop: &'a AtomicBool,
    /// While this is set the clock does not run. Clearing it is the ponder hit.
    pub pondering: &'a AtomicBool,
}

impl Default for Signals<'_> {
    fn default() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { stop: &NEVER, pondering: &NEVER }
    }
}

impl Signals<'_> {
    pub fn is_stopped(&self) -> bool {
        platform::give_way();
        self.stop.load(Relaxed)
    }

    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}

/// A move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    pub bound: Bound,
    /// Never empty.
    pub moves: Vec<Move>,
}

/// What a search tells its observer.
#[derive(Clone, Copy, Debug)]
pub enum Update<'a> {
    Report(&'a Report),
    /// The root move that is searched next, and its place among them from 1.
    CurrentMove {
        mv: Move,
        number: u32,
    },
}

/// The state of a search: after each iteration, at its end, and when a score leaves its window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub depth: u32,
    /// The deepest ply reached.
    pub selective_depth: u32,
    /// The best first, and as many as were asked for if there are enough moves and one iteration
    /// has finished. Never empty.
    pub lines: Vec<Line>,
    /// Moves made, by all threads.
    pub nodes: u64,
    /// Positions that the endgame tables had, for all threads.
    pub endgame_hits: u64,
    pub elapsed: Duration,
    /// How full the table is, in thousandths.
    pub table_use: u32,
}

/// The last report of a search, or `None` if there was no move to choose from.
pub type Conclusion = Option<Report>;

impl Report {
    pub fn best_move(&self) -> Move {
        self.lines[0].moves[0]
    }

    /// The reply expected to the best move.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines[0].moves.get(1).copied()
    }

    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
