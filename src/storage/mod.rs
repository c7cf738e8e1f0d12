//! What the files that Chuhe writes have in common: a header, and one rule for what they replace.

mod format;
mod lock;
#[allow(dead_code, reason = "not every subcommand uses it yet")]
mod output;
mod replace;
#[cfg(test)]
mod tests;

pub use format::{Format, FormatError};
#[allow(unused_imports, reason = "not every subcommand uses it yet")]
pub use output::{Output, OutputError, OutputRule, starts_with};
pub use replace::replace_file;
