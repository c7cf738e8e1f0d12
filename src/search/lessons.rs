//! What a node teaches the order of moves elsewhere.

use super::history;
use super::pvs::{Expect, Node};
use super::tunables::*;
use super::worker::Worker;
use crate::board::Move;
use crate::eval::Score;

impl Worker<'_> {
    /// A quiet move that raises the static score is likely to be good elsewhere too.
    #[inline]
    pub fn learn_from_gain(&mut self, gain: i32) {
        self.reward_last_route(history_per_centipawn() * (gain + tempo()).clamp(-100, 100));
    }

    #[inline]
    pub fn reward_last_route(&mut self, bonus: i32) {
        if let Some(route) = self.frame().route {
            self.data.history.reward_route(route, bonus);
        }
    }

    /// No move here has beaten alpha, so the quiet move that led here was good. The less that was to
    /// be expected, the more it earns.
    pub fn learn_from_failure(&mut self, node: Node, best: Score) {
        let frame = self.frame();
        let (Some(route), [Some(arrival), _]) = (frame.route, frame.context.arrivals) else {
            return;
        };
        let surprises = i32::from(frame.is_late)
            + i32::from(node.expect != Expect::All)
            + i32::from(frame.eval.is_some_and(|eval| best < eval - history_surprising_fall()));
        let bonus = history::bonus(node.depth) * (1 + surprises) * history_for_refutation() / 32;
        let context = self.parent().context;
        self.data.history.reward_quiet(route, arrival, context, bonus);
    }

    pub fn learn_from_cutoff(&mut self, mv: Move, failures: &[Move], depth: i32) {
        let frame = self.frame();
        frame.cutoffs = frame.cutoffs.saturating_add(1);
        let is_quiet = self.position().is_empty(mv.to());
        if is_quiet {
            self.frame().killer = Some(mv);
        }
        let (context, bonus) = (self.frame().context, history::bonus(depth));
        let position = self.game.position();
        self.data.history.reward(position, mv, context, bonus);
        // That a capture was better says nothing against a quiet move.
        for &failure in
            failures.iter().filter(|failure| is_quiet || !position.is_empty(failure.to()))
        {
            self.data.history.reward(position, failure, context, -bonus * history_malus() / 16);
        }
    }
}
