//! The one way in for every format.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::ccbridge::{cbl, cbr, packed_cbl};
use super::error::Problem;
use super::lines::TextFile;
use super::source::{CHUNK, Source};
use super::{Charset, ReadError, Record, mxq, xqf};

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
///
/// [`Reader::new`] and [`Reader::open`] give one type whatever the input. [`Reader::from_read`] and
/// [`Reader::from_path`] keep the input's type, so the reader is `Send` if that is.
///
/// ```
/// let games = chuhe::record::Reader::from_read("h2e2\nb0c2".as_bytes());
/// assert_eq!(std::thread::spawn(move || games.count()).join().unwrap(), 2);
/// ```
pub struct Reader<'a, R = Box<dyn Read + 'a>> {
    stage: Stage<R>,
    path: Option<PathBuf>,
    charset: Option<Charset>,
    guess: Option<Charset>,
    ready: Games,
    games_given: usize,
    input_lifetime: PhantomData<&'a ()>,
}

/// Games that have been read to their end.
pub(super) type Games = VecDeque<Result<Record, Problem>>;

enum Stage<R> {
    Unopened(Source<R>),
    Text(Box<TextFile<R>>),
    Library(Box<cbl::Library<Source<R>>>),
    PackedLibrary(Box<packed_cbl::Library<Source<R>>>),
    Done,
}

impl<'a> Reader<'a> {
    /// Reads from any stream. It needs no buffering.
    pub fn new(input: impl Read + 'a) -> Self {
        Self::from_read(Box::new(input))
    }

    /// Reads a file, and names it in every error.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::of_file(path.as_ref(), |file| Box::new(file))
    }
}

impl Reader<'static, File> {
    /// Like [`Reader::open`], but `Send`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::of_file(path.as_ref(), |file| file)
    }
}

impl<R: Read> Reader<'_, R> {
    /// Like [`Reader::new`], but `Send` if `input` is.
    pub fn from_read(input: R) -> Self {
        Self {
            stage: Stage::Unopened(Source::new(input)),
            path: None,
            charset: None,
            guess: None,
            ready: Games::new(),
            games_given: 0,
            input_lifetime: PhantomData,
        }
    }

    /// Takes text to be in this encoding, unless it has a byte order mark. It has no effect once a
    /// game has been read.
    #[must_use]
    pub fn with_charset(self, charset: Charset) -> Self {
        Self { charset: Some(charset), ..self }
    }

    fn of_file(path: &Path, wrap: impl FnOnce(File) -> R) -> Result<Self, ReadError> {
        let (file, path) = (File::open(path), Some(path.to_owned()));
        match file {
            Ok(file) => Ok(Self { path, ..Self::from_read(wrap(file)) }),
            Err(error) => Err(ReadError { path, game: None, problem: error.into(), guess: None }),
        }
    }

    /// Tells the format. A file of one game is read at once.
    fn open_source(&mut self, mut source: Source<R>) -> Result<Stage<R>, Problem> {
        let (head, charset) = (source.peek(CHUNK)?, self.charset);
        let game = if xqf::is_xqf(head) {
            xqf::read(source.whole()?, charset)
        } else if cbr::is_cbr(head) {
            cbr::read(source.whole()?)
        } else if mxq::is_mxq(head) {
            mxq::read(source.whole()?, charset)
        } else if cbl::is_library(head) {
            return Ok(Stage::Library(Box::new(cbl::Library::open(source)?)));
        } else if packed_cbl::is_library(head) {
            return Ok(Stage::PackedLibrary(Box::new(packed_cbl::Library::open(source, charset)?)));
        } else {
            return Ok(Stage::Text(Box::new(TextFile::open(source, charset)?)));
        };
        self.ready.push_back(game);
        Ok(Stage::Done)
    }

    /// Reads a little further. After an error the file is given up.
    fn advance(&mut self) -> Result<(), Problem> {
        let mut stage = std::mem::replace(&mut self.stage, Stage::Done);
        let mut give = |game: Option<_>| game.map(|game| self.ready.push_back(game)).is_some();
        let has_more = match stage {
            Stage::Unopened(source) => {
                stage = self.open_source(source)?;
                true
            }
            Stage::Text(ref mut file) => {
                let has_more = file.advance(&mut self.ready);
                self.guess = file.guess();
                has_more?
            }
            Stage::Library(ref mut library) => give(library.next()),
            Stage::PackedLibrary(ref mut library) => give(library.next()),
            Stage::Done => false,
        };
        if has_more {
            self.stage = stage;
        } else if self.games_given + self.ready.len() == 0 {
            return Err(Problem::NoGames);
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<'_, R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !matches!(self.stage, Stage::Done) {
            if let Err(problem) = self.advance() {
                self.ready.push_back(Err(problem));
            }
        }
        let game = self.ready.pop_front()?;
        self.games_given += 1;
        let number = Some(self.games_given);
        Some(match game {
            Ok(mut record) => {
                for warning in &mut record.warnings {
                    (warning.path, warning.game) = (self.path.clone(), number);
                }
                Ok(record)
            }
            Err(problem) => Err(ReadError {
                path: self.path.clone(),
                game: number.filter(|_| !problem.is_of_file()),
                guess: self.guess.filter(|_| problem.could_be_encoding()),
                problem,
            }),
        })
    }
}
