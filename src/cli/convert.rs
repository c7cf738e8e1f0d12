//! `chuhe convert`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::ValueEnum;

use super::Failure;
use super::input::{EncodingArg, InputEncoding, NotationArg};
use crate::record::Encoding;

#[derive(clap::Args)]
pub struct Args {
    /// Records in PGN, WXF, XQF, DhtmlXQ, CBR, CBL, CBF, PFC or MXQ, or lines of moves or FEN; - is standard input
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
    #[command(flatten)]
    input: InputEncoding,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// Whole games, with tags, comments and variations
    Pgn,
    /// A line a game: RESULT fen FEN moves M...
    Moves,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let count = args.input.read_games(&args.files, |record| {
        let text = match args.to {
            Target::Pgn => record.to_pgn(args.notation.into()),
            Target::Moves => record.to_move_line(args.notation.into()) + "\n",
        };
        Ok(out.write_all(&Encoding::from(args.encoding).encode(&text))?)
    })?;
    let flushed = out.flush();
    count.verdict()?;
    Ok(flushed?)
}
