//! The board: squares, pieces, moves, the validated position and its legal moves.
//!
//! Nothing here knows of a game's history or of scores.

mod activity;
mod checks;
mod danger;
mod diagram;
mod exchange;
mod fen;
mod generate;
mod guard;
mod legality;
mod lines;
mod move_list;
mod moves;
mod open_checks;
pub mod perft;
pub mod perft_suite;
mod piece;
mod piece_id;
mod position;
mod raiders;
mod ranking;
mod setup;
mod sight;
#[cfg(feature = "cli")]
mod snapshot;
mod span;
mod square;
mod steps;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod words;
mod zobrist;

pub use activity::{Classes, Direction};
pub use checks::Checks;
pub use danger::Dangers;
pub use exchange::Exchange;
pub use fen::{Fen, FenError};
pub use generate::{Captures, Quiets, Selection};
pub use legality::IllegalMove;
pub use move_list::MoveList;
pub use moves::{Move, ParseMoveError};
pub use open_checks::OpenChecks;
pub use piece::{Kind, Piece, Side};
pub use piece_id::{IDS, PIECES, PieceId, PieceSet};
pub use position::{Position, Undo};
pub use ranking::Ranking;
pub use setup::{Setup, SetupError};
#[cfg(feature = "cli")]
pub use snapshot::Snapshot;
pub use square::{CELLS, ParseSquareError, Square};
pub use zobrist::piece_key;
