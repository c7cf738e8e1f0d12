//! When the engine plays from a book.

use std::path::PathBuf;

use rand::Rng;

use super::{Options, Refusal, Task};
use crate::board::Move;
use crate::book::{Book, Library};
use crate::rules::Game;

pub struct Openings {
    library: Library,
    is_built_in: bool,
}

impl Openings {
    /// With no book, the built-in one serves.
    pub fn new(books: Vec<Book>) -> Self {
        let is_built_in = books.is_empty();
        let library = Library(if is_built_in { vec![Book::built_in()] } else { books });
        Self { library, is_built_in }
    }

    /// The books in `files`, and why any file is left out.
    pub fn open(files: &[PathBuf]) -> (Self, Vec<Refusal>) {
        let (books, errors) = Book::load_all(files);
        (Self::new(books), errors.iter().map(|why| Refusal(why.to_string())).collect())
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
