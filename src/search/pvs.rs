//! Principal variation search (PVS): one node, from top to bottom. Its shortcuts are in `pruning`,
//! and its extensions and reductions in `depth`.

use arrayvec::ArrayVec;

use super::depth::Singularity;
use super::entry::{Bound, Entry};
use super::move_picker::MovePicker;
use super::pruning::Outlook;
use super::tunables::*;
use super::worker::{Stopped, Worker};
use crate::board::{Dangers, Move, PieceSet};
use crate::eval::Score;

/// What the parent expects of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    /// An exact score, within an open window.
    Pv,
    /// That some move will reach beta.
    Cut,
    /// That no move will.
    All,
}

impl Expect {
    /// What to expect of the first child, and of any other that is searched in full.
    #[inline]
    fn of_child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

/// The question put to a node.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub expect: Expect,
    /// A move to leave out, when asking whether it is the only good one.
    pub excluded: Option<Move>,
    pub may_pass: bool,
}

impl Node {
    /// Asks only whether the score reaches `beta`.
    #[inline]
    pub fn scout(beta: Score, depth: i32, expect: Expect) -> Self {
        Self { alpha: beta - 1, beta, depth, expect, excluded: None, may_pass: true }
    }

    #[inline]
    pub fn child(self, depth: i32) -> Self {
        Self { alpha: -self.beta, ..Self::scout(-self.alpha, depth, self.expect.of_child()) }
    }
}

