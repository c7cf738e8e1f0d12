//! The rules of the game's end, as the search meets them.

use super::tunables::FORBIDDEN_CYCLE_PENALTY;
use super::worker::Worker;
use crate::endgame::has_unarmed_side;
use crate::eval::{MAX_PLY, Score};

impl Worker<'_> {
    /// Begins a node below the root. Returns its score if the line ends here.
    #[inline]
    pub fn enter(&mut self, depth: i32) -> Option<Score> {
        let frame = self.frame();
        frame.pv.clear();
        frame.reach = 0;
        let is_repeat = self.game.earlier_occurrences().next().is_some();
        self.frame().is_repeat = is_repeat;
        let may_end = has_unarmed_side(self.position()) || self.game.plies_to_limit() == Some(0);
        if is_repeat || may_end || self.ply >= MAX_PLY { self.ending(depth) } else { None }
    }

    #[cold]
    fn ending(&mut self, depth: i32) -> Option<Score> {
        if let Some(cycle) = self.game.final_cycle() {
            let (loser, plies) = (cycle.loser(), cycle.plies());
            self.frame().reach = plies;
            return Some(match loser {
                Some(side) if side == self.position().side_to_move() => Score::loss_in(self.ply),
                Some(_) => Score::win_in(self.ply),
                None => Score::DRAW,
            });
        }
        if self.game.has_dead_material() || self.game.plies_to_limit() == Some(0) {
            let is_mated = self.position().count_legal_moves() == 0;
            return Some(if is_mated { Score::loss_in(self.ply) } else { Score::DRAW });
        }
        self.first_return(depth)
            .or_else(|| self.probe_endgame())
            .or_else(|| (self.ply >= MAX_PLY).then(|| self.evaluate()))
    }

    /// Scores a position that the search has come back to, before the arbiter would rule on it.
    ///
    /// A drawn cycle can be repeated, and so is a draw at once. A forbidden one is not yet a
    /// forfeit: the offender may come back by another cycle, and the two together may be allowed.
    /// So the search goes on, or at its horizon counts it as bad but not lost.
    fn first_return(&mut self, depth: i32) -> Option<Score> {
        let plies = self.game.earlier_occurrences().next().filter(|&ago| ago <= self.ply)?;
        let score = match self.game.cycle(plies).loser() {
            None => Score::DRAW,
            Some(_) if depth > 0 => return None,
            Some(offender) if offender == self.position().side_to_move() => {
                self.evaluate().min(Score::DRAW) - FORBIDDEN_CYCLE_PENALTY
            }
            Some(_) => self.evaluate().max(Score::DRAW) + FORBIDDEN_CYCLE_PENALTY,
        };
        self.frame().reach = plies;
        Some(score)
    }

    /// How far above this node the score of the child just searched depends on the path.
    #[inline]
    pub fn reach_through_child(&mut self) -> usize {
        self.child().reach.saturating_sub(1)
    }
}
