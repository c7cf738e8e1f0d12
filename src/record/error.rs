//! Why a game or a file cannot be read.

use std::path::PathBuf;
use std::{fmt, io};

use super::{MAX_GAME_BYTES, MAX_NESTING, MoveTextError};
use crate::board::{FenError, Side};
use crate::rules::MAX_PLIES;

/// Why a game or a file cannot be read. `Display` names the file, the game, the move and its text.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    pub(super) path: Option<PathBuf>,
    pub(super) game: Option<usize>,
    pub(super) problem: Problem,
}

impl ReadError {
    /// The game's place in its file, from 1, unless the fault is with the file as a whole.
    pub fn game(&self) -> Option<usize> {
        self.game
    }

    /// Whether this is an error in one game, rather than an unusable file or a limit passed.
    pub(crate) fn is_faulty_game(&self) -> bool {
        let limit = matches!(self.problem, Problem::TooLong | Problem::TooDeep | Problem::TooLarge);
        self.game.is_some() && !limit
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(game) = self.game {
            write!(f, "game {game}: ")?;
        }
        self.problem.fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error("no game was found: it is not PGN, WXF, XQF, DhtmlXQ, or lines of moves or FEN")]
    NoGames,
    #[error("{side}'s move {number} ({}) is {why}", .text.escape_debug())]
    Move { number: usize, side: Side, text: String, why: MoveTextError },
    #[error("bad start position: {0}")]
    Start(#[from] FenError),
    #[error("{0}")]
    Malformed(&'static str),
    #[error("a game holds at most {MAX_PLIES} plies")]
    TooLong,
    #[error("variations nest at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("one game may take up at most {} MiB", MAX_GAME_BYTES >> 20)]
    TooLarge,
}
