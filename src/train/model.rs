//! The network in floating point: its output, its loss and the gradient of that loss.

use rand::RngExt;

use super::Rng;
use super::sample::Sample;
use super::vectors::{self, LANES, Lanes};
use crate::eval::network::{HIDDEN_ONE, MAX_WIDTH, NetworkError, OUTPUT_ONE};
use crate::eval::{Network, features};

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

const MAX_HIDDEN: usize = 2 * MAX_WIDTH / LANES;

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

    /// Moves the output layer to the nearest values that the quantised network can hold.
    pub fn round_output_layer(&mut self) {
        let (output, one) = (&mut self.lanes[OUTPUT_ROW * self.blocks..], one(OUTPUT_ROW));
        for value in output.iter_mut().flat_map(|lanes| &mut lanes.0) {
            *value = (*value * one).round() / one;
        }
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
        self.forward(&sample.views(), &mut [Lanes::ZERO; MAX_HIDDEN][..2 * self.blocks])
    }

    /// Adds the gradient of the summed loss of `samples` to `gradient`, and returns that loss.
    pub fn backpropagate(&self, samples: &[Sample], gradient: &mut Self) -> f64 {
        let hidden = &mut [Lanes::ZERO; MAX_HIDDEN][..2 * self.blocks];
        let mut total = 0.0;
        for sample in samples {
            let views = sample.views();
            let predicted = sigmoid(self.forward(&views, hidden));
            let error = predicted - sample.target;
            self.backward(&views, hidden, 2.0 * error * predicted * (1.0 - predicted), gradient);
            total += f64::from(error * error);
        }
        total
    }

    /// Leaves the clipped activations of both views in `hidden`.
    fn forward(&self, views: &[Sample; 2], hidden: &mut [Lanes]) -> f32 {
        for (view, hidden) in views.iter().zip(hidden.chunks_exact_mut(self.blocks)) {
            vectors::sum_rows(hidden, &self.lanes, BIAS_ROW, view.features());
        }
        let output_weights = &self.lanes[OUTPUT_ROW * self.blocks..];
        vectors::activate(hidden, output_weights) + self.at(LAST_ROW, 0).0[0]
    }

    /// `slope` is the derivative of the loss by the logit.
    fn backward(&self, views: &[Sample; 2], hidden: &mut [Lanes], slope: f32, gradient: &mut Self) {
        gradient.at_mut(LAST_ROW, 0).0[0] += slope;
        let output = OUTPUT_ROW * self.blocks..;
        vectors::differentiate(
            hidden,
            &self.lanes[output.clone()],
            slope,
            &mut gradient.lanes[output],
        );
        for (view, slopes) in views.iter().zip(hidden.chunks_exact(self.blocks)) {
            vectors::add_to_rows(slopes, &mut gradient.lanes, BIAS_ROW, view.features());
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
