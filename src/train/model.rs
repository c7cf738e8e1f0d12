//! The network in floating point: its output, its loss and the gradient of that loss.

use rand::RngExt;

use super::Rng;
use super::sample::Sample;
use crate::eval::network::{HIDDEN_ONE, MAX_WIDTH, NetworkError, OUTPUT_ONE};
use crate::eval::{Network, features};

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

const BIAS_ROW: usize = features::COUNT;
const OUTPUT_ROW: usize = features::COUNT + 1;
/// Holds the output's bias in its first place.
const LAST_ROW: usize = features::COUNT + 3;

/// A number for each weight of a network, in the network's own order: the weights themselves, a
/// gradient, or an optimiser's moments.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// `Lanes` in a row.
    blocks: usize,
    pub lanes: Vec<Lanes>,
}

type Hidden = [[Lanes; MAX_WIDTH / LANES]; 2];

impl Model {
    pub fn zero(width: usize) -> Self {
        Self { blocks: width / LANES, lanes: vec![Lanes::ZERO; (LAST_ROW + 1) * width / LANES] }
    }

    pub fn random(width: usize, rng: &mut Rng) -> Self {
        let mut model = Self::zero(width);
        let output_spread = 1.0 / (width as f32).sqrt();
        for (index, weight) in model.values_mut().enumerate() {
            *weight = match index / width {
                ..BIAS_ROW => rng.random_range(-0.03..0.03),
                // Units start alive, part of the way up their slope.
                BIAS_ROW => 0.2,
                LAST_ROW => 0.0,
                _ => rng.random_range(-output_spread..output_spread),
            };
        }
        model
    }

    pub fn from_network(network: &Network) -> Self {
        let mut model = Self::zero(network.width());
        for (index, (value, weight)) in model.values_mut().zip(network.weights()).enumerate() {
            *value = f32::from(weight) / one(index / network.width());
        }
        model
    }

    pub fn quantised(&self) -> Result<Network, NetworkError> {
        let weights = self.values().take(Network::weight_count(self.width())?).enumerate();
        let weights =
            weights.map(|(index, value)| (value * one(index / self.width())).round() as i16);
        Network::from_weights(self.width(), &weights.collect::<Vec<_>>())
    }

    pub fn width(&self) -> usize {
        self.blocks * LANES
    }

    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.lanes.iter().flat_map(|lanes| lanes.0)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.lanes.iter_mut().flat_map(|lanes| &mut lanes.0)
    }

    /// The log-odds of winning for the side to move.
    pub fn logit(&self, sample: &Sample) -> f32 {
        self.forward(&sample.views(), &mut [[Lanes::ZERO; _]; 2])
    }

    /// Adds the gradient of the summed loss of `samples` to `gradient`, and returns that loss.
    pub fn backpropagate(&self, samples: &[Sample], gradient: &mut Self) -> f64 {
        with_widest_vectors(
            #[inline(always)]
            || {
                let mut hidden = [[Lanes::ZERO; _]; 2];
                let mut total = 0.0;
                for sample in samples {
                    let views = sample.views();
                    let predicted = sigmoid(self.forward(&views, &mut hidden));
                    let error = predicted - sample.target;
                    self.backward(
                        &views,
                        &hidden,
                        2.0 * error * predicted * (1.0 - predicted),
                        gradient,
                    );
                    total += f64::from(error * error);
                }
                total
            },
        )
    }

    /// Leaves the clipped activations in `hidden`.
    #[inline(always)]
    fn forward(&self, views: &[Sample; 2], hidden: &mut Hidden) -> f32 {
        let mut output = Lanes::ZERO;
        for (nth, (view, hidden)) in views.iter().zip(hidden).enumerate() {
            for (block, units) in hidden[..self.blocks].iter_mut().enumerate() {
                let mut sum = *self.at(BIAS_ROW, block);
                for &feature in view.features() {
                    sum.add(self.at(feature.into(), block));
                }
                let weights = self.at(OUTPUT_ROW + nth, block);
                for lane in 0..LANES {
                    units.0[lane] = sum.0[lane].clamp(0.0, 1.0);
                    output.0[lane] += units.0[lane] * units.0[lane] * weights.0[lane];
                }
            }
        }
        // Folding in halves keeps the additions in vectors, and in one order on every CPU.
        for half in [16, 8, 4, 2, 1] {
            (0..half).for_each(|lane| output.0[lane] += output.0[lane + half]);
        }
        output.0[0] + self.at(LAST_ROW, 0).0[0]
    }

    /// `slope` is the derivative of the loss by the logit.
    #[inline(always)]
    fn backward(&self, views: &[Sample; 2], hidden: &Hidden, slope: f32, gradient: &mut Self) {
        gradient.at_mut(LAST_ROW, 0).0[0] += slope;
        for (nth, (view, hidden)) in views.iter().zip(hidden).enumerate() {
            for (block, units) in hidden[..self.blocks].iter().enumerate() {
                let weights = self.at(OUTPUT_ROW + nth, block);
                let (mut by_weight, mut by_sum) = (Lanes::ZERO, Lanes::ZERO);
                for lane in 0..LANES {
                    let unit = units.0[lane];
                    by_weight.0[lane] = slope * unit * unit;
                    by_sum.0[lane] =
                        if unit < 1.0 { 2.0 * slope * unit * weights.0[lane] } else { 0.0 };
                }
                gradient.at_mut(OUTPUT_ROW + nth, block).add(&by_weight);
                gradient.at_mut(BIAS_ROW, block).add(&by_sum);
                for &feature in view.features() {
                    gradient.at_mut(feature.into(), block).add(&by_sum);
                }
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, row: usize, block: usize) -> &Lanes {
        &self.lanes[row * self.blocks + block]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, row: usize, block: usize) -> &mut Lanes {
        &mut self.lanes[row * self.blocks + block]
    }
}

/// What 1.0 becomes in a row of the quantised network.
fn one(row: usize) -> f32 {
    f32::from(if row < OUTPUT_ROW { HIDDEN_ONE } else { OUTPUT_ONE })
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Runs `work` compiled for AVX2 if the CPU has it. Elsewhere the baseline's vectors serve.
#[inline(always)]
#[allow(unsafe_code)]
pub fn with_widest_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the CPU has just been found to have AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}
