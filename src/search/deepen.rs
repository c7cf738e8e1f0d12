//! The root: iterative deepening, aspiration windows and multiple lines.

use std::cmp::Reverse;

use super::clock::Confidence;
use super::depth::base_lmr;
use super::entry::{Bound, Entry};
use super::move_picker::MovePicker;
use super::pvs::{Expect, Node};
use super::tunables::{PLY, aspiration_window, lmr_history};
use super::worker::{Stopped, Variation, Worker};
use super::{Conclusion, Update};
use crate::board::Move;
use crate::eval::Score;

const MAX_DEPTH: u32 = 100;
/// Shallower scores swing too much to aim a window at.
const ASPIRATION_DEPTH: i32 = 4;

#[derive(Clone)]
pub struct RootMove {
    pub mv: Move,
    /// From the last time that it was the best of those searched; before that, the static score.
    pub score: Score,
    /// The play expected after it.
    pub continuation: Variation,
    nodes: u64,
}

impl Worker<'_> {
    /// Searches ever deeper until a limit is reached.
    pub fn deepen(&mut self) -> Conclusion {
        let last_depth = self.shared.request.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mut moves = self.root_moves();
        let lines = self.shared.request.multi_pv.get().min(moves.len());
        let (mut trend, mut stable_for) = (moves.first()?.score, 0);
        // The best lines of the last iteration to finish.
        let (mut finished, mut finished_depth) = (moves[..lines].to_vec(), 0);

        for depth in 1..=last_depth as i32 {
            self.root_depth = depth;
            if (0..lines).try_for_each(|line| self.aspire(&mut moves[line..], line)).is_err() {
                self.return_to_root();
                break;
            }
            moves[..lines].sort_by_key(|root| Reverse(root.score));

            let best = &moves[0];
            stable_for = if best.mv == finished[0].mv { stable_for + 1 } else { 0 };
            let effort = best.nodes as f64 / self.nodes as f64;
            let confidence = Confidence { stable_for, effort, fall: trend - best.score };
            trend = trend + (best.score - trend) / 2;
            finished.clone_from_slice(&moves[..lines]);
            finished_depth = depth;
            if depth == last_depth as i32 || self.is_satisfied(best.score, confidence, moves.len())
            {
                break;
            }
            if self.observer.is_some() {
                let report = self.report(&finished, Bound::Exact, depth);
                self.tell(Update::Report(&report));
            }
        }

        // An unfinished iteration counts if it has found a better move, though others may be better
        // still. Several lines can be compared only at one depth.
        let report = if finished_depth == 0 || (lines == 1 && moves[0].mv != finished[0].mv) {
            self.report(&moves[..1], Bound::Lower, self.root_depth)
        } else {
            self.report(&finished, Bound::Exact, finished_depth)
        };
        self.tell(Update::Report(&report));
        Some(report)
    }

    /// The moves allowed at the root, the most promising first.
    fn root_moves(&mut self) -> Vec<RootMove> {
        let dangers = self.position().dangers(self.position().side_to_move());
        let score = self.evaluate();
        self.frame().eval = (!dangers.in_check()).then_some(score);
        self.note_check(&dangers);

        let context = self.frame().context;
        let table_move = self.shared.first_move.or_else(|| self.probe()?.mv);
        let position = self.game.position();
        let table_move = table_move.filter(|&mv| position.is_legal(mv, &dangers));
        let mut picker = MovePicker::new(&dangers, context, table_move, None);
        let allowed = self.shared.request.root_moves.as_ref();
        std::iter::from_fn(|| picker.next(position, &self.data.history))
            .filter(|mv| allowed.is_none_or(|allowed| allowed.contains(mv)))
            .map(|mv| RootMove { mv, score, continuation: Variation::new(), nodes: 0 })
            .collect()
    }

    /// Brings the best of `moves` to the front, given that `line` better ones are set aside. An
    /// aspiration window around the last score is cheaper, and is widened when the score leaves it.
    fn aspire(&mut self, moves: &mut [RootMove], line: usize) -> Result<(), Stopped> {
        let guess = moves[0].score;
        let is_aimed = self.root_depth >= ASPIRATION_DEPTH && !guess.is_decisive();
        let mut width = aspiration_window() + guess.centipawns().abs() / 32;
        let mut node = Node {
            alpha: if is_aimed { guess - width } else { -Score::INFINITE },
            beta: if is_aimed { guess + width } else { Score::INFINITE },
            ..Node::scout(guess, self.root_depth, Expect::Pv)
        };
        loop {
            let (score, reach) = self.search_root(moves, line, node)?;
            width += width / 2;
            if score <= node.alpha {
                self.tell_bound(&moves[0], score, Bound::Upper);
                node.beta = node.alpha + (node.beta - node.alpha) / 2;
                node.alpha = (score - width).max(-Score::INFINITE);
                node.depth = self.root_depth;
            } else if score >= node.beta {
                self.tell_bound(&moves[0], score, Bound::Lower);
                node.beta = (score + width).min(Score::INFINITE);
                // A move that fails high will be played anyway, so its exact score may come cheaply.
                node.depth =
                    (node.depth - i32::from(!score.is_decisive())).max(self.root_depth - 3).max(1);
            } else {
                if line == 0 && self.shared.request.root_moves.is_none() {
                    let (mv, score) = (Some(moves[0].mv), Some((score, Bound::Exact)));
                    self.store(Entry { mv, score, depth: node.depth as u8, was_pv: true }, reach);
                }
                return Ok(());
            }
        }
    }

    /// Among several lines, a bound on one would pass for a whole report.
    fn tell_bound(&mut self, best: &RootMove, score: Score, bound: Bound) {
        if self.shared.request.multi_pv.get() == 1 && self.tells_details() {
            let report = self.report(&[RootMove { score, ..best.clone() }], bound, self.root_depth);
            self.tell(Update::Report(&report));
        }
    }

    /// Returns the best score, and how far back into the game it depends on the path.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        line: usize,
        mut node: Node,
    ) -> Result<(Score, usize), Stopped> {
        let (mut best, mut reach) = (-Score::INFINITE, 0);
        let context = self.frame().context;
        self.forget_cutoffs();
        for tried in 0..moves.len() {
            let root = &mut moves[tried];
            if self.tells_details() {
                self.tell(Update::CurrentMove { mv: root.mv, number: (line + tried + 1) as u32 });
            }
            let is_late_quiet = tried > 1 && self.position().is_empty(root.mv.to());
            let merit = self.data.history.merit(self.game.position(), root.mv, context);
            let reduction = base_lmr(node.depth, tried as i32) - PLY - PLY * merit / lmr_history();
            let reduction = (tried > 0).then_some(if is_late_quiet { reduction } else { 0 });

            let nodes_before = self.nodes;
            let score = self.search_move(root.mv, node, node.depth - 1, reduction, node.alpha)?;
            root.nodes += self.nodes - nodes_before;
            reach = reach.max(self.reach_through_child());
            best = best.max(score);
            if score > node.alpha {
                node.alpha = score;
                root.score = score;
                root.continuation.clone_from(&self.child().pv);
                moves[..=tried].rotate_right(1);
                if score >= node.beta {
                    break;
                }
            }
        }
        Ok((best, reach))
    }

    /// Whether to stop between iterations.
    fn is_satisfied(&mut self, score: Score, confidence: Confidence, choices: usize) -> bool {
        let (limits, signals) = (self.shared.request.limits, self.shared.signals);
        if self.poll().is_err() {
            return true;
        }
        let nodes = self.total_nodes();
        let Some(timer) = &mut self.timer else { return false };
        let has_mate = score
            .mate_moves()
            .zip(limits.mate)
            .is_some_and(|(found, asked)| found > 0 && found.unsigned_abs() <= asked);
        // More time cannot change a forced move, a table's mate, or one well within the depth searched.
        let is_proven = self.root_ending.mate(&self.game) == Some(score)
            || score.mate_plies().is_some_and(|plies| 2 * plies.abs() + 4 < self.root_depth);
        let is_forced = is_proven || (choices == 1 && self.root_depth >= ASPIRATION_DEPTH);
        has_mate
            || self.shared.request.skill.is_some_and(|(skill, _)| nodes >= skill.nodes())
            || limits.soft_nodes.is_some_and(|limit| nodes >= limit)
            || timer.has_thought_enough(signals, (!is_forced).then_some(confidence))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{PieceSet, Side};
    use crate::eval::Network;
    use crate::search::worker::{Shared, ThreadData};
    use crate::search::{Limits, Signals};

    #[test]
    fn at_a_root_in_check_every_move_is_an_escape() {
        let (table, request, signals) =
            (Default::default(), Limits::default().into(), Signals::default());
        let shared = Shared::new(&table, &request, &signals);
        let mut data = ThreadData::new(Network::embedded());
        let game = "3k5/9/9/9/4r4/9/9/R8/9/4K4 w".parse().unwrap();
        let mut worker = Worker::new(&shared, &mut data, &game);
        assert_eq!(worker.root_moves().len(), 2);
        assert_eq!(worker.frame().context.hanging, PieceSet::of_side(Side::Red));
    }
}
