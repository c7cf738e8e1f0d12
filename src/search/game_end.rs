//! The rules of the game's end, as the search meets them.

use super::worker::Worker;
use crate::eval::{MAX_PLY, Score};

impl Worker<'_> {
    /// Begins a node below the root. Returns its score if the line ends here.
    #[inline]
    pub fn enter(&mut self) -> Option<Score> {
        let frame = self.frame();
        frame.pv.clear();
        frame.reach = 0;
        let is_repeat = self.game.earlier_occurrences().next().is_some();
        self.frame().is_repeat = is_repeat;
        let may_end = self.game.has_dead_material() || self.game.plies_to_limit() == Some(0);
        if is_repeat || may_end || self.ply >= MAX_PLY { self.ending() } else { None }
    }

    #[cold]
    fn ending(&mut self) -> Option<Score> {
        // What could be repeated once within the search can be repeated again, so it is ruled on at
        // once. A position from before the root must really occur often enough.
        let in_search = self.game.earlier_occurrences().next().filter(|&ago| ago <= self.ply);
        if let Some(cycle) = self.game.final_cycle().or(in_search.map(|ago| self.game.cycle(ago))) {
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
        (self.ply >= MAX_PLY).then(|| self.evaluate())
    }

    /// How far above this node the score of the child just searched depends on the path.
    #[inline]
    pub fn reach_through_child(&mut self) -> usize {
        self.child().reach.saturating_sub(1)
    }
}
