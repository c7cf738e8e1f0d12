//! A batch through the float network: its outputs, its loss, and the gradient of that loss.

use std::num::NonZeroUsize;

use super::model::Model;
use super::sample::Sample;
use super::slab::{self, Activations, screlu_slope};
use crate::eval::readout::SECOND_LAYER;
use crate::parallel;

/// Keeps the odds finite in a run that has diverged.
const LARGEST_LOGIT: f64 = 500.0;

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
        batch
            .iter()
            .zip(sums)
            .map(|(sample, sums)| Outlook::of(model, sample, sums).logit())
            .collect()
    }

    /// Adds the gradient of the batch's summed loss to `gradient`, and returns that loss.
    pub fn add_gradient(&mut self, model: &Model, batch: &[Sample], gradient: &mut Model) -> f64 {
        self.forward(model, batch);
        let (shape, mut loss) = (model.shape, 0.0);
        for (sample, sums) in batch.iter().zip(self.sums.chunks_exact_mut(shape.sums())) {
            let outlook = Outlook::of(model, sample, sums);
            let predicted = outlook.expected_result();
            let error = predicted - sample.target;
            loss += f64::from(error * error);

            let by_output = outlook.slopes().map(|slope| 2.0 * error * slope);
            let slope = by_output[0];
            let head = usize::from(sample.head);
            let (scalars, slopes) = (&model.scalars[head].0, &mut gradient.scalars[head].0);
            for (nth, (sum, slope)) in sums.iter_mut().zip(by_output).enumerate() {
                *sum = slope;
                slopes[nth] += slope;
            }
            for (nth, unit) in sums.iter_mut().enumerate().skip(2) {
                slopes[SECOND_LAYER + nth] += slope * *unit * *unit;
                *unit = slope * scalars[SECOND_LAYER + nth] * screlu_slope(*unit);
                slopes[nth] += *unit;
            }
        }
        parallel::map(self.threads, gradient.slabs.iter_mut().enumerate(), |(nth, gradient)| {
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
        parallel::map(self.threads, self.slabs.iter_mut().enumerate(), |(nth, activations)| {
            slab::forward(model.shape, nth, &model.slabs[nth], batch, activations);
        });
        self.sums.clear();
        self.sums.resize(batch.len() * model.shape.sums(), 0.0);
        for slab in &self.slabs {
            self.sums.iter_mut().zip(&slab.sums).for_each(|(sum, part)| *sum += part);
        }
    }
}

/// What a head expects of a game.
#[derive(Clone, Copy)]
struct Outlook {
    /// Twice the odds of a win against a draw, and of a loss: e^(lead - drawishness) and e^(-lead - drawishness).
    odds: [f64; 2],
}

impl Outlook {
    /// From a head's `sums`. Leaves the second layer's clipped units in the place of theirs.
    fn of(model: &Model, sample: &Sample, sums: &mut [f32]) -> Self {
        let scalars = &model.scalars[usize::from(sample.head)].0;
        let mut lead = sums[0] + scalars[0];
        for (nth, unit) in sums.iter_mut().enumerate().skip(2) {
            *unit = (*unit + scalars[nth]).clamp(0.0, 1.0);
            lead += *unit * *unit * scalars[SECOND_LAYER + nth];
        }
        let drawishness = sums.get(1).map_or(0.0, |sum| sum + scalars[1]);
        Self {
            odds: [lead, -lead].map(|lead| f64::from(lead - drawishness).min(LARGEST_LOGIT).exp()),
        }
    }

    fn logit(self) -> f32 {
        (self.odds[0].ln_1p() - self.odds[1].ln_1p()) as f32
    }

    fn expected_result(self) -> f32 {
        ((1.0 + self.odds[0]) / (2.0 + self.odds[0] + self.odds[1])) as f32
    }

    /// The derivatives of the expected result, by the lead and by the drawishness.
    fn slopes(self) -> [f32; 2] {
        let ([win, loss], result) =
            (self.odds.map(|odds| (odds / (1.0 + odds)) as f32), self.expected_result());
        [loss + win, loss - win].map(|slope| slope * result * (1.0 - result))
    }
}
