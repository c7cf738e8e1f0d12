//! Finding the best move: iterative deepening over principal variation search, on any number of
//! threads that share one transposition table. `pvs` is the heart; read that first.

mod cache_hints;
mod clock;
mod correction_history;
mod deepen;
mod depth;
mod endgames;
mod entry;
mod game_end;
mod history;
mod lessons;
mod mate;
mod move_picker;
mod pruning;
mod pvs;
mod quiescence;
mod report;
mod request;
mod searcher;
mod see;
mod skill;
mod table_access;
#[cfg(test)]
mod tests;
mod transposition_table;
mod tunables;
mod vote;
mod worker;

pub use entry::Bound;
pub use mate::Mate;
pub use request::{Clock, Conclusion, Limits, Line, Report, Request, Signals, Update};
pub use searcher::Searcher;
pub use skill::Skill;
pub use transposition_table::OutOfMemory;
#[cfg(any(feature = "cli", all(feature = "web", target_os = "unknown")))]
pub use tunables::{TUNABLES, Tunable};
