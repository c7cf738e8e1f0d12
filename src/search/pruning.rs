//! What the search leaves out or cuts short, with each rule named.

use super::depth::base_lmr;
use super::entry::{Bound, Entry};
use super::move_picker::MovePicker;
use super::pvs::Node;
use super::see::{see_at_least, worth_on};
use super::tunables::*;
use super::worker::{Stopped, Worker};
use crate::board::{Dangers, Move};
use crate::eval::Score;

/// How a node looks before any move is tried.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The static score, unless in check.
    pub eval: Option<Score>,
    /// Whether that is better than on this side's last turn.
    pub improving: bool,
    /// Without a horse, chariot or cannon, zugzwang is the rule and static scores mean little.
    pub has_majors: bool,
    pub was_pv: bool,
    /// How far the static score had to be corrected, and so how little it can be trusted.
    pub correction: i32,
    pub has_table_capture: bool,
    /// Whether a piece of the side to move hangs.
    pub is_threatened: bool,
}

/// A move after a node's first.
#[derive(Clone, Copy)]
pub struct LateMove {
    mv: Move,
    pub is_quiet: bool,
    pub gives_check: bool,
    pub is_killer: bool,
    pub merit: i32,
    /// The moves before it.
    pub place: i32,
    /// Whether the replies to those have been cutting off again and again.
    pub follows_easy_refutations: bool,
}

impl Worker<'_> {
    /// A score for the whole node, if `guess` is so far above the window that no move need be tried.
    #[inline]
    pub fn prune_node(
        &mut self,
        node: Node,
        outlook: Outlook,
        guess: Score,
        dangers: &Dangers,
    ) -> Result<Option<Score>, Stopped> {
        let Node { beta, depth, .. } = node;

        // Reverse futility pruning (RFP): so far above beta that a shallow search will not fall back.
        let threat = if outlook.is_threatened { 1 } else { -1 };
        let margin = reverse_futility_base()
            + reverse_futility_threat() * threat
            + reverse_futility_per_depth() * (depth - i32::from(outlook.improving));
        if depth <= reverse_futility_depth() && outlook.has_majors && guess - margin >= beta {
            self.reward_last_route(-history_for_futility());
            return Ok(Some(beta + (guess - beta) / 2));
        }

        // Null move pruning (NMP): if even passing holds beta, some real move will.
        if depth < null_move_depth() || guess < beta || !node.may_pass || !outlook.has_majors {
            return Ok(None);
        }
        let reduced =
            depth - null_move_reduction() - depth / 3 - ((guess - beta) / null_move_lead()).min(3);
        let after = self.pass();
        let score = -self.search(Node { may_pass: false, ..node.child(reduced) }, &after)?;
        self.unmake();
        // Verification: a deep node may be in zugzwang, so a real move must hold beta as well.
        let real = Node { depth: reduced, may_pass: false, ..node };
        let holds = score >= beta
            && (depth < null_move_verification_depth() || self.search(real, dangers)? >= beta);
        Ok(holds.then_some(if score.is_decisive() { beta } else { score }))
    }

    /// ProbCut: a capture that is well above beta in a shallow search will stay above it in a deep one.
    #[inline]
    pub fn probcut(
        &mut self,
        node: Node,
        eval: Score,
        known: Option<(Score, Bound)>,
        dangers: &Dangers,
    ) -> Result<Option<Score>, Stopped> {
        let bar = Node::scout(node.beta + probcut_margin(), (node.depth - 4).max(0), node.expect);
        let is_hopeless = known.is_some_and(|(score, _)| score < bar.beta);
        if node.depth < probcut_depth() || node.beta.is_decisive() || is_hopeless {
            return Ok(None);
        }
        let mut picker = MovePicker::new(dangers, self.frame().context, None, None);
        while let Some(mv) = picker.next_good_capture(self.game.position(), &self.data.history) {
            if !see_at_least(self.position(), mv, bar.beta - eval)
                || self.search_move(mv, bar, 0, None, bar.alpha)? < bar.beta
            {
                continue;
            }
            let score = self.search_move(mv, bar, bar.depth, None, bar.alpha)?;
            if score >= bar.beta {
                let (depth, score_and_bound) = (bar.depth as u8 + 1, Some((score, Bound::Lower)));
                self.frame().reach = self.reach_through_child();
                let reach = self.frame().reach;
                self.store(
                    Entry { mv: Some(mv), score: score_and_bound, depth, was_pv: false },
                    reach,
                );
                return Ok(Some(if score.is_decisive() {
                    score
                } else {
                    score - probcut_margin()
                }));
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn late_move(&mut self, mv: Move, place: i32, picker: &mut MovePicker) -> LateMove {
        let (context, follows_easy_refutations) = (self.frame().context, self.child().cutoffs > 3);
        let is_killer = self.frame().killer == Some(mv);
        let position = self.position();
        LateMove {
            mv,
            is_quiet: position.is_empty(mv.to()),
            gives_check: picker.gives_check(position, mv),
            is_killer,
            merit: self.data.history.merit(position, mv, context),
            place,
            follows_easy_refutations,
        }
    }

    /// Whether a move is not worth making at all.
    #[inline]
    pub fn prune_move(
        &self,
        late: LateMove,
        node: Node,
        outlook: Outlook,
        picker: &mut MovePicker,
    ) -> bool {
        let (position, depth) = (self.position(), node.depth);
        let likely_depth =
            (depth - base_lmr(depth, late.place) / PLY + late.merit / lmr_history()).max(0);

        // Late move pruning (LMP): after this many, a quiet move is very unlikely to be best.
        let enough = lmp_base() + lmp_per_depth_squared() * depth * depth / 4;
        if late.place >= enough >> i32::from(!outlook.improving) {
            picker.skip_quiets();
        }

        // A check is dropped only near the horizon, where its price could not be won back.
        if late.gives_check {
            return !see_at_least(position, late.mv, -see_check_per_depth() * depth);
        }

        // Futility pruning: neither this quiet move nor a worse one can lift the score to alpha.
        let hope =
            futility_base() + futility_per_depth() * likely_depth + late.merit / futility_history()
                - futility_threat() * i32::from(outlook.is_threatened);
        let is_futile = outlook.eval.is_some_and(|eval| eval + hope <= node.alpha);
        if late.is_quiet && is_futile && likely_depth <= futility_depth() {
            picker.skip_quiets();
            return true;
        }

        // Likewise for a capture, even with its victim for nothing.
        if !late.is_quiet && likely_depth <= capture_futility_depth() {
            let hope = capture_futility_per_depth() * (2 + likely_depth)
                + worth_on(position.id_at(late.mv.to()));
            if outlook.eval.is_some_and(|eval| eval + hope <= node.alpha) {
                return true;
            }
        }

        // History pruning: this quiet move has failed again and again.
        if late.is_quiet
            && depth <= history_pruning_depth()
            && late.merit < -history_pruning_per_depth() * depth
        {
            return true;
        }

        // SEE pruning: the move loses more than the remaining depth could win back.
        let affordable = if late.is_quiet {
            see_quiet_per_depth_squared() * likely_depth.pow(2)
        } else {
            see_capture_per_depth() * depth
        };
        (late.is_quiet || picker.is_at_bad_captures())
            && !see_at_least(position, late.mv, -affordable)
    }
}
