//! The root: iterative deepening, aspiration windows and multiple lines.

use std::cmp::Reverse;

use super::clock::Confidence;
use super::entry::{Bound, Entry};
use super::move_picker::MovePicker;
use super::pruning::base_lmr;
use super::pvs::{Expect, Node};
use super::tunables::{ASPIRATION_WINDOW, LMR_HISTORY, PLY};
use super::worker::{Stopped, Variation, Worker};
use super::{Conclusion, Line, Report};
use crate::board::Move;
use crate::eval::Score;

const MAX_DEPTH: u32 = 100;
/// Shallower scores swing too much to aim a window at.
const ASPIRATION_DEPTH: i32 = 4;

struct RootMove {
    mv: Move,
    /// From the last time that it was the best of those searched; before that, the static score.
    score: Score,
    /// The play expected after it.
    continuation: Variation,
    nodes: u64,
}

impl Worker<'_> {
    /// Searches ever deeper until a limit is reached.
    pub fn deepen(&mut self, mut observer: Option<&mut dyn FnMut(&Report)>) -> Conclusion {
        let limits = self.shared.request.limits;
        let mut moves = self.root_moves();
        let lines = self.shared.request.multi_pv.get().min(moves.len());
        let (mut leader, mut trend) = (moves.first()?.mv, moves[0].score);
        let (mut stable_for, mut finished_depth) = (0, 1);

        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            self.root_depth = depth as i32;
            if (0..lines).try_for_each(|line| self.aspire(&mut moves[line..], line == 0)).is_err() {
                break;
            }
            moves[..lines].sort_by_key(|root| Reverse(root.score));
            finished_depth = depth;

            let best = &moves[0];
            stable_for = if best.mv == leader { stable_for + 1 } else { 0 };
            let effort = best.nodes as f64 / self.nodes as f64;
            let confidence = Confidence { stable_for, effort, fall: trend - best.score };
            (leader, trend) = (best.mv, trend + (best.score - trend) / 2);
            if depth == limits.depth.unwrap_or(MAX_DEPTH)
                || self.is_satisfied(best.score, confidence, moves.len())
            {
                break;
            }
            if let Some(observer) = &mut observer {
                observer(&self.report(&moves[..lines], depth));
            }
        }
        let report = self.report(&moves[..lines], finished_depth);
        if let Some(observer) = observer {
            observer(&report);
        }
        Some(report)
    }

    /// The moves allowed at the root, the most promising first.
    fn root_moves(&mut self) -> Vec<RootMove> {
        let dangers = self.position().dangers(self.position().side_to_move());
        let score = self.evaluate();
        self.frame().eval = (!dangers.in_check()).then_some(score);

        let table_move = self.probe(0).and_then(|entry| entry.mv);
        let position = self.game.position();
        let table_move = table_move.filter(|&mv| position.is_legal(mv, &dangers));
        let mut picker = MovePicker::new(&dangers, [None; 2], table_move, None);
        let allowed = self.shared.request.root_moves.as_ref();
        std::iter::from_fn(|| picker.next(position, &self.data.history))
            .filter(|mv| allowed.is_none_or(|allowed| allowed.contains(mv)))
            .map(|mv| RootMove { mv, score, continuation: Variation::new(), nodes: 0 })
            .collect()
    }

    /// Brings the best of `moves` to the front. A narrow window around the last score is cheaper,
    /// and is widened each time the score falls outside it.
    fn aspire(&mut self, moves: &mut [RootMove], is_best_line: bool) -> Result<(), Stopped> {
        let guess = moves[0].score;
        let is_aimed = self.root_depth >= ASPIRATION_DEPTH && !guess.is_decisive();
        let mut width = ASPIRATION_WINDOW + guess.centipawns().abs() / 32;
        let mut node = Node {
            alpha: if is_aimed { guess - width } else { -Score::INFINITE },
            beta: if is_aimed { guess + width } else { Score::INFINITE },
            depth: self.root_depth,
            expect: Expect::Pv,
            excluded: None,
        };
        loop {
            let (score, reach) = self.search_root(moves, node)?;
            width += width / 2;
            if score <= node.alpha {
                node.beta = node.alpha + (node.beta - node.alpha) / 2;
                node.alpha = (score - width).max(-Score::INFINITE);
                node.depth = self.root_depth;
            } else if score >= node.beta {
                node.beta = (score + width).min(Score::INFINITE);
                // A move that fails high will be played anyway, so its exact score may come cheaply.
                node.depth =
                    (node.depth - i32::from(!score.is_decisive())).max(self.root_depth - 3).max(1);
            } else {
                if is_best_line && self.shared.request.root_moves.is_none() {
                    let (mv, score) = (Some(moves[0].mv), Some((score, Bound::Exact)));
                    self.store(Entry { mv, score, depth: node.depth as u8, was_pv: true }, reach);
                }
                return Ok(());
            }
        }
    }

    /// Returns the best score, and how far back into the game it depends on the path.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        mut node: Node,
    ) -> Result<(Score, usize), Stopped> {
        let (mut best, mut reach) = (-Score::INFINITE, 0);
        for tried in 0..moves.len() {
            let root = &mut moves[tried];
            let is_late_quiet = tried > 1 && self.position().is_empty(root.mv.to());
            let merit = self.data.history.merit(self.game.position(), root.mv, [None; 2]);
            let reduction = base_lmr(node.depth, tried as i32) - PLY - PLY * merit / LMR_HISTORY;
            let reduction = (tried > 0).then_some(if is_late_quiet { reduction } else { 0 });

            let nodes_before = self.nodes;
            let score = self.search_move(root.mv, node, node.depth - 1, reduction)?;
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
        // More time cannot change a forced move, or a mate well within the depth searched.
        let is_proven =
            score.mate_plies().is_some_and(|plies| 2 * plies.abs() + 4 < self.root_depth);
        let is_forced = is_proven || (choices == 1 && self.root_depth >= ASPIRATION_DEPTH);
        has_mate
            || self.shared.request.skill.is_some_and(|(skill, _)| nodes >= skill.nodes())
            || limits.soft_nodes.is_some_and(|limit| nodes >= limit)
            || timer.has_thought_enough(signals, (!is_forced).then_some(confidence))
    }

    fn report(&mut self, best: &[RootMove], depth: u32) -> Report {
        let line = |root: &RootMove| Line {
            score: root.score,
            moves: [&[root.mv], &root.continuation[..]].concat(),
        };
        Report {
            depth,
            selective_depth: self.deepest_ply as u32,
            lines: best.iter().map(line).collect(),
            nodes: self.total_nodes(),
            elapsed: self.timer.as_ref().map(|timer| timer.elapsed()).unwrap_or_default(),
            table_use: self.shared.table.usage(),
        }
    }
}
