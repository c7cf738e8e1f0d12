//! Positions as FEN text.

use std::fmt::{self, Write};
use std::str::FromStr;

use once_cell::sync::Lazy;

use super::{Piece, Position, Setup, SetupError, Side, Square};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

/// Why text is not the FEN of a playable position.
///
/// ```
/// use chuhe::{FenError, Position};
///
/// assert_eq!("4k4/9/3K5 w".parse::<Position>(), Err(FenError::RankCount(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    Empty,
    /// The board does not have ten ranks.
    RankCount(usize),
    /// A rank does not have nine points.
    RankWidth(u8, usize),
    /// The board holds a character that is neither a piece nor a count of empty points.
    UnknownPiece(char),
    /// The side to move is missing or unknown.
    Side,
    /// The text is well formed, but the position cannot be played.
    Impossible(SetupError),
}

impl From<SetupError> for FenError {
    fn from(why: SetupError) -> Self {
        Self::Impossible(why)
    }
}

/// A position with the two counters that FEN carries beside it. `Display` gives all six fields.
///
/// ```
/// use chuhe::{Fen, Game};
///
/// let fen: Fen = "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 17 40".parse()?;
/// assert_eq!((fen.plies_since_capture, fen.move_number), (17, 40));
/// let mut game = Game::from_fen(fen);
/// game.play("d9d8".parse()?)?;
/// assert_eq!(game.fen().to_string(), "9/3k5/9/9/9/9/9/9/9/R3K4 w - - 18 41");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fen {
    /// The pieces and the side to move.
    pub position: Position,
    /// The plies that count towards the move limit.
    pub plies_since_capture: u16,
    /// From 1, and one more after each of Black's moves.
    pub move_number: u16,
}

impl From<Position> for Fen {
    fn from(position: Position) -> Self {
        Self { position, plies_since_capture: 0, move_number: 1 }
    }
}

/// Only the board and the side are required. GUIs send all manner of tails, so the counters are
/// the first two numbers that follow, if there are any.
impl FromStr for Fen {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        // A link has underscores for spaces, and PyChess adds an empty list of pieces in hand.
        let fields = text.split(|c: char| c.is_whitespace() || c == '_');
        let fields = fields.map(|field| field.trim_end_matches("[]").trim_end_matches("[-]"));
        let mut fields = fields.filter(|field| !field.is_empty());
        let mut setup = parse_board(fields.next().ok_or(FenError::Empty)?)?;
        setup.side_to_move = match fields.next() {
            Some("w" | "r" | "W" | "R") => Side::Red,
            Some("b" | "B") => Side::Black,
            _ => return Err(FenError::Side),
        };
        // A run of digits fails to parse only by being too large.
        let mut counters = fields
            .filter(|field| field.bytes().all(|byte| byte.is_ascii_digit()))
            .map(|digits| digits.parse().unwrap_or(u16::MAX));
        Ok(Self {
            position: setup.validate()?,
            plies_since_capture: counters.next().unwrap_or(0),
            move_number: counters.next().unwrap_or(1).max(1),
        })
    }
}

fn parse_board(board: &str) -> Result<Setup, FenError> {
    let rank_count = board.split('/').count();
    if rank_count != usize::from(Square::RANKS) {
        return Err(FenError::RankCount(rank_count));
    }
    let mut setup = Setup::empty(Side::Red);
    for (rank, row) in (0..Square::RANKS).rev().zip(board.split('/')) {
        let mut width = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
            if let Some(square) = u8::try_from(width).ok().and_then(|file| Square::new(file, rank))
            {
                setup.set(square, Some(piece));
            }
            width += 1;
        }
        if width != usize::from(Square::FILES) {
            return Err(FenError::RankWidth(rank, width));
        }
    }
    Ok(setup)
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} - - {} {}", self.position, self.plies_since_capture, self.move_number)
    }
}

impl Position {
    /// The position in which a game begins.
    pub fn start() -> Self {
        static POSITION: Lazy<Position> = Lazy::new(|| START.parse().expect("the start is valid"));
        POSITION.clone()
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        text.parse().map(|fen: Fen| fen.position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..Square::RANKS).rev() {
            let row: Vec<_> = self.rank_contents(rank).collect();
            for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run[0] {
                    Some(piece) => f.write_char(piece.letter())?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        f.write_char(['w', 'b'][self.side_to_move()])
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
