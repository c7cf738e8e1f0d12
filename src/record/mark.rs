//! Judgements on a move: `!`, `??`, `$14`.

use std::fmt;
use std::num::NonZeroU8;

/// A judgement on a move, by its number among PGN's annotation glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(NonZeroU8);

impl Mark {
    pub const MISTAKE: Self = Self(NonZeroU8::new(2).unwrap());
    pub const BLUNDER: Self = Self(NonZeroU8::new(4).unwrap());
    pub const INACCURACY: Self = Self(NonZeroU8::new(6).unwrap());
    const SYMBOLS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    pub(super) fn from_number(number: usize) -> Option<Self> {
        NonZeroU8::new(number.try_into().ok()?).map(Self)
    }

    pub(super) fn from_symbol(symbol: &str) -> Option<Self> {
        Self::from_number(Self::SYMBOLS.iter().position(|known| *known == symbol)? + 1)
    }

    pub(super) fn symbol(self) -> Option<&'static str> {
        Self::SYMBOLS.get(usize::from(self.0.get()) - 1).copied()
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symbol() {
            Some(symbol) => f.write_str(symbol),
            None => write!(f, "${}", self.0),
        }
    }
}

/// The first four marks on one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks([Option<Mark>; 4]);

impl Marks {
    pub fn iter(self) -> impl Iterator<Item = Mark> {
        self.0.into_iter().flatten()
    }

    pub fn push(&mut self, mark: Mark) {
        if let Some(free) = self.0.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(mark);
        }
    }

    /// The first that has a symbol.
    pub fn judgement(self) -> Option<Mark> {
        self.iter().find(|mark| mark.symbol().is_some())
    }

    /// Puts `mark` first, in place of any other judgement.
    pub fn judge(&mut self, mark: Option<Mark>) {
        if mark != self.judgement() {
            let others = std::mem::take(self).iter().filter(|old| old.symbol().is_none());
            mark.into_iter().chain(others).for_each(|mark| self.push(mark));
        }
    }
}
