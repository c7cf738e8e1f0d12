//! What the files that Chuhe writes have in common: a header, and one rule for what they replace.

mod format;
pub mod journal;
mod lock;
mod output;
mod replace;
#[cfg(test)]
mod tests;

pub use format::{Format, FormatError};
pub use output::{Output, OutputError, OutputRule, starts_with};
pub use replace::replace_file;
