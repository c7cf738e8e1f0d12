//! A move, and its ICCS text.

use std::fmt;
use std::str::FromStr;

use super::Square;

/// A move from one square to another, written in ICCS as `h2e2`. It need not be legal anywhere.
///
/// ```
/// let cannon_to_centre: chuhe::Move = "H2-E2".parse()?;
/// assert_eq!(cannon_to_centre.to_string(), "h2e2");
/// # Ok::<(), chuhe::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u16);

impl Move {
    /// The move between two squares.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self((from.cell() << 8 | to.cell()) as u16)
    }

    /// Where the piece starts.
    #[inline]
    pub const fn from(self) -> Square {
        Square::from_cell((self.0 >> 8) as u8)
    }

    /// Where the piece lands.
    #[inline]
    pub const fn to(self) -> Square {
        Square::from_cell(self.0 as u8)
    }

    pub(crate) const fn mirrored(self) -> Self {
        Self::new(self.from().mirrored(), self.to().mirrored())
    }

    /// The move in 16 bits, as files store it: a byte a square (rank × 16 + file), `from` high.
    #[inline]
    pub(crate) const fn to_bits(self) -> u16 {
        self.0
    }

    /// The reverse of [`Move::to_bits`], for two different squares of the board.
    #[inline]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        let [from, to] = bits.to_be_bytes().map(|cell| Square::new(cell & 15, cell >> 4));
        (from != to).then_some(Self::new(from?, to?))
    }
}

/// Text that is not an ICCS move.
///
/// ```
/// assert!("h2e10".parse::<chuhe::Move>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is two squares, with files a to i and ranks 0 to 9, such as h2e2")]
#[non_exhaustive]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (from, rest) = text.split_at_checked(2).ok_or(ParseMoveError)?;
        let to = rest.strip_prefix('-').unwrap_or(rest);
        match (from.parse(), to.parse()) {
            (Ok(from), Ok(to)) => Ok(Self::new(from, to)),
            _ => Err(ParseMoveError),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Move::from(*self), self.to())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
