//! What the search leaves out, cuts short or looks at harder, with each rule named.

use once_cell::sync::Lazy;

use super::move_picker::MovePicker;
use super::pvs::{Expect, Node};
use super::see::see_at_least;
use super::tunables::*;
use super::worker::{Stopped, Worker};
use crate::board::{Dangers, Move};
use crate::eval::{MAX_PLY, Score};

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
}

/// A move after a node's first.
#[derive(Clone, Copy)]
pub struct LateMove {
    mv: Move,
    is_quiet: bool,
    gives_check: bool,
    merit: i32,
    /// The moves before it.
    place: i32,
}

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
    LMR_BASE + LMR_SLOPE * log(depth) * log(tried + 1) / (64 * 64)
}

impl Worker<'_> {
    /// A score for the whole node, if `guess` is so far above the window that no move need be tried.
    #[inline]
    pub fn prune_node(
        &mut self,
        node: Node,
        outlook: Outlook,
        guess: Score,
    ) -> Result<Option<Score>, Stopped> {
        let Node { beta, depth, .. } = node;

        // Reverse futility pruning (RFP): so far above beta that a shallow search will not fall back.
        let margin = REVERSE_FUTILITY_BASE
            + REVERSE_FUTILITY_PER_DEPTH * (depth - i32::from(outlook.improving));
        if depth <= REVERSE_FUTILITY_DEPTH && outlook.has_majors && guess - margin >= beta {
            return Ok(Some(beta + (guess - beta) / 2));
        }

        // Null move pruning (NMP): if even passing holds beta, some real move will.
        let follows_pass = self.frame().context[0].is_none();
        if depth >= NULL_MOVE_DEPTH && guess >= beta && outlook.has_majors && !follows_pass {
            let reduction =
                NULL_MOVE_REDUCTION + depth / 3 + ((guess - beta) / NULL_MOVE_LEAD).min(3);
            let dangers = self.pass();
            let score = -self.search(node.child(depth - reduction), &dangers)?;
            self.unmake();
            return Ok((score >= beta).then_some(if score.is_decisive() { beta } else { score }));
        }
        Ok(None)
    }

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
        let bar = score - SINGULAR_PER_DEPTH * node.depth;
        let others =
            Node::scout(bar, (node.depth - 1) / 2, if is_pv { Expect::All } else { node.expect });
        let rival = self.search(Node { excluded: Some(mv), ..others }, dangers)?;
        Ok(if rival < bar {
            Singularity::Extend(1 + i32::from(!is_pv && rival < bar - DOUBLE_EXTENSION_MARGIN))
        } else if bar >= node.beta {
            Singularity::MultiCut(bar)
        } else {
            Singularity::Extend(-i32::from(score >= node.beta || node.expect == Expect::Cut))
        })
    }

    #[inline]
    pub fn late_move(&mut self, mv: Move, place: i32, picker: &mut MovePicker) -> LateMove {
        let context = self.frame().context;
        let position = self.position();
        LateMove {
            mv,
            is_quiet: position.is_empty(mv.to()),
            gives_check: picker.gives_check(position, mv),
            merit: self.data.history.merit(position, mv, context),
            place,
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
            (depth - base_lmr(depth, late.place) / PLY + late.merit / LMR_HISTORY).max(0);

        // Late move pruning (LMP): after this many, a quiet move is very unlikely to be best.
        let enough = LMP_BASE + LMP_PER_DEPTH_SQUARED * depth * depth / 4;
        if late.place >= enough >> i32::from(!outlook.improving) {
            picker.skip_quiets();
        }

        // A check that the picker yields is tried whatever it costs: mates often begin with one.
        if late.gives_check {
            return false;
        }

        // Futility pruning: neither this quiet move nor a worse one can lift the score to alpha.
        let hope = FUTILITY_BASE + FUTILITY_PER_DEPTH * likely_depth;
        let is_futile = outlook.eval.is_some_and(|eval| eval + hope <= node.alpha);
        if late.is_quiet && is_futile && likely_depth <= FUTILITY_DEPTH {
            picker.skip_quiets();
            return true;
        }

        // History pruning: this quiet move has failed again and again.
        if late.is_quiet
            && depth <= HISTORY_PRUNING_DEPTH
            && late.merit < -HISTORY_PRUNING_PER_DEPTH * depth
        {
            return true;
        }

        // SEE pruning: the move loses more than the remaining depth could win back.
        let affordable = if late.is_quiet {
            SEE_QUIET_PER_DEPTH_SQUARED * likely_depth.pow(2)
        } else {
            SEE_CAPTURE_PER_DEPTH * depth
        };
        (late.is_quiet || picker.is_at_bad_captures())
            && !see_at_least(position, late.mv, -affordable)
    }
}

impl LateMove {
    /// Late move reduction (LMR): the parts of a ply by which the first look is shallower.
    #[inline]
    pub fn reduction(self, node: Node, outlook: Outlook) -> i32 {
        let given = |condition: bool, parts: i32| i32::from(condition) * parts;
        let doubt = given(node.expect == Expect::Cut, LMR_AT_CUT_NODE)
            + given(!outlook.improving, LMR_UNLESS_IMPROVING);
        let promise =
            given(outlook.was_pv, LMR_RELIEF_ON_PV) + given(self.gives_check, LMR_RELIEF_FOR_CHECK);
        let record =
            if self.is_quiet { PLY * self.merit / LMR_HISTORY } else { LMR_RELIEF_FOR_CAPTURE };
        base_lmr(node.depth, self.place) + doubt - promise - record
    }
}
