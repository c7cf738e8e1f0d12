//! What results say about strength: pure arithmetic on counts.

mod elo;
mod ratings;
mod sprt;
#[cfg(test)]
mod tests;

pub use elo::{Estimate, Pairs};
pub use ratings::{Rating, ratings};
pub use sprt::{Hypothesis, Sprt};
