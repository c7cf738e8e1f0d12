//! AdamW, with a shared step for all the squares of one piece.

use super::model::Model;
use super::vectors::{LANES, Lanes};
use crate::board::{Piece, Square};
use crate::eval::network::{MAX_OUTPUT_WEIGHT, OUTPUT_ONE};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;
/// Keeps every weight within what the quantised network can hold.
const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
/// Far below any real gradient, and far above the subnormal numbers that are so slow.
const TINY: f32 = 1e-15;

#[derive(Clone, Debug, PartialEq)]
pub struct Optimiser {
    /// The running mean and variance of the gradient: for each `Lanes` of the model, then for
    /// those of one more row per piece.
    pub moments: Vec<[Lanes; 2]>,
    pub steps: u32,
}

impl Optimiser {
    pub fn new(model: &Model) -> Self {
        let shared = Piece::COUNT * model.width() / LANES;
        Self { moments: vec![[Lanes::ZERO; 2]; model.lanes.len() + shared], steps: 0 }
    }

    /// Moves the model against the gradient of a batch's summed loss, and zeroes that gradient.
    ///
    /// Besides its own step, each input row takes one that is learnt from all the squares of its
    /// piece. So a piece has a sound worth even on a square where it was seldom seen.
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        self.steps += 1;
        let warmed = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let size = rate * warmed(VARIANCE_MEMORY).sqrt() / warmed(MOMENTUM);
        let blocks = model.width() / LANES;
        let (own, shared) = self.moments.split_at_mut(model.lanes.len());
        for (index, moments) in shared.iter_mut().enumerate() {
            let (piece, block) = (index / blocks, index % blocks);
            let rows = piece * Square::COUNT..(piece + 1) * Square::COUNT;
            let mut sum = Lanes::ZERO;
            for row in rows.clone() {
                sum.add(gradient.at(row, block));
            }
            let change = adam(moments, &sum, size);
            for row in rows {
                model.at_mut(row, block).add(&change);
            }
        }
        for ((weights, slopes), moments) in model.lanes.iter_mut().zip(&mut gradient.lanes).zip(own)
        {
            weights.add(&adam(moments, slopes, size));
            for weight in &mut weights.0 {
                *weight = (*weight * (1.0 - rate * WEIGHT_DECAY)).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
            *slopes = Lanes::ZERO;
        }
    }
}

#[inline(never)]
fn adam([mean, variance]: &mut [Lanes; 2], slopes: &Lanes, size: f32) -> Lanes {
    let mut change = Lanes::ZERO;
    for lane in 0..LANES {
        let slope = slopes.0[lane] + TINY;
        mean.0[lane] = MOMENTUM * mean.0[lane] + (1.0 - MOMENTUM) * slope;
        variance.0[lane] =
            VARIANCE_MEMORY * variance.0[lane] + (1.0 - VARIANCE_MEMORY) * slope * slope;
        change.0[lane] = -size * mean.0[lane] / (variance.0[lane].sqrt() + 1e-4);
    }
    change
}
