//! A player's tools over the engine: reviews as files, and playing in the terminal.

mod folder;
mod json;
mod play;
mod report;
mod screen;
#[cfg(test)]
mod tests;

pub use folder::{ReviewFolder, ReviewStyle};
pub use json::{Method, ReviewJson};
pub use play::{PlaySettings, TerminalGame};
pub use screen::BoardStyle;
