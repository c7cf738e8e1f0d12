//! Start positions, for formats whose word on whose turn it is counts for less than the first move.
//!
//! An empty board, which a heading in a library has, is `None`.

use super::error::Problem;
use crate::board::{Fen, FenError, Move, Piece, Position, Setup, Side, Square};

pub const EMPTY_BOARD: &str = "9/9/9/9/9/9/9/9/9/9";

/// From where each of the 32 pieces stands, in the order that XQF, DhtmlXQ and CCBridge share.
pub fn from_squares(
    squares: [Option<Square>; 32],
    first_move: Option<Move>,
    side: Side,
) -> Result<Option<Fen>, Problem> {
    let pieces = "RNBAKABNRCCPPPPPrnbakabnrccppppp".chars().map(Piece::from_letter);
    from_pieces(squares.into_iter().zip(pieces), first_move, side)
}

pub fn from_pieces(
    pieces: impl Iterator<Item = (Option<Square>, Option<Piece>)>,
    first_move: Option<Move>,
    side: Side,
) -> Result<Option<Fen>, Problem> {
    let mut setup = Setup::empty(side);
    for (square, piece) in pieces {
        if let Some(square) = square {
            setup.set(square, piece);
        }
    }
    if Square::all().all(|square| setup.get(square).is_none()) {
        return Ok(None);
    }
    match first_move.and_then(|mv| setup.get(mv.from())) {
        Some(mover) => setup.side_to_move = mover.side,
        None if setup.validate().is_err() => setup.side_to_move = !side,
        None => {}
    }
    Ok(Some(setup.validate().map_err(FenError::from)?.into()))
}

/// From a FEN, which is empty for the usual start.
pub fn from_fen(fen: &str, first_move: Option<Move>) -> Result<Option<Fen>, Problem> {
    let usual = Position::start().to_string();
    let fen = Some(fen.trim()).filter(|fen| !fen.is_empty()).unwrap_or(&usual);
    let (board, tail) = fen.split_once(' ').unwrap_or((fen, "w"));
    if board == EMPTY_BOARD {
        return Ok(None);
    }
    let counters = tail.trim_start().trim_start_matches(char::is_alphabetic);
    let stated = format!("{board} {tail}").parse::<Fen>();
    let sides = ['w', 'b'].map(|side| format!("{board} {side} {counters}").parse::<Fen>());
    let fits = |start: &Fen| first_move.is_some_and(|mv| start.position.check_move(mv).is_ok());
    Ok(Some(sides.into_iter().flatten().find(fits).map_or(stated, Ok)?))
}
