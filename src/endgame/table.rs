//! A table's file: blocks of entries, each packed by itself so that a probe unpacks only one.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::value::Turn;
use super::{Material, parts};
use crate::storage::{Format, FormatError};

/// The entries in a block, but for the last of each turn.
pub const BLOCK_LEN: usize = 1 << 16;

/// One material's values, still packed.
pub struct Table {
    material: Material,
    file: Vec<u8>,
    /// Where in the file each block lies: those of the attacker's turn, then the defender's.
    blocks: Vec<Range<usize>>,
}

/// Why a table cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl Table {
    pub const FORMAT: Format = Format { name: b"CHUHEEGT", version: 1, what: "endgame table" };
    pub const EXTENSION: &str = "egt";

    pub fn load(path: &Path) -> Result<Self, TableError> {
        Ok(Self::from_bytes(fs::read(path)?)?)
    }

    /// Reads a file, whose parts are the material's name and then the blocks.
    pub fn from_bytes(file: Vec<u8>) -> Result<Self, FormatError> {
        let parts = parts::read(Self::FORMAT, &file)?;
        let contents = || {
            let (name, blocks) = parts.split_first()?;
            let material: Material = str::from_utf8(&file[name.clone()]).ok()?.parse().ok()?;
            let expected = 2 * material.entries().div_ceil(BLOCK_LEN as u64);
            (blocks.len() as u64 == expected).then(|| (material, blocks.to_vec()))
        };
        let (material, blocks) = contents().ok_or(FormatError::Damaged)?;
        Ok(Self { material, file, blocks })
    }

    pub fn material(&self) -> Material {
        self.material
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// A block's entries. Those of illegal positions hold whatever packed best.
    pub(super) fn unpack(&self, turn: Turn, block: usize) -> Option<Vec<u8>> {
        let place = self.blocks[turn as usize * self.blocks.len() / 2 + block].clone();
        decompress_to_vec_with_limit(&self.file[place], BLOCK_LEN).ok()
    }
}
