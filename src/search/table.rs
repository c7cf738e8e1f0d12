//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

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
    pub depth: u8,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

const WAYS: usize = 4;
const AGES: u8 = 16;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

/// An entry in one word, which no thread can see half written. From the low bits: move (16),
/// score (16), depth (7), age (4), bound (2), PV flag (1), and the low 18 bits of the key.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const KEY_SHIFT: u32 = 46;
    const MAX_DEPTH: u8 = 127;

    #[inline]
    fn new(key: u64, entry: Entry, age: u8) -> Self {
        let (score, bound) =
            entry.score.map_or((0, 0), |(score, bound)| (score.to_bits() as u16, bound as u64));
        let word = u64::from(entry.mv.map_or(0, Move::to_bits)) | u64::from(score) << 16;
        let word = word | u64::from(entry.depth.min(Self::MAX_DEPTH)) << 32 | u64::from(age) << 39;
        Self(word | bound << 43 | u64::from(entry.was_pv) << 45 | key << Self::KEY_SHIFT)
    }

    #[inline]
    fn entry(self) -> Entry {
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
    fn depth(self) -> u8 {
        (self.0 >> 32) as u8 & Self::MAX_DEPTH
    }

    /// The searches since this was written.
    #[inline]
    fn staleness(self, age: u8) -> u8 {
        age.wrapping_sub((self.0 >> 39) as u8) % AGES
    }

    #[inline]
    fn is_for(self, key: u64) -> bool {
        (self.0 ^ key << Self::KEY_SHIFT) >> Self::KEY_SHIFT == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a table of {0} MB")]
pub struct OutOfMemory(pub usize);

pub struct Table {
    buckets: Vec<Bucket>,
    age: AtomicU8,
}

/// Room for one position, until a real table is asked for.
impl Default for Table {
    fn default() -> Self {
        Self { buckets: vec![Bucket::default()], age: 0.into() }
    }
}

impl Table {
    /// Finds room for a table, then calls `make_way` before any of it is touched, so that an old
    /// table is given up only once the new one is sure, and the two are never in memory at once.
    pub fn new(megabytes: usize, make_way: impl FnOnce()) -> Result<Self, OutOfMemory> {
        let len = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(len).map_err(|_| OutOfMemory(megabytes))?;
        make_way();
        memory::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(len, Bucket::default);
        Ok(Self { buckets, age: 0.into() })
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(&self.buckets[..]) >> 20
    }

    pub fn clear(&self) {
        self.buckets.iter().flat_map(|bucket| &bucket.0).for_each(|entry| entry.store(0, Relaxed));
        self.age.store(0, Relaxed);
    }

    /// Makes every entry older, and so easier to replace.
    pub fn start_search(&self) {
        self.age.store((self.age() + 1) % AGES, Relaxed);
    }

    #[inline]
    fn age(&self) -> u8 {
        self.age.load(Relaxed)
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
                if !exact
                    && old.staleness(self.age()) == 0
                    && old.depth().saturating_sub(3) > entry.depth
                {
                    return;
                }
                entry.mv = entry.mv.or(old.entry().mv);
                way
            }
            None => bucket.least_useful(self.age()),
        };
        entry.score = entry.score.map(|(score, bound)| (score.delayed(-(ply as i32)), bound));
        bucket.0[way].store(Packed::new(key, entry, self.age()).0, Relaxed);
    }

    /// The share of a sample of entries that this search has written, in thousandths.
    pub fn usage(&self) -> u32 {
        let sample = self.buckets.iter().take(1000 / WAYS).flat_map(|bucket| &bucket.0);
        let sample = sample.map(|data| Packed(data.load(Relaxed)));
        sample.filter(|packed| packed.0 != 0 && packed.staleness(self.age()) == 0).count() as u32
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
        let mut ways = (0..WAYS).map(|way| (way, Packed(self.0[way].load(Relaxed))));
        ways.find(|(_, packed)| packed.is_for(key))
    }

    #[inline]
    fn least_useful(&self, age: u8) -> usize {
        let worth = |way: usize| match Packed(self.0[way].load(Relaxed)) {
            Packed(0) => 0,
            used => 1 + usize::from(used.depth()) + 4 * usize::from(AGES - used.staleness(age)),
        };
        // With the way in the low bits, a plain minimum finds it without a branch.
        (0..WAYS).fold(usize::MAX, |least, way| least.min(worth(way) << 3 | way)) & 7
    }
}
