//! Proving a table by the engine's own move generator, which the builder does not use.
//!
//! If every position's value is the best of its moves' values, every distance is right, by
//! induction from the mates.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;

use super::value::Turn;
use super::{Material, Prober, Tables, Value};
use crate::board::{Position, Side};
use crate::parallel;

/// The entries that a thread takes at a time.
const SHARE: u64 = 1 << 18;

/// What a check of one table saw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Legal positions, with either side to move.
    pub positions: u64,
    /// The plies of the longest mate with the attacker to move.
    pub longest_mate: Option<u16>,
}

/// A position whose value does not follow from those of its moves.
#[derive(Debug, thiserror::Error)]
#[error("{position}: the table says {}, but the moves say {}", said(*.stored), said(*.derived))]
pub struct Flaw {
    position: Box<Position>,
    stored: Option<Value>,
    derived: Option<Value>,
}

fn said(value: Option<Value>) -> String {
    value.map_or("nothing".into(), |value| value.to_string())
}

/// Checks one entry in `every` of a material's table.
pub fn check(
    tables: &Arc<Tables>,
    material: Material,
    every: NonZeroU64,
    threads: NonZeroUsize,
) -> Result<Census, Flaw> {
    let count = material.entries().div_ceil(every.get());
    let shares = parallel::map(threads, 0..count.div_ceil(SHARE), |share| {
        let (mut prober, mut census) = (Prober::new(Arc::clone(tables)), Census::default());
        for number in share * SHARE..count.min((share + 1) * SHARE) {
            let placement = material.placement(number * every.get());
            for position in
                Turn::BOTH.into_iter().flat_map(|turn| placement.position(Side::Red, turn))
            {
                census.positions += 1;
                if let Value::Win(plies) = prove(&mut prober, position)? {
                    census.longest_mate = census.longest_mate.max(Some(plies));
                }
            }
        }
        Ok(census)
    });
    shares.into_iter().try_fold(Census::default(), |all, share| {
        let Census { positions, longest_mate } = share?;
        Ok(Census {
            positions: all.positions + positions,
            longest_mate: all.longest_mate.max(longest_mate),
        })
    })
}

fn prove(prober: &mut Prober, position: Position) -> Result<Value, Flaw> {
    let (stored, moves) = (prober.probe(&position), prober.moves(&position));
    let is_complete = moves.iter().all(|(_, value)| value.is_some());
    let best = moves.first().map_or(Some(Value::Loss(0)), |&(_, value)| value);
    let derived = best.filter(|_| is_complete);
    stored.filter(|_| stored == derived).ok_or_else(|| Flaw {
        position: position.into(),
        stored,
        derived,
    })
}
