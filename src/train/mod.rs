//! Teaching the network: self-play makes games, the trainer fits a network to them, and `learn`
//! goes round and round.
//!
//! `docs/training.md` has the formats and the recipe.

mod backprop;
pub mod bootstrap;
pub mod calibrate;
mod checkpoint;
mod dataset;
mod families;
mod games;
pub mod learn;
mod model;
mod optimiser;
mod playout;
mod reader;
mod sample;
pub mod selfplay;
mod slab;
mod starts;
mod take_backs;
mod targets;
#[cfg(test)]
mod tests;
pub mod trainer;
mod training_game;
mod vectors;

use std::io;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::storage::{Output, OutputError};
pub use games::Origin;
pub use reader::GameReader;
pub use starts::Starts;
pub use targets::{Anchor, TargetWeights, quiet_positions};
pub use training_game::TrainingGame;

type Rng = Xoshiro256PlusPlus;

/// Tells the user of something that does not stop the work.
pub type Warn<'a> = &'a dyn Fn(String);

/// One of a seed's many independent streams of random numbers.
fn stream(seed: u64, number: u64) -> Rng {
    Rng::seed_from_u64(seed.wrapping_mul(0xD134_2543_DE82_EF95).rotate_left(32) ^ number)
}

fn write(file: &Output, bytes: &[u8]) -> Result<(), TrainError> {
    file.replace(|out| out.write_all(bytes)).map_err(TrainError::writing(file.path()))
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// Something that the user gave cannot be used.
    #[error("{0}")]
    Input(String),
    /// The work itself failed.
    #[error("{0}")]
    Job(String),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

impl TrainError {
    fn bad_file(path: &Path, why: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}: {why}", path.display()))
    }

    fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        |why| Self::Write(path.into(), why)
    }
}

impl From<OutputError> for TrainError {
    fn from(error: OutputError) -> Self {
        Self::Input(error.to_string())
    }
}
