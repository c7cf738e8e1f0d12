//! Principal variation search: one node, from top to bottom, with each rule named.

use arrayvec::ArrayVec;
use once_cell::sync::Lazy;

use super::history;
use super::picker::Picker;
use super::see::{gains_at_least, worth_on};
use super::table::{Bound, Entry};
use super::tunables::*;
use super::worker::{Stopped, Worker};
use crate::board::{Dangers, Move, PieceSet};
use crate::eval::{MAX_PLY, Score};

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
}

impl Node {
    /// Asks only whether the score reaches `beta`.
    #[inline]
    fn scout(beta: Score, depth: i32, expect: Expect) -> Self {
        Self { alpha: beta - 1, beta, depth, expect, excluded: None }
    }

    #[inline]
    fn child(self, depth: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            expect: self.expect.of_child(),
            excluded: None,
        }
    }
}

/// The usual reduction, in parts of a ply, by depth and by the number of moves already tried.
#[inline]
pub fn late_move_reduction(depth: i32, tried: i32) -> i32 {
    static LOGARITHMS: Lazy<[i32; MAX_PLY]> =
        Lazy::new(|| std::array::from_fn(|n| (64.0 * (n.max(1) as f64).ln()).round() as i32));
    let log = |n: i32| LOGARITHMS[(n as usize).min(MAX_PLY - 1)];
    REDUCTION_BASE + REDUCTION_SLOPE * log(depth) * log(tried + 1) / (64 * 64)
}

