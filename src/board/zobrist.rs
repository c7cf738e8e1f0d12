//! Zobrist keys: a random number for each piece on each square, and one for Black to move.

use once_cell::sync::Lazy;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::square::CELLS;
use super::{Piece, PieceId, Square};

/// Books store these keys, so neither the seed nor the order of drawing may change.
const SEED: u64 = 0x695A_6CB3;

pub(super) struct Keys {
    pieces: [[u64; CELLS]; Piece::COUNT],
    pub turn: u64,
}

impl Keys {
    #[inline]
    pub fn piece(&self, id: PieceId, square: Square) -> u64 {
        self.pieces[id.piece().index()][square.cell()]
    }
}

pub(super) static KEYS: Lazy<Keys> = Lazy::new(|| {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let mut keys = Keys { pieces: [[0; CELLS]; Piece::COUNT], turn: rng.next_u64() };
    for row in &mut keys.pieces {
        Square::all().for_each(|square| row[square.cell()] = rng.next_u64());
    }
    keys
});

/// What one piece on one square adds to a position's key.
#[inline]
pub fn piece_key(id: PieceId, square: Square) -> u64 {
    KEYS.piece(id, square)
}
