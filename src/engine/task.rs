//! What the engine is asked to do with its game.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::board::Move;
use crate::search::{self, Limits};

/// One search. The first limit reached ends it; with no limit it lasts until it is stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// Whether only a stop can end it.
    pub(super) fn is_endless(&self) -> bool {
        self.infinite || self.limits(Duration::ZERO) == Limits::default()
    }

    /// The limits that are left when some of the time is already `spent`.
    pub(super) fn limits(&self, spent: Duration) -> Limits {
        Limits {
            depth: self.depth,
            nodes: self.nodes,
            mate: self.mate,
            move_time: self.move_time.map(|time| time.saturating_sub(spent)),
            clock: self.clock.map(|clock| search::Clock {
                remaining: clock.remaining.saturating_sub(spent),
                increment: clock.increment,
                moves_to_go: clock.moves_to_go.and_then(NonZeroU32::new),
            }),
            ..Limits::default()
        }
    }
}
