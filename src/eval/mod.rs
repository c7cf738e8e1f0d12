//! A position's score, from a small neural network whose first layer is updated move by move.
//!
//! `docs/training.md` describes the network, its file and the scale of its scores.

mod evaluator;
pub mod features;
mod fortress;
mod kernel;
pub mod network;
mod odds;
mod score;
mod seed;
#[cfg(test)]
mod tests;

pub use evaluator::{Evaluator, MAX_PLY};
pub use fortress::is_fortress_against;
pub use kernel::Kernel;
pub use network::Network;
pub use odds::{Odds, OddsModel, Prospect};
pub use score::Score;
