//! A player's tools over the engine: reviewing games, and playing in the terminal.

mod play;
mod report;
mod review;
mod screen;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::mpsc;

pub use play::{PlaySettings, TerminalGame};
pub use report::{REVIEW_TAG, write_page};
pub use review::Review;
pub use screen::BoardStyle;

use crate::engine::{Decision, Engine, Event, Task, Variation};
use crate::rules::Game;

/// What a search ends with.
#[derive(Default)]
struct Answer {
    /// Unless there is no move.
    decision: Option<Decision>,
    /// The best line, unless there is no move or the book answered.
    best: Option<Variation>,
}

/// Searches a game's last position, and waits for the answer.
fn ask(engine: &mut Engine, game: &Game, task: &Task) -> io::Result<Answer> {
    let (sender, events) = mpsc::channel();
    engine.set_game(game.clone());
    engine.go(task.clone(), move |event| _ = sender.send(event))?;
    let mut answer = Answer::default();
    for event in events {
        match event {
            Event::Progress(progress) => answer.best = progress.lines.into_iter().next(),
            Event::Finished(decision) => return Ok(Answer { decision, ..answer }),
            _ => {}
        }
    }
    Err(io::Error::other("the search ended without an answer"))
}
