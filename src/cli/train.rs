//! `chuhe train`

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use super::Failure;
use super::args::{all_cores, load_network};
use super::progress::Progress;
use crate::train::Teaching;
use crate::train::trainer::{self, Start, Training};

#[derive(clap::Args)]
pub struct Args {
    /// Files of games from `chuhe selfplay`
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// Where the network goes. The same command again resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Hidden units for each side: a multiple of 32, up to 1024
    #[arg(long, value_name = "N", default_value_t = 128)]
    width: usize,
    /// Start from this network's weights and width
    #[arg(long, value_name = "FILE", conflicts_with = "width")]
    init: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value = "10")]
    epochs: NonZeroU32,
    /// Positions in each step
    #[arg(long, value_name = "N", default_value = "8192")]
    batch: NonZeroUsize,
    /// The first learning rate, which falls along a cosine
    #[arg(long, default_value_t = 0.002, value_parser = fraction)]
    rate: f32,
    /// The weight of the game's result in the target; the searches' scores have the rest
    #[arg(long, value_name = "WEIGHT", default_value_t = 0.0, value_parser = fraction)]
    result_weight: f32,
    /// The weight of each later search's score in the target, against that of the one before it
    #[arg(long, value_name = "WEIGHT", default_value_t = 0.7, value_parser = fraction)]
    hindsight: f32,
    /// Chooses the first weights, the order and the mirroring
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to train on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Megabytes for shuffling positions; larger data streams through it
    #[arg(long, value_name = "MB", default_value_t = 512)]
    memory: usize,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a number from 0 to 1")
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { games, epochs, batch, rate, result_weight, hindsight, seed, .. } = args;
    let start = match &args.init {
        Some(path) => Start::From(load_network(path)?),
        None => Start::Random { width: args.width },
    };
    // More threads than cores would only take turns, and each costs a whole gradient.
    let threads = args.threads.map_or(all_cores(), |threads| threads.min(all_cores()));
    let training = Training {
        games,
        start,
        epochs,
        batch,
        rate,
        teaching: Teaching { result_weight, hindsight },
        seed,
        threads,
        megabytes: args.memory,
    };

    let mut progress = Progress::new("positions");
    let summary = training.run(&args.out, |event| match event {
        trainer::Progress::Trained { positions, total } => {
            progress.show(positions, total, || format!("{epochs} epochs in all"));
        }
        trainer::Progress::Epoch { number, loss, held_out_loss, positions_per_second } => progress.note(format_args!(
            "epoch {number}: loss {loss:.5}, held-out loss {held_out_loss:.5}, {positions_per_second:.0} positions a second"
        )),
    })?;
    drop(progress);
    let trainer::Summary { positions, held_out_loss, quantisation_error } = summary;
    Ok(writeln!(
        io::stdout(),
        "{positions} positions, held-out loss {held_out_loss:.5}, quantisation error {quantisation_error:.1} centipawns"
    )?)
}
