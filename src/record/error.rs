//! Why a game or a file cannot be read, and what was lost from one that can.

use std::path::PathBuf;
use std::{fmt, io};

use super::{Charset, MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, MoveTextError};
use crate::board::{FenError, Side};
use crate::language::{Phrase, Text, say};
use crate::rules::MAX_PLIES;

/// Why a game or a file cannot be read. `Display` names the file, the game, the move and its text.
///
/// ```
/// let error = chuhe::record::Reader::new("1. C2.5 H8+6".as_bytes()).next().unwrap().unwrap_err();
/// assert_eq!(error.game(), Some(1));
/// assert!(error.to_string().starts_with("game 1: Black's move 1 (H8+6) is illegal"));
/// ```
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    pub(super) path: Option<PathBuf>,
    pub(super) game: Option<usize>,
    pub(super) problem: Problem,
    /// The encoding, if it was a guess and could be at fault.
    pub(super) guess: Option<Charset>,
}

impl ReadError {
    /// The game's place in its file, from 1, unless the fault is with the file as a whole.
    pub fn game(&self) -> Option<usize> {
        self.game
    }

    /// Whether this is an error in one game, rather than an unusable file or a limit passed.
    pub(crate) fn is_faulty_game(&self) -> bool {
        use Problem::{TooDeep, TooLarge, TooLong, TooManyTags};
        self.game.is_some() && !matches!(self.problem, TooLong | TooDeep | TooLarge | TooManyTags)
    }

    /// Whether naming the encoding might help.
    pub(crate) fn doubts_encoding(&self) -> bool {
        self.guess.is_some()
    }
}

/// Only the problems that a player can mend are translated.
impl Phrase for ReadError {
    fn text(&self) -> Text {
        let problem = match &self.problem {
            Problem::Move { side, number, text, why, .. } => bad_move(side, number, text, why),
            Problem::Start(why) => say::bad_start(why),
            Problem::NoGames => say::no_game_found(),
            problem => problem.to_string().text(),
        };
        let path = self.path.as_ref().map(|path| format!("{}: ", path.display()).text());
        let problem = self.game.into_iter().fold(problem, |text, game| say::in_game(game, text));
        let guess = self.guess.map(|it| format!("; the encoding was taken to be {it}").text());
        Text::join([path, Some(problem), guess].into_iter().flatten(), "")
    }
}

fn bad_move(side: &Side, number: &usize, text: &str, why: &MoveTextError) -> Text {
    say::bad_recorded_move(side, number, text.escape_debug().to_string(), why)
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text().english)
    }
}

/// What was lost or doubtful in a game that was read. `Display` names the file, the game, and the
/// move or the line.
///
/// ```
/// let text = "1. h2e2 (1. h2h8) h9g7";
/// let record = chuhe::record::Reader::new(text.as_bytes()).next().unwrap()?;
/// let warning = record.warnings()[0].to_string();
/// assert!(warning.starts_with("game 1: a variation is cut short: Red's move 1 (h2h8) is illegal"));
/// # Ok::<(), chuhe::record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(super) path: Option<PathBuf>,
    pub(super) game: Option<usize>,
    text: String,
}

impl Warning {
    pub(super) fn new(text: String) -> Self {
        Self { path: None, game: None, text }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.iter().try_for_each(|path| write!(f, "{}: ", path.display()))?;
        self.game.iter().try_for_each(|game| write!(f, "game {game}: "))?;
        f.write_str(&self.text)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error("{}", say::no_game_found().english)]
    NoGames,
    #[error("no game was found, though {0}")]
    OnlyStrayMoves(String),
    #[error("{}", bad_move(.side, .number, .text, .why).english)]
    Move { plies: usize, number: usize, side: Side, text: String, why: MoveTextError },
    #[error("{}", say::bad_start(.0).english)]
    Start(#[from] FenError),
    #[error("{0}")]
    Malformed(&'static str),
    /// Malformed, at a place that the text gives.
    #[error("{0}")]
    MalformedAt(String),
    #[error("a game holds at most {MAX_PLIES} plies")]
    TooLong,
    #[error("variations nest at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("a game has at most {MAX_TAGS} tags")]
    TooManyTags,
    #[error("one game may take up at most {} MiB", MAX_GAME_BYTES >> 20)]
    TooLarge,
}

impl Problem {
    pub fn is_of_file(&self) -> bool {
        matches!(self, Self::Io(_) | Self::NoGames | Self::OnlyStrayMoves(_))
    }

    /// Whether text in the wrong encoding would give it.
    pub fn could_be_encoding(&self) -> bool {
        match self {
            Self::Move { text, why: MoveTextError::Unreadable, .. } => !text.is_ascii(),
            problem => matches!(problem, Self::NoGames | Self::OnlyStrayMoves(_)),
        }
    }
}
