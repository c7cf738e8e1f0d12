//! Sides, kinds of piece, and pieces.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use super::Square;

/// One of the two players. `!side` is the other.
///
/// ```
/// use chuhe::{Position, Side};
///
/// assert_eq!(!Position::start().side_to_move(), Side::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Side {
    /// Moves first, from ranks 0 to 4.
    Red,
    /// Moves second, from ranks 5 to 9.
    Black,
}

impl Side {
    /// Red, then Black.
    pub const BOTH: [Self; 2] = [Self::Red, Self::Black];

    #[inline]
    pub(crate) const fn opponent(self) -> Self {
        match self {
            Self::Red => Self::Black,
            Self::Black => Self::Red,
        }
    }

    /// The change of rank when a piece of this side steps forward.
    #[inline]
    pub(crate) const fn forward(self) -> i8 {
        match self {
            Self::Red => 1,
            Self::Black => -1,
        }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.opponent()
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Red", "Black"][*self])
    }
}

/// What a piece is, whichever side owns it.
///
/// ```
/// assert_eq!(chuhe::Kind::Chariot.to_string(), "chariot");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Kind {
    /// Steps orthogonally inside the palace.
    General,
    /// Steps diagonally inside the palace.
    Advisor,
    /// Goes two points diagonally on its own side of the river, unless blocked at the eye.
    Elephant,
    /// Goes one point straight and one diagonally, unless blocked at the leg.
    Horse,
    /// Slides along a rank or file.
    Chariot,
    /// Slides like the chariot, and captures over exactly one screen.
    Cannon,
    /// Steps forward, and also sideways once across the river.
    Soldier,
}

impl Kind {
    pub(crate) const COUNT: usize = 7;
    /// Every kind, in order.
    pub const ALL: [Self; 7] = [
        Self::General,
        Self::Advisor,
        Self::Elephant,
        Self::Horse,
        Self::Chariot,
        Self::Cannon,
        Self::Soldier,
    ];

    /// The upper-case FEN letter.
    pub(crate) const fn letter(self) -> char {
        b"KABNRCP"[self as usize] as char
    }

    /// Reads a FEN letter in either case, with E for the elephant and H for the horse as well.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'E' => Some(Self::Elephant),
            'H' => Some(Self::Horse),
            letter => Self::ALL.into_iter().find(|kind| kind.letter() == letter),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier"];
        f.pad(names[*self as usize])
    }
}

/// A piece of one side.
///
/// ```
/// use chuhe::{Kind, Piece, Position, Side};
///
/// let cannon = Piece { side: Side::Red, kind: Kind::Cannon };
/// assert_eq!(Position::start().piece_at("h2".parse()?), Some(cannon));
/// # Ok::<(), chuhe::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// Who owns it.
    pub side: Side,
    /// How it moves.
    pub kind: Kind,
}

impl Piece {
    pub(crate) const COUNT: usize = 2 * Kind::COUNT;

    /// A number below [`Piece::COUNT`]: Red's kinds in order, then Black's.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.side as usize * Kind::COUNT + self.kind as usize
    }

    /// The FEN letter: upper case for Red.
    pub(crate) const fn letter(self) -> char {
        match self.side {
            Side::Red => self.kind.letter(),
            Side::Black => self.kind.letter().to_ascii_lowercase(),
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let side = if letter.is_ascii_uppercase() { Side::Red } else { Side::Black };
        Some(Self { side, kind: Kind::from_letter(letter)? })
    }

    /// Whether a game could ever bring this piece to `square`.
    pub(crate) const fn can_stand_on(self, square: Square) -> bool {
        let (file, rank) = (square.file(), square.seen_by(self.side).rank());
        match self.kind {
            Kind::General => square.is_in_palace(self.side),
            Kind::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
            Kind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
            Kind::Soldier => rank > 4 || (rank > 2 && file % 2 == 0),
            Kind::Horse | Kind::Chariot | Kind::Cannon => true,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["red", "black"][self.side], self.kind)
    }
}
