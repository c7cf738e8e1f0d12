//! Making tables: which to make, what they cost, and making one.

mod grid;
mod guide;
mod retrograde;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use miniz_oxide::deflate::compress_to_vec;

use super::material::{ARMS, Guards};
use super::table::BLOCK_LEN;
use super::{Material, Table, Tables};
use crate::parallel;
use crate::storage::Format;
use grid::ILLEGAL;
pub use guide::{condense, guide_set};

/// Higher levels of deflate take far longer for a few hundredths less.
const PACKING_LEVEL: u8 = 7;

/// Why a table cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error("the table of {0} is missing or damaged")]
    Needs(Material),
    #[error("there is not enough memory")]
    OutOfMemory,
    #[error("it has a mate of more than 253 moves, which a table cannot hold")]
    TooDeep,
}

/// Every material with one attacker, and any guards on both sides.
pub fn one_attacker_set() -> Vec<Material> {
    let with_guards = |attackers| {
        Guards::all().flat_map(move |home| {
            Guards::all().map(move |defender| Material { attackers, home, defender })
        })
    };
    let alone = |arm| std::array::from_fn(|other| u8::from(other == arm));
    (0..ARMS.len()).map(alone).flat_map(with_guards).collect()
}

/// Some materials and all that they need, each after its own needs.
pub fn with_needs(materials: &[Material]) -> Vec<Material> {
    let (mut found, mut open) = (BTreeSet::new(), materials.to_vec());
    while let Some(material) = open.pop() {
        if found.insert(material) {
            open.extend(material.successors());
        }
    }
    // A capture lowers one of the counts by which materials are ordered.
    found.into_iter().collect()
}

/// About the most bytes of memory that [`build`] takes.
pub fn memory_needed(material: Material) -> u64 {
    let held = |material: Material| material.entries() + grid::bytes(material);
    // Two turns, and the newest wins of one level.
    held(material) + 3 * material.entries() + material.successors().map(held).sum::<u64>()
}

/// Roughly the size of a material's file. The more homes, the more alike the entries are.
pub fn disk_needed(material: Material) -> u64 {
    material.entries() / material.homes().len().isqrt() as u64
}

/// Makes a table from those of its successors. `on_level` hears each length of mate, in moves, as
/// the search for it begins.
pub fn build(
    material: Material,
    tables: &Tables,
    threads: NonZeroUsize,
    on_level: impl FnMut(u8),
) -> Result<Table, BuildError> {
    let mut halves = retrograde::solve(material, tables, threads, on_level)?;
    let blocks = halves.iter_mut().flat_map(|half| half.chunks_mut(BLOCK_LEN));
    Ok(table_of(material, parallel::map(threads, blocks, pack)))
}

/// The table that holds some packed blocks.
pub(super) fn table_of(material: Material, blocks: Vec<Vec<u8>>) -> Table {
    let parts = [material.to_string().into_bytes()].into_iter().chain(blocks);
    Table::from_bytes(sealed(Table::FORMAT, parts)).expect("the blocks are the material's")
}

/// The file that holds some parts, as [`super::parts`] reads them.
fn sealed(format: Format, parts: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut body = Vec::new();
    for part in parts {
        body.extend((part.len() as u32).to_le_bytes());
        body.extend(part);
    }
    format.seal(&body)
}

fn pack(block: &mut [u8]) -> Vec<u8> {
    // Nobody asks about an illegal position, so it may as well lengthen a run.
    let mut last = block.iter().copied().find(|&entry| entry != ILLEGAL).unwrap_or(ILLEGAL);
    for entry in &mut *block {
        last = if *entry == ILLEGAL { last } else { *entry };
        *entry = last;
    }
    compress_to_vec(block, PACKING_LEVEL)
}
