//! Tournaments: engines as real processes, a referee, a schedule, statistics and a report.
//!
//! [`Tournament`] ties them together. The folder's journal is the one record of what was played;
//! the PGN, the standings and the report are all derived from it.

mod adjudication;
mod checksums;
mod clock;
mod error;
mod folder;
mod handshake;
mod journal;
mod merge;
mod openings;
mod pgn;
mod played;
mod player;
mod process;
mod referee;
mod report;
mod results;
mod schedule;
mod settings;
mod standings;
mod stats;
mod summary;
mod tournament;
mod trial;
mod worker;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use error::Error;
pub use merge::merge;
pub use openings::Openings;
pub use settings::{EngineSpec, Limits, Settings, TimeControl, Timeouts};
pub use standings::Standings;
pub use stats::{Pairs, Sprt};
pub use tournament::{RunOptions, Tournament};
