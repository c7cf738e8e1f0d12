//! Opening books: Chuhe's format and ElephantEye's, making and checking one, choosing a move,
//! and naming an opening.
//!
//! The engine needs only a [`Library`]. `docs/book.md` gives the file format.

#[cfg(feature = "cli")]
mod build;
#[cfg(feature = "cli")]
mod check;
mod elephant_eye;
mod file;
#[cfg(feature = "cli")]
mod grow;
mod library;
mod names;
#[cfg(all(test, feature = "cli"))]
mod tests;

#[cfg(feature = "cli")]
pub use build::Builder;
#[cfg(feature = "cli")]
pub use check::Check;
pub use file::BookError;
#[cfg(feature = "cli")]
pub use grow::Growth;
pub use library::{Library, Randomness};
pub use names::opening_name;

use std::cmp::Reverse;
use std::collections::HashSet;

use once_cell::sync::Lazy;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    key: u64,
    choice: BookMove,
    /// Whether, in a symmetric position, the move also stands for its mirror image.
    both_flanks: bool,
}

impl Entry {
    fn new(key: u64, choice: BookMove) -> Self {
        Self { key, choice, both_flanks: false }
    }

    fn order(&self) -> (u64, Move) {
        (self.key, self.choice.mv)
    }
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
    /// The games that its player won, if the book has counted any.
    pub wins: u32,
    /// Those that were drawn, or had no result.
    pub draws: u32,
    /// Those that its player lost.
    pub losses: u32,
    /// The engine's score for its player, where a horse is about 400, if the book has one.
    pub score: Option<i16>,
}

/// Whether the built-in book plays a move, and masters have often played it.
pub fn is_main_line(position: &Position, mv: Move) -> bool {
    const GAMES: u64 = 20;
    static BOOK: Lazy<Book> = Lazy::new(Book::built_in);
    BOOK.choices(position).iter().any(|choice| choice.mv == mv && choice.games() >= GAMES)
}

/// A weight that falls from `full` as a move loses ground, and is nothing past the margin.
fn weight_after_loss(full: u32, loss: u32, margin: u16) -> u32 {
    let span = u64::from(margin) + 1;
    (u64::from(full) * span.saturating_sub(loss.into())).div_ceil(span) as u32
}

impl Book {
    pub(crate) const EMPTY: Self = Self { kind: BookKind::Chuhe, entries: Vec::new() };

    fn from_entries(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable_by_key(Entry::order);
        Self { entries, ..Self::EMPTY }
    }

    /// The same book of Chuhe's, with other moves in some positions.
    fn revised(&self, positions: impl IntoIterator<Item = (Keys, Vec<BookMove>)>) -> Self {
        let (mut entries, mut revised) = (Vec::new(), HashSet::new());
        for (keys, moves) in positions {
            let stored =
                |it: BookMove| Entry::new(keys.shared(), BookMove { mv: keys.store(it.mv), ..it });
            entries.extend(moves.into_iter().map(stored));
            revised.insert(keys.shared());
        }
        entries.extend(self.entries.iter().filter(|entry| !revised.contains(&entry.key)));
        Self::from_entries(entries)
    }

    pub(crate) fn is_chuhes(&self) -> bool {
        self.kind == BookKind::Chuhe
    }

    /// The moves that it stores. A position and its mirror image are one.
    pub fn move_count(&self) -> usize {
        self.entries.len()
    }

    /// The positions that it stores.
    pub fn position_count(&self) -> usize {
        self.entries.chunk_by(|a, b| a.key == b.key).count()
    }

    /// The legal moves that the book has for a position or its mirror image, the heaviest first.
    pub fn choices(&self, position: &Position) -> Vec<BookMove> {
        self.moves(position).into_iter().filter(|choice| choice.weight > 0).collect()
    }

    /// The same, and then those that it knows and does not play.
    pub(crate) fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut choices: Vec<BookMove> = match self.kind {
            BookKind::Chuhe => {
                let keys = Keys::of(position);
                self.stored(keys.shared()).flat_map(|stored| keys.restore(stored)).collect()
            }
            BookKind::ElephantEye => {
                let stored =
                    |position| self.stored(elephant_eye::key(position).into()).map(|it| it.choice);
                let (direct, mirror) = (stored(position).collect::<Vec<_>>(), position.mirrored());
                let mirrored = stored(&mirror).map(BookMove::mirrored);
                if direct.is_empty() { mirrored.collect() } else { direct }
            }
        };
        // Keys can collide.
        choices.retain(|choice| position.check_move(choice.mv).is_ok());
        choices.sort_by_key(|choice| Reverse((choice.weight, choice.games(), choice.mv)));
        choices
    }

    fn stored(&self, key: u64) -> impl Iterator<Item = &Entry> {
        let from_key = &self.entries[self.entries.partition_point(|entry| entry.key < key)..];
        from_key.iter().take_while(move |entry| entry.key == key)
    }
}

impl BookMove {
    fn new(mv: Move, weight: u32) -> Self {
        Self { mv, weight, wins: 0, draws: 0, losses: 0, score: None }
    }

    /// The games in which it was played.
    pub fn games(&self) -> u64 {
        [self.wins, self.draws, self.losses].into_iter().map(u64::from).sum()
    }

    fn half_points(&self) -> u32 {
        self.wins.saturating_mul(2).saturating_add(self.draws)
    }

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

    fn is_symmetric(self) -> bool {
        self.direct == self.mirrored
    }

    /// A move as the book stores it, and the reverse.
    fn store(self, mv: Move) -> Move {
        if self.direct > self.mirrored { mv.mirrored() } else { mv }
    }

    /// What an entry stands for.
    fn restore(self, &Entry { choice, both_flanks, .. }: &Entry) -> Vec<BookMove> {
        let choice = BookMove { mv: self.store(choice.mv), ..choice };
        if both_flanks { self.on_both_flanks(choice) } else { vec![choice] }
    }

    /// In a symmetric position, a move and its mirror image with half the weight each.
    fn on_both_flanks(self, choice: BookMove) -> Vec<BookMove> {
        if self.is_symmetric() && choice.mv != choice.mv.mirrored() {
            let half = BookMove { weight: choice.weight.div_ceil(2), ..choice };
            vec![half, half.mirrored()]
        } else {
            vec![choice]
        }
    }
}
