//! ElephantEye's BOOK.DAT, which XiangQi Wizard hands to every engine.

use once_cell::sync::Lazy;

use super::{BookMove, Entry};
use crate::board::{Move, Piece, Position, Side, Square};

/// The cells of its board, which has a margin of three on the top and the left.
const CELLS: usize = 256;

/// One key for Black to move, then one for each piece on each cell: every third word of the RC4
/// stream of an all-zero key.
static KEYS: Lazy<Vec<u32>> = Lazy::new(|| {
    let mut state: [u8; 256] = std::array::from_fn(|n| n as u8);
    let mut j = 0u8;
    for i in 0..256 {
        j = j.wrapping_add(state[i]);
        state.swap(i, j.into());
    }
    let (mut i, mut j) = (0u8, 0u8);
    let mut byte = || {
        i = i.wrapping_add(1);
        j = j.wrapping_add(state[usize::from(i)]);
        state.swap(i.into(), j.into());
        state[usize::from(state[usize::from(i)].wrapping_add(state[usize::from(j)]))]
    };
    let words = std::iter::repeat_with(|| u32::from_le_bytes([(); 4].map(|()| byte())));
    words.skip(2).step_by(3).take(1 + Piece::COUNT * CELLS).collect()
});

fn cell(square: Square) -> usize {
    usize::from(16 * (12 - square.rank()) + square.file() + 3)
}

fn square(cell: u8) -> Option<Square> {
    Square::new((cell % 16).checked_sub(3)?, 12u8.checked_sub(cell / 16)?)
}

pub fn key(position: &Position) -> u32 {
    let turn = if position.side_to_move() == Side::Black { KEYS[0] } else { 0 };
    position
        .pieces()
        .fold(turn, |key, (at, piece)| key ^ KEYS[1 + piece.index() * CELLS + cell(at)])
}

/// The file has no header, so only its order and its moves show that it is a book.
pub fn read_entries(bytes: &[u8]) -> Option<Vec<Entry>> {
    let (records @ [_, ..], []) = bytes.as_chunks::<8>() else { return None };
    let entry = |&[ref key @ .., from, to, low, high]: &[u8; 8]| {
        let (mv, weight) = (Move::new(square(from)?, square(to)?), u16::from_le_bytes([low, high]));
        Some(Entry::new(u32::from_le_bytes(*key).into(), BookMove::new(mv, weight.into())))
    };
    let entries: Vec<_> = records.iter().map(entry).collect::<Option<_>>()?;
    entries.is_sorted_by_key(|entry| entry.key).then_some(entries)
}
