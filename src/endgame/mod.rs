//! Exact distances to mate for an armed side, the attacker, against an unarmed one, the defender.
//!
//! `docs/endgames.md` says what the tables cover, and describes their index and their file.

#[cfg(feature = "cli")]
pub mod build;
mod camp;
#[cfg(feature = "cli")]
pub mod check;
pub mod guide;
mod index;
mod material;
mod parts;
mod probe;
#[cfg(feature = "cli")]
mod sample;
mod table;
#[cfg(all(test, feature = "cli"))]
pub mod tests;
mod value;

pub use material::{Material, has_unarmed_side};
pub use probe::{Prober, Tables};
pub use table::Table;
pub use value::Value;
