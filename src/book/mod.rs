//! Opening books: Chuhe's format and ElephantEye's, making one, and choosing a move.
//!
//! The engine needs only a [`Library`]. `docs/book.md` gives the file format.

#[cfg(feature = "cli")]
mod build;
mod elephant_eye;
mod file;
#[cfg(feature = "cli")]
mod grow;
mod library;
#[cfg(all(test, feature = "cli"))]
mod tests;

#[cfg(feature = "cli")]
pub use build::Builder;
pub use file::BookError;
#[cfg(feature = "cli")]
pub use grow::Growth;
pub use library::{Library, Randomness};

use std::cmp::Reverse;

use crate::board::{Move, Position, piece_key};

/// An opening book: weighted moves, by position.
///
/// ```
/// use chuhe::Position;
/// use chuhe::engine::Book;
///
/// let choices = Book::built_in().choices(&Position::start());
/// assert!(choices.iter().any(|choice| choice.mv.to_string() == "h2e2"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    kind: BookKind,
    /// In order of key.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BookKind {
    Chuhe,
    ElephantEye,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: u64,
    mv: Move,
    weight: u32,
}

/// A move that a book offers. [`Book`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BookMove {
    /// It is legal.
    pub mv: Move,
    /// How much the book likes it, beside the position's other moves.
    pub weight: u32,
}

impl Book {
    fn from_entries(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable();
        Self { kind: BookKind::Chuhe, entries }
    }

    /// The moves that it stores. A move and its mirror image are one.
    pub fn move_count(&self) -> usize {
        self.entries.len()
    }

    /// The positions that it stores.
    pub fn position_count(&self) -> usize {
        self.entries.chunk_by(|a, b| a.key == b.key).count()
    }

    /// The legal moves that the book has for a position or its mirror image, the heaviest first.
    pub fn choices(&self, position: &Position) -> Vec<BookMove> {
        let mut choices: Vec<BookMove> = match self.kind {
            BookKind::Chuhe => {
                let keys = Keys::of(position);
                self.stored(keys.shared()).flat_map(|stored| keys.restore(stored)).collect()
            }
            BookKind::ElephantEye => {
                let stored = |position| self.stored(elephant_eye::key(position).into());
                let (direct, mirror) = (stored(position).collect::<Vec<_>>(), position.mirrored());
                let mirrored = stored(&mirror).map(BookMove::mirrored);
                if direct.is_empty() { mirrored.collect() } else { direct }
            }
        };
        // Keys can collide.
        choices.retain(|choice| choice.weight > 0 && position.check_move(choice.mv).is_ok());
        choices.sort_by_key(|choice| Reverse((choice.weight, choice.mv)));
        choices
    }

    fn stored(&self, key: u64) -> impl Iterator<Item = BookMove> {
        let from_key = &self.entries[self.entries.partition_point(|entry| entry.key < key)..];
        let entries = from_key.iter().take_while(move |entry| entry.key == key);
        entries.map(|entry| BookMove { mv: entry.mv, weight: entry.weight })
    }
}

impl BookMove {
    fn mirrored(self) -> Self {
        Self { mv: self.mv.mirrored(), ..self }
    }
}

/// The keys of a position and of its mirror image. A book stores the two as one, under the lesser.
#[derive(Clone, Copy)]
struct Keys {
    direct: u64,
    mirrored: u64,
}

impl Keys {
    fn of(position: &Position) -> Self {
        let mirror = |key, id| {
            let square = position.square_of(id);
            key ^ piece_key(id, square) ^ piece_key(id, square.mirrored())
        };
        Self { direct: position.key(), mirrored: position.live().fold(position.key(), mirror) }
    }

    fn shared(self) -> u64 {
        self.direct.min(self.mirrored)
    }

    /// A move as the book stores it.
    fn store(self, mv: Move) -> Move {
        match self.direct.cmp(&self.mirrored) {
            std::cmp::Ordering::Less => mv,
            std::cmp::Ordering::Equal => mv.max(mv.mirrored()),
            std::cmp::Ordering::Greater => mv.mirrored(),
        }
    }

    /// What a stored move stands for. In a symmetric position the two flanks share its weight.
    fn restore(self, stored: BookMove) -> Vec<BookMove> {
        if self.direct == self.mirrored && stored.mv != stored.mv.mirrored() {
            let half = BookMove { weight: stored.weight.div_ceil(2), ..stored };
            vec![half, half.mirrored()]
        } else {
            vec![BookMove { mv: self.store(stored.mv), ..stored }]
        }
    }
}
