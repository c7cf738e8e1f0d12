//! What the engine is asked to do with its game.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::board::Move;
use crate::search::{self, Limits};

/// One search. The first limit reached ends it; with no limit it lasts until it is stopped.
///
/// ```
/// let mut task = chuhe::engine::Task::for_time(std::time::Duration::from_secs(1));
/// task.depth = Some(12);
/// task.moves = Some(vec!["h2e2".parse()?, "c3c4".parse()?]);
/// # Ok::<(), chuhe::ParseMoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Task {
    /// The depth to reach, in plies.
    pub depth: Option<u32>,
    /// The most nodes to search.
    pub nodes: Option<u64>,
    /// Look for a mate in at most so many moves.
    pub mate: Option<u32>,
    /// A fixed time for the move. The clock is then only a ceiling.
    pub move_time: Option<Duration>,
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// Hold the result until the engine is stopped, even when a limit has been reached.
    pub infinite: bool,
    /// Think on the opponent's time: the clock and the result wait for a ponder hit.
    pub ponder: bool,
    /// The opponent offers a draw.
    pub draw_offered: bool,
    /// The moves to choose from, if not all. Illegal ones are ignored.
    pub moves: Option<Vec<Move>>,
}

/// One player's clock.
///
/// ```
/// use std::time::Duration;
///
/// use chuhe::engine::{Clock, Task};
///
/// let mut clock = Clock::default();
/// (clock.remaining, clock.increment) = (Duration::from_secs(60), Duration::from_secs(1));
/// let mut task = Task::default();
/// task.clock = Some(clock);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until the next time control, if there is one.
    pub moves_to_go: Option<u32>,
}

impl Task {
    /// A search to a depth in plies.
    pub fn to_depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A search of so many nodes.
    pub fn for_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a fixed time.
    pub fn for_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    pub(super) fn has_limit(&self) -> bool {
        self.limits(Duration::ZERO) != Limits::default()
    }

    /// Whether only a stop can end it.
    pub(super) fn is_endless(&self) -> bool {
        self.infinite || !self.has_limit()
    }

    /// The limits that are left when some of the time is already `spent`. A fixed time is
    /// for searching, and gives up only a little of itself.
    pub(super) fn limits(&self, spent: Duration) -> Limits {
        Limits {
            depth: self.depth,
            nodes: self.nodes,
            mate: self.mate,
            move_time: self.move_time.map(|time| time - spent.min(time / 8)),
            clock: self.clock.map(|clock| search::Clock {
                remaining: clock.remaining.saturating_sub(spent),
                increment: clock.increment,
                moves_to_go: clock.moves_to_go.and_then(NonZeroU32::new),
            }),
            ..Limits::default()
        }
    }
}
