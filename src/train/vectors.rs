//! The trainer's vectors. Sums run in one order, so every CPU gets the same result.

use std::ops::{AddAssign, Mul};

pub use crate::eval::LANES;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn map(mut self, f: impl Fn(f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = f(self.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn zip(mut self, other: &Self, f: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = f(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |bits, lane| bits | lane.to_bits()) == 0
    }

    #[inline(always)]
    pub fn sum(&self) -> f32 {
        // Seeing this, the compiler would narrow the vectors of all the work that leads to it.
        let lanes = std::hint::black_box(self);
        let lane = |nth: usize| lanes.0[nth];
        let eight: [f32; 8] =
            std::array::from_fn(|n| (lane(n) + lane(n + 16)) + (lane(n + 8) + lane(n + 24)));
        let four: [f32; 4] = std::array::from_fn(|n| eight[n] + eight[n + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

impl AddAssign<&Self> for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        *self = self.zip(other, |a, b| a + b);
    }
}

impl Mul<&Self> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: &Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

/// Defines a function whose body is also compiled for AVX2 and AVX-512, and runs the widest that
/// the CPU has. Elsewhere the baseline's vectors serve.
macro_rules! vectorised {
    ($(#[$doc:meta])* $visibility:vis fn $name:ident($($arg:ident: $type:ty),* $(,)?) $body:block) => {
        $(#[$doc])*
        #[allow(unsafe_code)]
        $visibility fn $name($($arg: $type),*) {
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx512f") {
                #[target_feature(enable = "avx512f")]
                fn avx512($($arg: $type),*) $body
                // SAFETY: the CPU has just been found to have AVX-512.
                return unsafe { avx512($($arg),*) };
            } else if is_x86_feature_detected!("avx2") {
                #[target_feature(enable = "avx2")]
                fn avx2($($arg: $type),*) $body
                // SAFETY: the CPU has just been found to have AVX2.
                return unsafe { avx2($($arg),*) };
            }
            $body
        }
    };
}

pub(super) use vectorised;
