//! Moves that are taken one at a time, by priority.

use arrayvec::ArrayVec;

use super::{Move, MoveList, Square};

/// Yields its moves from the highest priority down. Few are ever taken, so a pass for each beats
/// sorting them all, and one that only reads is done in vectors.
#[derive(Default)]
pub struct Ranking {
    /// Each move under its priority, in one integer.
    entries: ArrayVec<i32, { MoveList::CAPACITY }>,
    taken: usize,
    /// The entries above this have been taken.
    ceiling: i32,
}

impl Ranking {
    /// Starts afresh with `moves`, which all differ.
    #[inline(always)]
    pub fn rank(&mut self, moves: &[Move], priority: impl Fn(Move) -> i16) {
        (self.taken, self.ceiling) = (0, i32::MAX);
        self.entries.clear();
        for &mv in moves {
            self.entries.push(i32::from(priority(mv)) << 16 | i32::from(mv.to_bits()));
        }
    }

    /// Of the moves still to come, drops those whose priority fails a test.
    #[inline]
    pub fn retain(&mut self, keeps: impl Fn(i16) -> bool) {
        let (entries, mut kept) = (&mut self.entries[..], 0);
        for nth in 0..entries.len() {
            let entry = entries[nth];
            entries[kept] = entry;
            kept += usize::from((entry <= self.ceiling) & keeps((entry >> 16) as i16));
        }
        self.entries.truncate(kept);
        self.taken = 0;
    }
}

impl Iterator for Ranking {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.taken == self.entries.len() {
            return None;
        }
        // With the ceiling lifted to the greatest integer, those above it wrap round to the least.
        let lift = i32::MAX.wrapping_sub(self.ceiling);
        let lifted = self.entries.iter().map(|entry| entry.wrapping_add(lift));
        let best = lifted.fold(i32::MIN, i32::max).wrapping_sub(lift);
        (self.taken, self.ceiling) = (self.taken + 1, best - 1);
        Some(Move::new(Square::from_cell((best >> 8) as u8), Square::from_cell(best as u8)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::crowded;

    proptest! {
        #[test]
        fn moves_come_as_if_sorted(seed: u64, priorities: [i16; 7], early in 0..10_usize) {
            let priorities = [&priorities[..], &[i16::MIN, i16::MAX]].concat();
            let priority = |mv: Move| priorities[usize::from(mv.to_bits()) % priorities.len()];
            let (mut moves, mut ranking) = (crowded(seed).legal_moves().to_vec(), Ranking::default());
            ranking.rank(&moves, priority);
            moves.sort_by_key(|&mv| std::cmp::Reverse((priority(mv), mv)));

            let (first, rest) = moves.split_at(early.min(moves.len()));
            prop_assert_eq!(ranking.by_ref().take(early).collect::<Vec<_>>(), first);
            ranking.retain(|priority| priority % 3 != 0);
            let kept: Vec<_> = rest.iter().copied().filter(|&mv| priority(mv) % 3 != 0).collect();
            prop_assert_eq!(ranking.collect::<Vec<_>>(), kept);
        }
    }
}
