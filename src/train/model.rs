//! The network in floating point: how it starts, grows and is quantised.

use rand::RngExt;

use super::Rng;
use super::vectors::{LANES, Lanes};
use crate::eval::network::{HIDDEN_ONE, NetworkError, OUTPUT_ONE};
use crate::eval::{Network, Shape, activity, features};

/// Units start alive, part of the way up their slope.
const FIRST_BIAS: f32 = 0.2;
const INPUT_SPREAD: f32 = 0.03;

/// A number for each weight of a network: the weights themselves, or a gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub shape: Shape,
    /// For each 32 hidden units, their part of every row.
    pub slabs: Vec<Vec<Lanes>>,
    /// For each head, its scalars in the first lanes.
    pub scalars: Vec<Lanes>,
}

impl Model {
    pub fn zero(shape: Shape) -> Self {
        let slab = |nth| {
            let activity_rows = if nth < activity::BLOCKS { shape.activity_rows() } else { 0 };
            vec![Lanes::ZERO; shape.rows() + activity_rows]
        };
        let slabs = (0..shape.width / LANES).map(slab).collect();
        Self { shape, slabs, scalars: vec![Lanes::ZERO; shape.heads] }
    }

    /// Random weights, alike in every bucket and head. Those of the output are zero, so that new
    /// units change no score until they have learnt something.
    pub fn random(shape: Shape, rng: &mut Rng) -> Self {
        let mut model = Self::zero(shape);
        let mut random =
            |spread: f32| Lanes(std::array::from_fn(|_| rng.random_range(-spread..spread)));
        for slab in &mut model.slabs {
            for feature in 0..features::COUNT {
                let (row, buckets) = (random(INPUT_SPREAD), (0..shape.buckets()));
                buckets.for_each(|bucket| slab[bucket * features::COUNT + feature] = row);
            }
            slab[shape.bias_row()] = Lanes([FIRST_BIAS; LANES]);
            for nth in 4..2 * shape.sums() {
                let row = random(2.0 / (shape.width as f32).sqrt());
                (0..shape.heads).for_each(|head| slab[shape.head_row(head) + nth] = row);
            }
        }
        for head in &mut model.scalars {
            head.0[..shape.sums()].iter_mut().skip(2).for_each(|bias| *bias = FIRST_BIAS);
        }
        model
    }

    /// The same in a `shape` that contains its own. Its scores stay as they were, but for the
    /// positions that come to be seen mirrored.
    pub fn grown(&self, shape: Shape, rng: &mut Rng) -> Self {
        let (old, mut grown) = (self.shape, Self::random(shape, rng));
        let old_head = |head| head * old.heads / shape.heads;
        // New activity inputs go to new units where there are any, since those have no other job.
        let first = if old.activity { 0 } else { grown.slabs.len() - self.slabs.len() };
        for (nth, slab) in grown.slabs.iter_mut().enumerate() {
            let mut copy =
                |to: usize, rows: &[Lanes]| slab[to..][..rows.len()].copy_from_slice(rows);
            let head_rows = 2 * old.sums();
            let Some(from) = nth.checked_sub(first).and_then(|nth| self.slabs.get(nth)) else {
                let silent = vec![Lanes::ZERO; head_rows];
                (0..shape.heads).for_each(|head| copy(shape.head_row(head), &silent));
                continue;
            };
            for [new, old] in shape.buckets_from(old) {
                copy(new * features::COUNT, &from[old * features::COUNT..][..features::COUNT]);
            }
            copy(shape.bias_row(), &[from[old.bias_row()]]);
            for head in 0..shape.heads {
                copy(shape.head_row(head), &from[old.head_row(old_head(head))..][..head_rows]);
            }
            copy(shape.rows(), &from[old.rows()..]);
        }
        for (head, scalars) in grown.scalars.iter_mut().enumerate() {
            let known = ..old.scalars();
            scalars.0[known].copy_from_slice(&self.scalars[old_head(head)].0[known]);
        }
        grown
    }

    pub fn from_network(network: &Network) -> Self {
        let mut model = Self::zero(network.shape());
        let mut weights = network.weights();
        model.visit_weights(|value, one| *value = weights.next().map_or(0.0, f32::from) / one);
        model
    }

    /// Spreads the hidden layer's weights over the values that round as they do. From the middle of
    /// those, a gentle training would move none far enough, and rounding would undo it all.
    pub fn dithered(mut self, rng: &mut Rng) -> Self {
        let (shape, heads) = (self.shape, self.shape.head_row(0)..self.shape.rows());
        let rows = self.slabs.iter_mut().flat_map(|slab| slab.iter_mut().enumerate());
        for (row, lanes) in rows.filter(|(row, _)| !heads.contains(row)) {
            let one = quantised_one(shape, row);
            for value in &mut lanes.0 {
                *value = ((*value * one).round() + rng.random_range(-0.49..0.49)) / one;
            }
        }
        self
    }

    pub fn quantised(mut self) -> Result<Network, NetworkError> {
        let mut weights = Vec::new();
        self.visit_weights(|value, one| weights.push((*value * one).round() as i16));
        Network::from_weights(self.shape, &weights)
    }

    /// Shows `visit` each weight in the order of the network's file, and what 1.0 becomes there.
    fn visit_weights(&mut self, mut visit: impl FnMut(&mut f32, f32)) {
        let shape = self.shape;
        for row in 0..shape.rows() + shape.activity_rows() {
            let one = quantised_one(shape, row);
            let parts = self.slabs.iter_mut().filter_map(|slab| slab.get_mut(row));
            parts.flat_map(|lanes| &mut lanes.0).for_each(|value| visit(value, one));
        }
        let scalars = self.scalars.iter_mut().flat_map(|head| &mut head.0[..shape.scalars()]);
        scalars.for_each(|value| visit(value, OUTPUT_ONE.into()));
    }

    /// Moves the heads to the nearest values that the quantised network can hold.
    pub fn round_heads(&mut self) {
        let (heads, one) = (self.shape.head_row(0)..self.shape.rows(), f32::from(OUTPUT_ONE));
        let rows = self.slabs.iter_mut().flat_map(|slab| &mut slab[heads.clone()]);
        for lanes in rows.chain(&mut self.scalars) {
            *lanes = lanes.map(|value| (value * one).round() / one);
        }
    }

    pub fn lanes_mut(&mut self) -> impl Iterator<Item = &mut Lanes> {
        self.slabs.iter_mut().flatten().chain(&mut self.scalars)
    }
}

/// What 1.0 becomes in a row of the quantised network.
pub fn quantised_one(shape: Shape, row: usize) -> f32 {
    f32::from(match row {
        _ if row < shape.head_row(0) => HIDDEN_ONE,
        _ if row < shape.rows() => OUTPUT_ONE,
        _ => HIDDEN_ONE << activity::EXTRA_BITS,
    })
}
