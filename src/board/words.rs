//! Sides, pieces and illegal moves in a player's words.

use std::fmt;

use super::{IllegalMove, Kind, Move, Piece, Side, Square};
use crate::language::{Phrase, Text, say, untranslated};

untranslated!(Square, Move);

impl Phrase for Side {
    fn text(&self) -> Text {
        [say::red, say::black][*self]()
    }
}

/// Only the kind, for which Chinese has a word for each side.
impl Phrase for Piece {
    fn text(&self) -> Text {
        match self.kind {
            Kind::General => [say::red_general, say::black_general][self.side](),
            Kind::Advisor => [say::red_advisor, say::black_advisor][self.side](),
            Kind::Elephant => [say::red_elephant, say::black_elephant][self.side](),
            Kind::Horse => say::horse(),
            Kind::Chariot => say::chariot(),
            Kind::Cannon => say::cannon(),
            Kind::Soldier => [say::red_soldier, say::black_soldier][self.side](),
        }
    }
}

impl Phrase for IllegalMove {
    fn text(&self) -> Text {
        match *self {
            Self::NoPiece(square) => say::no_piece(square),
            Self::WrongSide(piece) => {
                say::wrong_side(!piece.side, [say::red_piece, say::black_piece][piece.side](piece))
            }
            Self::OwnPiece(square) => say::own_piece(square),
            Self::WrongShape(Kind::General) => say::general_shape(),
            Self::WrongShape(Kind::Advisor) => say::advisor_shape(),
            Self::WrongShape(Kind::Elephant) => say::elephant_shape(),
            Self::WrongShape(Kind::Horse) => say::horse_shape(),
            Self::WrongShape(Kind::Chariot) => say::line_shape(say::chariot()),
            Self::WrongShape(Kind::Cannon) => say::line_shape(say::cannon()),
            Self::WrongShape(Kind::Soldier) => say::soldier_shape(),
            Self::LegBlocked(square) => say::leg_blocked(square),
            Self::EyeBlocked(square) => say::eye_blocked(square),
            Self::PathBlocked(kind) => say::path_blocked(Piece { side: Side::Red, kind }),
            Self::NoSingleScreen => say::no_single_screen(),
            Self::FacingGenerals => say::facing_generals(),
            Self::InCheck => say::in_check(),
        }
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text().english)
    }
}
