//! Teaching the network: self-play makes games, and the trainer fits a network to them.
//!
//! `docs/training.md` has the formats and the recipe.

pub mod calibrate;
mod checkpoint;
mod dataset;
mod games;
mod model;
mod optimiser;
mod sample;
pub mod selfplay;
mod starts;
#[cfg(test)]
mod tests;
pub mod trainer;
mod vectors;

use std::io;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

pub use games::{GameReader, Origin, TrainingGame};
pub use sample::{Teaching, quiet_positions};

type Rng = Xoshiro256PlusPlus;

/// One of a seed's many independent streams of random numbers.
fn stream(seed: u64, number: u64) -> Rng {
    Rng::seed_from_u64(seed.wrapping_mul(0xD134_2543_DE82_EF95).rotate_left(32) ^ number)
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// Something that the user gave cannot be used.
    #[error("{0}")]
    Input(String),
    /// The work itself failed.
    #[error("{0}")]
    Job(String),
    #[error("{}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

impl TrainError {
    fn bad_file(path: &Path, why: impl std::fmt::Display) -> Self {
        Self::Input(format!("{}: {why}", path.display()))
    }
}
