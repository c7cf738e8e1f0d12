//! Sides, pieces, illegal moves and bad positions in a player's words.

use std::fmt;

use super::piece_id::slots;
use super::{FenError, IllegalMove, Kind, Move, Piece, SetupError, Side, Square};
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

fn with_side(piece: Piece) -> Text {
    [say::red_piece, say::black_piece][piece.side](piece)
}

impl Phrase for IllegalMove {
    fn text(&self) -> Text {
        match *self {
            Self::NoPiece(square) => say::no_piece(square),
            Self::WrongSide(piece) => say::wrong_side(!piece.side, with_side(piece)),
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

impl Phrase for SetupError {
    fn text(&self) -> Text {
        match *self {
            Self::NoGeneral(side) => say::no_general(side, Piece { side, kind: Kind::General }),
            Self::TooMany(piece) => match slots(piece.kind).len() {
                1 => say::more_than_one(piece.side, piece),
                most => say::more_than(piece.side, most, piece),
            },
            Self::Unreachable(piece, square) => say::never_stands(with_side(piece), square),
            Self::FacingGenerals => say::generals_face(),
            Self::WaitingSideInCheck(side) => say::waiting_in_check(side, !side),
        }
    }
}

impl Phrase for FenError {
    fn text(&self) -> Text {
        match self {
            Self::Empty => say::empty_fen(),
            Self::RankCount(count) => say::rank_count(count),
            Self::RankWidth(rank, width) => say::rank_width(rank, width),
            Self::UnknownPiece(letter) => say::unknown_piece(letter.escape_default().to_string()),
            Self::Side => say::no_side_to_move(),
            Self::Impossible(why) => why.text(),
        }
    }
}

macro_rules! displayed_in_english {
    ($($type:ty),*) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.text().english)
            }
        }
    )*};
}
displayed_in_english!(IllegalMove, SetupError, FenError);
