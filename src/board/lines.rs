//! Ranks and files, as chariots and cannons see them.
//!
//! Each line has an occupancy word, with a bit for each place on it. A place and a word index a
//! table that says where the nearest pieces are.

use super::square::{CELLS, RANK_STEP};
use super::{Move, Square};

/// The places on a file, the longer kind of line.
const PLACES: usize = 10;
const WORDS: usize = 1 << PLACES;

/// The most quiet moves along one line.
pub(super) const RUN: usize = PLACES - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Rank,
    File,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Rank, Self::File];

    /// The axis along which two squares see each other, if any.
    #[inline]
    pub fn joining(a: Square, b: Square) -> Option<Self> {
        if a.file() == b.file() {
            Some(Self::File)
        } else {
            (a.rank() == b.rank()).then_some(Self::Rank)
        }
    }

    #[inline]
    pub const fn crossing(self) -> Self {
        match self {
            Self::Rank => Self::File,
            Self::File => Self::Rank,
        }
    }

    /// How far along its line a square is.
    #[inline]
    pub const fn place(self, square: Square) -> u8 {
        match self {
            Self::Rank => square.file(),
            Self::File => square.rank(),
        }
    }

    #[inline]
    const fn cells(self, places: i8) -> i8 {
        match self {
            Self::Rank => places,
            Self::File => places.wrapping_mul(RANK_STEP),
        }
    }

    /// The square at `place` on the line through `square`.
    #[inline]
    pub const fn square_at(self, square: Square, place: u8) -> Square {
        square.shifted(self.cells(place as i8 - self.place(square) as i8))
    }
}

/// The view both ways from one place on a line.
///
/// Pieces are given by their distance in cells. Where there is none the distance is zero, which leads back
/// to the viewer's own square; that is never a capture, so callers need no branch.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Line {
    /// The first, second and third piece, each way.
    pieces: [[i8; 2]; 3],
    /// The empty places up to the first piece each way, as a range that skips the viewer's.
    quiet_start: u8,
    quiet_count: u8,
}

impl Line {
    #[inline]
    pub fn at(square: Square, axis: Axis, word: u16) -> &'static Self {
        &LINES[axis as usize][usize::from(axis.place(square))][usize::from(word) % WORDS]
    }

    /// The pieces, one each way from `from`, that have `screens` others before them.
    #[inline]
    pub fn beyond(&self, screens: usize, from: Square) -> [Square; 2] {
        let [low, high] = self.pieces[screens];
        [from.shifted(low), from.shifted(high)]
    }

    #[inline]
    pub fn quiet_places(&self, from: Square, axis: Axis) -> u16 {
        let with_viewer = ((2_u32 << (self.quiet_count % 16)) - 1) << (self.quiet_start % 16);
        with_viewer as u16 ^ 1 << axis.place(from)
    }

    /// Whether `place` is the viewer's, or one that it can move to quietly.
    #[inline]
    pub fn is_open_to(&self, place: u8) -> bool {
        place.wrapping_sub(self.quiet_start) <= self.quiet_count
    }

    #[inline]
    pub fn quiet_count(&self) -> usize {
        self.quiet_count.into()
    }

    /// [`RUN`] moves, of which the first [`Line::quiet_count`] are the quiet moves from `from`.
    #[inline]
    pub fn run(&self, from: Square, axis: Axis) -> &'static [Move] {
        &SLIDES[from.cell()][axis as usize][usize::from(self.quiet_start) % 16..][..RUN]
    }

    const fn build(axis: Axis, place: usize, word: usize) -> Self {
        let mut line = Self { quiet_start: place as u8, ..Self::EMPTY };
        let mut way = 0;
        while way < 2 {
            let step = 2 * way as i8 - 1;
            let (mut at, mut passed) = (place as i8 + step, 0);
            while at >= 0
                && at < [Square::FILES, Square::RANKS][axis as usize] as i8
                && passed < line.pieces.len()
            {
                if word >> at & 1 != 0 {
                    line.pieces[passed][way] = axis.cells(at - place as i8);
                    passed += 1;
                } else if passed == 0 {
                    line.quiet_count += 1;
                    line.quiet_start -= (step < 0) as u8;
                }
                at += step;
            }
            way += 1;
        }
        line
    }

    const EMPTY: Self = Self { pieces: [[0; 2]; 3], quiet_start: 0, quiet_count: 0 };
}

/// The word with a bit for each place strictly between two others.
#[inline]
pub(super) fn places_between(a: u8, b: u8) -> u16 {
    let (low, high) = (a.min(b), a.max(b));
    ((1 << high) - 1) & !((2_u32 << low) - 1) as u16
}

/// The number of bits in a word. A table, since plain x86-64 has no instruction for it.
#[inline]
pub(super) fn count_places(word: u16) -> u8 {
    PLACE_COUNTS[usize::from(word) % WORDS]
}

#[inline]
pub(super) fn places_in(mut word: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as u8);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Sixteen rows, so that any four bits index it with no bounds check.
static LINES: [[[Line; WORDS]; 16]; 2] = [lines(Axis::Rank), lines(Axis::File)];

const fn lines(axis: Axis) -> [[Line; WORDS]; 16] {
    let mut lines = [[Line::EMPTY; WORDS]; 16];
    let mut entry = 0;
    while entry < PLACES * WORDS {
        lines[entry / WORDS][entry % WORDS] = Line::build(axis, entry / WORDS, entry % WORDS);
        entry += 1;
    }
    lines
}

/// The moves from each square to every other place of its rank and of its file, in order.
static SLIDES: [[[Move; 16 + RUN]; 2]; CELLS] = {
    let corner = Square::from_cell(0);
    let mut slides = [[[Move::new(corner, corner); 16 + RUN]; 2]; CELLS];
    let mut index = 0;
    while let Some(from) = Square::from_index(index / RUN) {
        let nth = (index % RUN) as u8;
        let mut way = 0;
        while way < 2 {
            let axis = Axis::BOTH[way];
            let place = nth + (nth >= axis.place(from)) as u8;
            slides[from.cell()][way][nth as usize] = Move::new(from, axis.square_at(from, place));
            way += 1;
        }
        index += 1;
    }
    slides
};

static PLACE_COUNTS: [u8; WORDS] = {
    let mut counts = [0; WORDS];
    let mut word = 0;
    while word < WORDS {
        counts[word] = word.count_ones() as u8;
        word += 1;
    }
    counts
};
