//! The quantised NNUE: its weights.

use super::activity;
use super::kernel::{Block, LANES, Row};
use super::shape::{Shape, ShapeError};
use crate::storage::FormatError;

/// What 1.0 is in the first layer, and so where its activations are clipped.
pub const HIDDEN_ONE: i16 = 255;
/// What 1.0 is in the layers after it.
pub const OUTPUT_ONE: i16 = 64;
/// The largest output weight whose product with an activation fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;

/// A hidden layer that is computed from each side's view, and heads that turn it into a score.
#[derive(Clone)]
pub struct Network {
    shape: Shape,
    rows: Vec<Block>,
    pub(super) activity_rows: Vec<[Block; activity::BLOCKS]>,
    /// The heads' rows again, in the order that they are read: by head, block, view and sum.
    heads: Vec<Vec<Block>>,
    scalars: Vec<i16>,
    pub(super) checksum: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("it has {found} weights, and its shape calls for {expected}")]
    Length { found: usize, expected: usize },
    #[error("its output weights are too large for the engine's integer arithmetic")]
    OutputRange,
}

impl Network {
    /// Takes the weights in the order of [`Network::weights`].
    pub fn from_weights(shape: Shape, weights: &[i16]) -> Result<Self, NetworkError> {
        let expected = shape.checked()?.weight_count();
        if weights.len() != expected {
            return Err(NetworkError::Length { found: weights.len(), expected });
        }
        let (rows, rest) = weights.split_at(shape.rows() * shape.width);
        let (activity_rows, scalars) = rest.split_at(shape.activity_rows() * activity::UNITS);
        // This bound is what makes every kernel exact, and so makes them all agree.
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if !rows[shape.head_row(0) * shape.width..].iter().all(|weight| allowed.contains(weight)) {
            return Err(NetworkError::OutputRange);
        }
        let rows: Vec<_> = rows.as_chunks().0.iter().copied().map(Block).collect();
        let activity_rows = activity_rows.as_chunks().0.as_chunks().0.iter();
        Ok(Self {
            shape,
            heads: (0..shape.heads).map(|head| as_read(shape, &rows, head)).collect(),
            rows,
            activity_rows: activity_rows.map(|row| row.map(Block)).collect(),
            scalars: scalars.to_vec(),
            checksum: checksum(weights),
        })
    }

    /// Every row of the [`Shape`] in order, then each head's scalars.
    pub fn weights(&self) -> impl Iterator<Item = i16> {
        self.rows
            .iter()
            .chain(self.activity_rows.as_flattened())
            .flat_map(|block| block.0)
            .chain(self.scalars.iter().copied())
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Tells one network from another.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The blocks in a row.
    #[inline]
    pub(super) fn blocks(&self) -> usize {
        self.shape.width / LANES
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> Row<'_> {
        &self.rows[row * self.blocks()..][..self.blocks()]
    }

    /// A head's weights, and its scalars with all that follow.
    #[inline]
    pub(super) fn head(&self, head: usize) -> (&[Block], &[i16]) {
        (&self.heads[head], &self.scalars[head * self.shape.scalars()..])
    }
}

fn as_read(shape: Shape, rows: &[Block], head: usize) -> Vec<Block> {
    let (blocks, sums) = (shape.width / LANES, shape.sums());
    let order =
        (0..2).flat_map(|view| (0..sums).map(move |sum| shape.head_row(head) + 2 * sum + view));
    (0..blocks).flat_map(|block| order.clone().map(move |row| rows[row * blocks + block])).collect()
}

pub(super) fn checksum(weights: &[i16]) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for part in weights.chunks(1 << 12) {
        crc.update(&part.iter().flat_map(|weight| weight.to_le_bytes()).collect::<Vec<_>>());
    }
    crc.finalize()
}
