//! The one way in for every format.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::Problem;
use super::source::{CHUNK, Source};
use super::{MAX_GAME_BYTES, ReadError, Record, dhtml, text, xqf};

/// The games of a file, one at a time, so that memory does not grow with the file.
///
/// A game that cannot be read is an error, and the next game follows it. Input with no game in it
/// gives one error.
///
/// ```
/// let lines = "1-0 h2e2 h9g7\n0-1 h2e2 h2e2\n* b0c2\n";
/// let games: Vec<_> = chuhe::record::Reader::new(lines.as_bytes()).collect();
/// assert!(games[0].is_ok() && games[2].is_ok());
/// assert_eq!(
///     games[1].as_ref().unwrap_err().to_string(),
///     "game 2: Black's move 1 (h2e2) is illegal: there is no piece on h2"
/// );
/// ```
pub struct Reader<'a> {
    source: Source<'a>,
    path: Option<PathBuf>,
    stage: Stage,
    ready: Games,
    games_given: usize,
    /// The bytes read since the last game ended.
    game_bytes: usize,
    line: String,
}

/// Games that have been read to their end.
pub(super) type Games = VecDeque<Result<Record, Problem>>;

/// A text format, fed line by line.
pub(super) trait LineParser {
    fn feed(&mut self, line: &str, games: &mut Games);

    /// Ends the game in hand.
    fn finish(&mut self, games: &mut Games);
}

enum Stage {
    Unopened,
    Reading(Box<dyn LineParser>),
    Done,
}

impl<'a> Reader<'a> {
    /// Reads from any stream. It needs no buffering.
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            source: Source::new(input),
            path: None,
            stage: Stage::Unopened,
            ready: Games::new(),
            games_given: 0,
            game_bytes: 0,
            line: String::new(),
        }
    }

    /// Reads a file, and names it in every error.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let file = File::open(&path);
        let path = Some(path.as_ref().to_owned());
        match file {
            Ok(file) => Ok(Self { path, ..Self::new(file) }),
            Err(error) => Err(ReadError { path, game: None, problem: error.into() }),
        }
    }

    /// Reads a little further. After an error the file is given up.
    fn advance(&mut self) -> Result<(), Problem> {
        match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Unopened if xqf::is_xqf(self.source.peek(CHUNK)?) => {
                let file = self.source.peek(MAX_GAME_BYTES + 1)?;
                let fits = file.len() <= MAX_GAME_BYTES;
                self.ready.push_back(if fits { xqf::read(file) } else { Err(Problem::TooLarge) });
            }
            Stage::Unopened => {
                self.source.undo_utf16()?;
                self.stage = Stage::Reading(if dhtml::is_dhtml(self.source.peek(CHUNK)?) {
                    Box::<dhtml::Parser>::default()
                } else {
                    Box::<text::Parser>::default()
                });
            }
            Stage::Reading(mut parser) => {
                if !self.source.read_line(&mut self.line)? {
                    parser.finish(&mut self.ready);
                    let is_empty = self.games_given + self.ready.len() == 0;
                    return if is_empty { Err(Problem::NoGames) } else { Ok(()) };
                }
                parser.feed(&self.line, &mut self.ready);
                self.game_bytes += self.source.line_bytes;
                if !self.ready.is_empty() {
                    self.game_bytes = 0;
                } else if self.game_bytes > MAX_GAME_BYTES {
                    return Err(Problem::TooLarge);
                }
                self.stage = Stage::Reading(parser);
            }
            Stage::Done => {}
        }
        Ok(())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !matches!(self.stage, Stage::Done) {
            if let Err(problem) = self.advance() {
                self.ready.push_back(Err(problem));
            }
        }
        let game = self.ready.pop_front()?;
        self.games_given += 1;
        Some(game.map_err(|problem| {
            let is_of_file = matches!(problem, Problem::Io(_) | Problem::NoGames);
            let game = (!is_of_file).then_some(self.games_given);
            ReadError { path: self.path.clone(), game, problem }
        }))
    }
}
