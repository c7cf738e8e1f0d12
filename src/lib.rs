//! Chuhe is a Xiangqi (Chinese chess) engine, and this is the library behind it.
//!
//! A [`Position`] knows its legal moves, a [`Game`] adds history and gives the ruling, and
//! [`Perft`] counts. The rest comes with Cargo features, all but `web` on by default:
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `engine` | `engine`, which plays |
//! | `record` | `record`, which reads and writes game files; and with `engine`, `review` |
//! | `serde` | `Serialize` and `Deserialize` |
//! | `cli` | All of those, and the `chuhe` program |
//! | `web` | On `wasm32-unknown-unknown`, the exports of the npm package and the page |
//!
//! ```
//! let mut game = chuhe::Game::default();
//! game.play("h2e2".parse()?)?;
//! assert_eq!(game.position().legal_moves().len(), 45);
//! assert_eq!(game.outcome(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some of each layer is there only for the layers above. The whole build finds what is really dead.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod board;
mod language;
mod platform;
mod rules;
#[cfg(feature = "serde")]
mod serialize;

#[cfg(feature = "record")]
pub mod record;

#[cfg(feature = "engine")]
mod book;
#[cfg(feature = "engine")]
mod endgame;
#[cfg(feature = "engine")]
pub mod engine;
#[cfg(feature = "engine")]
mod eval;
#[cfg(feature = "engine")]
mod search;
#[cfg(feature = "engine")]
mod storage;

#[cfg(all(feature = "engine", feature = "record"))]
pub mod review;

#[cfg(any(feature = "cli", all(feature = "web", target_os = "unknown")))]
mod protocol;
#[cfg(any(feature = "cli", all(feature = "web", target_os = "unknown")))]
mod viewer;
#[cfg(all(feature = "web", target_os = "unknown"))]
mod web;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod parallel;
#[cfg(feature = "cli")]
mod shard;
#[cfg(feature = "cli")]
mod study;
#[cfg(feature = "cli")]
mod train;

pub use board::perft::{Perft, PerftError};
pub use board::{
    Fen, FenError, IllegalMove, Kind, Move, MoveList, ParseMoveError, ParseSquareError, Piece,
    Position, Setup, SetupError, Side, Square,
};
pub use rules::{
    Game, GameResult, Outcome, ParseRuleError, PlayError, Reason, RepetitionRule, Rules, RulingAt,
};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod unstable;

/// Runs the examples in the manual.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../README.zh.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
