//! `chuhe train`

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use super::args::{all_cores, fraction, load_network, warn};
use super::progress::Progress;
use super::shape::ShapeArgs;
use crate::eval::Shape;
use crate::storage::OutputRule;
use crate::train::trainer::{self, Summary, Training};
use crate::train::{Anchor, TargetWeights};

/// Of a network that starts at random.
const WIDTH: usize = 128;

#[derive(clap::Args)]
pub struct Args {
    /// Files of games from `chuhe selfplay`
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// Where the network goes. The same command again resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace FILE even if it is an input or no network, and any checkpoint of another run
    #[arg(long)]
    force: bool,
    /// Start from this network's weights and shape
    #[arg(long, value_name = "FILE")]
    init: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value = "10")]
    epochs: NonZeroU32,
    /// Positions in each step
    #[arg(long, value_name = "N", default_value = "8192")]
    batch: NonZeroUsize,
    /// The highest learning rate, from which it falls along a cosine
    #[arg(long, default_value_t = 0.002, value_parser = fraction)]
    rate: f32,
    /// The weight of the game's result in the target; the searches' scores have the rest
    #[arg(long, value_name = "WEIGHT", default_value_t = TargetWeights::USUAL.result, value_parser = fraction)]
    result_weight: f32,
    /// The weight of each later search's score in the target, against that of the one before it
    #[arg(long, value_name = "WEIGHT", default_value_t = TargetWeights::USUAL.hindsight, value_parser = fraction)]
    hindsight: f32,
    /// The weight in the target of the score that the network of --init gives
    #[arg(long, value_name = "WEIGHT", default_value_t = 0.0, value_parser = fraction, requires = "init")]
    anchor: f32,
    /// What that weight comes to as the last horses, chariots and cannons go [default: the same]
    #[arg(long, value_name = "WEIGHT", value_parser = fraction, requires = "init")]
    ending_anchor: Option<f32>,
    /// Chooses the first weights, the order and the mirroring
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to train on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Megabytes for shuffling positions; larger data streams through it
    #[arg(long, value_name = "MB", default_value_t = 512)]
    memory: usize,
    #[command(flatten)]
    shape: ShapeArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { games, epochs, batch, rate, result_weight, hindsight, seed, force, .. } = args;
    let rule = OutputRule::new(games.iter().chain(&args.init), force);
    let init = args.init.as_deref().map(load_network).transpose()?.map(Arc::new);
    let training = Training {
        games,
        shape: args.shape.applied_to(init.as_ref().map_or(Shape::plain(WIDTH), |it| it.shape())),
        init,
        epochs,
        batch,
        rate,
        weights: TargetWeights { result: result_weight, hindsight },
        anchor: Anchor {
            middlegame: args.anchor,
            ending: args.ending_anchor.unwrap_or(args.anchor),
        },
        seed,
        // More threads than cores would only take turns.
        threads: args.threads.map_or(all_cores(), |threads| threads.min(all_cores())),
        megabytes: args.memory,
        restarts: force,
        deadline: None,
    };

    let mut progress = Progress::new("positions");
    let ended = training.run(&args.out, &rule, &warn, |event| show(&mut progress, event))?;
    drop(progress);
    if let ControlFlow::Continue(Summary { positions, held_out_loss, quantisation_error }) = ended {
        writeln!(
            io::stdout(),
            "{positions} positions, held-out loss {held_out_loss:.5}, quantisation error {quantisation_error:.1} centipawns"
        )?;
    }
    Ok(())
}

pub fn show(progress: &mut Progress, event: trainer::Progress) {
    match event {
        trainer::Progress::Trained { positions, total } => {
            progress.show(positions, total, || "training".to_owned());
        }
        trainer::Progress::Epoch { number, loss, held_out_loss, positions_per_second } => progress.note(format_args!(
            "epoch {number}: loss {loss:.5}, held-out loss {held_out_loss:.5}, {positions_per_second:.0} positions a second"
        )),
    }
}
