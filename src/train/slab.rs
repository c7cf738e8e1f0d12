//! The trainer's inner loops. A slab is all the weights of 32 hidden units, a `Lanes` for each row.
//! A whole batch goes through one slab at a time, which so stays in the cache, and threads that
//! take different slabs share nothing that they write.

use super::sample::Sample;
use super::vectors::{Lanes, vectorised};
use crate::eval::{Shape, activity};

/// Whether the units of the `nth` slab see the activity inputs.
pub fn sees_activity(shape: Shape, nth: usize) -> bool {
    shape.activity && nth < activity::BLOCKS
}

/// What a slab makes of a batch.
#[derive(Clone, Default)]
pub struct Activations {
    /// For each sample and view, the units after clipping.
    hidden: Vec<[Lanes; 2]>,
    /// For each sample, this slab's part of each of its head's sums.
    pub sums: Vec<f32>,
}

vectorised! {
    pub fn forward(shape: Shape, nth: usize, slab: &[Lanes], batch: &[Sample], out: &mut Activations) {
        out.hidden.resize(batch.len(), [Lanes::ZERO; 2]);
        out.sums.resize(batch.len() * shape.sums(), 0.0);
        let (biases, activity_rows) = (&slab[shape.bias_row()], &slab[shape.rows()..]);
        let results = out.hidden.iter_mut().zip(out.sums.chunks_exact_mut(shape.sums()));
        for (sample, (hidden, sums)) in batch.iter().zip(results) {
            let (mut ours, mut theirs) = (*biases, *biases);
            for &[our_row, their_row] in &sample.features {
                ours += &slab[usize::from(our_row)];
                theirs += &slab[usize::from(their_row)];
            }
            if sees_activity(shape, nth) {
                for &row in &sample.activity {
                    ours += &activity_rows[usize::from(row)];
                    theirs += &activity_rows[activity::other_view(row.into())];
                }
            }
            let (ours, theirs) = (ours.map(clip), theirs.map(clip));
            *hidden = [ours, theirs];
            let (ours, theirs) = (ours * &ours, theirs * &theirs);
            let head = slab[shape.head_row(sample.head.into())..].as_chunks().0;
            for (sum, [our_weights, their_weights]) in sums.iter_mut().zip(head) {
                let mut terms = ours * our_weights;
                terms += &(theirs * their_weights);
                *sum = terms.sum();
            }
        }
    }
}

#[inline(always)]
fn clip(unit: f32) -> f32 {
    unit.clamp(0.0, 1.0)
}

vectorised! {
    /// Adds to the slab's `gradient`, given the derivative of the loss by each sum of each sample.
    pub fn backward(
        shape: Shape,
        nth: usize,
        slab: &[Lanes],
        batch: &[Sample],
        activations: &Activations,
        slopes: &[f32],
        gradient: &mut [Lanes],
    ) {
        let (gradient, activity_rows) = gradient.split_at_mut(shape.rows());
        let given = activations.hidden.iter().zip(slopes.chunks_exact(shape.sums()));
        for (sample, ([our_units, their_units], slopes)) in batch.iter().zip(given) {
            let head = shape.head_row(sample.head.into());
            let ours = through_head(our_units, slopes, &slab[head..], &mut gradient[head..]);
            let theirs = through_head(their_units, slopes, &slab[head + 1..], &mut gradient[head + 1..]);
            gradient[shape.bias_row()] += &ours.zip(&theirs, |a, b| a + b);
            for &[our_row, their_row] in &sample.features {
                gradient[usize::from(our_row)] += &ours;
                gradient[usize::from(their_row)] += &theirs;
            }
            if sees_activity(shape, nth) {
                for &row in &sample.activity {
                    activity_rows[usize::from(row)] += &ours;
                    activity_rows[activity::other_view(row.into())] += &theirs;
                }
            }
        }
    }
}

/// Adds to the gradient of one view's rows in a head, and returns the slope of each of its units.
#[inline(always)]
fn through_head(units: &Lanes, slopes: &[f32], weights: &[Lanes], gradient: &mut [Lanes]) -> Lanes {
    let mut by_square = Lanes::ZERO;
    for (sum, &slope) in slopes.iter().enumerate() {
        gradient[2 * sum] += &units.map(|unit| slope * unit * unit);
        by_square += &weights[2 * sum].map(|weight| slope * weight);
    }
    by_square * &units.map(screlu_slope)
}

/// The derivative of SCReLU, from the unit after clipping.
#[inline(always)]
pub fn screlu_slope(unit: f32) -> f32 {
    if unit < 1.0 { 2.0 * unit } else { 0.0 }
}
