//! `chuhe selfplay`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::Failure;
use super::args::{NetworkArg, all_cores};
use super::progress::Progress;
use crate::eval::Network;
use crate::shard::Shard;
use crate::train::selfplay::SelfPlay;

#[derive(clap::Args)]
pub struct Args {
    /// The file that the games are appended to. The same command again resumes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Games to play, in all shards together
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u32,
    /// Nodes a move, after which no deeper iteration starts
    #[arg(long, value_name = "N", default_value_t = 5_000, value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,
    #[command(flatten)]
    network: NetworkArg,
    /// Play with hand-written piece values, to start training from nothing
    #[arg(long, conflicts_with = "evalfile")]
    bootstrap: bool,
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

pub fn run(args: Args) -> Result<(), Failure> {
    let network = if args.bootstrap { Arc::new(Network::seed()) } else { args.network.load()? };
    let Args { seed, nodes, games, shard, .. } = args;
    let selfplay = SelfPlay {
        network,
        seed,
        nodes,
        games,
        shard,
        threads: args.threads.unwrap_or_else(all_cores),
    };

    let total = shard.items(games.into()).count() as u64;
    let mut progress = Progress::new("games");
    let mut resumed = None;
    let tally = selfplay.run(&args.out, |tally| {
        let (started, found) = *resumed.get_or_insert((Instant::now(), tally.positions));
        progress.show(tally.games, total, || {
            let speed =
                (tally.positions - found) as f64 / started.elapsed().as_secs_f64().max(1e-3);
            format!("{} positions, {speed:.0} a second", tally.positions)
        });
    })?;
    drop(progress);
    Ok(writeln!(
        io::stdout(),
        "{} games ({} drawn), {} positions",
        tally.games,
        tally.draws,
        tally.positions
    )?)
}
