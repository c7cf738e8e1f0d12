//! Exact distances to mate for an armed side, the attacker, against an unarmed one, the defender.
//!
//! `docs/endgames.md` says what the tables cover, and describes their index and their file.

#[cfg(feature = "cli")]
pub mod build;
mod camp;
#[cfg(feature = "cli")]
pub mod check;
mod index;
mod material;
#[cfg(feature = "cli")]
mod parallel;
mod probe;
#[allow(dead_code, reason = "self-play does not draw from the tables yet")]
#[cfg(feature = "cli")]
mod sample;
mod table;
#[cfg(all(test, feature = "cli"))]
pub mod tests;
mod value;

pub use material::Material;
pub use probe::{Prober, Tables};
pub use table::Table;
pub use value::Value;
