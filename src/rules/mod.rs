//! A game's history and its outcome: mate, stalemate, repetition, the move limit, dead material.
//!
//! The search, `chuhe judge` and the tournament referee all ask this one judge. `docs/rules.md`
//! states the rules that it applies.

mod chase;
mod explain;
mod game;
mod move_clock;
mod outcome;
mod repetition;
mod settings;
#[cfg(test)]
pub mod tests;

pub use game::{Game, MAX_PLIES, PlayError};
pub use outcome::{GameResult, Outcome, Reason};
pub use settings::{ParseRuleError, RepetitionRule, Rules, RulingAt};
