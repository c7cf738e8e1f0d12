//! The tests that a move must pass when something [bears on the general](super::danger).

use super::Square;
use super::danger::Danger;
use super::lines::Axis;
use super::span::Span;

/// A test that the moves of a piece other than the general must pass.
pub(super) trait Guard: Copy {
    /// Whether the general is safe after a move.
    fn allows(self, from: Square, to: Square, captures: bool) -> bool;

    /// Whether it is safe after a move that is known to capture.
    #[inline]
    fn allows_capture(self, from: Square, to: Square) -> bool {
        self.allows(from, to, true)
    }

    /// The places to which a slider may make a quiet move along one line.
    fn open_places(self, from: Square, axis: Axis) -> u16;
}

impl Guard for Danger {
    #[inline]
    fn allows(self, from: Square, to: Square, captures: bool) -> bool {
        let joins_path = self.path.contains(to) & !captures;
        (to == self.attacker) | (self.surplus_without(from) + i8::from(joins_path) != 0)
    }

    #[inline]
    fn open_places(self, from: Square, axis: Axis) -> u16 {
        let path = self.path.places_on(from, axis);
        match self.surplus_without(from) {
            0 => path,
            -1 => !path,
            _ => u16::MAX,
        }
    }
}

impl Guard for &[Danger] {
    #[inline]
    fn allows(self, from: Square, to: Square, captures: bool) -> bool {
        self.iter().all(|danger| danger.allows(from, to, captures))
    }

    #[inline]
    fn open_places(self, from: Square, axis: Axis) -> u16 {
        self.iter().fold(u16::MAX, |open, danger| open & danger.open_places(from, axis))
    }
}

/// The empty squares between a cannon and the general: the commonest danger, with the simplest test.
#[derive(Clone, Copy)]
pub(super) struct OpenLine(Span);

impl OpenLine {
    #[inline]
    pub fn of(danger: Danger) -> Option<Self> {
        (danger.surplus < 0).then_some(Self(danger.path))
    }
}

impl Guard for OpenLine {
    #[inline]
    fn allows(self, _: Square, to: Square, _: bool) -> bool {
        !self.0.contains(to)
    }

    #[inline]
    fn allows_capture(self, _: Square, _: Square) -> bool {
        true
    }

    #[inline]
    fn open_places(self, from: Square, axis: Axis) -> u16 {
        !self.0.places_on(from, axis)
    }
}
