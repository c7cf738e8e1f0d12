//! The AVX2 and AVX-512 kernels.
//!
//! An activation times its weight fits 16 bits, so one multiply and one multiply-add give the
//! square times the weight.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Block, Hidden, Kernel, Row, Summer, evaluate_with};
use crate::board::{PieceSet, Position};
use crate::eval::network::HIDDEN_ONE;
use crate::eval::{Assessment, Evaluator};

pub fn detect() -> impl Iterator<Item = Kernel> {
    let has_bit_counts = is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    let has_avx2 = has_bit_counts && is_x86_feature_detected!("avx2");
    let has_avx512 =
        has_avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    let avx2 = has_avx2.then_some(Kernel { name: "avx2", evaluate: evaluate_avx2 });
    avx2.into_iter()
        .chain(has_avx512.then_some(Kernel { name: "avx512", evaluate: evaluate_avx512 }))
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn evaluate_avx2(evaluator: &mut Evaluator, position: &Position, live: PieceSet) -> Assessment {
    // SAFETY: this function needs the same instructions.
    unsafe { evaluate_with::<Avx2>(evaluator, position, live) }
}

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
fn evaluate_avx512(evaluator: &mut Evaluator, position: &Position, live: PieceSet) -> Assessment {
    // SAFETY: this function needs the same instructions.
    unsafe { evaluate_with::<Avx512>(evaluator, position, live) }
}

struct Avx2;

impl Summer for Avx2 {
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn sums<const N: usize>(hidden: Hidden, weights: Row) -> [i32; N] {
        // SAFETY: the types are the same size, and any bits are valid in both.
        let registers = |block: &Block| unsafe { transmute::<Block, [__m256i; 2]>(*block) };
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
        let mut sums = [zero; N];
        hidden.for_each_block::<N>(weights, |units, weights| {
            for (part, units) in registers(units).into_iter().enumerate() {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(units, zero), one);
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    let weighted = _mm256_mullo_epi16(clipped, registers(weights)[part]);
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(weighted, clipped));
                }
            }
        });
        // SAFETY: as above.
        let lanes = |sum| unsafe { transmute::<__m256i, [i32; 8]>(sum) };
        std::array::from_fn(|nth| lanes(sums[nth]).into_iter().fold(0, i32::wrapping_add))
    }
}

struct Avx512;

impl Summer for Avx512 {
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    unsafe fn sums<const N: usize>(hidden: Hidden, weights: Row) -> [i32; N] {
        // SAFETY: the types are the same size, and any bits are valid in both.
        let register = |block: &Block| unsafe { transmute::<Block, __m512i>(*block) };
        let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
        let mut sums = [zero; N];
        hidden.for_each_block::<N>(weights, |units, weights| {
            let clipped = _mm512_min_epi16(_mm512_max_epi16(register(units), zero), one);
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let weighted = _mm512_mullo_epi16(clipped, register(weights));
                *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(weighted, clipped));
            }
        });
        let mut totals = [0; N];
        for (total, sum) in totals.iter_mut().zip(sums) {
            *total = _mm512_reduce_add_epi32(sum);
        }
        totals
    }
}
