//! What a client says to an engine.

use super::game_line::GameLineError;
use super::words::{Sentence, Words, excerpt};
use super::{Dialect, GameLine, Go, Line, Syntax};
use crate::board::{Move, ParseMoveError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `ucci` or `uci`.
    Hello(Dialect),
    IsReady,
    /// The value is empty for a button. It is bytes, since a path need not be UTF-8.
    SetOption {
        name: String,
        value: Vec<u8>,
    },
    NewGame,
    Position(GameLine),
    BanMoves(Vec<Move>),
    Go(Box<Go>),
    PonderHit {
        draw: bool,
    },
    Stop,
    Probe(GameLine),
    Quit,
    Bench,
    /// `d`: draw the board.
    Diagram,
    Eval,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("the line is blank")]
    Blank,
    #[error("unknown command: {0}")]
    Unknown(String),
    #[error("bad position: {0}")]
    Position(GameLineError),
    #[error("bad probe: {0}")]
    Probe(GameLineError),
    #[error("bad banmoves: {0} is unreadable: {ParseMoveError}")]
    BanMoves(String),
    #[error("a line holds at most 1 MiB")]
    TooLong { sets_position: bool },
}

impl CommandError {
    /// Whether the client now believes in a position that the engine does not have.
    pub fn spoils_position(&self) -> bool {
        matches!(self, Self::Position(_) | Self::TooLong { sets_position: true })
    }
}

impl Command {
    pub fn set_option(name: &str, value: &str) -> Self {
        Self::SetOption { name: name.to_owned(), value: value.into() }
    }

    /// [`Command::parse`], for a line that may be too long.
    pub fn read(line: &Line, syntax: Syntax) -> Result<Self, CommandError> {
        let parsed = Self::parse(line.bytes(), syntax);
        let sets_position =
            matches!(parsed, Ok(Self::Position(_)) | Err(CommandError::Position(_)));
        match line {
            Line::Whole(_) => parsed,
            Line::TooLong(_) => Err(CommandError::TooLong { sets_position }),
        }
    }

    /// Reads a command of either dialect.
    pub fn parse(line: &[u8], syntax: Syntax) -> Result<Self, CommandError> {
        let whole = Words::new(line);
        let mut words = whole;
        let first = words.next().ok_or(CommandError::Blank)?;
        let position = |words| GameLine::parse(words, syntax).map_err(CommandError::Position);
        Ok(match first.to_ascii_lowercase().as_str() {
            "ucci" => Self::Hello(Dialect::Ucci),
            "uci" => Self::Hello(Dialect::Uci),
            "isready" => Self::IsReady,
            "setoption" => parse_option(words),
            "ucinewgame" | "uccinewgame" | "newgame" => Self::NewGame,
            "position" => Self::Position(position(words)?),
            "fen" | "startpos" => Self::Position(position(whole)?),
            "banmoves" => match (words.moves(syntax), words.next()) {
                (moves, None) => Self::BanMoves(moves),
                (_, Some(word)) => return Err(CommandError::BanMoves(excerpt(&word))),
            },
            "go" => Self::Go(Box::new(Go::parse(words, syntax))),
            "ponderhit" => Self::PonderHit { draw: words.eat("draw") },
            "stop" => Self::Stop,
            "probe" => Self::Probe(GameLine::parse(words, syntax).map_err(CommandError::Probe)?),
            "quit" => Self::Quit,
            "bench" => Self::Bench,
            "d" => Self::Diagram,
            "eval" => Self::Eval,
            _ => return Err(CommandError::Unknown(excerpt(&first))),
        })
    }

    /// The command as one line, without its ending.
    pub fn print(&self, syntax: Syntax) -> String {
        let ucci = syntax.dialect == Dialect::Ucci;
        let line = Sentence::new;
        match self {
            Self::Hello(dialect) => Sentence::new(dialect),
            Self::IsReady => line("isready"),
            Self::SetOption { name, value } => (line("setoption").flag("name", !ucci).word(name))
                .flag("value", !ucci && !value.is_empty())
                .word(String::from_utf8_lossy(value)),
            Self::NewGame => line(if ucci { "setoption newgame" } else { "ucinewgame" }),
            Self::Position(game) => game.print(line("position"), syntax),
            Self::BanMoves(moves) => {
                moves.iter().fold(line("banmoves"), |line, &mv| line.word(syntax.move_text(mv)))
            }
            Self::Go(go) => go.print(syntax),
            Self::PonderHit { draw } => line("ponderhit").flag("draw", *draw && ucci),
            Self::Stop => line("stop"),
            Self::Probe(game) => game.print(line("probe"), syntax),
            Self::Quit => line("quit"),
            Self::Bench => line("bench"),
            Self::Diagram => line("d"),
            Self::Eval => line("eval"),
        }
        .end()
    }
}

/// Clients use both `NAME VALUE` and `name NAME value VALUE` in both dialects.
fn parse_option(mut words: Words) -> Command {
    let name = if words.eat("name") {
        words.until(&["value"]).collect::<Vec<_>>().join(" ")
    } else {
        words.next().unwrap_or_default().into_owned()
    };
    words.eat("value");
    match words.rest() {
        _ if name.eq_ignore_ascii_case("newgame") => Command::NewGame,
        b"<empty>" => Command::SetOption { name, value: Vec::new() },
        value => Command::SetOption { name, value: value.to_vec() },
    }
}
