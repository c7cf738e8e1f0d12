//! The kernel in plain Rust, which defines what the others must compute.

use super::{ActivityRows, Block, Row, for_each_block};
use crate::eval::activity::{BLOCKS, other_view};
use crate::eval::network::HIDDEN_ONE;

/// The vector kernels inline this one too: the compiler widens plain sums as well as a hand could.
#[inline(always)]
pub fn update(after: &mut [Block], [before, arrived, left]: [Row; 3], captured: Option<Row>) {
    let blocks = after.iter_mut().zip(before).zip(arrived).zip(left);
    match captured {
        None => {
            for (((after, before), arrived), left) in blocks {
                *after = before.plus(arrived).minus(left);
            }
        }
        Some(captured) => {
            for ((((after, before), arrived), left), captured) in blocks.zip(captured) {
                *after = before.plus(arrived).minus(left).minus(captured);
            }
        }
    }
}

#[inline(always)]
pub fn refresh(sums: &mut [Block], matrix: Row, rows: &[u16]) {
    let blocks = sums.len();
    for (nth, sum) in sums.iter_mut().enumerate() {
        let terms = rows.iter().map(|&row| &matrix[usize::from(row) * blocks + nth]);
        *sum = terms.fold(Block::ZERO, Block::plus);
    }
}

#[inline(always)]
pub fn add_activity(
    hidden: &mut [Block],
    [ours, theirs]: [Row; 2],
    matrix: ActivityRows,
    rows: &[u16],
) {
    let (mut a, mut b, mut c, mut d) = (ours[0], ours[1], theirs[0], theirs[1]);
    for &row in rows {
        let ([e, f], [g, h]) = (&matrix[usize::from(row)], &matrix[usize::from(other_view(row))]);
        (a, b, c, d) = (a.plus(e), b.plus(f), c.plus(g), d.plus(h));
    }
    let (our_units, their_units) = hidden.split_at_mut(ours.len());
    (our_units[0], our_units[1], their_units[0], their_units[1]) = (a, b, c, d);
    our_units[BLOCKS..].copy_from_slice(&ours[BLOCKS..]);
    their_units[BLOCKS..].copy_from_slice(&theirs[BLOCKS..]);
}

/// These wrap too, though only at odds of e^516 to one.
pub fn sums<const N: usize>(hidden: [Row; 2], weights: Row) -> [i32; N] {
    let mut sums = [0_i32; N];
    for_each_block::<N>(hidden, weights, |units, weights| {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            for (&unit, &weight) in units.0.iter().zip(&weights.0) {
                let clipped = unit.clamp(0, HIDDEN_ONE);
                *sum = sum.wrapping_add(i32::from(clipped * weight) * i32::from(clipped));
            }
        }
    });
    sums
}
