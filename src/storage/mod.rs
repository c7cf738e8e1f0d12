//! What the files that Chuhe writes have in common: a header, and one rule for what they replace.

mod format;
#[cfg(feature = "cli")]
pub mod journal;
#[cfg(feature = "cli")]
mod lock;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod replace;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub use format::{Format, FormatError};
#[cfg(feature = "cli")]
pub use output::{Output, OutputError, OutputRule, starts_with};
