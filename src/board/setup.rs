//! A loose arrangement of pieces, and the validation that turns it into a position.

use super::{Kind, Piece, PieceId, PieceSet, Position, Side, Square};

/// Any pieces on any squares. Only [`Setup::validate`] makes a [`Position`] of it.
///
/// ```
/// use chuhe::{Kind, Piece, Position, Side};
///
/// let mut setup = Position::start().setup();
/// setup.set("b0".parse()?, None);
/// setup.set("e4".parse()?, Some(Piece { side: Side::Red, kind: Kind::Horse }));
/// setup.side_to_move = Side::Black;
/// let position = setup.validate()?;
/// assert_eq!(position.to_string(), "rnbakabnr/9/1c5c1/p1p1p1p1p/9/4N4/P1P1P1P1P/1C5C1/9/R1BAKABNR b");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    squares: [Option<Piece>; Square::COUNT],
    /// The side whose turn it is.
    pub side_to_move: Side,
}

/// Why an arrangement of pieces cannot be played.
///
/// ```
/// use chuhe::{Setup, SetupError, Side};
///
/// assert_eq!(Setup::empty(Side::Red).validate(), Err(SetupError::NoGeneral(Side::Red)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no general.
    NoGeneral(Side),
    /// A side has more pieces of a kind than it starts with.
    TooMany(Piece),
    /// A piece stands where no move could bring it.
    Unreachable(Piece, Square),
    /// The generals see each other along a file.
    FacingGenerals,
    /// The side that has just moved is in check.
    WaitingSideInCheck(Side),
}

impl Setup {
    /// A board with nothing on it.
    pub fn empty(side_to_move: Side) -> Self {
        Self { squares: [None; Square::COUNT], side_to_move }
    }

    /// The piece on a square.
    pub fn get(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// Puts a piece on a square, or clears it.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.squares[square.index()] = piece;
    }

    /// The position, if it can be played.
    pub fn validate(&self) -> Result<Position, SetupError> {
        let mut placed = PieceSet::EMPTY;
        let mut pieces = arrayvec::ArrayVec::<(Square, PieceId), 32>::new();
        for square in Square::all() {
            let Some(piece) = self.get(square) else { continue };
            let mut unused = PieceSet::of_kind(piece.side, piece.kind) - placed;
            let id = unused.next().ok_or(SetupError::TooMany(piece))?;
            if !piece.can_stand_on(square) {
                return Err(SetupError::Unreachable(piece, square));
            }
            placed = placed | PieceSet::of(id);
            pieces.push((square, id));
        }
        for side in Side::BOTH {
            if (placed & PieceSet::of_kind(side, Kind::General)).is_empty() {
                return Err(SetupError::NoGeneral(side));
            }
        }
        let position = Position::from_pieces(&pieces, self.side_to_move);
        let waiting = !self.side_to_move;
        if position.generals_face() {
            Err(SetupError::FacingGenerals)
        } else if position.dangers(waiting).in_check() {
            Err(SetupError::WaitingSideInCheck(waiting))
        } else {
            Ok(position)
        }
    }
}

impl Position {
    /// The pieces, free to be edited.
    pub fn setup(&self) -> Setup {
        self.rearranged(self.side_to_move(), |square, piece| (square, piece))
    }

    /// The position with left and right exchanged.
    pub fn mirrored(&self) -> Self {
        self.rearranged(self.side_to_move(), |square, piece| (square.mirrored(), piece))
            .validate()
            .expect("the rules are the same on both flanks")
    }

    /// The position with Red and Black exchanged.
    #[cfg(test)]
    pub(crate) fn flipped(&self) -> Self {
        let flip = |at: Square, piece: Piece| (at.flipped(), Piece { side: !piece.side, ..piece });
        self.rearranged(!self.side_to_move(), flip).validate().unwrap()
    }

    fn rearranged(&self, side: Side, place: impl Fn(Square, Piece) -> (Square, Piece)) -> Setup {
        let mut setup = Setup::empty(side);
        for (square, piece) in self.pieces().map(|(square, piece)| place(square, piece)) {
            setup.set(square, Some(piece));
        }
        setup
    }
}
