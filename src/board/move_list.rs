//! Where generated moves go: into a list, or into a count.

use std::fmt;
use std::ops::Deref;

use super::lines::{Axis, Line, RUN, count_places, places_in};
use super::{Move, Square};

/// Takes moves from the generator. Its calls are shaped so that neither sink needs a branch.
pub(super) trait Sink {
    /// Takes `mv` if it is legal.
    fn offer(&mut self, mv: Move, legal: bool);

    /// The moves taken so far. Putting back an earlier count drops the later ones.
    fn count(&mut self) -> &mut usize;

    /// Takes every quiet move of a slider along one line.
    fn take_run(&mut self, from: Square, axis: Axis, line: &Line);

    /// Takes the quiet moves of a slider to some places of one line.
    fn take_places(&mut self, from: Square, axis: Axis, places: u16);
}

/// The moves of one position, held without allocation. It derefs to a slice.
///
/// ```
/// let position = chuhe::Position::start();
/// let moves = position.legal_moves();
/// let captures = moves.iter().filter(|mv| position.piece_at(mv.to()).is_some());
/// assert_eq!((moves.len(), captures.count()), (44, 2));
/// ```
#[derive(Clone)]
pub struct MoveList {
    /// With room past the capacity for a whole run, which is copied before it is counted.
    moves: [Move; Self::CAPACITY + RUN],
    len: usize,
}

impl MoveList {
    /// Each piece at its most mobile makes 119 moves in all.
    pub(crate) const CAPACITY: usize = 128;

    #[inline]
    pub(crate) const fn new() -> Self {
        let unused = Move::new(Square::from_cell(0), Square::from_cell(0));
        Self { moves: [unused; Self::CAPACITY + RUN], len: 0 }
    }

    /// The length, in a form that shows the compiler that no write is out of bounds.
    #[inline]
    fn end(&self) -> usize {
        self.len % Self::CAPACITY
    }
}

impl Sink for MoveList {
    #[inline]
    fn count(&mut self) -> &mut usize {
        &mut self.len
    }

    #[inline]
    fn offer(&mut self, mv: Move, legal: bool) {
        self.moves[self.end()] = mv;
        self.len += usize::from(legal);
    }

    #[inline]
    fn take_run(&mut self, from: Square, axis: Axis, line: &Line) {
        let end = self.end();
        self.moves[end..end + RUN].copy_from_slice(line.run(from, axis));
        self.len += line.quiet_count();
    }

    #[inline]
    fn take_places(&mut self, from: Square, axis: Axis, places: u16) {
        for place in places_in(places) {
            self.offer(Move::new(from, axis.square_at(from, place)), true);
        }
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.moves[..self.end()]
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}

/// Counts moves without storing them.
pub(super) struct MoveCount(pub usize);

impl Sink for MoveCount {
    #[inline]
    fn count(&mut self) -> &mut usize {
        &mut self.0
    }

    #[inline]
    fn offer(&mut self, _: Move, legal: bool) {
        self.0 += usize::from(legal);
    }

    #[inline]
    fn take_run(&mut self, _: Square, _: Axis, line: &Line) {
        self.0 += line.quiet_count();
    }

    #[inline]
    fn take_places(&mut self, _: Square, _: Axis, places: u16) {
        self.0 += usize::from(count_places(places));
    }
}
