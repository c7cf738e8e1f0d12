//! The NEON kernel.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Block, Hidden, Kernel, Row, Summer, evaluate_with};
use crate::eval::network::HIDDEN_ONE;

pub fn detect() -> Option<Kernel> {
    // NEON is part of the aarch64 baseline, so the plain updates are already compiled to it.
    let kernel = Kernel { name: "neon", evaluate: evaluate_with::<Neon> };
    std::arch::is_aarch64_feature_detected!("neon").then_some(kernel)
}

struct Neon;

impl Summer for Neon {
    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn sums<const N: usize>(hidden: Hidden, weights: Row) -> [i32; N] {
        // SAFETY: the types are the same size, and any bits are valid in both.
        let registers = |block: &Block| unsafe { transmute::<Block, [int16x8_t; 4]>(*block) };
        let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(HIDDEN_ONE));
        let mut sums = [[vdupq_n_s32(0); 2]; N];
        hidden.for_each_block::<N>(weights, |units, weights| {
            for (part, units) in registers(units).into_iter().enumerate() {
                let clipped = vminq_s16(vmaxq_s16(units, zero), one);
                for ([low, high], weights) in sums.iter_mut().zip(weights) {
                    let weighted = vmulq_s16(clipped, registers(weights)[part]);
                    *low = vmlal_s16(*low, vget_low_s16(weighted), vget_low_s16(clipped));
                    *high = vmlal_high_s16(*high, weighted, clipped);
                }
            }
        });
        sums.map(|[low, high]| vaddvq_s32(vaddq_s32(low, high)))
    }
}
