//! `chuhe analyze`

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Failure;
use super::args::RulesArgs;
use super::convert::{EncodingArg, NotationArg, read_games, refuse_overwrite};
use super::effort::{EffortArgs, engine_with};
use super::progress::Progress;
use crate::engine::{Engine, Options, Task};
use crate::record::{Encoding, Reader, Record};
use crate::storage::replace_file;
use crate::study::{self, REVIEW_TAG, Review};

#[derive(clap::Args)]
pub struct Args {
    /// Records in any format that convert reads; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for games.pgn and report.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How to write moves
    #[arg(long, value_enum, ignore_case = true, default_value_t = NotationArg::Chinese)]
    notation: NotationArg,
    /// The encoding of games.pgn; XiangQi Wizard needs gbk
    #[arg(long, value_enum, ignore_case = true, default_value_t = EncodingArg::Utf8)]
    encoding: EncodingArg,
    /// The threads that search
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let [pgn, page] = ["games.pgn", "report.html"].map(|name| args.out.join(name));
    refuse_overwrite(&args.files, &pgn)?;
    refuse_overwrite(&args.files, &page)?;
    refuse_to_replace_others(&pgn, &page, args.files.iter().any(|file| file == Path::new("-")))?;
    let mut records = Vec::new();
    let tally = read_games(&args.files, |record| {
        records.push(record);
        Ok(())
    })?;
    if records.is_empty() {
        return tally.verdict();
    }
    let options = Options {
        threads: args.threads,
        use_book: false,
        rules: args.rules.rules(),
        ..Options::default()
    };
    let mut engine = engine_with(options)?;
    let cannot_write = |path: &Path, why| format!("cannot write {}: {why}", path.display());
    fs::create_dir_all(&args.out).map_err(|why| Failure::Input(cannot_write(&args.out, why)))?;

    let games = records.len();
    let reviews = review_all(records, &mut engine, &args.effort.task())?;
    if reviews.is_empty() {
        return Err(Failure::job("interrupted before any game was done"));
    }
    let method = format!("Chuhe {}, {} a move", env!("CARGO_PKG_VERSION"), args.effort.describe());
    let (notation, encoding) = (args.notation.into(), Encoding::from(args.encoding));
    let texts = reviews.iter().map(|review| review.annotated(&method).to_pgn(notation));
    replace_file(&pgn, |file| file.write_all(&encoding.encode(&texts.collect::<String>())))
        .map_err(|why| Failure::Job(cannot_write(&pgn, why)))?;
    replace_file(&page, |file| study::write_page(file, &reviews, &method, notation))
        .map_err(|why| Failure::Job(cannot_write(&page, why)))?;

    let mut out = io::stdout().lock();
    for (number, review) in (1..).zip(&reviews) {
        writeln!(out, "Game {number}: {}", review.summary(notation))?;
    }
    writeln!(out, "Wrote {} and {}", pgn.display(), page.display())?;
    if reviews.len() < games {
        return Err(Failure::Job(format!("interrupted after {} of {games} games", reviews.len())));
    }
    tally.verdict()
}

/// An earlier review may be replaced, but not a tournament's files or someone's own games. Nor is
/// there any telling where standard input comes from.
fn refuse_to_replace_others(pgn: &Path, page: &Path, reads_stdin: bool) -> Result<(), Failure> {
    let is_reviewed =
        |game: Result<Record, _>| game.is_ok_and(|game| game.tag(REVIEW_TAG).is_some());
    let is_review =
        || pgn.is_file() && Reader::open(pgn).is_ok_and(|mut games| games.all(is_reviewed));
    match [pgn, page].into_iter().find(|path| path.exists()) {
        Some(path) if reads_stdin || !is_review() => {
            Err(Failure::Input(format!("{} already exists: choose another --out", path.display())))
        }
        _ => Ok(()),
    }
}

/// Reviews every game, or as many as are done when the user interrupts.
fn review_all(
    records: Vec<Record>,
    engine: &mut Engine,
    task: &Task,
) -> Result<Vec<Review>, Failure> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    // A long search may not end soon, so a second interrupt ends the program.
    let on_interrupt = move || {
        if flag.swap(true, Relaxed) {
            std::process::exit(1);
        }
    };
    ctrlc::set_handler(on_interrupt).map_err(Failure::job)?;
    let total = records.iter().map(|record| record.moves().len() as u64).sum();
    let (games, mut done) = (records.len(), 0);
    let mut progress = Progress::new("moves");
    progress.note(format_args!("Reviewing {total} moves"));
    let mut reviews = Vec::new();
    for (number, record) in (1..).zip(records) {
        let step = || {
            done += 1;
            progress.show(done, total, || format!("game {number} of {games}"));
            if interrupted.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match Review::of(record, engine, task, step).map_err(Failure::job)? {
            Some(review) => reviews.push(review),
            None => break,
        }
    }
    Ok(reviews)
}
