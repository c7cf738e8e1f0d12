//! The one interface for playing: choose options, set a game, and search.
//!
//! ```
//! use chuhe::engine::{Engine, Score, Task};
//!
//! let mut engine = Engine::new();
//! engine.set_game("4k4/8R/9/9/9/9/9/9/9/R2K5 w".parse()?);
//! let conclusion = engine.search(Task::to_depth(4))?;
//! assert_eq!(conclusion.score(), Score::WinIn(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search in the background can be stopped, can ponder, and tells of its progress in events.
//!
//! ```
//! use chuhe::engine::{Engine, Event, Score, Task};
//!
//! let mut engine = Engine::new();
//! engine.set_game("4k4/8R/9/9/9/9/9/9/9/R2K5 w".parse()?);
//!
//! let (sender, events) = std::sync::mpsc::channel();
//! engine.go(Task::to_depth(4), move |event| _ = sender.send(event))?;
//! for event in events {
//!     match event {
//!         Event::Progress(progress) => assert_eq!(progress.lines[0].score, Score::WinIn(1)),
//!         Event::Finished(Some(decision)) => println!("I play {}", decision.mv),
//!         _ => {}
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod bench;
mod blocking;
mod draw_resign;
mod event;
mod inspect;
mod openings;
mod options;
mod plan;
mod player;
mod resources;
mod score;
mod task;
mod thinking;

pub use crate::book::{Book, BookError, BookMove, Randomness};
pub use crate::eval::Odds;
pub use crate::search::Mate;
#[cfg(any(feature = "cli", all(feature = "web", target_os = "unknown")))]
pub(crate) use crate::search::{TUNABLES, Tunable};
pub use blocking::SearchError;
pub use event::{Conclusion, Decision, Event, Progress, Variation};
pub(crate) use inspect::{Appraisal, TableEntry};
pub use options::{Options, Refusal};
pub use player::Engine;
pub use score::{Bound, Score};
pub use task::{Clock, Task};
