//! What an engine has said of one search.

use std::time::Duration;

use crate::arena::played::MoveStats;
use crate::engine::Score;
use crate::protocol::{BestMove, Info};

#[derive(Default)]
pub struct Answer {
    pub best: Option<BestMove>,
    /// With the last score that was exact.
    pub stats: MoveStats,
    /// Whether a mere bound came after that score.
    pub ends_on_bound: bool,
    pub nodes: Option<u64>,
    pub elapsed: Duration,
}

impl Answer {
    /// `scale` multiplies its scores.
    pub(super) fn take_in(&mut self, info: &Info, scale: f64) {
        self.nodes = info.nodes.or(self.nodes);
        if info.multipv.is_some_and(|rank| rank > 1) {
            return;
        }
        if info.score.is_some() {
            self.ends_on_bound = info.bound.is_some();
        }
        let exact = info.score.filter(|_| !self.ends_on_bound).map(|score| match score {
            Score::Centipawns(score) => Score::Centipawns((f64::from(score) * scale) as i32),
            mate => mate,
        });
        // After a score, a depth with none of its own has only been begun.
        if exact.is_some() || self.stats.score.is_none() {
            self.stats.score = exact;
            self.stats.depth = info.depth.or(self.stats.depth);
        }
    }
}
