//! Correction history: how far the search has been finding the network wrong, in positions that
//! look like this one.

use super::cache_hints::prefetch;
use super::history::{Arrival, HistoryEntry};
use super::tunables::correction_grain;
use crate::board::{Move, PieceId, PieceSet, Position, Side, Square, Undo, piece_key};

const SIZE: usize = 1 << 12;
const LIMIT: i32 = 1024;
const PARTS: usize = 4;

/// Keys of 16 bits each, for four parts of a position: the slow pieces of both sides, Red's horses,
/// chariots and cannons, Black's, and the last two moves.
#[derive(Clone, Copy, Default)]
pub struct CorrectionKeys(u64);

impl CorrectionKeys {
    pub fn of(position: &Position) -> Self {
        let mut keys = Self::default();
        position.live().for_each(|id| keys.toggle(id, &[position.square_of(id)]));
        keys
    }

    #[inline]
    pub fn after(mut self, mv: Move, undo: Undo) -> Self {
        self.toggle(undo.mover, &[mv.from(), mv.to()]);
        if let Some(victim) = undo.captured {
            self.toggle(victim, &[mv.to()]);
        }
        self
    }

    #[inline]
    pub fn reached_by(self, arrivals: [Option<Arrival>; 2]) -> Self {
        let [last, before] = arrivals.map(|it| it.map_or(0, |it| it.index() as u64 + 1));
        Self(self.0 << 16 >> 16 | (last + 701 * before) << 48)
    }

    #[inline(always)]
    fn toggle(&mut self, id: PieceId, squares: &[Square]) {
        let is_major = |side| u32::from(PieceSet::majors(side).contains(id));
        let part = is_major(Side::Red) + 2 * is_major(Side::Black);
        let key = squares.iter().fold(0, |key, &square| key ^ piece_key(id, square));
        self.0 ^= u64::from(key as u16) << (16 * part);
    }
}

/// By part of the position, its key, and the side to move.
pub struct CorrectionHistory(Box<[[HistoryEntry<LIMIT>; 2]; PARTS * SIZE]>);

impl CorrectionHistory {
    pub fn new() -> Self {
        Self(Box::new([Default::default(); _]))
    }

    pub fn clear(&mut self) {
        self.0.fill(Default::default());
    }

    #[inline]
    pub fn prefetch(&self, keys: CorrectionKeys) {
        slots(keys).for_each(|slot| prefetch(&self.0[slot]));
    }

    /// The centipawns to add to the network's score.
    #[inline]
    pub fn get(&self, keys: CorrectionKeys, side: Side) -> i32 {
        slots(keys).map(|slot| self.0[slot][side].get()).sum::<i32>() / correction_grain()
    }

    /// Takes note that a search to `depth` found the corrected score off by `error`.
    #[inline]
    pub fn learn(&mut self, keys: CorrectionKeys, side: Side, depth: i32, error: i32) {
        let bonus = (error * (depth + 1) / 5).clamp(-LIMIT / 4, LIMIT / 4);
        slots(keys).for_each(|slot| self.0[slot][side].add(bonus));
    }
}

#[inline]
fn slots(keys: CorrectionKeys) -> impl Iterator<Item = usize> {
    (0..PARTS).map(move |part| part * SIZE + (keys.0 >> (16 * part)) as usize % SIZE)
}
