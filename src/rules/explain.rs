//! A cycle in a player's words, move by move.

use super::chase::Chase;
use super::repetition::Cycle;
use crate::board::{Move, Piece, PieceId, PieceSet, Position};
use crate::language::{Text, say};

impl Cycle<'_> {
    /// A line for each move, in order, that says whether it checks, what it chases, or that it is idle.
    pub fn explain(&self, spell: impl Fn(&Position, Move) -> String) -> Vec<Text> {
        let first_number = self.game.plies() - self.plies() + 1;
        let mut lines = Vec::new();
        self.visit_backwards(|nth, before| {
            let (side, mv) = (before.side_to_move(), spell(before, self.nth_move(nth)));
            lines.push(say::cycle_move(first_number + nth, side, mv, self.class(nth, before)));
            true
        });
        lines.reverse();
        lines
    }

    fn class(&self, nth: usize, before: &Position) -> Text {
        if self.checks(nth) {
            return say::check();
        }
        let mut after = before.clone();
        after.make(self.nth_move(nth));
        let name = |id: PieceId| {
            say::piece_on(Piece { side: id.side(), kind: id.kind() }, after.square_of(id))
        };
        let describe = |chase: &Chase| {
            let text = say::chase(name(chase.victim), name(chase.attacker));
            if chase.direct { text } else { say::by_undermining(text) }
        };
        match &self.chases(nth, before, PieceSet::of_side(after.side_to_move()))[..] {
            [] => say::idle(),
            chases => Text::join(chases.iter().map(describe), say::semicolon()),
        }
    }
}
