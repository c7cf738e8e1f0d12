//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use super::cache_hints;
use super::entry::{AGES, Entry, Packed};

const WAYS: usize = 4;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for a table of {0} MB")]
pub struct OutOfMemory(pub usize);

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: AtomicU8,
}

/// Room for one position, until a real table is asked for.
impl Default for TranspositionTable {
    fn default() -> Self {
        Self { buckets: vec![Bucket::default()], age: 0.into() }
    }
}

impl TranspositionTable {
    /// Finds room for a table, then calls `make_way` before any of it is touched, so that an old
    /// table is given up only once the new one is sure, and the two are never in memory at once.
    pub fn new(megabytes: usize, make_way: impl FnOnce()) -> Result<Self, OutOfMemory> {
        let len = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>());
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(len).map_err(|_| OutOfMemory(megabytes))?;
        make_way();
        cache_hints::prefer_huge_pages(buckets.spare_capacity_mut());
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
    pub fn age(&self) -> u8 {
        self.age.load(Relaxed)
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        cache_hints::prefetch(self.bucket(key));
    }

    /// The entry for a position `ply` plies from the root, with mates counted from the root.
    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        Some(self.bucket(key).find(key)?.1.entry().delayed(ply as i32))
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        let (bucket, entry, age) = (self.bucket(key), entry.delayed(-(ply as i32)), self.age());
        let (way, packed) = match bucket.find(key) {
            Some((way, old)) => (way, old.successor(key, entry, age)),
            None => (bucket.least_useful(age), Some(Packed::new(key, entry, age))),
        };
        if let Some(packed) = packed {
            bucket.0[way].store(packed.0, Relaxed);
        }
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
        // Which way holds a key cannot be predicted, so it is found without a branch.
        let words = self.0.each_ref().map(|word| Packed(word.load(Relaxed)));
        let matches =
            (0..WAYS).fold(0_u32, |set, way| set | u32::from(words[way].is_for(key)) << way);
        let way = matches.trailing_zeros() as usize;
        Some((way, *words.get(way)?))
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
