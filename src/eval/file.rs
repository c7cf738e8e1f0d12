//! A network's file, in either version.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::network::{NetworkError, checksum};
use super::{Network, Readout, Shape, features};
use crate::board::{Piece, Square};
use crate::storage::{Format, FormatError};

pub const FORMAT: Format = Format { name: b"CHUHENET", version: 2, what: "network" };

/// Version 1 has a row for every piece on every square, whether it can get there or not.
pub const VERSION_1_INPUTS: usize = Piece::COUNT * Square::COUNT;

/// Of the rows of a version 1 network, those that a plain [`Shape`] has, in order.
pub fn version_1_rows() -> impl Iterator<Item = usize> {
    features::among_all_squares().chain(VERSION_1_INPUTS..VERSION_1_INPUTS + 3)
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
        // A file that is longer than the largest network need not be read to be refused.
        let longest = 2 * Shape::LARGEST.weight_count() + 1024;
        let mut bytes = Vec::new();
        File::open(path)?.take(longest as u64).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (version, body) = FORMAT.unseal_since(1, bytes)?;
        let (width, body) = body.split_first_chunk().ok_or(FormatError::Damaged)?;
        let plain = Shape::plain(u32::from_le_bytes(*width) as usize).checked()?;
        if version == 1 {
            return Self::from_version_1(plain, &weights_in(body)?);
        }
        let Some((&[parts @ ..48, heads], body)) = body.split_first_chunk() else {
            return Err(FormatError::Damaged.into());
        };
        let [mirrored, general_buckets, chariot_buckets, activity] =
            [0, 1, 2, 3].map(|bit| parts >> bit & 1 == 1);
        let (heads, readout) = (heads.into(), Readout::ALL[usize::from(parts >> 4)]);
        let shape =
            Shape { mirrored, general_buckets, chariot_buckets, heads, readout, activity, ..plain };
        Self::from_weights(shape, &weights_in(body)?)
    }

    fn from_version_1(shape: Shape, weights: &[i16]) -> Result<Self, NetworkError> {
        let expected = (VERSION_1_INPUTS + 3) * shape.width + 1;
        if weights.len() != expected {
            return Err(NetworkError::Length { found: weights.len(), expected });
        }
        let rows = version_1_rows().flat_map(|row| &weights[row * shape.width..][..shape.width]);
        let kept: Vec<_> = rows.chain(weights.last()).copied().collect();
        let mut network = Self::from_weights(shape, &kept)?;
        // Files of games and checkpoints know the network by this.
        network.checksum = checksum(weights);
        Ok(network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = self.shape();
        let mut body = (shape.width as u32).to_le_bytes().to_vec();
        body.extend(shape.parts_and_heads());
        body.extend(self.weights().flat_map(i16::to_le_bytes));
        FORMAT.seal(&body)
    }
}

impl Shape {
    /// All but the width, as files have it.
    pub fn parts_and_heads(self) -> [u8; 2] {
        let parts = [self.mirrored, self.general_buckets, self.chariot_buckets, self.activity];
        let parts = parts.iter().rfold(self.readout as u8, |bits, &has| bits << 1 | u8::from(has));
        [parts, self.heads as u8]
    }
}

fn weights_in(bytes: &[u8]) -> Result<Vec<i16>, FormatError> {
    let (weights, []) = bytes.as_chunks() else { return Err(FormatError::Damaged) };
    Ok(weights.iter().copied().map(i16::from_le_bytes).collect())
}
