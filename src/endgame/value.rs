//! What a table says of a position, and the byte that holds it.

use std::fmt;

use crate::language::{Phrase, Text, say};

use crate::board::{Position, Side};

/// The result of best play for the side to move, with the plies to mate or stalemate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(u16),
    Draw,
    Loss(u16),
}

/// Whose turn it is. A table has a half for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Attacker,
    Defender,
}

impl Turn {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn of(position: &Position, attacker: Side) -> Self {
        if position.side_to_move() == attacker { Self::Attacker } else { Self::Defender }
    }
}

/// The byte of a draw. Any other counts the attacker's moves to mate, and one more on the
/// defender's turn. So the attacker always wants the least byte, and the defender the greatest.
pub const DRAW: u8 = u8::MAX;

impl Value {
    pub(super) fn from_byte(byte: u8, turn: Turn) -> Option<Self> {
        let plies = 2 * u16::from(byte.checked_sub(1)?);
        Some(match turn {
            _ if byte == DRAW => Self::Draw,
            Turn::Attacker => Self::Win(plies + 1),
            Turn::Defender => Self::Loss(plies),
        })
    }

    /// The plies to mate, unless it is a draw.
    pub fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The value, to its player, of a move that leads to this one.
    pub fn before(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }

    /// A number that is greater for a better value.
    pub fn merit(self) -> i32 {
        match self {
            Self::Win(plies) => i32::MAX - i32::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i32::MIN + i32::from(plies),
        }
    }
}

impl Phrase for Value {
    fn text(&self) -> Text {
        match self {
            Self::Win(1) => say::win_in_one_ply(),
            Self::Win(plies) => say::win_in(plies),
            Self::Draw => say::draw(),
            Self::Loss(plies) => say::loss_in(plies),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text().english)
    }
}
