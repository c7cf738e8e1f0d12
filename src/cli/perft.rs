//! `chuhe perft`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::Failure;
use super::failure::{note, stdout};
use super::input::{GameArgs, NotationArg};
use crate::board::Position;
use crate::board::perft::Perft;
use crate::board::perft_suite::parse_suite;
use crate::record::{Notation, decode};

#[derive(clap::Args)]
pub struct Args {
    /// The number of plies
    #[arg(required_unless_present = "suite")]
    depth: Option<u8>,
    #[command(flatten)]
    game: GameArgs,
    /// Print the count below each first move
    #[arg(long)]
    divide: bool,
    /// How --divide writes moves
    #[arg(long, value_enum, ignore_case = true, default_value_t = NotationArg::Iccs)]
    notation: NotationArg,
    /// Threads to count on
    #[arg(long, default_value = "1", value_name = "N")]
    threads: NonZeroUsize,
    /// Megabytes for remembering the counts of subtrees
    #[arg(long, default_value_t = 0, value_name = "MB")]
    hash: usize,
    /// Check a file of lines such as `FEN ; D1 44 ; D2 1920`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "moves", "divide"])]
    suite: Option<PathBuf>,
    /// Skip the suite's counts that are deeper than this
    #[arg(long, value_name = "D", conflicts_with = "depth")]
    max_depth: Option<u8>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let perft = Perft::new().threads(args.threads).hash(args.hash).map_err(Failure::input)?;
    match (&args.suite, args.depth) {
        (Some(suite), _) => check_suite(&perft, suite, args.max_depth),
        (None, Some(depth)) => {
            let divide = args.divide.then_some(args.notation.into());
            count(&perft, args.game.one()?.game().position(), depth, divide)
        }
        (None, None) => Err(Failure::input("give a depth or a suite")),
    }
}

fn count(
    perft: &Perft,
    position: &Position,
    depth: u8,
    divide: Option<Notation>,
) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let started = Instant::now();
    let nodes = if let Some(notation) = divide.filter(|_| depth > 0) {
        let division = perft.divide(position, depth).map_err(Failure::input)?;
        for &(mv, count) in &division {
            writeln!(out, "{}: {count}", notation.text(position, mv))?;
        }
        Perft::total(&division)
    } else {
        perft.count(position, depth)
    };
    let nodes = nodes.map_err(Failure::input)?;
    writeln!(out, "Nodes searched: {nodes}")?;
    note_speed(nodes, started);
    Ok(())
}

fn check_suite(perft: &Perft, path: &Path, max_depth: Option<u8>) -> Result<(), Failure> {
    let bad_file =
        |why: &dyn std::fmt::Display| Failure::Input(format!("{}: {why}", path.display()));
    let bytes = std::fs::read(path).map_err(|why| bad_file(&why))?;
    let mut cases = parse_suite(&decode(&bytes)).map_err(|why| bad_file(&why))?;
    cases.retain(|case| max_depth.is_none_or(|max| case.depth <= max));
    if cases.is_empty() {
        return Err(bad_file(&"there is no count to check"));
    }

    let mut out = stdout();
    let started = Instant::now();
    let (mut nodes, mut wrong) = (0_u64, 0);
    for case in &cases {
        let count = perft.count(&case.position, case.depth).map_err(Failure::input)?;
        nodes = nodes.saturating_add(count);
        if count != case.count {
            wrong += 1;
            let (line, depth, expected) = (case.line, case.depth, case.count);
            writeln!(
                out,
                "line {line}, {}, depth {depth}: expected {expected}, counted {count}",
                case.position
            )?;
        }
    }
    writeln!(out, "{} of {} counts match", cases.len() - wrong, cases.len())?;
    note_speed(nodes, started);
    if wrong == 0 { Ok(()) } else { Err(Failure::job("the suite has counts that do not match")) }
}

fn note_speed(nodes: u64, started: Instant) {
    let seconds = started.elapsed().as_secs_f64().max(1e-9);
    note(format_args!(
        "{seconds:.3} s, {:.1} million nodes a second",
        nodes as f64 / seconds / 1e6
    ));
}
