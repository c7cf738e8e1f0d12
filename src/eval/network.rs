//! The quantised network and its file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::features::{self, feature};
use super::kernel::{Block, LANES};
use crate::board::{Piece, Side, Square};
use crate::storage::{Format, FormatError};

/// What 1.0 is in the first layer, and so where its activations are clipped.
pub const HIDDEN_ONE: i16 = 255;
/// What 1.0 is in the output layer.
pub const OUTPUT_ONE: i16 = 64;
/// The largest output weight whose product with an activation fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;
pub const MAX_WIDTH: usize = 1024;

const FORMAT: Format = Format { name: b"CHUHENET", version: 1, what: "network" };

/// One hidden layer, computed from each side's view, and one output.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    /// Blocks in a row: the width over [`LANES`].
    blocks: usize,
    /// A row for each feature, the hidden biases, then the output weights for the view of the side
    /// to move and for the other.
    rows: Vec<Block>,
    output_bias: i16,
    /// The same rows with Red's view and Black's side by side, so that one loop serves both: for
    /// each piece on each square, the biases, then the output weights for each side to move.
    pairs: Vec<Block>,
}

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("its width, {0}, is not a multiple of {LANES} from {LANES} to {MAX_WIDTH}")]
    Width(usize),
    #[error("it has {found} weights, and its width calls for {expected}")]
    Length { found: usize, expected: usize },
    #[error("its output weights are too large for the engine's integer arithmetic")]
    OutputRange,
}

impl Network {
    /// The network built into the program.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: Lazy<Arc<Network>> = Lazy::new(|| {
            Arc::new(Network::from_bytes(include_bytes!("built-in.net")).expect("a test loads it"))
        });
        Arc::clone(&EMBEDDED)
    }

    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // The largest network is under 4 MiB; a longer file need not be read to be refused.
        let mut bytes = Vec::new();
        File::open(path)?.take(4 << 20).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (width, weights) =
            FORMAT.unseal(bytes)?.split_first_chunk().ok_or(FormatError::Damaged)?;
        let (weights, []) = weights.as_chunks() else { return Err(FormatError::Damaged.into()) };
        let weights: Vec<_> = weights.iter().copied().map(i16::from_le_bytes).collect();
        Self::from_weights(u32::from_le_bytes(*width) as usize, &weights)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let width = (self.width() as u32).to_le_bytes();
        let body: Vec<_> =
            width.into_iter().chain(self.weights().flat_map(i16::to_le_bytes)).collect();
        FORMAT.seal(&body)
    }

    /// Tells one network from another.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.weights().flat_map(i16::to_le_bytes).collect::<Vec<_>>())
    }

    /// The number of weights at some width, if that width is allowed.
    pub fn weight_count(width: usize) -> Result<usize, NetworkError> {
        if (LANES..=MAX_WIDTH).contains(&width) && width.is_multiple_of(LANES) {
            Ok((features::COUNT + 3) * width + 1)
        } else {
            Err(NetworkError::Width(width))
        }
    }

    /// Takes the weights in the order of [`Network::weights`].
    pub fn from_weights(width: usize, weights: &[i16]) -> Result<Self, NetworkError> {
        let expected = Self::weight_count(width)?;
        let (rows, output_bias) = match weights.as_chunks() {
            (rows, &[bias]) if weights.len() == expected => (rows.iter().copied().map(Block), bias),
            _ => return Err(NetworkError::Length { found: weights.len(), expected }),
        };
        let mut network =
            Self { blocks: width / LANES, rows: rows.collect(), output_bias, pairs: Vec::new() };
        network.pairs = network.paired_rows();

        // These two bounds are what make every kernel exact, and so make them all agree.
        let sizes = || {
            network
                .output_weights(Side::Red)
                .iter()
                .flat_map(|block| block.0)
                .map(|w| i64::from(w).abs())
        };
        let product_fits = sizes().all(|size| size <= MAX_OUTPUT_WEIGHT.into());
        let sum_fits = sizes().sum::<i64>() * i64::from(HIDDEN_ONE).pow(2) <= i32::MAX.into();
        if product_fits && sum_fits { Ok(network) } else { Err(NetworkError::OutputRange) }
    }

    /// Every row in order, then the output's bias.
    pub fn weights(&self) -> impl Iterator<Item = i16> {
        self.rows.iter().flat_map(|block| block.0).chain([self.output_bias])
    }

    pub fn width(&self) -> usize {
        self.blocks * LANES
    }

    /// The blocks in both views of the hidden layer.
    #[inline]
    pub(super) fn pair_len(&self) -> usize {
        2 * self.blocks
    }

    /// What one piece adds to both views.
    #[inline]
    pub(super) fn piece_weights(&self, piece: Piece, square: Square) -> &[Block] {
        self.pair(feature(Side::Red, piece, square))
    }

    pub(super) fn hidden_biases(&self) -> &[Block] {
        self.pair(features::COUNT)
    }

    #[inline]
    pub(super) fn output_weights(&self, side_to_move: Side) -> &[Block] {
        self.pair(features::COUNT + 1 + side_to_move as usize)
    }

    #[inline]
    fn pair(&self, index: usize) -> &[Block] {
        &self.pairs[index * self.pair_len()..][..self.pair_len()]
    }

    fn paired_rows(&self) -> Vec<Block> {
        let [biases, ours, theirs] = [0, 1, 2].map(|nth| features::COUNT + nth);
        let pieces = (0..features::COUNT).map(|feature| [feature, features::other_view(feature)]);
        let rows = pieces.chain([[biases, biases], [ours, theirs], [theirs, ours]]).flatten();
        rows.flat_map(|row| &self.rows[row * self.blocks..][..self.blocks]).copied().collect()
    }

    #[inline]
    pub(super) fn output_bias(&self) -> i16 {
        self.output_bias
    }
}
