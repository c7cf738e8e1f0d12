//! The one interface for playing.

mod score;

pub use score::{Bound, Score, Wdl};
