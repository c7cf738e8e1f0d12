//! The NEON kernel.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Block, Kernel, Row, scalar};
use crate::eval::network::HIDDEN_ONE;

pub fn detect() -> Option<Kernel> {
    // NEON is part of the aarch64 baseline, so the plain update is already compiled to it.
    let kernel = Kernel { name: "neon", update: scalar::update, output };
    std::arch::is_aarch64_feature_detected!("neon").then_some(kernel)
}

#[target_feature(enable = "neon")]
fn output(hidden: Row, weights: Row) -> i32 {
    // SAFETY: the types are the same size, and any bits are valid in both.
    let registers = |block: &Block| unsafe { transmute::<Block, [int16x8_t; 4]>(*block) };
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(HIDDEN_ONE));
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (units, weights) in hidden.iter().zip(weights) {
        for (units, weights) in registers(units).into_iter().zip(registers(weights)) {
            let clipped = vminq_s16(vmaxq_s16(units, zero), one);
            let weighted = vmulq_s16(clipped, weights);
            low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
            high = vmlal_high_s16(high, weighted, clipped);
        }
    }
    vaddvq_s32(vaddq_s32(low, high))
}
