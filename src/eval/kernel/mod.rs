//! The network's inner loops, once for each instruction set, chosen when the program runs.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use once_cell::sync::Lazy;

use super::activity;
use super::shape::SECOND_LAYER;

/// Hidden units in a block: one AVX-512 register, and one cache line.
pub const LANES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    /// Sums wrap, so that the order of updates can never matter.
    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = a.wrapping_add(b));
        self
    }

    #[inline(always)]
    fn minus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = a.wrapping_sub(b));
        self
    }
}

pub type Row<'a> = &'a [Block];

type ActivityRows<'a> = &'a [[Block; activity::BLOCKS]];

/// The sums in a head that has a second layer.
const SUMS: usize = 1 + SECOND_LAYER;

/// A set of loops that this CPU can run. Only [`Kernel::available`] hands out the vector ones.
#[derive(Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    update: unsafe fn(&mut [Block], [Row; 3], Option<Row>),
    refresh: unsafe fn(&mut [Block], Row, &[u16]),
    add_activity: unsafe fn(&mut [Block], [Row; 2], ActivityRows, &[u16]),
    output: unsafe fn([Row; 2], Row) -> [i32; 1],
    layer: unsafe fn([Row; 2], Row) -> [i32; SUMS],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("CHUHE_SIMD asks for {asked:?}, but this CPU can run only: {available}")]
pub struct KernelError {
    asked: String,
    available: String,
}

impl Kernel {
    pub const SCALAR: Self = Self {
        name: "scalar",
        update: scalar::update,
        refresh: scalar::refresh,
        add_activity: scalar::add_activity,
        output: scalar::sums,
        layer: scalar::sums,
    };

    /// The kernels that this CPU can run, the fastest last.
    pub fn available() -> Vec<Self> {
        let mut kernels = vec![Self::SCALAR];
        #[cfg(target_arch = "x86_64")]
        kernels.extend(x86::detect());
        #[cfg(target_arch = "aarch64")]
        kernels.extend(neon::detect());
        #[cfg(target_feature = "simd128")]
        kernels.push(wasm::SIMD128);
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

    /// Sets `sums` to the sum of some rows of a matrix.
    #[inline]
    pub(super) fn refresh(self, sums: &mut [Block], matrix: Row, rows: &[u16]) {
        // SAFETY: a kernel exists only if the CPU was found to have its instructions.
        unsafe { (self.refresh)(sums, matrix, rows) }
    }

    /// Sets `hidden` to both accumulators, each with its view of some activity `rows` added.
    #[inline]
    pub(super) fn add_activity(
        self,
        hidden: &mut [Block],
        accumulators: [Row; 2],
        matrix: ActivityRows,
        rows: &[u16],
    ) {
        // SAFETY: a kernel exists only if the CPU was found to have its instructions.
        unsafe { (self.add_activity)(hidden, accumulators, matrix, rows) }
    }

    /// The sum of each unit's SCReLU times its weight: a row of `weights` for each view in turn.
    #[inline]
    pub(super) fn output(self, hidden: [Row; 2], weights: Row) -> i32 {
        // SAFETY: a kernel exists only if the CPU was found to have its instructions.
        unsafe { (self.output)(hidden, weights)[0] }
    }

    /// The same for each pair of rows of a head with a second layer.
    #[inline]
    pub(super) fn layer(self, hidden: [Row; 2], weights: Row) -> [i32; SUMS] {
        // SAFETY: a kernel exists only if the CPU was found to have its instructions.
        unsafe { (self.layer)(hidden, weights) }
    }
}

/// Shows `add` each block of both views, with its weights in each of `N` sums.
#[inline(always)]
fn for_each_block<const N: usize>(
    [ours, theirs]: [Row; 2],
    weights: Row,
    mut add: impl FnMut(&Block, [&Block; N]),
) {
    let blocks = ours.len();
    let rows: [_; N] =
        std::array::from_fn(|sum| weights[2 * blocks * sum..][..2 * blocks].split_at(blocks));
    for (nth, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
        add(ours, std::array::from_fn(|sum| &rows[sum].0[nth]));
        add(theirs, std::array::from_fn(|sum| &rows[sum].1[nth]));
    }
}
