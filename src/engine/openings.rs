//! When the engine plays from a book.

use std::path::PathBuf;
use std::time::SystemTime;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Options, Refusal, Task};
use crate::board::Move;
use crate::book::Library;
use crate::rules::Game;

pub struct Openings {
    library: Library,
    is_built_in: bool,
    rng: Xoshiro256PlusPlus,
}

impl Openings {
    /// The books in `files`, or else the built-in one, and why any file is left out.
    pub fn open(files: &[PathBuf]) -> (Self, Vec<Refusal>) {
        let (library, errors) = Library::open(files);
        // Games should differ, even between two engines that start together.
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let seed = now.as_nanos() as u64 ^ u64::from(std::process::id()) << 32;
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let openings = Self { library, is_built_in: errors.len() == files.len(), rng };
        (openings, errors.iter().map(|why| Refusal(why.to_string())).collect())
    }

    /// The built-in book is only for play on a clock, so that a fixed search stays repeatable.
    pub fn choose(&mut self, game: &Game, task: &Task, options: &Options) -> Option<Move> {
        let is_analysis = task.is_endless() || task.mate.is_some() || options.multi_pv.get() > 1;
        if !options.use_book || is_analysis || (self.is_built_in && task.clock.is_none()) {
            return None;
        }
        self.library.choose(game, task.moves.as_deref(), options.randomness, &mut self.rng)
    }
}
