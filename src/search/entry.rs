//! What is remembered of a position, and its packing into one word.

use crate::board::Move;
use crate::eval::Score;

/// Searches are numbered modulo this.
pub const AGES: u8 = 16;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// Whether a `score` with this bound shows on which side of `threshold` the true one lies.
    #[inline]
    pub fn settles(self, score: Score, threshold: Score) -> bool {
        self != if score >= threshold { Self::Upper } else { Self::Lower }
    }
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// May be illegal, if two keys collide.
    pub mv: Option<Move>,
    /// Absent when the search's score held only for the path that it took.
    pub score: Option<(Score, Bound)>,
    pub depth: u8,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// The same, with a forced end so many plies further away.
    #[inline]
    pub fn delayed(self, plies: i32) -> Self {
        Self { score: self.score.map(|(score, bound)| (score.delayed(plies), bound)), ..self }
    }
}

/// An entry in one word, which no thread can see half written. From the low bits: move (16),
/// score (16), depth (7), age (4), bound (2), PV flag (1), and the low 18 bits of the key.
#[derive(Clone, Copy)]
pub struct Packed(pub u64);

impl Packed {
    const KEY_SHIFT: u32 = 46;
    const MAX_DEPTH: u8 = 127;

    #[inline]
    pub fn new(key: u64, entry: Entry, age: u8) -> Self {
        let (score, bound) =
            entry.score.map_or((0, 0), |(score, bound)| (score.to_bits() as u16, bound as u64));
        let word = u64::from(entry.mv.map_or(0, Move::to_bits)) | u64::from(score) << 16;
        let word = word | u64::from(entry.depth.min(Self::MAX_DEPTH)) << 32 | u64::from(age) << 39;
        Self(word | bound << 43 | u64::from(entry.was_pv) << 45 | key << Self::KEY_SHIFT)
    }

    #[inline]
    pub fn entry(self) -> Entry {
        let bound = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)]
            [(self.0 >> 43) as usize % 4];
        Entry {
            mv: Move::from_bits(self.0 as u16),
            score: bound.map(|bound| (Score::from_bits((self.0 >> 16) as i16), bound)),
            depth: self.depth(),
            was_pv: self.0 >> 45 & 1 != 0,
        }
    }

    #[inline]
    pub fn depth(self) -> u8 {
        (self.0 >> 32) as u8 & Self::MAX_DEPTH
    }

    /// What replaces this when a `newer` entry for the same position comes: nothing, if this is much
    /// deeper and from the same search. An entry with no move inherits this one's.
    #[inline]
    pub fn successor(self, key: u64, newer: Entry, age: u8) -> Option<Self> {
        let is_exact = matches!(newer.score, Some((_, Bound::Exact)));
        if !is_exact && self.depth().saturating_sub(3) > newer.depth && self.staleness(age) == 0 {
            return None;
        }
        Some(Self::new(key, Entry { mv: newer.mv.or(self.entry().mv), ..newer }, age))
    }

    /// The searches since this was written.
    #[inline]
    pub fn staleness(self, age: u8) -> u8 {
        age.wrapping_sub((self.0 >> 39) as u8) % AGES
    }

    #[inline]
    pub fn is_for(self, key: u64) -> bool {
        (self.0 ^ key << Self::KEY_SHIFT) >> Self::KEY_SHIFT == 0
    }
}
