//! UCCI and UCI as text: typed commands and replies, each parsed and printed in one place.
//!
//! The engine parses [`Command`]s and prints [`Reply`]s, and the tournament manager does the
//! reverse. Parsing takes whatever either dialect allows; printing follows a [`Syntax`].
//!
//! [`Server`] is the engine's side of a dialogue: it decides when a command runs, `session` what it
//! does, and `settings` is the table of options. [`serve`] joins it to standard input and output.

mod assignment;
mod backlog;
mod command;
mod declaration;
mod game_line;
mod go;
mod info;
mod job;
mod lines;
#[cfg(feature = "cli")]
mod log;
mod output;
mod paths;
mod printer;
#[cfg(test)]
mod properties;
mod reply;
mod serve;
mod server;
mod session;
mod settings;
mod startup;
mod syntax;
#[cfg(test)]
mod tests;
mod words;

pub use crate::engine::Clock;
pub use command::{Command, CommandError};
pub use declaration::{Declaration, OptionType};
pub use game_line::GameLine;
pub use go::{Clocks, Go};
pub use info::Info;
pub use lines::{Line, Lines, MAX_LINE};
pub use reply::{BestMove, Reply, ReplyError};
pub use serve::serve;
pub use server::Server;
pub use settings::option_names;
pub use startup::Startup;
pub use syntax::{ClockUnit, Dialect, Ranks, Syntax};
