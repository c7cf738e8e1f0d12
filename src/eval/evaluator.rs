//! Scoring the positions along a line of play, and remembering the latest scores.

use std::sync::Arc;

use super::accumulators::Accumulators;
use super::activity::{self, RowSink};
use super::kernel::{Block, BothViews, Hidden};
use super::{Kernel, Network, Score};
use crate::board::{Move, PieceSet, Position, Side, Square, Undo};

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
    accumulators: Accumulators,
    /// The units that see the activity inputs, with those added.
    active: [BothViews; activity::BLOCKS],
    cache: Box<[Cached; 1 << CACHE_BITS]>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        Self::with_kernel(network, Kernel::chosen().unwrap_or(Kernel::SCALAR))
    }

    pub(super) fn with_kernel(network: Arc<Network>, kernel: Kernel) -> Self {
        Self {
            accumulators: Accumulators::new(&network),
            network,
            kernel,
            active: [[Block::ZERO; 2]; _],
            cache: vec![VACANT; 1 << CACHE_BITS].try_into().ok().expect("it has that length"),
        }
    }

    /// Starts a line from `position`.
    pub fn reset(&mut self, position: &Position) {
        self.score(position);
    }

    #[inline]
    pub fn push(&mut self, mv: Move, undo: Undo) {
        self.accumulators.push(mv, undo);
    }

    #[inline]
    pub fn pop(&mut self) {
        self.accumulators.pop();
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
        let (network, mover) = (&*self.network, position.side_to_move());
        let sums = self.accumulators.last(network, position, live);
        let (Some(rows), Some((first, rest))) =
            (network.activity_rows.first_chunk(), sums.split_first_chunk::<{ activity::BLOCKS }>())
        else {
            return (network, Hidden { parts: [sums, &[]], mover }, PieceSet::EMPTY);
        };
        let (sums, hanging) = activity_sums(rows, position, live);
        for (view, sums) in sums.iter().enumerate() {
            for (nth, sum) in sums.iter().enumerate() {
                self.active[nth][view] = first[nth][view].plus(&sum.shifted(activity::EXTRA_BITS));
            }
        }
        (network, Hidden { parts: [&self.active, rest], mover }, hanging)
    }

    /// The score of one position, for the side to move.
    pub fn score(&mut self, position: &Position) -> Score {
        self.score_pieces(position, position.live())
    }

    fn score_pieces(&mut self, position: &Position, live: PieceSet) -> Score {
        self.accumulators.clear();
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

/// The sums of the position's activity rows in both views, and the pieces that hang.
#[inline(always)]
fn activity_sums(
    rows: &[ActiveUnits; activity::ROWS],
    position: &Position,
    live: PieceSet,
) -> ([ActiveUnits; 2], PieceSet) {
    // Starting from a half rounds the sums, once their extra bits are dropped.
    let views = [[Block([1 << activity::EXTRA_BITS >> 1; _]); _]; 2];
    // Its registers hold the sums of only one view at a time.
    if cfg!(target_family = "wasm") {
        let mut found = activity::Rows::new();
        let hanging = activity::find_rows(position, live, Side::Red, &mut found);
        let red = found.iter().map(|&row| &rows[usize::from(row)]);
        let black = found.iter().map(|&row| &rows[activity::other_view(row.into())]);
        return ([red.fold(views[0], plus), black.fold(views[1], plus)], hanging);
    }
    let mut sums = ActivitySums { rows, views };
    let hanging = activity::find_rows(position, live, Side::Red, &mut sums);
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
        let [red, black] = self.views;
        self.views =
            [plus(red, &self.rows[row]), plus(black, &self.rows[activity::other_view(row)])];
    }
}
