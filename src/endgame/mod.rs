//! Exact distances to mate for an armed side, the attacker, against an unarmed one, the defender.
//!
//! `docs/endgames.md` says what the tables cover, and describes their index and their file.

pub mod build;
mod camp;
pub mod check;
mod index;
mod material;
mod parallel;
mod probe;
#[allow(dead_code, reason = "self-play does not draw from the tables yet")]
mod sample;
mod table;
#[cfg(test)]
pub mod tests;
mod value;

pub use material::Material;
pub use probe::{Prober, Tables};
pub use table::Table;
pub use value::Value;
