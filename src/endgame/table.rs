//! A table's file: blocks of entries, each packed by itself so that a probe unpacks only one.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::Material;
use super::value::Turn;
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

    /// Reads a file, whose body is a list of parts: the material's name, then the blocks.
    pub fn from_bytes(file: Vec<u8>) -> Result<Self, FormatError> {
        let end = Format::HEADER_LEN + Self::FORMAT.unseal(&file)?.len();
        let (material, blocks) = Self::contents(&file[..end]).ok_or(FormatError::Damaged)?;
        Ok(Self { material, file, blocks })
    }

    fn contents(file: &[u8]) -> Option<(Material, Vec<Range<usize>>)> {
        let (mut parts, mut end) = (Vec::new(), Format::HEADER_LEN);
        while end < file.len() {
            let (len, rest) = file[end..].split_first_chunk()?;
            let part = rest.get(..u32::from_le_bytes(*len) as usize)?;
            end += len.len() + part.len();
            parts.push(end - part.len()..end);
        }
        let (name, blocks) = parts.split_first()?;
        let material: Material = str::from_utf8(&file[name.clone()]).ok()?.parse().ok()?;
        let expected = 2 * material.entries().div_ceil(BLOCK_LEN as u64);
        (blocks.len() as u64 == expected).then(|| (material, blocks.to_vec()))
    }

    /// The table that holds some packed blocks.
    pub(super) fn from_blocks(material: Material, blocks: &[Vec<u8>]) -> Self {
        let mut body = Vec::new();
        for part in [&material.to_string().into_bytes()].into_iter().chain(blocks) {
            body.extend((part.len() as u32).to_le_bytes());
            body.extend(part);
        }
        Self::from_bytes(Self::FORMAT.seal(&body)).expect("the blocks are the material's")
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
