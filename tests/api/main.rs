//! The library as its users see it.

mod board;
#[cfg(feature = "engine")]
mod engine;
#[cfg(all(feature = "engine", feature = "record"))]
mod released;
#[cfg(feature = "serde")]
mod serde;
