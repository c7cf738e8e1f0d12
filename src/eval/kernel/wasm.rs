//! The kernel for WebAssembly's SIMD128.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{Block, Hidden, Kernel, Row, Summer, evaluate_with};
use crate::eval::network::HIDDEN_ONE;

/// A module has SIMD128 throughout or not at all, so the plain updates are already compiled to it.
pub const SIMD128: Kernel = Kernel { name: "simd128", evaluate: evaluate_with::<Simd128> };

struct Simd128;

impl Summer for Simd128 {
    #[inline]
    unsafe fn sums<const N: usize>(hidden: Hidden, weights: Row) -> [i32; N] {
        // SAFETY: the types are the same size, and any bits are valid in both.
        let registers = |block: &Block| unsafe { transmute::<Block, [v128; 4]>(*block) };
        let (zero, one) = (i16x8_splat(0), i16x8_splat(HIDDEN_ONE));
        let mut sums = [zero; N];
        hidden.for_each_block::<N>(weights, |units, weights| {
            for (part, units) in registers(units).into_iter().enumerate() {
                let clipped = i16x8_min(i16x8_max(units, zero), one);
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    let weighted = i16x8_mul(clipped, registers(weights)[part]);
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(weighted, clipped));
                }
            }
        });
        // SAFETY: as above.
        let lanes = |sum| unsafe { transmute::<v128, [i32; 4]>(sum) };
        sums.map(|sum| lanes(sum).into_iter().fold(0, i32::wrapping_add))
    }
}
