//! What the root tells of its moves.

use std::sync::atomic::Ordering::Relaxed;

use super::deepen::RootMove;
use super::history::Context;
use super::move_picker::MovePicker;
use super::worker::{Variation, Worker};
use super::{Bound, Line, Report, Update};
use crate::board::Move;

impl Worker<'_> {
    pub fn tell(&mut self, update: Update) {
        if let Some(observer) = &mut self.observer {
            observer(update);
        }
    }

    /// Whether the search has lasted so long that a watcher wants news within an iteration.
    pub fn tells_details(&self) -> bool {
        let Some(timer) = self.timer.as_ref().filter(|_| self.observer.is_some()) else {
            return false;
        };
        timer.elapsed() >= self.shared.request.detail_after
    }

    pub fn report(&mut self, best: &[RootMove], bound: Bound, depth: i32) -> Report {
        let line = |root: &RootMove| {
            let moves = [&[root.mv], &self.continuation(root, bound, depth)[..]].concat();
            self.completed_from_tables(Line { score: root.score, bound, moves })
        };
        Report {
            lines: best.iter().map(line).collect(),
            depth: depth as u32,
            selective_depth: self.deepest_ply as u32,
            nodes: self.total_nodes(),
            endgame_hits: self.shared.endgame_hits.load(Relaxed),
            elapsed: self.timer.as_ref().map(|timer| timer.elapsed()).unwrap_or_default(),
            table_use: self.shared.table.usage(),
        }
    }

    /// The play after a root move. A search that gives only a bound leaves little of it, so the
    /// table supplies the rest. There is always a reply to ponder on, unless the game is over.
    fn continuation(&mut self, root: &RootMove, bound: Bound, depth: i32) -> Variation {
        let mut line = root.continuation.clone();
        let wanted = if bound == Bound::Exact { 1 } else { (depth as usize - 1).max(1) };
        if line.len() >= wanted {
            return line;
        }
        [root.mv].iter().chain(&line).for_each(|&mv| self.game.make(mv));
        while line.len() < wanted
            && !self.game.is_ruled_on()
            && let Some(mv) = self.likeliest_move(line.is_empty())
        {
            self.game.make(mv);
            line.push(mv);
        }
        (0..=line.len()).for_each(|_| _ = self.game.undo());
        line
    }

    /// The table's move, or else, if it `may_guess`, the one that a search would try first.
    fn likeliest_move(&self, may_guess: bool) -> Option<Move> {
        let position = self.position();
        let dangers = position.dangers(position.side_to_move());
        let table_move = self.probe().and_then(|entry| entry.mv);
        table_move.filter(|&mv| position.is_legal(mv, &dangers)).or_else(|| {
            let mut picker = MovePicker::new(&dangers, Context::default(), None, None);
            picker.next(position, &self.data.history).filter(|_| may_guess)
        })
    }
}
