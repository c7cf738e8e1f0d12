//! When the engine plays from a book.

use std::path::PathBuf;

use rand::Rng;

use super::{Options, Refusal, Task};
use crate::board::Move;
use crate::book::Library;
use crate::rules::Game;

pub struct Openings {
    library: Library,
    is_built_in: bool,
}

impl Openings {
    /// The books in `files`, or else the built-in one, and why any file is left out.
    pub fn open(files: &[PathBuf]) -> (Self, Vec<Refusal>) {
        let (library, errors) = Library::open(files);
        let openings = Self { library, is_built_in: errors.len() == files.len() };
        (openings, errors.iter().map(|why| Refusal(why.to_string())).collect())
    }

    /// The built-in book is only for play on a clock, so that a fixed search stays repeatable.
    pub fn choose(
        &self,
        game: &Game,
        task: &Task,
        options: &Options,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let is_analysis = task.is_endless() || task.mate.is_some() || options.multi_pv.get() > 1;
        if !options.use_book || is_analysis || (self.is_built_in && task.clock.is_none()) {
            return None;
        }
        self.library.choose(game, task.moves.as_deref(), options.randomness, rng)
    }
}
