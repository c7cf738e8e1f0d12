//! Which moves the search looks at more deeply, and which less, with each rule named.

use once_cell::sync::Lazy;

use super::pruning::{LateMove, Outlook};
use super::pvs::{Expect, Node};
use super::tunables::*;
use super::worker::{Stopped, Worker};
use crate::board::{Dangers, Move};
use crate::eval::{MAX_PLY, Score};

/// What a look at the other moves says of the table's.
pub enum Singularity {
    /// Search it so many plies deeper.
    Extend(i32),
    /// A second move reaches beta as well, so the node may return this score at once.
    MultiCut(Score),
}

/// The usual reduction, in parts of a ply, by depth and by the number of moves already tried.
#[inline]
pub fn base_lmr(depth: i32, tried: i32) -> i32 {
    static LOGARITHMS: Lazy<[i32; MAX_PLY]> =
        Lazy::new(|| std::array::from_fn(|n| (64.0 * (n.max(1) as f64).ln()).round() as i32));
    let log = |n: i32| LOGARITHMS[(n as usize).min(MAX_PLY - 1)];
    lmr_base() + lmr_slope() * log(depth) * log(tried + 1) / (64 * 64)
}

impl Worker<'_> {
    /// Singular extension: look deeper at the table's move if no other comes close to its `score`,
    /// and less deep if others are as good.
    pub fn singular_extension(
        &mut self,
        node: Node,
        mv: Move,
        score: Score,
        dangers: &Dangers,
    ) -> Result<Singularity, Stopped> {
        let is_pv = node.expect == Expect::Pv;
        let bar = score - singular_per_depth() * node.depth / 16;
        let others =
            Node::scout(bar, (node.depth - 1) / 2, if is_pv { Expect::All } else { node.expect });
        let rival = self.search(Node { excluded: Some(mv), ..others }, dangers)?;
        Ok(if rival < bar {
            let stands_out = |margin: i32| i32::from(!is_pv && rival < bar - margin);
            let is_quiet = i32::from(self.position().is_empty(mv.to()));
            Singularity::Extend(
                1 + stands_out(double_extension_margin())
                    + is_quiet * stands_out(triple_extension_margin()),
            )
        } else if rival >= node.beta && !rival.is_decisive() {
            Singularity::MultiCut(rival)
        } else {
            Singularity::Extend(
                -negative_extension() * i32::from(score >= node.beta || node.expect == Expect::Cut),
            )
        })
    }

    /// The parts of a ply to take off the reduction of the move just made, now that its static score
    /// is known: the nearer that is to `alpha`, and the more a quiet move has added to it, the more.
    #[inline]
    pub fn static_promise(&mut self, alpha: Score) -> i32 {
        let eval = self.evaluate();
        let lead = (-eval - alpha).clamp(-250, 100) + lmr_usual_deficit();
        let gain = self.frame().route.and(self.gain_of_last_move(Some(eval)));
        let gain = gain.map_or(0, |gain| (gain + lmr_usual_loss()).clamp(-100, 100));
        lmr_relief_for_lead() * lead + lmr_relief_for_gain() * gain
    }
}

impl LateMove {
    /// Late move reduction (LMR): the parts of a ply by which the first look is shallower.
    #[inline]
    pub fn reduction(self, node: Node, outlook: Outlook) -> i32 {
        let given = |condition: bool, parts: i32| i32::from(condition) * parts;
        let doubt = given(node.expect != Expect::All, lmr_unless_all_node())
            + given(outlook.eval.is_none(), lmr_in_check())
            + given(outlook.has_table_capture && self.is_quiet, lmr_after_table_capture())
            + given(self.follows_easy_refutations, lmr_after_easy_refutations());
        let promise = given(outlook.was_pv, lmr_relief_on_pv())
            + given(self.gives_check, lmr_relief_for_check())
            + given(self.is_killer, lmr_relief_for_killer())
            + lmr_relief_for_correction() * outlook.correction.abs();
        let record =
            if self.is_quiet { PLY * self.merit / lmr_history() } else { lmr_relief_for_capture() };
        base_lmr(node.depth, self.place) + doubt - promise - record
    }
}
