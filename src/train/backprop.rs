//! A batch through the float network: its outputs, its loss, and the gradient of that loss.

use std::num::NonZeroUsize;

use super::in_parallel;
use super::model::Model;
use super::sample::Sample;
use super::slab::{self, Activations, screlu_slope};
use crate::eval::shape::SECOND_LAYER;
use crate::eval::sigmoid;

/// The room that a pass needs, kept from one batch to the next.
pub struct Backprop {
    threads: NonZeroUsize,
    slabs: Vec<Activations>,
    /// For each sample, its head's sums; and later the derivative of the loss by each.
    sums: Vec<f32>,
}

impl Backprop {
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { threads, slabs: Vec::new(), sums: Vec::new() }
    }

    /// The log-odds of winning for the side to move, in each sample.
    pub fn logits(&mut self, model: &Model, batch: &[Sample]) -> Vec<f32> {
        self.forward(model, batch);
        let sums = self.sums.chunks_exact_mut(model.shape.sums());
        batch.iter().zip(sums).map(|(sample, sums)| logit(model, sample, sums)).collect()
    }

    /// Adds the gradient of the batch's summed loss to `gradient`, and returns that loss.
    pub fn add_gradient(&mut self, model: &Model, batch: &[Sample], gradient: &mut Model) -> f64 {
        self.forward(model, batch);
        let (shape, mut loss) = (model.shape, 0.0);
        for (sample, sums) in batch.iter().zip(self.sums.chunks_exact_mut(shape.sums())) {
            let predicted = sigmoid(logit(model, sample, sums).into()) as f32;
            let error = predicted - sample.target;
            loss += f64::from(error * error);

            let slope = 2.0 * error * predicted * (1.0 - predicted);
            let head = usize::from(sample.head);
            let (scalars, slopes) = (&model.scalars[head].0, &mut gradient.scalars[head].0);
            sums[0] = slope;
            slopes[0] += slope;
            for (nth, unit) in sums.iter_mut().enumerate().skip(1) {
                slopes[SECOND_LAYER + nth] += slope * *unit * *unit;
                *unit = slope * scalars[SECOND_LAYER + nth] * screlu_slope(*unit);
                slopes[nth] += *unit;
            }
        }
        in_parallel(self.threads, gradient.slabs.iter_mut().enumerate(), |(nth, gradient)| {
            slab::backward(
                shape,
                nth,
                &model.slabs[nth],
                batch,
                &self.slabs[nth],
                &self.sums,
                gradient,
            );
        });
        loss
    }

    fn forward(&mut self, model: &Model, batch: &[Sample]) {
        self.slabs.resize_with(model.slabs.len(), Activations::default);
        in_parallel(self.threads, self.slabs.iter_mut().enumerate(), |(nth, activations)| {
            slab::forward(model.shape, nth, &model.slabs[nth], batch, activations);
        });
        self.sums.clear();
        self.sums.resize(batch.len() * model.shape.sums(), 0.0);
        for slab in &self.slabs {
            self.sums.iter_mut().zip(&slab.sums).for_each(|(sum, part)| *sum += part);
        }
    }
}

/// The output for a head's `sums`. Leaves the second layer's clipped units in the place of theirs.
fn logit(model: &Model, sample: &Sample, sums: &mut [f32]) -> f32 {
    let scalars = &model.scalars[usize::from(sample.head)].0;
    let mut logit = sums[0] + scalars[0];
    for (nth, unit) in sums.iter_mut().enumerate().skip(1) {
        *unit = (*unit + scalars[nth]).clamp(0.0, 1.0);
        logit += *unit * *unit * scalars[SECOND_LAYER + nth];
    }
    logit
}
