//! Perft: counting the leaves of the tree of legal moves, to check and time the generator.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{Move, Position};
use crate::platform;

/// The deepest count that may be asked for.
const MAX_DEPTH: u8 = 64;

/// Why a count could not be made.
///
/// ```
/// use chuhe::{Perft, PerftError, Position};
///
/// assert_eq!(Perft::new().count(&Position::start(), 100), Err(PerftError::TooDeep));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is past the limit.
    #[error("perft goes to depth {MAX_DEPTH} at most")]
    TooDeep,
    /// The count does not fit in 64 bits.
    #[error("the count does not fit in 64 bits")]
    Overflow,
    /// The table, of so many megabytes, does not fit in memory.
    #[error("there is not enough memory for a table of {0} MB")]
    OutOfMemory(usize),
    /// The count was told to stop.
    #[error("the count was stopped")]
    Stopped,
}

/// Counts the sequences of legal moves of a given length. Repetition plays no part.
///
/// ```
/// use chuhe::{Perft, Position};
///
/// assert_eq!(Perft::new().count(&Position::start(), 3)?, 79_666);
/// # Ok::<(), chuhe::PerftError>(())
/// ```
#[derive(Default)]
pub struct Perft {
    helpers: usize,
    /// Each entry is a count and that count XOR its key, so a torn write matches no key.
    table: Vec<[AtomicU64; 2]>,
}

impl Perft {
    /// One thread and no hash table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shares the first moves among threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { helpers: threads.get() - 1, ..self }
    }

    /// Remembers the counts of subtrees in a table of so many megabytes.
    pub fn hash(self, megabytes: usize) -> Result<Self, PerftError> {
        let entries = megabytes.saturating_mul((1 << 20) / size_of::<[AtomicU64; 2]>());
        let mut table = Vec::new();
        table.try_reserve_exact(entries).map_err(|_| PerftError::OutOfMemory(megabytes))?;
        table.resize_with(entries, Default::default);
        Ok(Self { table, ..self })
    }

    /// The number of leaves `depth` plies below `position`.
    pub fn count(&self, position: &Position, depth: u8) -> Result<u64, PerftError> {
        if depth == 0 {
            return Ok(1);
        }
        Self::total(&self.divide(position, depth)?)
    }

    /// The count below each legal move, in the order of their ICCS text. Depth 0 has no moves.
    pub fn divide(&self, position: &Position, depth: u8) -> Result<Vec<(Move, u64)>, PerftError> {
        self.divide_until(position, depth, &AtomicBool::new(false))
    }

    /// [`Perft::divide`], which gives up soon after `stop` is set.
    pub(crate) fn divide_until(
        &self,
        position: &Position,
        depth: u8,
        stop: &AtomicBool,
    ) -> Result<Vec<(Move, u64)>, PerftError> {
        if depth > MAX_DEPTH {
            return Err(PerftError::TooDeep);
        }
        let Some(below) = depth.checked_sub(1) else { return Ok(Vec::new()) };
        let moves = position.legal_moves();
        let next = AtomicUsize::new(0);
        let work = || -> Result<Vec<_>, PerftError> {
            let claimed = std::iter::from_fn(|| moves.get(next.fetch_add(1, Relaxed)));
            claimed
                .map(|&mv| {
                    let mut child = position.clone();
                    child.make(mv);
                    Ok((mv, self.leaves(&mut child, below, stop)?))
                })
                .collect()
        };
        let mut counts = thread::scope(|scope| {
            // If the system refuses a thread, the others take its share.
            let helpers: Vec<_> = (0..self.helpers.min(moves.len()))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let mut counts = work()?;
            for helper in helpers {
                counts.extend(helper.join().expect("counting does not panic")?);
            }
            Ok(counts)
        })?;
        counts.sort_by_cached_key(|(mv, _)| mv.to_string());
        Ok(counts)
    }

    /// The sum of a division's counts.
    pub(crate) fn total(division: &[(Move, u64)]) -> Result<u64, PerftError> {
        let sum = division.iter().try_fold(0_u64, |sum, &(_, count)| sum.checked_add(count));
        sum.ok_or(PerftError::Overflow)
    }

    fn leaves(
        &self,
        position: &mut Position,
        depth: u8,
        stop: &AtomicBool,
    ) -> Result<u64, PerftError> {
        match depth {
            0 => return Ok(1),
            1 => return Ok(position.legal_moves().len() as u64),
            _ => platform::give_way(),
        }
        if stop.load(Relaxed) {
            return Err(PerftError::Stopped);
        }
        let key = position.key() ^ u64::from(depth).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let entry = self.table.get(((u128::from(key) * self.table.len() as u128) >> 64) as usize);
        if let Some([count, check]) = entry {
            let count = count.load(Relaxed);
            if count ^ check.load(Relaxed) == key {
                return Ok(count);
            }
        }
        let mut total = 0_u64;
        if depth == 2 {
            total = position.count_replies() as u64;
        } else {
            for &mv in &position.legal_moves() {
                let undo = position.make(mv);
                let count = self.leaves(position, depth - 1, stop)?;
                position.unmake(mv, undo);
                total = total.checked_add(count).ok_or(PerftError::Overflow)?;
            }
        }
        if let Some([count, check]) = entry {
            count.store(total, Relaxed);
            check.store(total ^ key, Relaxed);
        }
        Ok(total)
    }
}
