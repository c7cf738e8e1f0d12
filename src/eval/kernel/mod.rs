//! The evaluation, compiled once for each instruction set and chosen when the program runs.
//!
//! The compiler widens plain sums as well as a hand could, so only the output layer is written out for each.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use once_cell::sync::Lazy;

use super::{Assessment, Evaluator, Readout, readout};
use crate::board::{PieceSet, Position, Side};

/// Hidden units in a block: one AVX-512 register, and one cache line.
pub const LANES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    /// Sums wrap, so that the order of updates can never matter.
    #[inline(always)]
    pub(super) fn plus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = a.wrapping_add(b));
        self
    }

    #[inline(always)]
    pub(super) fn minus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = a.wrapping_sub(b));
        self
    }

    /// Without the lowest `bits` of each unit.
    #[inline(always)]
    pub(super) fn shifted(mut self, bits: u32) -> Self {
        self.0.iter_mut().for_each(|a| *a >>= bits);
        self
    }
}

pub type Row<'a> = &'a [Block];

/// A block of the hidden layer, as Red sees the board and as Black does.
pub type BothViews = [Block; 2];

/// The hidden layer, in two parts that need not lie together.
#[derive(Clone, Copy)]
pub struct Hidden<'a> {
    pub parts: [&'a [BothViews]; 2],
    pub mover: Side,
}

/// An evaluation that this CPU can run. Only [`Kernel::available`] hands out the vector ones.
#[derive(Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    evaluate: unsafe fn(&mut Evaluator, &Position, PieceSet) -> Assessment,
}

trait Summer {
    /// For each of `N` sums, each unit's SCReLU times its weight among a head's `weights`.
    ///
    /// # Safety
    ///
    /// The CPU must have the kernel's instructions.
    unsafe fn sums<const N: usize>(hidden: Hidden, weights: Row) -> [i32; N];
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("CHUHE_SIMD asks for {asked:?}, but this CPU can run only: {available}")]
pub struct KernelError {
    asked: String,
    available: String,
}

impl Kernel {
    pub const SCALAR: Self = scalar::SCALAR;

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

    /// Assesses the `live` pieces of the position that ends the evaluator's line.
    // WebAssembly slows every function outside this module that holds an indirect call.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn evaluate(
        self,
        evaluator: &mut Evaluator,
        position: &Position,
        live: PieceSet,
    ) -> Assessment {
        // SAFETY: a kernel exists only if the CPU was found to have its instructions.
        unsafe { (self.evaluate)(evaluator, position, live) }
    }
}

/// All of an evaluation, to be inlined where the instructions of `S` are enabled.
///
/// # Safety
///
/// The CPU must have them.
#[inline(always)]
unsafe fn evaluate_with<S: Summer>(
    evaluator: &mut Evaluator,
    position: &Position,
    live: PieceSet,
) -> Assessment {
    const LAYERED: usize = Readout::SecondLayer.sums();
    let (network, hidden, hanging) = evaluator.hidden_layer(position, live);
    let (weights, scalars) = network.head(network.shape().head(live));
    // SAFETY: the caller has seen to it.
    let score = unsafe {
        match network.shape().readout {
            Readout::Lead => readout::score(S::sums::<1>(hidden, weights), scalars),
            Readout::Drawishness => readout::score(S::sums::<2>(hidden, weights), scalars),
            Readout::SecondLayer => readout::score(S::sums::<LAYERED>(hidden, weights), scalars),
        }
    };
    Assessment { score, hanging }
}

impl Hidden<'_> {
    /// Shows `add` each block of both views, with its weights in each of `N` sums.
    #[inline(always)]
    fn for_each_block<const N: usize>(
        self,
        weights: Row,
        mut add: impl FnMut(&Block, &[Block; N]),
    ) {
        let mut weights = weights.as_chunks::<N>().0.as_chunks::<2>().0;
        for part in self.parts {
            for (units, [ours, theirs]) in part.iter().zip(weights) {
                add(&units[self.mover], ours);
                add(&units[!self.mover], theirs);
            }
            weights = &weights[part.len()..];
        }
    }
}
