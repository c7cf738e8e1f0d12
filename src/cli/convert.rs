//! `chuhe convert`, and the reading of record files that other subcommands share.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::Failure;
use super::failure::note;
use crate::record::{Encoding, Notation, ReadError, Reader, Record};

#[derive(clap::Args)]
pub struct Args {
    /// Records in PGN, WXF, XQF or DhtmlXQ, or lines of moves or FEN; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, ignore_case = true, default_value_t = Target::Pgn)]
    to: Target,
    /// How to write moves
    #[arg(long, value_enum, ignore_case = true, default_value_t = NotationArg::Iccs)]
    notation: NotationArg,
    /// The encoding to write; XiangQi Wizard needs gbk
    #[arg(long, value_enum, ignore_case = true, default_value_t = EncodingArg::Utf8)]
    encoding: EncodingArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// Whole games, with tags, comments and variations
    Pgn,
    /// A line a game: RESULT fen FEN moves M...
    Moves,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum NotationArg {
    /// h2e2
    Iccs,
    /// C2.5
    Wxf,
    /// 炮二平五
    Chinese,
}

impl From<NotationArg> for Notation {
    fn from(arg: NotationArg) -> Self {
        match arg {
            NotationArg::Iccs => Self::Iccs,
            NotationArg::Wxf => Self::Wxf,
            NotationArg::Chinese => Self::Chinese,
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

pub fn run(args: Args) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let tally = read_games(&args.files, |record| {
        let text = match args.to {
            Target::Pgn => record.to_pgn(args.notation.into()),
            Target::Moves => record.to_move_line(args.notation.into()) + "\n",
        };
        Ok(out.write_all(&Encoding::from(args.encoding).encode(&text))?)
    })?;
    out.flush()?;
    tally.verdict()
}

/// How the reading of some files went.
#[derive(Default)]
#[must_use]
pub struct Tally {
    pub read: usize,
    failed: usize,
    has_bad_file: bool,
}

impl Tally {
    fn report(&mut self, error: &ReadError) {
        note(format_args!("error: {error}"));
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

/// Hands each game of the files to `take`. Those that cannot be read are reported and passed over.
pub fn read_games(
    files: &[PathBuf],
    mut take: impl FnMut(Record) -> Result<(), Failure>,
) -> Result<Tally, Failure> {
    let mut tally = Tally::default();
    for path in files {
        let reader =
            if path == Path::new("-") { Ok(Reader::new(io::stdin())) } else { Reader::open(path) };
        let Ok(reader) = reader.inspect_err(|error| tally.report(error)) else { continue };
        for record in reader {
            if let Ok(record) = record.inspect_err(|error| tally.report(error)) {
                tally.read += 1;
                take(record)?;
            }
        }
    }
    Ok(tally)
}
