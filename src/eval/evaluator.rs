//! The NNUE's accumulators along a line of play, brought up to date only when a score is wanted.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::activity::{self, RowSink};
use super::features::View;
use super::kernel::{Block, Hidden};
use super::{Kernel, Network, Score};
use crate::board::{Move, PieceSet, Position, Side, Square, Undo};

/// The longest line that an evaluator, and so a search, can follow.
pub const MAX_PLY: usize = 128;

/// A search meets many positions again, so the latest scores are kept: 1.5 MiB of them.
const CACHE_BITS: u32 = 17;

/// What the network makes of a position.
#[derive(Clone, Copy)]
pub struct Assessment {
    /// For the side to move.
    pub score: Score,
    /// The pieces of either side that stand to be lost. Only the activity inputs find any.
    pub hanging: PieceSet,
}

/// A key's low bits choose its place, and this has the high half.
type Cached = (u32, Assessment);

const VACANT: Cached = (0, Assessment { score: Score::DRAW, hanging: PieceSet::EMPTY });

#[inline]
fn cache_place(key: u64) -> usize {
    key as usize % (1 << CACHE_BITS)
}

type ActiveUnits = [Block; activity::BLOCKS];

/// Scores the positions of a search, as moves are pushed and popped.
pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    /// For each side, its accumulator at each ply.
    accumulators: [Vec<Block>; 2],
    /// For each ply and side, the view that the accumulator holds, if it has been computed.
    views: [[Option<View>; 2]; MAX_PLY + 1],
    moves: ArrayVec<(Move, Undo), MAX_PLY>,
    /// Both views of the units that see the activity inputs, with those added.
    active: [ActiveUnits; 2],
    cache: Box<[Cached; 1 << CACHE_BITS]>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_kernel(network, Kernel::chosen().unwrap_or(Kernel::SCALAR))
    }

    pub(super) fn with_kernel(network: Arc<Network>, kernel: Kernel) -> Self {
        let accumulators = Side::BOTH.map(|_| vec![Block::ZERO; (MAX_PLY + 1) * network.blocks()]);
        let views = [[None; 2]; MAX_PLY + 1];
        Self {
            network,
            kernel,
            accumulators,
            views,
            moves: ArrayVec::new(),
            active: [[Block::ZERO; activity::BLOCKS]; 2],
            cache: vec![VACANT; 1 << CACHE_BITS].try_into().ok().expect("it has that length"),
        }
    }

    /// Starts a line from `position`.
    pub fn reset(&mut self, position: &Position) {
        self.score(position);
    }

    #[inline]
    pub fn push(&mut self, mv: Move, undo: Undo) {
        self.moves.push((mv, undo));
        self.views[self.moves.len()] = [None; 2];
    }

    #[inline]
    pub fn pop(&mut self) {
        self.moves.pop();
    }

    /// Forgets the latest scores. A key does not tell like pieces apart, so one that came from
    /// another game might name the wrong twin as hanging.
    pub fn clear(&mut self) {
        self.cache.fill(VACANT);
    }

    /// The memory that [`Evaluator::evaluate`] will look at first.
    #[inline]
    pub fn cached(&self, key: u64) -> &Cached {
        &self.cache[cache_place(key)]
    }

    /// Assesses `position`, which ends the line.
    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> Assessment {
        let (check, place) = ((position.key() >> 32) as u32, cache_place(position.key()));
        if self.cache[place].0 != check {
            self.cache[place] = (check, self.kernel.evaluate(self, position, position.live()));
        }
        self.cache[place].1
    }

    /// The hidden layer at the end of the line, before its activation, and the pieces that hang.
    #[inline(always)]
    pub(super) fn hidden_layer(
        &mut self,
        position: &Position,
        live: PieceSet,
    ) -> (&Network, Hidden<'_>, PieceSet) {
        self.catch_up(position, live, Side::Red);
        self.catch_up(position, live, Side::Black);
        let (network, us) = (&*self.network, position.side_to_move());
        let blocks = network.blocks();
        let last = |side: Side| &self.accumulators[side][self.moves.len() * blocks..][..blocks];
        let (ours, theirs) = (last(us), last(!us));
        let (Some(rows), Some((our_first, our_rest)), Some((their_first, their_rest))) = (
            network.activity_rows.first_chunk(),
            ours.split_first_chunk(),
            theirs.split_first_chunk(),
        ) else {
            return (network, Hidden([[ours, theirs], [&[], &[]]]), PieceSet::EMPTY);
        };
        let hanging;
        (self.active, hanging) = with_activity([*our_first, *their_first], rows, position, live);
        (network, Hidden([[&self.active[0], &self.active[1]], [our_rest, their_rest]]), hanging)
    }

    /// Computes a side's last accumulator: from the latest one known, unless the view has changed.
    #[inline(always)]
    fn catch_up(&mut self, position: &Position, live: PieceSet, side: Side) {
        let view = self.network.shape().view(position, live, side, false);
        let known = self.views[..=self.moves.len()].iter().rposition(|views| views[side].is_some());
        match known.filter(|&ply| self.views[ply][side] == Some(view)) {
            Some(known) => {
                for ply in known..self.moves.len() {
                    self.apply_move(ply, view);
                }
            }
            None => self.refresh(position, live, view),
        }
    }

    #[inline(always)]
    fn apply_move(&mut self, ply: usize, view: View) {
        let ((mv, undo), blocks) = (self.moves[ply], self.network.blocks());
        let (before, after) = self.accumulators[view.side][ply * blocks..].split_at_mut(blocks);
        let row = |piece, square| self.network.rows_from(view.feature(piece, square).into());
        let mover = undo.mover.piece();
        let rows = before.iter().zip(row(mover, mv.to())).zip(row(mover, mv.from()));
        for (after, ((before, arrived), left)) in after.iter_mut().zip(rows) {
            *after = before.plus(arrived).minus(left);
        }
        if let Some(victim) = undo.captured {
            for (after, taken) in after[..blocks].iter_mut().zip(row(victim.piece(), mv.to())) {
                *after = after.minus(taken);
            }
        }
        self.views[ply + 1][view.side] = Some(view);
    }

    #[inline(always)]
    fn refresh(&mut self, position: &Position, live: PieceSet, view: View) {
        let (network, ply) = (&*self.network, self.moves.len());
        let sums = &mut self.accumulators[view.side][ply * network.blocks()..][..network.blocks()];
        sums.copy_from_slice(&network.rows_from(network.shape().bias_row())[..sums.len()]);
        for id in live {
            let row = network.rows_from(view.feature(id.piece(), position.square_of(id)).into());
            for (sum, weights) in sums.iter_mut().zip(row) {
                *sum = sum.plus(weights);
            }
        }
        self.views[ply][view.side] = Some(view);
    }

    /// The score of one position, for the side to move.
    pub fn score(&mut self, position: &Position) -> Score {
        self.score_pieces(position, position.live())
    }

    fn score_pieces(&mut self, position: &Position, live: PieceSet) -> Score {
        self.moves.clear();
        self.views[0] = [None; 2];
        self.kernel.evaluate(self, position, live).score
    }

    /// What the piece on `square` is worth to its owner, in centipawns: how much worse the owner's
    /// score would be without it.
    pub fn piece_worth(&mut self, position: &Position, square: Square) -> Option<i32> {
        let id = position.id_at(square)?;
        let without = self.score_pieces(position, position.live() - PieceSet::of(id));
        let change = self.score(position) - without;
        Some(if id.side() == position.side_to_move() { change } else { -change })
    }
}

