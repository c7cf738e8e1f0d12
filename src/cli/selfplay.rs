//! `chuhe selfplay`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::Failure;
use super::args::{NetworkArg, all_cores, warn};
use super::input::InputEncoding;
use super::progress::Progress;
use crate::board::Snapshot;
use crate::endgame::Tables;
use crate::shard::Shard;
use crate::storage::OutputRule;
use crate::train::selfplay::SelfPlay;
use crate::train::{Starts, bootstrap};

#[derive(clap::Args)]
pub struct Args {
    /// The file that the games are appended to. The same command again resumes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace FILE even if it holds something other than training games
    #[arg(long)]
    force: bool,
    /// Games to play, in all shards together
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u32,
    /// Nodes a move, after which no deeper iteration starts
    #[arg(long, value_name = "N", default_value_t = 5_000, value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,
    /// Leave most games unfinished once they are decided or have come to an ending
    #[arg(long)]
    brief: bool,
    /// Take back each move that the next few show to be a blunder, and search it again with more nodes
    #[arg(long)]
    take_backs: bool,
    #[command(flatten)]
    network: NetworkArg,
    /// Play with hand-written piece values, to start training from nothing
    #[arg(long, conflicts_with = "evalfile")]
    bootstrap: bool,
    #[command(flatten)]
    starts: StartsArgs,
    /// Training games, from whose worst misjudged positions some games start
    #[arg(long, value_name = "GAMES")]
    revisit: Vec<PathBuf>,
    /// Chooses the start positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only share I of N
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Games played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
pub struct StartsArgs {
    /// Game records of any format, from whose positions many games start
    #[arg(long, value_name = "FILE")]
    pub starts: Vec<PathBuf>,
    #[command(flatten)]
    encoding: InputEncoding,
    /// A folder of endgame tables, which give starts, scores and results
    #[arg(long, value_name = "DIR")]
    tables: Vec<PathBuf>,
}

impl StartsArgs {
    pub fn load(&self) -> Result<Starts, Failure> {
        let mut records = Vec::new();
        let count = self.encoding.read_games(&self.starts, |record| {
            records.extend(
                (!record.is_heading())
                    .then(|| (Snapshot::of(record.start()), record.moves().collect())),
            );
            Ok(())
        })?;
        // A faulty game has been reported, and the others serve.
        if let refusal @ Err(Failure::Input(_)) = count.verdict() {
            refusal?;
        }
        match Tables::open(&self.tables) {
            (tables, None) => Ok(Starts::new(records, tables)),
            (_, Some(complaint)) => Err(Failure::Input(complaint)),
        }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let network =
        if args.bootstrap { Arc::new(bootstrap::network()) } else { args.network.load()? };
    let Args { seed, nodes, brief, take_backs, games, shard, .. } = args;
    let selfplay = SelfPlay {
        network,
        starts: args.starts.load()?.revisiting(&args.revisit, &warn)?,
        deadline: None,
        seed,
        nodes,
        brief,
        take_backs,
        games,
        shard,
        threads: args.threads.unwrap_or_else(all_cores),
    };

    let inputs = args.starts.starts.iter().chain(&args.revisit).chain(&args.network.evalfile);
    let rule = OutputRule::new(inputs, args.force);

    let total = shard.items(games.into()).count() as u64;
    let mut progress = Progress::new("games");
    let mut resumed = None;
    let count = selfplay.run(&args.out, &rule, &warn, |count| {
        let (started, found) = *resumed.get_or_insert((Instant::now(), count.positions));
        progress.show(count.games, total, || {
            let speed =
                (count.positions - found) as f64 / started.elapsed().as_secs_f64().max(1e-3);
            format!("{} positions, {speed:.0} a second", count.positions)
        });
    })?;
    drop(progress);
    Ok(writeln!(
        io::stdout(),
        "{} games ({} drawn), {} positions",
        count.games,
        count.draws,
        count.positions
    )?)
}
