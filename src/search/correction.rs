//! How far the search has been finding the network wrong, in positions that look like this one.

use super::history::Tally;
use crate::board::{Kind, Move, Piece, Position, Side, Square, Undo, piece_key};

const SIZE: usize = 1 << 14;
const LIMIT: i32 = 1024;
/// The sum of the tallies that shifts a score by one centipawn.
const GRAIN: i32 = 24;

/// Zobrist keys of three parts of a position: Red's horses, chariots and cannons, Black's, and
/// the slow pieces of both.
#[derive(Clone, Copy, Default)]
pub struct Features([u16; 3]);

impl Features {
    pub fn of(position: &Position) -> Self {
        let mut features = Self::default();
        position.pieces().for_each(|(square, piece)| features.toggle(piece, square));
        features
    }

    #[inline]
    pub fn after(mut self, mv: Move, undo: Undo) -> Self {
        self.toggle(undo.mover.piece(), mv.from());
        self.toggle(undo.mover.piece(), mv.to());
        if let Some(victim) = undo.captured {
            self.toggle(victim.piece(), mv.to());
        }
        self
    }

    #[inline]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let is_major = matches!(piece.kind, Kind::Horse | Kind::Chariot | Kind::Cannon);
        self.0[if is_major { piece.side as usize } else { 2 }] ^= piece_key(piece, square) as u16;
    }
}

/// By part of the position, its key, and the side to move.
pub struct Correction(Vec<[Tally<LIMIT>; 2]>);

impl Correction {
    pub fn new() -> Self {
        Self(vec![Default::default(); 3 * SIZE])
    }

    pub fn clear(&mut self) {
        self.0.fill(Default::default());
    }

    /// The centipawns to add to the network's score.
    #[inline]
    pub fn get(&self, features: Features, side: Side) -> i32 {
        slots(features).map(|slot| self.0[slot][side].get()).sum::<i32>() / GRAIN
    }

    /// Takes note that a search to `depth` found the corrected score off by `error`.
    #[inline]
    pub fn learn(&mut self, features: Features, side: Side, depth: i32, error: i32) {
        let bonus = (error * depth / 4).clamp(-LIMIT / 4, LIMIT / 4);
        slots(features).for_each(|slot| self.0[slot][side].add(bonus));
    }
}

#[inline]
fn slots(features: Features) -> impl Iterator<Item = usize> {
    (0..3).map(move |part| part * SIZE + usize::from(features.0[part]) % SIZE)
}
