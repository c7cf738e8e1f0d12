//! The 90 points of the board.

use std::fmt;
use std::str::FromStr;

use super::Side;

/// A point of the board. Files `a` to `i` run from Red's left, ranks 0 to 9 from Red's side.
///
/// ```
/// let square: chuhe::Square = "h2".parse()?;
/// assert_eq!((square.file(), square.rank()), (7, 2));
/// # Ok::<(), chuhe::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

/// The length of a table indexed by [`Square::cell`]: any byte fits, so reads need no bounds check.
pub const CELLS: usize = 256;

/// The distance in cells from one rank to the next.
pub(super) const RANK_STEP: i8 = 16;

impl Square {
    pub(crate) const FILES: u8 = 9;
    pub(crate) const RANKS: u8 = 10;
    pub(crate) const CENTRE_FILE: u8 = 4;
    pub(crate) const COUNT: usize = 90;

    /// The square on a file (0 to 8) and a rank (0 to 9), if there is one.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < Self::FILES && rank < Self::RANKS { Some(Self(rank << 4 | file)) } else { None }
    }

    /// The file, from 0 for `a` to 8 for `i`.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 15
    }

    /// The rank, from 0 on Red's side to 9 on Black's.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 >> 4
    }

    /// Every square, from `a0` along each rank to `i9`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).filter_map(Self::from_index)
    }

    /// The square's place in [`Square::all`].
    #[inline]
    pub(crate) const fn index(self) -> usize {
        static INDICES: [u8; CELLS] = {
            let mut indices = [0; CELLS];
            let mut index = 0;
            while let Some(square) = Square::from_index(index) {
                indices[square.cell()] = index as u8;
                index += 1;
            }
            indices
        };
        INDICES[self.cell()] as usize
    }

    pub(crate) const fn from_index(index: usize) -> Option<Self> {
        if index >= Self::COUNT {
            return None;
        }
        Self::new(index as u8 % Self::FILES, index as u8 / Self::FILES)
    }

    /// The same square with left and right exchanged.
    #[inline]
    pub(crate) const fn mirrored(self) -> Self {
        Self(self.0 & 0xF0 | (Self::FILES - 1 - self.file()))
    }

    /// The same square in the other side's half.
    #[inline]
    pub(crate) const fn flipped(self) -> Self {
        Self((Self::RANKS - 1 - self.rank()) << 4 | self.file())
    }

    /// The square as `side` sees it: with its own back rank as rank 0.
    #[inline]
    pub(crate) const fn seen_by(self, side: Side) -> Self {
        match side {
            Side::Red => self,
            Side::Black => self.flipped(),
        }
    }

    #[inline]
    pub(crate) const fn palace_centre(side: Side) -> Self {
        Self::new(Self::CENTRE_FILE, 1).expect("it is on the board").seen_by(side)
    }

    pub(crate) const fn is_across_river(self, side: Side) -> bool {
        self.seen_by(side).rank() > 4
    }

    pub(crate) const fn is_in_palace(self, side: Side) -> bool {
        self.seen_by(side).rank() <= 2 && self.file() >= 3 && self.file() <= 5
    }

    /// The square so many files and ranks away, if it is on the board.
    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The square's place in the mailbox: rank × 16 + file.
    #[inline]
    pub(crate) const fn cell(self) -> usize {
        self.0 as usize
    }

    /// The square in a cell. A cell in the margin is always empty, and never leaves `board`.
    #[inline]
    pub(super) const fn from_cell(cell: u8) -> Self {
        Self(cell)
    }

    #[inline]
    pub(super) const fn shifted(self, cells: i8) -> Self {
        Self(self.0.wrapping_add_signed(cells))
    }
}

/// Text that does not name a square.
///
/// ```
/// assert!("j0".parse::<chuhe::Square>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a file from a to i and a rank from 0 to 9, such as h2")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let &[file, rank] = text.as_bytes() else { return Err(ParseSquareError) };
        Self::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'0'))
            .ok_or(ParseSquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
