//! The network's inner loops, once for each instruction set, chosen when the program runs.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_arch = "x86_64")]
mod x86;

use once_cell::sync::Lazy;

/// Hidden units in a block: one AVX-512 register, and one cache line.
pub const LANES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    /// Sums wrap, so that the order of updates can never matter.
    #[inline(always)]
    pub fn plus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = a.wrapping_add(b));
        self
    }

    #[inline(always)]
    fn minus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = a.wrapping_sub(b));
        self
    }
}

type Row<'a> = &'a [Block];

/// A set of loops that this CPU can run. Only [`Kernel::available`] hands out the vector ones.
#[derive(Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    update: unsafe fn(&mut [Block], [Row; 3], Option<Row>),
    output: unsafe fn(Row, Row) -> i32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("CHUHE_SIMD asks for {asked:?}, but this CPU can run only: {available}")]
pub struct KernelError {
    asked: String,
    available: String,
}

impl Kernel {
    pub const SCALAR: Self =
        Self { name: "scalar", update: scalar::update, output: scalar::output };

    /// The kernels that this CPU can run, the fastest last.
    pub fn available() -> Vec<Self> {
        let mut kernels = vec![Self::SCALAR];
        #[cfg(target_arch = "x86_64")]
        kernels.extend(x86::detect());
        #[cfg(target_arch = "aarch64")]
        kernels.extend(neon::detect());
        kernels
    }

    /// The fastest kernel, or the one that `CHUHE_SIMD` names.
    pub fn chosen() -> Result<Self, KernelError> {
        static CHOSEN: Lazy<Result<Kernel, KernelError>> = Lazy::new(|| {
            let asked = std::env::var_os("CHUHE_SIMD").unwrap_or_default();
            Kernel::named(&asked.to_string_lossy())
        });
        CHOSEN.clone()
    }

    fn named(asked: &str) -> Result<Self, KernelError> {
        let kernels = Self::available();
        let found = kernels.iter().rfind(|kernel| asked.is_empty() || kernel.name == asked);
        found.copied().ok_or_else(|| KernelError {
            asked: asked.to_owned(),
            available: kernels.iter().map(|kernel| kernel.name).collect::<Vec<_>>().join(", "),
        })
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Sets `after` to `before + arrived - left - captured`.
    #[inline]
    pub(super) fn update(self, after: &mut [Block], rows: [Row; 3], captured: Option<Row>) {
        // SAFETY: a kernel exists only if the CPU was found to have its instructions.
        unsafe { (self.update)(after, rows, captured) }
    }

    /// The sum of each clipped activation, squared, times its weight.
    #[inline]
    pub(super) fn output(self, hidden: Row, weights: Row) -> i32 {
        // SAFETY: a kernel exists only if the CPU was found to have its instructions.
        unsafe { (self.output)(hidden, weights) }
    }
}
