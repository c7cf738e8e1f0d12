//! The arguments by which every subcommand takes records, positions and moves.

use std::io;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Failure;
use super::failure::note;
use crate::board::{Fen, Position};
use crate::language::{Language, Phrase};
use crate::record::{self, Charset, Encoding, Notation, ReadError, Reader, Record};

/// Games from files, or one from a position and moves.
#[derive(clap::Args)]
pub struct GameArgs {
    /// Records in any format, in place of --fen and --moves; - is standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    pub files: Vec<PathBuf>,
    /// The position, in FEN [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    /// The moves played from it, in any notation: as separate arguments, or as one with spaces
    #[arg(long, num_args = 0.., value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    encoding: InputEncoding,
    /// The language in which an illegal move is explained.
    #[arg(skip)]
    pub language: Language,
}

impl GameArgs {
    /// Hands each game to `take`, but no heading. With no files there is one, of `--fen` and `--moves`.
    pub fn each(
        &self,
        mut take: impl FnMut(Record) -> Result<(), Failure>,
    ) -> Result<ReadCount, Failure> {
        self.each_numbered(|_, record| if record.is_heading() { Ok(()) } else { take(record) })
    }

    /// Like [`Self::each`], with headings too, and says where each game of a file came from.
    pub fn each_numbered(
        &self,
        mut take: impl FnMut(Option<Origin>, Record) -> Result<(), Failure>,
    ) -> Result<ReadCount, Failure> {
        if self.files.is_empty() {
            take(None, self.typed()?)?;
            return Ok(ReadCount { read: 1, ..ReadCount::default() });
        }
        self.encoding
            .read_numbered(&self.files, self.language, |origin, record| take(Some(origin), record))
    }

    /// For a subcommand that takes one game: the first, with a warning if there are more.
    pub fn one(&self) -> Result<Record, Failure> {
        let Some(path) = self.files.first() else { return self.typed() };
        let games = self.encoding.open(path).map_err(Failure::input)?;
        let mut games = games.filter(|game| !game.as_ref().is_ok_and(Record::is_heading));
        let first = games
            .next()
            .ok_or(Failure::Input(format!("{}: it has only headings", path.display())))?;
        let record = first.map_err(|error| Failure::Input(describe(&error, self.language)))?;
        warn_of(&record);
        if self.files.len() > 1 || games.next().is_some() {
            note(format_args!("warning: only the first game of {} is used", path.display()));
        }
        Ok(record)
    }

    fn typed(&self) -> Result<Record, Failure> {
        let start: Fen = match &self.fen {
            Some(fen) => fen.parse().map_err(|why| Failure::Input(format!("bad FEN: {why}")))?,
            None => Position::start().into(),
        };
        record::read_moves(&start, &self.moves.join(" "))
            .map_err(|why| Failure::input(&why[self.language]))
            .inspect(warn_of)
    }
}

#[derive(clap::Args)]
pub struct InputEncoding {
    /// The encoding of the records' text, such as gbk, big5 or utf-8 [default: told from the text]
    #[arg(long = "input-encoding", value_name = "NAME")]
    pub charset: Option<Charset>,
}

/// A game's file, and its place there from 1.
#[derive(Clone, Copy, serde::Serialize)]
pub struct Origin<'a> {
    file: &'a str,
    game: usize,
}

impl InputEncoding {
    /// Hands each game of the files to `take`. Those that cannot be read are reported and passed over.
    pub fn read_games(
        &self,
        files: &[PathBuf],
        mut take: impl FnMut(Record) -> Result<(), Failure>,
    ) -> Result<ReadCount, Failure> {
        self.read_numbered(files, Language::English, |_, record| take(record))
    }

