//! Perft and search speed beside another engine, and on two threads beside one, taking turns in one run:
//!
//! ```sh
//! cargo bench --bench peer -- PATH_TO_PEER [SUITE]
//! ```
//!
//! The peer must speak Xiangqi UCI and know `go perft`. Both are driven in the same way, as processes.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use chuhe::unstable::bench::POSITIONS;

const CHUHE: &str = env!("CARGO_BIN_EXE_chuhe");
const ROUNDS: usize = 3;
const PERFT: &str = "go perft 5";
const SEARCH: &str = "go nodes 600000";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Engine {
    name: &'static str,
    process: Child,
    output: BufReader<ChildStdout>,
}

/// Nodes, and the seconds that they took.
type Work = (f64, f64);

impl Engine {
    fn start(name: &'static str, path: &str, threads: usize) -> Result<Self> {
        let spawned = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.map_err(|why| format!("cannot start {path}: {why}"))?;
        let output = BufReader::new(process.stdout.take().ok_or("no output")?);
        let mut engine = Self { name, process, output };
        engine.ask("uci", "uciok")?;
        let options =
            format!("setoption name Hash value 64\nsetoption name Threads value {threads}");
        engine.ask(&format!("{options}\nisready"), "readyok")?;
        Ok(engine)
    }

    /// Sends commands, and returns the words of the answer up to the line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Result<Vec<String>> {
        writeln!(self.process.stdin.as_mut().ok_or("no input")?, "{commands}")?;
        let mut words = Vec::new();
        for line in (&mut self.output).lines() {
            let line = line?;
            words.extend(line.split_whitespace().map(str::to_owned));
            if line.starts_with(last) {
                return Ok(words);
            }
        }
        Err(format!("an engine ended before it said {last}").into())
    }

    fn time(&mut self, fen: &str, go: &str) -> Result<Work> {
        let (last, label) =
            if go == PERFT { ("Nodes searched", "searched:") } else { ("bestmove", "nodes") };
        self.ask(&format!("ucinewgame\nposition fen {fen}\nisready"), "readyok")?;
        let started = Instant::now();
        let words = self.ask(go, last)?;
        let seconds = started.elapsed().as_secs_f64();
        let count = words.windows(2).rfind(|pair| pair[0] == label).ok_or("no node count")?;
        Ok((count[1].parse()?, seconds))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // Closing its input tells an engine to end.
        let _ = self.process.wait();
    }
}

fn compare<'a>(
    engines: &mut [Engine; 2],
    go: &str,
    fens: impl Iterator<Item = &'a str>,
) -> Result<()> {
    println!("{go}: million nodes a second, over {ROUNDS} tries");
    println!("{:>9} {:>9}  ratio", engines[0].name, engines[1].name);
    let print = |[ours, theirs]: [Work; 2], label: &str| {
        let [ours, theirs] = [ours, theirs].map(|(nodes, seconds)| nodes / seconds / 1e6);
        println!("{ours:9.2} {theirs:9.2} {:6.2}  {label}", ours / theirs);
    };
    let add = |sum: &mut Work, work: Work| *sum = (sum.0 + work.0, sum.1 + work.1);
    let mut totals = [(0.0, 0.0); 2];
    for fen in fens {
        let mut sums = [(0.0, 0.0); 2];
        for which in [0, 1].repeat(ROUNDS) {
            let work = engines[which].time(fen, go)?;
            add(&mut sums[which], work);
            add(&mut totals[which], work);
        }
        if go == PERFT && sums[0].0 != sums[1].0 {
            return Err(format!("the counts differ on {fen}").into());
        }
        print(sums, fen);
    }
    print(totals, "in all\n");
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    let Some(peer) = arguments.first() else {
        println!(
            "No peer to measure against. Usage: cargo bench --bench peer -- PATH_TO_PEER [SUITE]"
        );
        return Ok(());
    };
    let suite = match arguments.get(1) {
        Some(path) => std::fs::read_to_string(path).map_err(|why| format!("{path}: {why}"))?,
        None => include_str!("../perft-data/published.epd").to_owned(),
    };
    let fens = suite.lines().filter_map(|line| line.split([';', '#']).next()).map(str::trim);

    let engines = &mut [Engine::start("Chuhe", CHUHE, 1)?, Engine::start("peer", peer, 1)?];
    compare(engines, PERFT, fens.filter(|fen| !fen.is_empty()))?;
    compare(engines, SEARCH, POSITIONS.lines())?;

    let engines =
        &mut [Engine::start("2 threads", CHUHE, 2)?, Engine::start("1 thread", CHUHE, 1)?];
    compare(engines, SEARCH, POSITIONS.lines())
}
