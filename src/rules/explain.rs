//! A cycle in a player's words, move by move.

use super::chase::Chase;
use super::repetition::Cycle;
use crate::board::{PieceId, PieceSet, Position};

impl Cycle<'_> {
    /// A line for each move, in order, that says whether it checks, what it chases, or that it is idle.
    pub fn explain(&self) -> Vec<String> {
        let first_number = self.game.plies() - self.plies() + 1;
        let mut lines = Vec::new();
        self.visit_backwards(|nth, before| {
            let (side, mv) = (before.side_to_move(), self.nth_move(nth));
            lines.push(format!("{}. {side} {mv}: {}", first_number + nth, self.class(nth, before)));
            true
        });
        lines.reverse();
        lines
    }

    fn class(&self, nth: usize, before: &Position) -> String {
        if self.checks(nth) {
            return "check".to_owned();
        }
        let mut after = before.clone();
        after.make(self.nth_move(nth));
        let name = |id: PieceId| format!("the {} on {}", id.kind(), after.square_of(id));
        let describe = |chase: &Chase| {
            let how = if chase.direct { "" } else { ", by undermining" };
            format!("chase of {} with {}{how}", name(chase.victim), name(chase.attacker))
        };
        match &self.chases(nth, before, PieceSet::of_side(after.side_to_move()))[..] {
            [] => "idle".to_owned(),
            chases => chases.iter().map(describe).collect::<Vec<_>>().join("; "),
        }
    }
}