impl Worker<'_> {
    pub fn search(&mut self, mut node: Node, dangers: &Dangers) -> Result<Score, Stopped> {
        if node.depth <= 0 {
            return self.quiesce(node.alpha, node.beta, dangers);
        }
        if let Some(score) = self.enter() {
            return Ok(score);
        }
        let is_pv = node.expect == Expect::Pv;
        let in_check = dangers.in_check();
        let us = self.position().side_to_move();

        // Mate distance: nothing here can beat a quicker mate that is already known.
        node.alpha = node.alpha.max(Score::loss_in(self.ply));
        node.beta = node.beta.min(Score::win_in(self.ply + 1));
        if node.alpha >= node.beta {
            return Ok(node.alpha);
        }

        // Evaluating first gives the table's entry time to arrive from memory.
        let eval = (!in_check).then(|| self.evaluate());

        // Table cutoff: a search at least as deep has answered this question before.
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
        let table_move =
            entry.and_then(|entry| entry.mv).filter(|&mv| self.position().is_legal(mv, dangers));
        let was_pv = is_pv || entry.is_some_and(|entry| entry.was_pv);

        self.frame().eval = eval;
        self.child().killer = None;
        let improving = eval.is_some_and(|eval| self.is_improving(eval));
        // Without a horse, chariot or cannon, zugzwang is the rule and static scores mean little.
        let has_majors = !(self.position().live() & PieceSet::majors(us)).is_empty();

        if let Some(eval) =
            eval.filter(|_| !is_pv && node.excluded.is_none() && !node.beta.is_decisive())
        {
            let guess = sharpened(eval, known);

            // Reverse futility: so far above beta that a shallow search will not fall back.
            let margin = REVERSE_FUTILITY_PER_DEPTH * (node.depth - i32::from(improving))
                + REVERSE_FUTILITY_PER_DEPTH / 4;
            if node.depth <= REVERSE_FUTILITY_DEPTH && has_majors && guess - margin >= node.beta {
                return Ok(node.beta + (guess - node.beta) / 2);
            }

            // Razoring: so far below alpha that only a capture could help.
            if node.depth <= RAZOR_DEPTH && guess + RAZOR_PER_DEPTH * node.depth < node.alpha {
                let score = self.quiesce(node.alpha, node.beta, dangers)?;
                if score <= node.alpha {
                    return Ok(score);
                }
            }

            // Null move: if even passing holds beta, some real move will.
            let follows_pass = self.frame().context[0].is_none();
            if node.depth >= NULL_MOVE_DEPTH && guess >= node.beta && has_majors && !follows_pass {
                let reduction = NULL_MOVE_REDUCTION
                    + node.depth / 3
                    + ((guess - node.beta) / NULL_MOVE_LEAD).min(3);
                let dangers = self.pass();
                let score = -self.search(node.child(node.depth - reduction), &dangers)?;
                self.unmake();
                if score >= node.beta {
                    return Ok(if score.is_decisive() { node.beta } else { score });
                }
            }
        }

        // Unknown node: with no move from the table, it was not thought important last time.
        if node.depth >= UNKNOWN_NODE_DEPTH && table_move.is_none() && node.expect != Expect::All {
            node.depth -= 1;
        }

        let depth = node.depth;
        let context = self.frame().context;
        let mut their_dangers = Dangers::default();
        self.position().find_dangers(!us, &mut their_dangers);
        let mut picker = Picker::new(dangers, context, table_move, self.frame().killer);
        let mut failures = ArrayVec::<Move, 32>::new();
        let (mut best, mut best_move) = (-Score::INFINITE, None);
        let (mut tried, mut reach) = (0, 0);

        while let Some(mv) = picker.next(self.game.position(), &self.memory.history) {
            if Some(mv) == node.excluded {
                continue;
            }
            let position = self.game.position();
            let is_quiet = position.is_empty(mv.to());
            let gives_check = position.gives_check(mv, &their_dangers);
            let merit = self.memory.history.merit(position, mv, context);
            let mut reduction = late_move_reduction(depth, tried);
            let is_first = tried == 0;
            tried += 1;

            if !best.is_loss() && has_majors {
                let likely_depth = (depth - reduction / PLY + merit / REDUCTION_HISTORY).max(0);

                // Late moves: after this many, a quiet move is very unlikely to be best.
                if tried > (LATE_MOVE_BASE + depth * depth) / (2 - i32::from(improving)) {
                    picker.skip_quiets();
                }

                // Futility: the move cannot plausibly lift the static score to alpha.
                let hope = FUTILITY_BASE
                    + FUTILITY_PER_DEPTH * likely_depth
                    + 2 * worth_on(position.id_at(mv.to()));
                if !gives_check
                    && likely_depth <= FUTILITY_DEPTH
                    && eval.is_some_and(|eval| eval + hope <= node.alpha)
                {
                    continue;
                }

                // History pruning: this quiet move has failed again and again.
                if is_quiet
                    && !gives_check
                    && depth <= HISTORY_PRUNING_DEPTH
                    && merit < -HISTORY_PRUNING_PER_DEPTH * depth
                {
                    continue;
                }

                // Exchange pruning: the move loses more than the remaining depth could win back.
                let affordable = if is_quiet && !gives_check {
                    SEE_QUIET_PER_DEPTH_SQUARED * likely_depth * likely_depth
                } else {
                    SEE_CAPTURE_PER_DEPTH * depth
                };
                if (is_quiet || picker.is_at_bad_captures())
                    && !gains_at_least(position, mv, -affordable)
                {
                    continue;
                }
            }

            // Singular extension: look deeper at the table's move if no other comes close to it.
            let mut extension = 0;
            if let Some((score, Bound::Lower | Bound::Exact)) = known
                && Some(mv) == table_move
                && depth >= SINGULAR_DEPTH
                && known_depth >= depth - 3
                && !score.is_decisive()
                && (self.ply as i32) < 2 * self.root_depth
            {
                let bar = score - SINGULAR_PER_DEPTH * depth;
                let expect = if is_pv { Expect::All } else { node.expect };
                let others =
                    Node { excluded: Some(mv), ..Node::scout(bar, (depth - 1) / 2, expect) };
                let rival = self.search(others, dangers)?;
                if rival < bar {
                    extension = 1 + i32::from(!is_pv && rival < bar - DOUBLE_EXTENSION_MARGIN);
                } else if bar >= node.beta {
                    // Multi-cut: a second move reaches beta as well.
                    return Ok(bar);
                } else if score >= node.beta || node.expect == Expect::Cut {
                    extension = -1;
                }
            }

            // Late move reduction: moves late in the order get a shallower look first.
            reduction += PLY * (i32::from(node.expect == Expect::Cut) - i32::from(was_pv));
            reduction += PLY / 2 * i32::from(!improving) - PLY * i32::from(gives_check);
            reduction -= if is_quiet { PLY * merit / REDUCTION_HISTORY } else { PLY };

            let score = self.search_move(
                mv,
                node,
                depth - 1 + extension,
                (!is_first).then_some(reduction),
            )?;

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

        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if best >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        if let Some(eval) = eval
            && best_move.is_none_or(|mv| self.position().is_empty(mv.to()))
            && bound.settles(best, eval)
        {
            let features = self.frame().features;
            self.memory.correction.learn(features, us, depth, best - eval);
        }
        let score = Some((best, bound));
        self.record(Entry { mv: best_move, score, depth: depth as u8, was_pv }, reach);
        Ok(best)
    }

    /// Scores one move of `node`. The first is searched in full. A later one, which comes with its
    /// reduction, must first show cheaply that it beats alpha.
    #[inline]
    pub fn search_move(
        &mut self,
        mv: Move,
        node: Node,
        depth: i32,
        reduction: Option<i32>,
    ) -> Result<Score, Stopped> {
        let mut dangers = Dangers::default();
        self.make(mv, &mut dangers)?;
        let score = 'scored: {
            if let Some(reduction) = reduction {
                let reduced = (depth - reduction / PLY).max(1).min(depth);
                if reduced < depth {
                    let score =
                        -self.search(Node::scout(-node.alpha, reduced, Expect::Cut), &dangers)?;
                    if score <= node.alpha {
                        break 'scored score;
                    }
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

    fn learn_from_cutoff(&mut self, mv: Move, failures: &[Move], depth: i32) {
        let is_quiet = self.position().is_empty(mv.to());
        if is_quiet {
            self.frame().killer = Some(mv);
        }
        let (context, bonus) = (self.frame().context, history::bonus(depth));
        let position = self.game.position();
        self.memory.history.reward(position, mv, context, bonus);
        // That a capture was better says nothing against a quiet move.
        for &failure in
            failures.iter().filter(|failure| is_quiet || !position.is_empty(failure.to()))
        {
            self.memory.history.reward(position, failure, context, -bonus);
        }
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
