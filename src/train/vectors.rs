//! The trainer's inner loops. Each is small and compiled alone, which is what it takes for the
//! compiler to keep it in vector registers. Sums run in one order, so every CPU gets the same result.

/// Floats that are summed together in registers.
pub const LANES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a += b);
    }
}

/// Defines a function whose body is also compiled for AVX2, and runs that if the CPU has it.
/// Elsewhere the baseline's vectors serve.
macro_rules! vectorised {
    ($(#[$doc:meta])* pub fn $name:ident($($arg:ident: $type:ty),* $(,)?) $(-> $out:ty)? $body:block) => {
        $(#[$doc])*
        #[allow(unsafe_code)]
        pub fn $name($($arg: $type),*) $(-> $out)? {
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx2") {
                #[target_feature(enable = "avx2")]
                fn avx2($($arg: $type),*) $(-> $out)? $body
                // SAFETY: the CPU has just been found to have AVX2.
                return unsafe { avx2($($arg),*) };
            }
            #[inline(never)]
            fn baseline($($arg: $type),*) $(-> $out)? $body
            baseline($($arg),*)
        }
    };
}

vectorised! {
    /// Sets `sums` to one row of a matrix, plus some others.
    pub fn sum_rows(sums: &mut [Lanes], matrix: &[Lanes], first: usize, others: &[u16]) {
        let blocks = sums.len();
        for (block, out) in sums.iter_mut().enumerate() {
            let mut sum = matrix[first * blocks + block];
            for &row in others {
                sum.add(&matrix[usize::from(row) * blocks + block]);
            }
            *out = sum;
        }
    }
}

vectorised! {
    /// Adds `terms` to one row of a matrix, and to some others.
    pub fn add_to_rows(terms: &[Lanes], matrix: &mut [Lanes], first: usize, others: &[u16]) {
        for (block, &term) in terms.iter().enumerate() {
            matrix[first * terms.len() + block].add(&term);
            for &row in others {
                matrix[usize::from(row) * terms.len() + block].add(&term);
            }
        }
    }
}

vectorised! {
    /// Clips each unit, and adds its square times its weight to its lane of `sums`.
    pub fn clip_and_weigh(hidden: &mut [Lanes], weights: &[Lanes], sums: &mut Lanes) {
        for (units, weights) in hidden.iter_mut().zip(weights) {
            for lane in 0..LANES {
                units.0[lane] = units.0[lane].clamp(0.0, 1.0);
                sums.0[lane] += units.0[lane] * units.0[lane] * weights.0[lane];
            }
        }
    }
}

/// Clips each unit, and returns the sum of their squares times their weights.
pub fn activate(hidden: &mut [Lanes], weights: &[Lanes]) -> f32 {
    let mut sums = Lanes::ZERO;
    clip_and_weigh(hidden, weights, &mut sums);
    for half in [16, 8, 4, 2, 1] {
        (0..half).for_each(|lane| sums.0[lane] += sums.0[lane + half]);
    }
    sums.0[0]
}

vectorised! {
    /// The reverse of [`activate`], given the `slope` of its result: adds to the weights' slopes,
    /// and replaces each unit with its own.
    pub fn differentiate(hidden: &mut [Lanes], weights: &[Lanes], slope: f32, weight_slopes: &mut [Lanes]) {
        for ((units, weights), weight_slopes) in hidden.iter_mut().zip(weights).zip(weight_slopes) {
            for lane in 0..LANES {
                let unit = units.0[lane];
                weight_slopes.0[lane] += slope * unit * unit;
                let unclipped = if unit < 1.0 { unit } else { 0.0 };
                units.0[lane] = 2.0 * slope * unclipped * weights.0[lane];
            }
        }
    }
}
