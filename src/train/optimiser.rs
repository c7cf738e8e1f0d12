//! AdamW, in which rows that are alike also take a step together.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::families::{self, Family};
use super::model::Model;
use super::vectors::{Lanes, vectorised};
use crate::eval::network::{MAX_OUTPUT_WEIGHT, OUTPUT_ONE};
use crate::parallel;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
/// The share of the learning rate for an activity row's own step.
const ACTIVITY_PACE: f32 = 0.5;
/// Keeps every weight within what the quantised network can hold.
const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
/// Far below any real gradient, and far above the subnormal numbers that are so slow.
const TINY: f32 = 1e-15;

/// The running mean and variance of a gradient.
pub type Moments = [Lanes; 2];

pub struct Optimiser {
    /// Those of the activity rows come last, since only some slabs have them.
    families: Vec<Family>,
    /// For each slab: for each of its rows, then for each of its families.
    pub slabs: Vec<Vec<Moments>>,
    pub scalars: Vec<Moments>,
    pub steps: u32,
    weight_decay: f32,
}

/// What becomes of a run of rows in one step.
struct Step {
    rows: Range<usize>,
    size: f32,
    decay: f32,
}

impl Optimiser {
    /// For a training on so many `positions` an epoch.
    pub fn new(model: &Model, positions: u64) -> Self {
        let (shape, zero) = (model.shape, |len| vec![[Lanes::ZERO; 2]; len]);
        let mut families = families::of_full_rows(shape);
        families.extend(families::of_activity(shape));
        let count = |rows| rows + families.partition_point(|family| family.rows[0] < rows);
        let slabs = model.slabs.iter().map(|slab| zero(count(slab.len()))).collect();
        Self {
            families,
            slabs,
            scalars: zero(shape.heads),
            steps: 0,
            weight_decay: weight_decay(positions),
        }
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
        let (shape, decay) = (model.shape, 1.0 - rate * self.weight_decay);
        let slabs = model.slabs.iter_mut().zip(&mut gradient.slabs).zip(&mut self.slabs);
        parallel::map(threads, slabs, |((rows, gradient), moments)| {
            let (own, shared) = moments.split_at_mut(rows.len());
            descend_together(rows, gradient, shared, &self.families, size);
            // The heads' weights are rounded to few integers as it is, so only the inputs' decay.
            for step in [
                Step { rows: 0..shape.bias_row(), size, decay },
                Step { rows: shape.bias_row()..shape.rows(), size, decay: 1.0 },
                Step { rows: shape.rows()..rows.len(), size: ACTIVITY_PACE * size, decay },
            ] {
                descend(rows, gradient, own, step);
            }
        });
        let step = Step { rows: 0..shape.heads, size, decay: 1.0 };
        descend(&mut model.scalars, &mut gradient.scalars, &mut self.scalars, step);
    }

    pub fn lanes_mut(&mut self) -> impl Iterator<Item = &mut Lanes> {
        self.slabs.iter_mut().flatten().chain(&mut self.scalars).flatten()
    }
}

/// Where games are scarce their noise must be held well down. Past that, an epoch decays the weights
/// no more for being longer, so that more games count for more.
fn weight_decay(positions: u64) -> f32 {
    const MOST: f32 = 0.2;
    const SCARCE: u64 = 15_000_000;
    MOST * SCARCE as f32 / positions.max(SCARCE) as f32
}

vectorised! {
    fn descend_together(
        rows: &mut [Lanes],
        gradient: &[Lanes],
        moments: &mut [Moments],
        families: &[Family],
        size: f32,
    ) {
        for (family, moments) in families.iter().zip(moments) {
            let mut slopes = Lanes::ZERO;
            for &row in &family.rows {
                slopes += &gradient[row];
            }
            let change = adam(moments, &slopes, family.pace * size);
            for &row in &family.rows {
                rows[row] += &change;
            }
        }
    }
}

vectorised! {
    fn descend(rows: &mut [Lanes], gradient: &mut [Lanes], moments: &mut [Moments], step: Step) {
        for nth in step.rows {
            let (row, slopes) = (&mut rows[nth], &mut gradient[nth]);
            // Many rows are in no sample of a batch, and wait for one.
            if !slopes.is_zero() {
                *row += &adam(&mut moments[nth], slopes, step.size);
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
