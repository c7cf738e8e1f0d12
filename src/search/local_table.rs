//! A thread's own small transposition table, in front of the shared one. Most nodes are shallow,
//! and what they learn is wanted again soon or never, so it is not worth a trip to main memory.

use super::cache_hints;
use super::entry::{Entry, Packed};

/// One thread's latest entries, few enough to stay near the CPU.
pub struct LocalTable(Box<[Packed; Self::LEN]>);

impl LocalTable {
    const LEN: usize = 1 << 15;

    pub fn new() -> Self {
        Self(vec![Packed(0); Self::LEN].try_into().ok().expect("it has that length"))
    }

    pub fn clear(&mut self) {
        self.0.fill(Packed(0));
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        cache_hints::prefetch(&self.0[Self::place(key)]);
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let packed = self.0[Self::place(key)];
        packed.is_for(key).then(|| packed.entry().delayed(ply as i32))
    }

    #[inline]
    pub fn store(&mut self, key: u64, ply: usize, entry: Entry, age: u8) {
        let (slot, entry) = (&mut self.0[Self::place(key)], entry.delayed(-(ply as i32)));
        *slot = if slot.is_for(key) {
            slot.successor(key, entry, age).unwrap_or(*slot)
        } else {
            Packed::new(key, entry, age)
        };
    }

    #[inline]
    fn place(key: u64) -> usize {
        (key >> (u64::BITS - Self::LEN.ilog2())) as usize
    }
}
