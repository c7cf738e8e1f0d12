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

    pub fn choose(
        &self,
        game: &Game,
        task: &Task,
        options: &Options,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let is_analysis = task.is_endless() || task.mate.is_some() || options.multi_pv.get() > 1;
        let is_wanted = !self.is_built_in || task.clock.is_some() || options.book_without_clock;
        if !options.use_book || is_analysis || !is_wanted {
            return None;
        }
        self.library.choose(game, task.moves.as_deref(), options.randomness, rng)
    }
}
