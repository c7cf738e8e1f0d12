//! The kernel in plain Rust, which defines what the others must compute.

use super::{Hidden, Kernel, Row, Summer};
use crate::eval::network::HIDDEN_ONE;

pub const SCALAR: Kernel = Kernel { name: "scalar", evaluate: super::evaluate_with::<Scalar> };

struct Scalar;

impl Summer for Scalar {
    /// These wrap too, though only at odds of e^516 to one.
    unsafe fn sums<const N: usize>(hidden: Hidden, weights: Row) -> [i32; N] {
        let mut sums = [0_i32; N];
        hidden.for_each_block::<N>(weights, |units, weights| {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                for (&unit, &weight) in units.0.iter().zip(&weights.0) {
                    let clipped = unit.clamp(0, HIDDEN_ONE);
                    *sum = sum.wrapping_add(i32::from(clipped * weight) * i32::from(clipped));
                }
            }
        });
        sums
    }
}
