//! Finding the best move: iterative deepening over principal variation search, on any number of
//! threads that share one table. `pvs` is the heart; read that first.

pub mod bench;
mod clock;
mod correction;
mod deepen;
mod entry;
mod history;
mod mate;
mod memory;
mod picker;
mod pruning;
mod pvs;
mod quiescence;
mod recent;
mod request;
mod searcher;
mod see;
mod skill;
mod table;
#[cfg(test)]
mod tests;
mod tunables;
mod verdict;
mod worker;

pub use entry::Bound;
pub use request::{Clock, Conclusion, Limits, Line, Report, Request, Signals};
pub use searcher::Searcher;
pub use skill::Skill;
pub use table::OutOfMemory;
