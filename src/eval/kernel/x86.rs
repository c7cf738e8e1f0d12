//! The AVX2 and AVX-512 kernels.
//!
//! An activation times its weight fits 16 bits, so one multiply and one multiply-add give the
//! square times the weight.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{ActivityRows, Block, Kernel, Row, for_each_block, scalar};
use crate::eval::network::HIDDEN_ONE;

pub fn detect() -> impl Iterator<Item = Kernel> {
    let avx2 = Kernel {
        name: "avx2",
        update: update_avx2,
        refresh: refresh_avx2,
        add_activity: add_activity_avx2,
        output: sums_avx2,
        layer: sums_avx2,
    };
    let avx512 = Kernel {
        name: "avx512",
        update: update_avx512,
        refresh: refresh_avx512,
        add_activity: add_activity_avx512,
        output: sums_avx512,
        layer: sums_avx512,
    };
    let has_avx512 = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    is_x86_feature_detected!("avx2").then_some(avx2).into_iter().chain(has_avx512.then_some(avx512))
}

#[target_feature(enable = "avx2")]
fn update_avx2(after: &mut [Block], rows: [Row; 3], captured: Option<Row>) {
    scalar::update(after, rows, captured);
}

#[target_feature(enable = "avx2")]
fn refresh_avx2(sums: &mut [Block], matrix: Row, rows: &[u16]) {
    scalar::refresh(sums, matrix, rows);
}

#[target_feature(enable = "avx2")]
fn add_activity_avx2(hidden: &mut [Block], from: [Row; 2], matrix: ActivityRows, rows: &[u16]) {
    scalar::add_activity(hidden, from, matrix, rows);
}

#[target_feature(enable = "avx2")]
fn sums_avx2<const N: usize>(hidden: [Row; 2], weights: Row) -> [i32; N] {
    // SAFETY: the types are the same size, and any bits are valid in both.
    let registers = |block: &Block| unsafe { transmute::<Block, [__m256i; 2]>(*block) };
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
    let mut sums = [zero; N];
    for_each_block::<N>(hidden, weights, |units, weights| {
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

#[target_feature(enable = "avx512f,avx512bw")]
fn update_avx512(after: &mut [Block], rows: [Row; 3], captured: Option<Row>) {
    scalar::update(after, rows, captured);
}

#[target_feature(enable = "avx512f,avx512bw")]
fn refresh_avx512(sums: &mut [Block], matrix: Row, rows: &[u16]) {
    scalar::refresh(sums, matrix, rows);
}

#[target_feature(enable = "avx512f,avx512bw")]
fn add_activity_avx512(hidden: &mut [Block], from: [Row; 2], matrix: ActivityRows, rows: &[u16]) {
    scalar::add_activity(hidden, from, matrix, rows);
}

#[target_feature(enable = "avx512f,avx512bw")]
fn sums_avx512<const N: usize>(hidden: [Row; 2], weights: Row) -> [i32; N] {
    // SAFETY: the types are the same size, and any bits are valid in both.
    let register = |block: &Block| unsafe { transmute::<Block, __m512i>(*block) };
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
    let mut sums = [zero; N];
    for_each_block::<N>(hidden, weights, |units, weights| {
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