/// Both `views` with the position's activity rows added, and the pieces that hang.
#[inline(always)]
fn with_activity(
    views: [ActiveUnits; 2],
    rows: &[ActiveUnits; activity::ROWS],
    position: &Position,
    live: PieceSet,
) -> ([ActiveUnits; 2], PieceSet) {
    // Its registers hold the sums of only one view at a time.
    if cfg!(target_family = "wasm") {
        let mut found = activity::Rows::new();
        let hanging = activity::find_rows(position, live, &mut found);
        let ours = found.iter().map(|&row| &rows[usize::from(row)]);
        let theirs = found.iter().map(|&row| &rows[activity::other_view(row.into())]);
        return ([ours.fold(views[0], plus), theirs.fold(views[1], plus)], hanging);
    }
    let mut sums = ActivitySums { rows, views };
    let hanging = activity::find_rows(position, live, &mut sums);
    (sums.views, hanging)
}

#[inline(always)]
fn plus([a, b]: ActiveUnits, [c, d]: &ActiveUnits) -> ActiveUnits {
    [a.plus(c), b.plus(d)]
}

/// Adds each activity row as it is found, while the sums stay in registers.
struct ActivitySums<'a> {
    rows: &'a [ActiveUnits; activity::ROWS],
    views: [ActiveUnits; 2],
}

impl RowSink for ActivitySums<'_> {
    #[inline(always)]
    fn take(&mut self, row: usize) {
        let [ours, theirs] = self.views;
        self.views =
            [plus(ours, &self.rows[row]), plus(theirs, &self.rows[activity::other_view(row)])];
    }
}
