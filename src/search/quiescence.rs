//! Quiescence: playing out captures and checks, so that no score is taken in mid-exchange.

use super::entry::{Bound, Entry};
use super::move_picker::MovePicker;
use super::pvs::sharpened;
use super::see::worth_on;
use super::tunables::{delta_margin, quiescent_evasions};
use super::worker::{Stopped, Worker};
use crate::board::{Dangers, PieceSet};
use crate::eval::Score;

impl Worker<'_> {
    pub fn quiesce(
        &mut self,
        mut alpha: Score,
        beta: Score,
        dangers: &Dangers,
    ) -> Result<Score, Stopped> {
        if let Some(score) = self.enter(0) {
            return Ok(score);
        }
        let is_pv = beta - alpha > 1;
        let in_check = dangers.in_check();

        // Stalemate loses, and decides many endings; with a major piece it is too rare to look for.
        let position = self.position();
        let majors = position.live() & PieceSet::majors(position.side_to_move());
        if majors.is_empty() && position.count_legal_moves() == 0 {
            return Ok(Score::loss_in(self.ply));
        }

        // Standing pat: unless in check, the side to move need not capture.
        let eval = (!in_check).then(|| self.evaluate());
        if let Some(eval) = eval.filter(|&eval| eval >= beta) {
            return Ok(eval);
        }

        let entry = self.probe();
        let known = entry.and_then(|entry| self.trusted_score(entry));
        if let Some((score, _)) =
            known.filter(|&(score, bound)| !is_pv && bound.settles(score, beta))
        {
            return Ok(score);
        }
        let mut best = eval.map_or(Score::loss_in(self.ply), |eval| sharpened(eval, known));
        if best >= beta {
            return Ok(best);
        }
        alpha = alpha.max(best);

        let (mut best_move, mut tried, mut reach) = (None, 0, 0);
        let table_move = entry
            .and_then(|entry| entry.mv)
            .filter(|&mv| in_check && self.position().is_legal(mv, dangers));
        let mut picker = MovePicker::new(dangers, self.frame().context, table_move, None);
        loop {
            // Once mate is ruled out, only captures that do not lose material are worth a look. But
            // the first way out of check is often a poor one, which would flatter the check.
            let (position, history) = (self.game.position(), &self.data.history);
            let next = if best.is_loss() || (in_check && tried < quiescent_evasions()) {
                picker.next(position, history)
            } else {
                picker.next_good_capture(position, history)
            };
            let Some(mv) = next else { break };
            self.expect_move(mv);
            tried += 1;

            // Delta pruning: even with the victim for nothing, the score stays below alpha.
            let hope = eval.map(|eval| eval + delta_margin() + worth_on(position.id_at(mv.to())));
            if let Some(hope) =
                hope.filter(|&hope| hope <= alpha && !picker.gives_check(position, mv))
            {
                best = best.max(hope - delta_margin() / 2);
                continue;
            }

            let mut dangers = Dangers::default();
            self.make(mv, &mut dangers)?;
            let score = -self.quiesce(-beta, -alpha, &dangers)?;
            self.unmake();

            reach = reach.max(self.reach_through_child());
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if is_pv {
                    self.extend_pv(mv);
                }
                if score >= beta {
                    break;
                }
            }
        }

        self.frame().reach = reach;
        let score = Some((best, if best >= beta { Bound::Lower } else { Bound::Upper }));
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        self.store(Entry { mv: best_move, score, depth: 0, was_pv }, reach);
        Ok(best)
    }
}