    fn read_numbered(
        &self,
        files: &[PathBuf],
        language: Language,
        mut take: impl FnMut(Origin, Record) -> Result<(), Failure>,
    ) -> Result<ReadCount, Failure> {
        let mut count = ReadCount::default();
        // The rest is still read once the output has closed, since the exit status depends on it.
        let mut is_closed = false;
        for path in files {
            let Ok(games) = self.open(path).inspect_err(|error| count.report(error, language))
            else {
                continue;
            };
            let file = &path.to_string_lossy();
            for (game, record) in (1..).zip(games) {
                let Ok(record) = record.inspect_err(|error| count.report(error, language)) else {
                    continue;
                };
                count.read += 1;
                if !is_closed {
                    warn_of(&record);
                    match take(Origin { file, game }, record) {
                        Err(Failure::OutputClosed) => is_closed = true,
                        taken => taken?,
                    }
                }
            }
        }
        if is_closed { count.verdict().and(Err(Failure::OutputClosed)) } else { Ok(count) }
    }

    fn open(&self, path: &Path) -> Result<Reader<'static>, ReadError> {
        let reader =
            if path == Path::new("-") { Reader::new(io::stdin()) } else { Reader::open(path)? };
        Ok(self.charset.into_iter().fold(reader, Reader::with_charset))
    }
}

fn warn_of(record: &Record) {
    record.warnings().iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

fn describe(error: &ReadError, language: Language) -> String {
    let advice = if error.doubts_encoding() { " (--input-encoding names another)" } else { "" };
    format!("{}{advice}", &error.text()[language])
}

/// How the reading of some files went.
#[derive(Default)]
#[must_use]
pub struct ReadCount {
    pub read: usize,
    failed: usize,
    has_bad_file: bool,
}

impl ReadCount {
    fn report(&mut self, error: &ReadError, language: Language) {
        note(format_args!("error: {}", describe(error, language)));
        self.failed += usize::from(error.game().is_some());
        self.has_bad_file |= !error.is_faulty_game();
    }

    /// A job has failed if it lost some games; the input is bad if it gave none, or passed a limit.
    pub fn verdict(self) -> Result<(), Failure> {
        let summary = match (self.failed, self.has_bad_file) {
            (0, false) => return Ok(()),
            (0, true) => "not every file could be read; see above".to_owned(),
            (failed, _) => format!("games read: {}, failed: {failed}", self.read),
        };
        let is_bad_input = self.has_bad_file || self.read == 0;
        Err(if is_bad_input { Failure::Input(summary) } else { Failure::Job(summary) })
    }
}

/// How an answer about a position is worded.
#[derive(clap::Args)]
pub struct WordingArgs {
    /// How to write moves
    #[arg(long, value_enum, ignore_case = true, default_value_t = NotationArg::Iccs)]
    #[arg(default_value_if("lang", "zh", "chinese"))]
    notation: NotationArg,
    /// The language of the output; with zh, moves are Chinese too by default
    #[arg(long, value_enum, ignore_case = true, default_value_t = LanguageArg::En)]
    lang: LanguageArg,
}

impl WordingArgs {
    pub fn notation(&self) -> Notation {
        self.notation.into()
    }

    pub fn language(&self) -> Language {
        self.lang.into()
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum NotationArg {
    /// h2e2
    Iccs,
    /// C2.5
    Wxf,
    /// 炮二平五
    Chinese,
    /// P2-5
    Vietnamese,
}

impl From<NotationArg> for Notation {
    fn from(arg: NotationArg) -> Self {
        match arg {
            NotationArg::Iccs => Self::Iccs,
            NotationArg::Wxf => Self::Wxf,
            NotationArg::Chinese => Self::Chinese,
            NotationArg::Vietnamese => Self::Vietnamese,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LanguageArg {
    /// English
    En,
    /// 简体中文
    Zh,
}

impl From<LanguageArg> for Language {
    fn from(arg: LanguageArg) -> Self {
        match arg {
            LanguageArg::En => Self::English,
            LanguageArg::Zh => Self::Chinese,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EncodingArg {
    #[value(name = "utf-8", alias = "utf8")]
    Utf8,
    Gbk,
}

impl From<EncodingArg> for Encoding {
    fn from(arg: EncodingArg) -> Self {
        match arg {
            EncodingArg::Utf8 => Self::Utf8,
            EncodingArg::Gbk => Self::Gbk,
        }
    }
}
