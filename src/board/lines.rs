//! Ranks and files, as chariots and cannons see them.
//!
//! Each line has an occupancy word, with a bit for each place on it. A place and a word index a
//! table that says where the nearest pieces are.

use super::span::Span;
use super::square::{CELLS, RANK_STEP};
use super::{Move, Square};

/// The places on a file, the longer kind of line.
const PLACES: usize = 10;
const WORDS: usize = 1 << PLACES;

/// A place past the end of every line, whose cell is always empty.
const MARGIN: u8 = 15;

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

    const fn places(self) -> u8 {
        [Square::FILES, Square::RANKS][self as usize]
    }

    /// How far along its line a square is.
    #[inline]
    pub const fn place(self, square: Square) -> u8 {
        match self {
            Self::Rank => square.file(),
            Self::File => square.rank(),
        }
    }

    /// The square's bit in the word of its line. A table is quicker than plain x86-64's shifts.
    #[inline]
    pub fn bit(self, square: Square) -> u16 {
        Span::of(square).word(self)
    }

    /// The distance in cells from the start of a line to a place on it.
    #[inline]
    const fn cells(self, place: u8) -> u8 {
        match self {
            Self::Rank => place,
            Self::File => place * RANK_STEP as u8,
        }
    }

    /// The cell in which the line through `square` starts.
    #[inline]
    pub const fn start(self, square: Square) -> u8 {
        self.crossing().cells(self.crossing().place(square))
    }

    /// The square at `place` on the line through `square`.
    #[inline]
    pub const fn square_at(self, square: Square, place: u8) -> Square {
        Square::from_cell(self.start(square) | self.cells(place))
    }
}

/// The view both ways from one place on a line.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Line {
    /// The first, second and third piece each way, in cells from the line's start. One that is lacking
    /// is in the margin, so callers need no branch.
    pub pieces: [[u8; 2]; 3],
    /// The empty places up to the first piece each way, as a range that skips the viewer's.
    quiet_start: u8,
    quiet_count: u8,
    /// The same places as a word.
    pub quiet_places: u16,
    /// The places from which a chariot would attack the viewer, and a cannon.
    pub posts: [u16; 2],
}

impl Line {
    #[inline]
    pub fn at(square: Square, axis: Axis, word: u16) -> &'static Self {
        &LINES[axis as usize][usize::from(axis.place(square))][usize::from(word) % WORDS]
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

    /// The view one way, a `step` at a time. The other way it is empty.
    const fn half(axis: Axis, place: u8, word: usize, step: i8) -> Self {
        let pieces = [[axis.cells(MARGIN); 2]; 3];
        let mut line = Self { pieces, quiet_start: place, ..Self::UNUSED };
        let (mut at, mut passed) = (place.wrapping_add_signed(step), 0);
        while at < axis.places() && passed < line.pieces.len() {
            if passed < line.posts.len() {
                line.posts[passed] |= 1 << at;
            }
            if word >> at & 1 != 0 {
                line.pieces[passed][(step > 0) as usize] = axis.cells(at);
                passed += 1;
            } else if passed == 0 {
                line.quiet_count += 1;
                line.quiet_places |= 1 << at;
                line.quiet_start -= (step < 0) as u8;
            }
            at = at.wrapping_add_signed(step);
        }
        line
    }

    const fn joined(low: &Self, high: &Self) -> Self {
        let ([[a, _], [b, _], [c, _]], [[_, x], [_, y], [_, z]]) = (low.pieces, high.pieces);
        Self {
            pieces: [[a, x], [b, y], [c, z]],
            quiet_start: low.quiet_start,
            quiet_count: low.quiet_count + high.quiet_count,
            quiet_places: low.quiet_places | high.quiet_places,
            posts: [low.posts[0] | high.posts[0], low.posts[1] | high.posts[1]],
        }
    }

    const UNUSED: Self = Self {
        pieces: [[0; 2]; 3],
        quiet_start: 0,
        quiet_count: 0,
        quiet_places: 0,
        posts: [0; 2],
    };
}

/// The word with a bit for each place strictly between two others.
#[inline]
pub(super) fn places_between(a: u8, b: u8) -> u16 {
    static BETWEEN: [[u16; 16]; 16] = {
        let (mut between, mut nth) = ([[0; 16]; 16], 0);
        while nth < 16 * 16 {
            let (a, b) = (1 << (nth / 16), 1 << (nth % 16));
            between[nth / 16][nth % 16] = ((a - 1) ^ (b - 1)) & !(a | b);
            nth += 1;
        }
        between
    };
    BETWEEN[usize::from(a % 16)][usize::from(b % 16)]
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

/// The compiler is slow to run this, so each half of a view is found only once.
const fn lines(axis: Axis) -> [[Line; WORDS]; 16] {
    let (mut lines, mut place) = ([[Line::UNUSED; WORDS]; 16], 0);
    while place < axis.places() {
        let (row, viewer) = (&mut lines[place as usize], 1 << place);
        let (mut lows, mut high, mut word) = ([Line::UNUSED; WORDS / 2], Line::UNUSED, 0);
        while word < 1 << axis.places() {
            if word < viewer {
                lows[word] = Line::half(axis, place, word, -1);
            }
            if word % (2 * viewer) == 0 {
                high = Line::half(axis, place, word, 1);
            }
            row[word] = Line::joined(&lows[word % viewer], &high);
            word += 1;
        }
        place += 1;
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
