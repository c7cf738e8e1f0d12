//! The kernel in plain Rust, which defines what the others must compute.

use super::{Block, Row};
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

pub fn output(hidden: Row, weights: Row) -> i32 {
    let mut sum = 0;
    for (units, weights) in hidden.iter().zip(weights) {
        for (&unit, &weight) in units.0.iter().zip(&weights.0) {
            sum += i32::from(unit.clamp(0, HIDDEN_ONE)).pow(2) * i32::from(weight);
        }
    }
    sum
}
