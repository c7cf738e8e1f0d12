//! The one interface for playing: choose options, set a game, go, and hear typed events.
//!
//! ```
//! use chuhe::engine::{Engine, Event, Score, Task};
//!
//! let mut engine = Engine::new();
//! engine.set_game("4k4/8R/9/9/9/9/9/9/9/R2K5 w".parse()?);
//! let mut task = Task::default();
//! task.depth = Some(4);
//!
//! let (sender, events) = std::sync::mpsc::channel();
//! engine.go(task, move |event| _ = sender.send(event))?;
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
mod draw_resign;
mod event;
mod inspect;
mod openings;
mod options;
mod player;
mod resources;
mod score;
mod task;
mod thinking;

pub use crate::book::Randomness;
pub use crate::eval::Odds;
pub use event::{Decision, Event, Progress, Variation};
pub(crate) use inspect::{Appraisal, TableEntry};
pub use options::{Options, Refusal};
pub use player::Engine;
pub use score::Score;
pub use task::{Clock, Task};
