//! Zobrist keys: a random number for each piece on each square, and one for Black to move.

use once_cell::sync::Lazy;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{CELLS, IDS, PIECES, Piece, PieceId, Square};

/// Books store these keys, so neither the seed nor the order of drawing may change.
const SEED: u64 = 0x695A_6CB3;

pub(super) struct Keys {
    /// Like pieces have the same keys.
    pieces: [[u64; CELLS]; IDS],
    pub turn: u64,
}

impl Keys {
    #[inline]
    pub fn piece(&self, id: PieceId, square: Square) -> u64 {
        self.pieces[id.index()][square.cell()]
    }
}

pub(super) static KEYS: Lazy<Keys> = Lazy::new(|| {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let (turn, mut rows) = (rng.next_u64(), [[0; CELLS]; Piece::COUNT]);
    for row in &mut rows {
        Square::all().for_each(|square| row[square.cell()] = rng.next_u64());
    }
    Keys { pieces: PIECES.map(|piece| rows[piece.index()]), turn }
});

/// What one piece on one square adds to a position's key.
#[inline]
pub fn piece_key(id: PieceId, square: Square) -> u64 {
    KEYS.piece(id, square)
}
