//! Chuhe is a Xiangqi (Chinese chess) engine, and this is the library behind it.
//!
//! A [`Position`] knows its legal moves, a [`Game`] adds history and gives the ruling, and
//! [`Perft`] counts. [`engine`] plays, and [`record`] reads and writes game files.
//!
//! ```
//! let mut game = chuhe::Game::default();
//! game.play("h2e2".parse()?)?;
//! assert_eq!(game.position().legal_moves().len(), 45);
//! assert_eq!(game.outcome(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod board;
mod book;
pub mod cli;
mod endgame;
pub mod engine;
mod eval;
mod protocol;
pub mod record;
pub mod review;
mod rules;
mod search;
mod shard;
mod storage;
mod study;
mod train;
mod viewer;

pub use board::perft::{Perft, PerftError};
pub use board::{
    FenError, IllegalMove, Kind, Move, MoveList, ParseMoveError, ParseSquareError, Piece, Position,
    SetupError, Side, Square,
};
pub use rules::{
    Game, GameResult, Outcome, ParseRuleError, PlayError, Reason, RepetitionRule, Rules, RulingAt,
};

#[doc(hidden)]
pub mod unstable;
