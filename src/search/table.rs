//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::memory;
use crate::board::Move;
use crate::eval::Score;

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
    /// The network's own score. It has no meaning in check.
    pub eval: Score,
    pub depth: u8,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

const WAYS: usize = 5;
const AGES: u8 = 32;

/// One cache line. A check is part of the key XOR its data, so a write that another thread has
/// half finished matches no key.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    data: [AtomicU64; WAYS],
    checks: [AtomicU32; WAYS],
}

const _: () = assert!(size_of::<Bucket>() == 64);

/// An entry and its age in one word: move, score, eval, depth, then age, PV flag and bound.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline]
    fn new(entry: Entry, age: u8) -> Self {
        let (score, bound) =
            entry.score.map_or((0, 0), |(score, bound)| (score.to_bits(), bound as u8));
        let flags = age << 3 | u8::from(entry.was_pv) << 2 | bound;
        let words = [
            entry.mv.map_or(0, Move::to_bits),
            score as u16,
            entry.eval.to_bits() as u16,
            u16::from_le_bytes([entry.depth, flags]),
        ];
        Self(words.into_iter().rfold(0, |packed, word| packed << 16 | u64::from(word)))
    }

    #[inline]
    fn entry(self) -> Entry {
        let flags = (self.0 >> 56) as u8;
        let bound = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)];
        Entry {
            mv: Move::from_bits(self.0 as u16),
            score: bound[usize::from(flags & 3)]
                .map(|bound| (Score::from_bits((self.0 >> 16) as i16), bound)),
            eval: Score::from_bits((self.0 >> 32) as i16),
            depth: self.depth(),
            was_pv: flags & 4 != 0,
        }
    }

    #[inline]
    fn depth(self) -> u8 {
        (self.0 >> 48) as u8
    }

    /// The searches since this was written.
    #[inline]
    fn staleness(self, age: u8) -> u8 {
        age.wrapping_sub((self.0 >> 59) as u8) % AGES
    }

    #[inline]
    fn check(self, key: u64) -> u32 {
        (key ^ self.0 ^ self.0 >> 32) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a table of {0} MB")]
pub struct OutOfMemory(pub usize);

pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

/// Room for one position, until a real table is asked for.
impl Default for Table {
    fn default() -> Self {
        Self { buckets: vec![Bucket::default()], age: 0 }
    }
}

impl Table {
    pub fn resize(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        let len = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(len).map_err(|_| OutOfMemory(megabytes))?;
        // The old table goes before the new one is touched, so the two are never in memory at once.
        *self = Self { buckets, age: 0 };
        memory::prefer_huge_pages(self.buckets.spare_capacity_mut());
        self.buckets.resize_with(len, Bucket::default);
        Ok(())
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(&self.buckets[..]) >> 20
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Makes every entry older, and so easier to replace.
    pub fn start_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        memory::prefetch(self.bucket(key));
    }

    /// The entry for a position `ply` plies from the root, with mates counted from the root.
    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut entry = self.bucket(key).find(key)?.1.entry();
        entry.score = entry.score.map(|(score, bound)| (score.delayed(ply as i32), bound));
        Some(entry)
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let way = match bucket.find(key) {
            Some((way, old)) => {
                let exact = matches!(entry.score, Some((_, Bound::Exact)));
                if !exact && old.staleness(self.age) == 0 && old.depth() > entry.depth + 3 {
                    return;
                }
                entry.mv = entry.mv.or(old.entry().mv);
                way
            }
            None => bucket.least_useful(self.age),
        };
        entry.score = entry.score.map(|(score, bound)| (score.delayed(-(ply as i32)), bound));
        let packed = Packed::new(entry, self.age);
        bucket.data[way].store(packed.0, Relaxed);
        bucket.checks[way].store(packed.check(key), Relaxed);
    }

    /// The share of a sample of entries that this search has written, in thousandths.
    pub fn usage(&self) -> u32 {
        let sample = self.buckets.iter().take(1000 / WAYS).flat_map(|bucket| &bucket.data);
        let sample = sample.map(|data| Packed(data.load(Relaxed)));
        sample.filter(|packed| packed.0 != 0 && packed.staleness(self.age) == 0).count() as u32
    }

    /// The high bits of a key choose its bucket, and the low bits are its check.
    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

impl Bucket {
    #[inline]
    fn find(&self, key: u64) -> Option<(usize, Packed)> {
        let ways = (0..WAYS).map(|way| (way, Packed(self.data[way].load(Relaxed))));
        ways.into_iter().find(|&(way, packed)| packed.check(key) == self.checks[way].load(Relaxed))
    }

    #[inline]
    fn least_useful(&self, age: u8) -> usize {
        let worth = |way: usize| match Packed(self.data[way].load(Relaxed)) {
            Packed(0) => 0,
            used => 1 + usize::from(used.depth()) + 4 * usize::from(AGES - used.staleness(age)),
        };
        // With the way in the low bits, a plain minimum finds it without a branch.
        (0..WAYS).fold(usize::MAX, |least, way| least.min(worth(way) << 3 | way)) & 7
    }
}
