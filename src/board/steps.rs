//! Where the pieces that do not slide can step from each square.
//!
//! Every row of a table has the same length. A step that would leave the piece's part of the board
//! leads back to its own square, which its side already holds, so the generator needs no test for
//! it. Advisors, elephants and soldiers have their real steps first, so that it can also stop early.

use std::num::NonZeroI8;

use super::square::{CELLS, RANK_STEP};
use super::{Kind, Piece, Side, Square};

/// Steps of a horse or an elephant, and the leg or eye that blocks them.
#[derive(Clone, Copy)]
pub(super) struct Leap<const N: usize> {
    pub block: Square,
    pub to: [Square; N],
}

/// Along the rank, then along the file.
const STRAIGHT: [(i8, i8); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const DIAGONAL: [(i8, i8); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// Builds a table with a row for each square, and for each entry of the row.
macro_rules! table {
    ($len:literal, $type:ty, |$from:ident, $nth:ident| $entry:expr) => {{
        const fn entry_for($from: Square, $nth: usize) -> $type {
            $entry
        }
        let mut table = [[entry_for(Square::from_cell(0), 0); $len]; CELLS];
        let mut index = 0;
        while let Some(from) = Square::from_index(index / $len) {
            table[from.cell()][index % $len] = entry_for(from, index % $len);
            index += 1;
        }
        table
    }};
}

/// One step of the piece whose half `from` is in; a horse is at home anywhere.
const fn step(kind: Kind, from: Square, (files, ranks): (i8, i8)) -> Square {
    let side = if from.is_across_river(Side::Red) { Side::Black } else { Side::Red };
    match from.offset(files, ranks) {
        Some(to) if (Piece { side, kind }).can_stand_on(to) => to,
        _ => from,
    }
}

/// The `nth` diagonal along which a guard on `from` can go so many points, or one along which it cannot.
const fn diagonal(kind: Kind, from: Square, points: i8, mut nth: usize) -> (i8, i8) {
    let (mut way, mut closed) = (0, DIAGONAL[0]);
    while way < DIAGONAL.len() {
        let (files, ranks) = DIAGONAL[way];
        if step(kind, from, (points * files, points * ranks)).cell() == from.cell() {
            closed = DIAGONAL[way];
        } else if nth == 0 {
            return DIAGONAL[way];
        } else {
            nth -= 1;
        }
        way += 1;
    }
    closed
}

const fn soldier_step(side: Side, from: Square, nth: usize) -> Square {
    let (files, ranks) = [(0, side.forward()), (-1, 0), (1, 0)][nth];
    match from.offset(files, ranks) {
        Some(to) if files == 0 || from.is_across_river(side) => to,
        _ => from,
    }
}

/// Two steps along the rank, then two along the file.
pub(super) static GENERAL: [[Square; 4]; CELLS] =
    table!(4, Square, |from, nth| step(Kind::General, from, STRAIGHT[nth]));

pub(super) static ADVISOR: [[Square; 4]; CELLS] =
    table!(4, Square, |from, nth| step(Kind::Advisor, from, diagonal(Kind::Advisor, from, 1, nth)));

pub(super) static SOLDIER: [[[Square; 3]; CELLS]; 2] = [
    table!(3, Square, |from, nth| soldier_step(Side::Red, from, nth)),
    table!(3, Square, |from, nth| soldier_step(Side::Black, from, nth)),
];

pub(super) static ELEPHANT: [[Leap<1>; 4]; CELLS] = table!(4, Leap<1>, |from, nth| {
    let (files, ranks) = diagonal(Kind::Elephant, from, 2, nth);
    Leap {
        block: from.shifted(files + ranks * RANK_STEP),
        to: [step(Kind::Elephant, from, (2 * files, 2 * ranks))],
    }
});

pub(super) static HORSE: [[Leap<2>; 4]; CELLS] = table!(4, Leap<2>, |from, nth| {
    let (files, ranks) = STRAIGHT[nth];
    Leap {
        block: from.shifted(files + ranks * RANK_STEP),
        to: [
            step(Kind::Horse, from, (2 * files - ranks, 2 * ranks - files)),
            step(Kind::Horse, from, (2 * files + ranks, 2 * ranks + files)),
        ],
    }
});

/// How many moves of each of those leaps stay on the board.
pub(super) static HORSE_MOVES: [[u8; 4]; CELLS] = table!(4, u8, |from, nth| {
    let [left, right] = HORSE[from.cell()][nth].to;
    (left.cell() != from.cell()) as u8 + (right.cell() != from.cell()) as u8
});

/// The leg of a horse's move, if the squares are a horse's move apart.
#[inline]
pub(super) fn horse_leg(from: Square, to: Square) -> Option<Square> {
    /// From the difference of two cells to the distance of the leg.
    static LEGS: [Option<NonZeroI8>; CELLS] = {
        let mut legs = [None; CELLS];
        let mut nth = 0;
        while nth < 8 {
            let (leg, end) = horse_leap(nth);
            legs[end as u8 as usize] = NonZeroI8::new(leg);
            nth += 1;
        }
        legs
    };
    LEGS[to.cell().wrapping_sub(from.cell()) % CELLS].map(|leg| from.shifted(leg.get()))
}

/// The squares, two at most, that are a horse's move from both `from` and `to`.
#[inline(always)]
pub(super) fn horse_stopovers(from: Square, to: Square) -> impl Iterator<Item = Square> {
    /// From the difference of two cells to the distances of the stopovers.
    static STOPOVERS: [[Option<NonZeroI8>; 2]; CELLS] = {
        let mut stopovers = [[None; 2]; CELLS];
        let mut nth = 0;
        while nth < 8 * 8 {
            let (first, second) = (horse_leap(nth / 8).1, horse_leap(nth % 8).1);
            let found = &mut stopovers[(first + second) as u8 as usize];
            found[found[0].is_some() as usize] = NonZeroI8::new(first);
            nth += 1;
        }
        stopovers
    };
    let distances = STOPOVERS[to.cell().wrapping_sub(from.cell()) % CELLS].into_iter();
    let cells = distances.map_while(move |distance| Some(from.shifted(distance?.get())));
    cells.filter_map(|cell| Square::new(cell.file(), cell.rank()))
}

/// The distances in cells to the leg and to the end of one of a horse's eight moves.
const fn horse_leap(nth: usize) -> (i8, i8) {
    let (files, ranks) = STRAIGHT[nth / 2];
    let leg = files + ranks * RANK_STEP;
    (leg, 2 * leg + (ranks + files * RANK_STEP) * [-1, 1][nth % 2])
}

/// The eye of an elephant's move, if it has one between the squares.
#[inline]
pub(super) fn elephant_eye(from: Square, to: Square) -> Option<Square> {
    ELEPHANT[from.cell()].iter().find(|leap| leap.to == [to] && to != from).map(|leap| leap.block)
}

/// The squares from which a soldier of `side` would attack `target`, once across the river: behind
/// it and beside it.
#[inline]
pub(super) fn soldier_origins(side: Side, target: Square) -> [Square; 3] {
    [target.shifted(-side.forward() * RANK_STEP), target.shifted(-1), target.shifted(1)]
}
