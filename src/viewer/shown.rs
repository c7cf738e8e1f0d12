//! What a page can show of a game.

use crate::board::{Fen, Move, Position};
use crate::engine::Score;
use crate::language::Text;
use crate::record::Mark;
use crate::rules::GameResult;

pub struct ShownGame {
    /// Orders the list, and makes the link `#game=N`.
    pub number: u64,
    /// Red, then Black.
    pub players: [Text; 2],
    pub result: Option<GameResult>,
    pub title: Option<String>,
    /// A few words for the list, where they can be searched: "checkmate".
    pub label: Option<Text>,
    pub opening: Option<Text>,
    /// Each side's, from 0 to 1.
    pub accuracy: [Option<f64>; 2],
    /// Lines of text about the game as a whole.
    pub notes: Vec<Text>,
    /// The game, for the reader to copy.
    pub pgn: String,
    pub start: Fen,
    /// They must be legal, as must those of every other line.
    pub moves: Vec<ShownMove>,
    pub side_lines: Vec<SideLine>,
}

/// A variation. They stand in a list, so that no depth of nesting needs recursion.
pub struct SideLine {
    /// The earlier side line that it leaves, or else the game.
    pub parent: Option<usize>,
    /// The move of that line which it replaces.
    pub index: usize,
    pub start: Position,
    pub preface: Option<String>,
    pub moves: Vec<ShownMove>,
}

pub struct ShownMove {
    pub mv: Move,
    /// How the game stands after the move, for the side that made it.
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub millis: Option<u32>,
    /// The record's own.
    pub mark: Option<Mark>,
    pub comment: Option<Text>,
    pub review: Option<ShownReview>,
}

/// The engine's verdict on a move. Its figures are for the side that moved.
pub struct ShownReview {
    pub mark: Option<Mark>,
    /// "Blunder", or "Book move".
    pub kind: Option<Text>,
    pub is_turning_point: bool,
    /// The winning chances after it and its loss, in thousandths.
    pub chances: u16,
    pub loss: u16,
    pub best_score: Score,
    pub best_line: Vec<Move>,
}

impl From<Move> for ShownMove {
    fn from(mv: Move) -> Self {
        Self { mv, score: None, depth: None, millis: None, mark: None, comment: None, review: None }
    }
}
