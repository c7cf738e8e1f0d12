//! A position's score, from an NNUE: a small neural network whose first layer is updated move by
//! move.
//!
//! `docs/training.md` describes the network, its file and the scale of its scores.

mod accumulators;
pub mod activity;
mod evaluator;
pub mod features;
pub mod file;
mod fortress;
mod kernel;
pub mod network;
mod odds;
pub mod readout;
mod score;
pub mod shape;
#[cfg(test)]
pub mod tests;

pub use accumulators::MAX_PLY;
pub use evaluator::{Assessment, Evaluator};
pub use fortress::is_fortress_against;
pub use kernel::{Kernel, LANES};
pub use network::Network;
pub use odds::{Odds, OddsModel, Prospect};
pub use readout::Readout;
pub use score::{Score, sigmoid};
pub use shape::Shape;
