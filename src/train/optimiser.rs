//! AdamW, in which rows that are alike also take a step together.

use std::num::NonZeroUsize;

use super::model::Model;
use super::vectors::{Lanes, vectorised};
use crate::eval::network::{MAX_OUTPUT_WEIGHT, OUTPUT_ONE};
use crate::eval::{Shape, features};
use crate::parallel;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.04;
/// Keeps every weight within what the quantised network can hold.
const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
/// Far below any real gradient, and far above the subnormal numbers that are so slow.
const TINY: f32 = 1e-15;

/// The running mean and variance of a gradient.
pub type Moments = [Lanes; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Optimiser {
    families: Vec<Vec<usize>>,
    /// For each slab: for each of its rows, then for each family.
    pub slabs: Vec<Vec<Moments>>,
    pub scalars: Vec<Moments>,
    pub steps: u32,
}

/// The sets of rows that learn from each other: all the squares of a piece, one input in all
/// buckets, and one row in all heads. So even a row that is seldom used gets sound weights.
fn families(shape: Shape) -> Vec<Vec<usize>> {
    let in_all_buckets = |row| (row..shape.bias_row()).step_by(features::COUNT);
    let pieces = features::by_piece().map(|rows| rows.flat_map(in_all_buckets).collect());
    let inputs = (0..features::COUNT).map(|row| in_all_buckets(row).collect());
    let in_all_heads = |nth| (0..shape.heads).map(|head| shape.head_row(head) + nth).collect();
    let all = pieces.chain(inputs).chain((0..2 * shape.sums()).map(in_all_heads));
    all.filter(|rows: &Vec<_>| rows.len() > 1).collect()
}

#[derive(Clone, Copy)]
struct Step {
    size: f32,
    decay: f32,
}

impl Optimiser {
    pub fn new(model: &Model) -> Self {
        let (families, zero) = (families(model.shape), |len| vec![[Lanes::ZERO; 2]; len]);
        let slabs = model.slabs.iter().map(|slab| zero(slab.len() + families.len())).collect();
        Self { families, slabs, scalars: zero(model.shape.heads), steps: 0 }
    }

    /// Moves the model against the gradient of a batch's summed loss, and zeroes that gradient.
    pub fn step(
        &mut self,
        model: &mut Model,
        gradient: &mut Model,
        rate: f32,
        threads: NonZeroUsize,
    ) {
        self.steps += 1;
        let warmed = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let size = rate * warmed(VARIANCE_MEMORY).sqrt() / warmed(MOMENTUM);
        let step = Step { size, decay: 1.0 - rate * WEIGHT_DECAY };
        let slabs = model.slabs.iter_mut().zip(&mut gradient.slabs).zip(&mut self.slabs);
        parallel::map(threads, slabs, |((rows, gradient), moments)| {
            descend(rows, gradient, moments, &self.families, step);
        });
        descend(&mut model.scalars, &mut gradient.scalars, &mut self.scalars, &[], step);
    }

    pub fn lanes_mut(&mut self) -> impl Iterator<Item = &mut Lanes> {
        self.slabs.iter_mut().flatten().chain(&mut self.scalars).flatten()
    }
}

vectorised! {
    fn descend(
        rows: &mut [Lanes],
        gradient: &mut [Lanes],
        moments: &mut [Moments],
        families: &[Vec<usize>],
        step: Step,
    ) {
        let (own, shared) = moments.split_at_mut(rows.len());
        for (family, moments) in families.iter().zip(shared) {
            let mut slopes = Lanes::ZERO;
            for &row in family {
                slopes += &gradient[row];
            }
            let change = adam(moments, &slopes, step.size);
            for &row in family {
                rows[row] += &change;
            }
        }
        for ((row, slopes), moments) in rows.iter_mut().zip(gradient).zip(own) {
            // Many rows are in no sample of a batch, and wait for one.
            if !slopes.is_zero() {
                *row += &adam(moments, slopes, step.size);
                *slopes = Lanes::ZERO;
            }
            *row = row.map(|weight| (weight * step.decay).clamp(-MAX_WEIGHT, MAX_WEIGHT));
        }
    }
}

#[inline(always)]
fn adam([mean, variance]: &mut Moments, slopes: &Lanes, size: f32) -> Lanes {
    let slopes = slopes.map(|slope| slope + TINY);
    *mean = mean.zip(&slopes, |mean, slope| MOMENTUM * mean + (1.0 - MOMENTUM) * slope);
    *variance = variance.zip(&slopes, |variance, slope| {
        VARIANCE_MEMORY * variance + (1.0 - VARIANCE_MEMORY) * slope * slope
    });
    mean.zip(variance, |mean, variance| -size * mean / (variance.sqrt() + 1e-4))
}
