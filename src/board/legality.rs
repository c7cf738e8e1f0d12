//! Whether one move is legal, and if not, why.

use super::guard::Guard;
use super::lines::{Axis, count_places, places_between};
use super::steps::{ADVISOR, GENERAL, SOLDIER, elephant_eye, horse_leg};
use super::{Dangers, Kind, Move, Piece, Position, Square};

/// Why a move may not be played, in a player's words.
///
/// ```
/// use chuhe::{IllegalMove, Position};
///
/// let why = Position::start().check_move("b0d1".parse()?);
/// assert_eq!(why, Err(IllegalMove::LegBlocked("c0".parse()?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The move starts on an empty square.
    NoPiece(Square),
    /// The piece belongs to the side that is not to move.
    WrongSide(Piece),
    /// The move lands on a piece of the mover's side.
    OwnPiece(Square),
    /// No piece of that kind can make such a move.
    WrongShape(Kind),
    /// A piece stands on the horse's leg.
    LegBlocked(Square),
    /// A piece stands on the elephant's eye.
    EyeBlocked(Square),
    /// A chariot, or a cannon that does not capture, would pass over a piece.
    PathBlocked(Kind),
    /// A cannon would capture over no piece, or over several.
    NoSingleScreen,
    /// The generals would see each other along a file.
    FacingGenerals,
    /// The mover's general would be attacked.
    InCheck,
}

impl Position {
    /// Plays a move if it is legal.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_move(mv)?;
        self.make(mv);
        Ok(())
    }

    /// Says why a move is illegal, if it is.
    pub fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        let piece = self.piece_at(mv.from()).ok_or(IllegalMove::NoPiece(mv.from()))?;
        if piece.side != self.side_to_move() {
            return Err(IllegalMove::WrongSide(piece));
        }
        self.check_path(piece, mv)?;
        if self.keeps_general_safe(piece, mv, &self.dangers(piece.side)) {
            return Ok(());
        }
        let mut after = self.clone();
        after.make(mv);
        Err(if after.generals_face() { IllegalMove::FacingGenerals } else { IllegalMove::InCheck })
    }

    /// Whether any move at all is legal here, given the dangers of the side to move.
    #[inline]
    pub(crate) fn is_legal(&self, mv: Move, dangers: &Dangers) -> bool {
        self.piece_at(mv.from()).is_some_and(|piece| {
            piece.side == self.side_to_move()
                && self.check_path(piece, mv).is_ok()
                && self.keeps_general_safe(piece, mv, dangers)
        })
    }

    /// Whether the piece on `from` could legally move to `to` if it were its side's turn.
    pub(crate) fn could_move(&self, from: Square, to: Square) -> bool {
        let mv = Move::new(from, to);
        self.piece_at(from).is_some_and(|piece| {
            self.check_path(piece, mv).is_ok()
                && self.keeps_general_safe(piece, mv, &self.dangers(piece.side))
        })
    }

    /// Every rule but the safety of the mover's general.
    #[inline]
    fn check_path(&self, piece: Piece, mv: Move) -> Result<(), IllegalMove> {
        let (from, to) = (mv.from(), mv.to());
        let wrong_shape = IllegalMove::WrongShape(piece.kind);
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        require(from != to, wrong_shape)?;
        require(
            self.id_at(to).is_none_or(|id| id.side() != piece.side),
            IllegalMove::OwnPiece(to),
        )?;
        match piece.kind {
            Kind::General => require(GENERAL[from.cell()].contains(&to), wrong_shape),
            Kind::Advisor => require(ADVISOR[from.cell()].contains(&to), wrong_shape),
            Kind::Soldier => require(SOLDIER[piece.side][from.cell()].contains(&to), wrong_shape),
            Kind::Elephant => {
                let eye = elephant_eye(from, to).ok_or(wrong_shape)?;
                require(self.is_empty(eye), IllegalMove::EyeBlocked(eye))
            }
            Kind::Horse => {
                let leg = horse_leg(from, to).ok_or(wrong_shape)?;
                require(self.is_empty(leg), IllegalMove::LegBlocked(leg))
            }
            Kind::Chariot | Kind::Cannon => {
                let axis = Axis::joining(from, to).ok_or(wrong_shape)?;
                let between = places_between(axis.place(from), axis.place(to));
                let passed = count_places(self.word(from, axis) & between);
                if piece.kind == Kind::Cannon && !self.is_empty(to) {
                    require(passed == 1, IllegalMove::NoSingleScreen)
                } else {
                    require(passed == 0, IllegalMove::PathBlocked(piece.kind))
                }
            }
        }
    }

    #[inline]
    fn keeps_general_safe(&self, piece: Piece, mv: Move, dangers: &Dangers) -> bool {
        let (from, to) = (mv.from(), mv.to());
        if piece.kind == Kind::General {
            Axis::joining(from, to)
                .is_some_and(|axis| self.is_safe_step(piece.side, axis, to, dangers.in_check()))
        } else {
            dangers.list().allows(from, to, !self.is_empty(to))
        }
    }
}