impl Worker<'_> {
    pub fn search(&mut self, mut node: Node, dangers: &Dangers) -> Result<Score, Stopped> {
        if node.depth <= 0 {
            // A line that repeats the game may end it by a quiet move, and quiescence has none.
            if self.game.earlier_occurrences().next().is_none_or(|ago| ago <= self.ply) {
                return self.quiesce(node.alpha, node.beta, dangers);
            }
            node.depth = 1;
        }
        if let Some(score) = self.enter(node.depth) {
            return Ok(score);
        }
        let is_pv = node.expect == Expect::Pv;
        let in_check = dangers.in_check();
        let us = self.position().side_to_move();

        // Mate distance pruning: nothing here can beat a quicker mate that is already known.
        node.alpha = node.alpha.max(Score::loss_in(self.ply));
        node.beta = node.beta.min(Score::win_in(self.ply + 1));
        if node.alpha >= node.beta {
            return Ok(node.alpha);
        }

        // Evaluating first gives the table's entry time to arrive from memory.
        let eval = (!in_check).then(|| self.evaluate());

        // Transposition table cutoff: a search at least as deep has answered this question before.
        let entry = self.probe();
        let known =
            entry.and_then(|entry| self.trusted_score(entry)).filter(|_| node.excluded.is_none());
        let known_depth = entry.map_or(0, |entry| i32::from(entry.depth));
        if let Some((score, bound)) = known
            && !is_pv
            && known_depth >= node.depth
            && bound.settles(score, node.beta)
        {
            return Ok(score);
        }

        self.frame().eval = eval;
        self.child().killer = None;
        self.forget_cutoffs();
        if let Some(gain) = self.gain_of_last_move(eval).filter(|_| node.excluded.is_none()) {
            self.learn_from_gain(gain);
        }
        let mut outlook = Outlook {
            eval,
            improving: eval.is_some_and(|eval| self.is_improving(eval)),
            has_majors: !(self.position().live() & PieceSet::majors(us)).is_empty(),
            correction: eval.map_or(0, |_| self.frame().correction),
            has_table_capture: false,
            is_threatened: !(self.frame().context.hanging & PieceSet::of_side(us)).is_empty(),
            was_pv: is_pv || entry.is_some_and(|entry| entry.was_pv),
        };
        if let Some(eval) = eval
            && !is_pv
            && node.excluded.is_none()
            && !node.beta.is_decisive()
            && let Some(score) = self.prune_node(node, outlook, sharpened(eval, known), dangers)?
        {
            return Ok(score);
        }
        let table_move =
            entry.and_then(|entry| entry.mv).filter(|&mv| self.position().is_legal(mv, dangers));

        outlook.has_table_capture = table_move.is_some_and(|mv| !self.position().is_empty(mv.to()));
        if let Some(eval) = eval
            && !is_pv
            && node.excluded.is_none()
            && let Some(score) = self.probcut(node, eval, known, dangers)?
        {
            return Ok(score);
        }

        // Internal iterative reduction (IIR): a node with no table move was not important last time.
        if node.depth >= iir_depth() && table_move.is_none() && node.expect != Expect::All {
            node.depth -= 1;
        }

        let depth = node.depth;
        let mut extension = 0;
        if let (Some(mv), Some((score, Bound::Lower | Bound::Exact))) = (table_move, known)
            && depth >= singular_depth()
            && known_depth >= depth - 3
            && !score.is_decisive()
            && (self.ply as i32) < 2 * self.root_depth
        {
            match self.singular_extension(node, mv, score, dangers)? {
                Singularity::Extend(plies) => extension = plies,
                Singularity::MultiCut(score) => return Ok(score),
            }
        }

        let mut picker =
            MovePicker::new(dangers, self.frame().context, table_move, self.frame().killer);
        // No reply to the best move is left out, nor a move that could carry a repetition on.
        let may_prune = outlook.has_majors && !self.frame().is_repeat && (!is_pv || self.ply > 1);
        let mut failures = ArrayVec::<Move, 32>::new();
        let (mut best, mut best_move) = (-Score::INFINITE, None);
        let (mut tried, mut reach) = (0, 0);

        while let Some(mv) = picker.next(self.game.position(), &self.data.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            self.expect_move(mv);
            tried += 1;
            let (child_depth, reduction) = if tried == 1 {
                (depth - 1 + extension, None)
            } else {
                let late = self.late_move(mv, tried - 1, &mut picker);
                // Every defence is tried until one avoids mate, so a mate score is never a guess.
                if may_prune && !best.is_loss() && self.prune_move(late, node, outlook, &mut picker)
                {
                    continue;
                }
                (depth - 1, Some(late.reduction(node, outlook)))
            };
            let score = self.search_move(mv, node, child_depth, reduction, best)?;

            reach = reach.max(self.reach_through_child());
            best = best.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if is_pv {
                    self.extend_pv(mv);
                }
                if score >= node.beta {
                    reach = self.reach_through_child();
                    self.learn_from_cutoff(mv, &failures, depth);
                    break;
                }
            } else if !failures.is_full() {
                failures.push(mv);
            }
        }

        self.frame().reach = reach;
        if node.excluded.is_some() {
            return Ok(if tried == 0 { node.alpha } else { best });
        }
        if tried == 0 {
            return Ok(Score::loss_in(self.ply));
        }

        // A shallow search overstates its lead, so a cutoff's score is drawn back towards beta.
        if best > node.beta && !best.is_decisive() && !node.beta.is_decisive() {
            best = best - (best - node.beta) / (depth + 1);
        }

        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if best >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        if best_move.is_none() {
            self.learn_from_failure(node, best);
        }
        if let Some(eval) = eval
            && best_move.is_none_or(|mv| self.position().is_empty(mv.to()))
            && bound.settles(best, eval)
        {
            let correction_keys = self.frame().correction_keys;
            self.data.correction.learn(correction_keys, us, depth, best - eval);
        }
        let score = Some((best, bound));
        self.store(
            Entry { mv: best_move, score, depth: depth as u8, was_pv: outlook.was_pv },
            reach,
        );
        Ok(best)
    }

    /// Scores one move of `node`. The first is searched in full. A later one, which comes with its
    /// reduction, must first show cheaply that it beats alpha; `best` is the node's score so far.
    #[inline]
    pub fn search_move(
        &mut self,
        mv: Move,
        node: Node,
        mut depth: i32,
        reduction: Option<i32>,
        best: Score,
    ) -> Result<Score, Stopped> {
        let mut dangers = Dangers::default();
        self.make(mv, &mut dangers)?;
        self.frame().is_late = reduction.is_some();
        let score = 'scored: {
            if let Some(mut parts) = reduction {
                if depth > 1 && self.ply > 1 && !dangers.in_check() {
                    parts -= self.static_promise(node.alpha);
                }
                let reduced = (depth - parts / PLY).max(1);
                if reduced < depth {
                    let score =
                        -self.search(Node::scout(-node.alpha, reduced, Expect::Cut), &dangers)?;
                    if score <= node.alpha {
                        break 'scored score;
                    }
                    // The more it surprises, the closer the second look.
                    depth += i32::from(score > best + deeper_margin() + 2 * depth)
                        - i32::from(score < best + shallower_margin() && reduced < depth - 1);
                }
                if node.expect == Expect::Pv {
                    let score =
                        -self.search(Node::scout(-node.alpha, depth, Expect::Cut), &dangers)?;
                    if score <= node.alpha {
                        break 'scored score;
                    }
                }
            }
            -self.search(node.child(depth), &dangers)?
        };
        self.unmake();
        Ok(score)
    }
}

/// The static score, or the table's if its bound shows that to be nearer the truth.
#[inline]
pub fn sharpened(eval: Score, known: Option<(Score, Bound)>) -> Score {
    match known {
        Some((score, bound)) if !score.is_decisive() && bound.settles(score, eval) => score,
        _ => eval,
    }
}
