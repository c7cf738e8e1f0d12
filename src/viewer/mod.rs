//! Games as one self-contained page: a list, a board, the moves and an evaluation graph.
//!
//! The caller puts its own summary above them, styled by the classes in `page.css`.

#[cfg(feature = "cli")]
mod characters;
mod data;
#[cfg(feature = "cli")]
mod page;
mod reviewed;
mod shown;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub use data::Encoder;
#[cfg(all(feature = "web", target_os = "unknown"))]
pub use data::{NOTATIONS, score_value};
#[cfg(feature = "cli")]
pub use page::{Page, both};
pub use shown::{ShownGame, ShownMove, ShownReview, SideLine};
