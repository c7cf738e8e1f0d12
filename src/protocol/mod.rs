//! UCCI and UCI as text: typed commands and replies, each parsed and printed in one place.
//!
//! The engine parses [`Command`]s and prints [`Reply`]s, and the tournament manager does the
//! reverse. Parsing takes whatever either dialect allows; printing follows a [`Syntax`].

mod command;
mod declaration;
mod game_line;
mod go;
mod info;
mod lines;
mod reply;
mod syntax;
#[cfg(test)]
mod tests;
mod words;

pub use command::{Command, CommandError};
pub use declaration::{Declaration, OptionType};
pub use game_line::GameLine;
pub use go::{Clock, Clocks, Go};
pub use info::Info;
pub use lines::{Line, Lines, MAX_LINE};
pub use reply::{BestMove, PopHash, Reply, ReplyError};
pub use syntax::{ClockUnit, Dialect, Ranks, Syntax};
