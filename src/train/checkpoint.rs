//! The state of a training run between epochs, and its file.

use super::model::Model;
use super::optimiser::Optimiser;
use super::vectors::{LANES, Lanes};
use crate::board::Piece;
use crate::eval::Shape;
use crate::eval::file::{VERSION_1_INPUTS, version_1_rows};
use crate::storage::{Format, FormatError};

pub const FORMAT: Format = Format { name: b"CHUHECKP", version: 2, what: "checkpoint" };

pub struct Checkpoint {
    /// A checksum of the settings and the data, so that only the same run resumes from it.
    pub run: u32,
    pub epochs_done: u32,
    pub model: Model,
    pub optimiser: Optimiser,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckpointError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(
        "it belongs to a run with other settings or other games; delete it, or give --force, to start afresh"
    )]
    OtherRun,
}

impl Checkpoint {
    pub fn save(&mut self) -> Vec<u8> {
        let counts = [self.run, self.epochs_done, self.optimiser.steps];
        let floats = self.lanes_mut().flat_map(|lanes| lanes.0).map(f32::to_bits);
        FORMAT
            .seal(&counts.into_iter().chain(floats).flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }

    /// Takes up the state in `bytes`, if it is of the same run. Otherwise nothing changes.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), CheckpointError> {
        let (version, body) = FORMAT.unseal_since(1, bytes)?;
        let words: Vec<_> = body.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let [run, epochs_done, steps, ref floats @ ..] = words[..] else {
            return Err(FormatError::Damaged.into());
        };
        if run != self.run {
            return Err(CheckpointError::OtherRun);
        }
        let saved = floats.as_chunks().0.iter().map(|bits| Lanes(bits.map(f32::from_bits)));
        let mut saved: Vec<_> = saved.collect();
        if version == 1 {
            saved = from_version_1(self.model.shape, &saved).ok_or(FormatError::Damaged)?;
        }
        if saved.len() != self.lanes_mut().count() {
            return Err(FormatError::Damaged.into());
        }
        (self.epochs_done, self.optimiser.steps) = (epochs_done, steps);
        self.lanes_mut().zip(saved).for_each(|(lanes, saved)| *lanes = saved);
        Ok(())
    }

    fn lanes_mut(&mut self) -> impl Iterator<Item = &mut Lanes> {
        self.model.lanes_mut().chain(self.optimiser.lanes_mut())
    }
}

/// Version 1 goes row by row: a version 1 network's, then one with the output's bias. Its moments
/// follow in pairs, for those rows and then for each piece's family.
fn from_version_1(shape: Shape, saved: &[Lanes]) -> Option<Vec<Lanes>> {
    const SCALARS_ROW: usize = VERSION_1_INPUTS + 3;
    let slabs = shape.width / LANES;
    let (weights, moments) = saved.split_at_checked((SCALARS_ROW + 1) * slabs)?;
    let places = |families: usize| {
        let rows = move || version_1_rows().chain((SCALARS_ROW + 1..).take(families));
        let in_slabs = (0..slabs).flat_map(move |slab| rows().map(move |row| row * slabs + slab));
        in_slabs.chain([SCALARS_ROW * slabs])
    };
    let moments =
        places(Piece::COUNT).flat_map(|at| [2 * at, 2 * at + 1]).map(|at| moments.get(at));
    places(0).map(|at| weights.get(at)).chain(moments).map(Option::<&Lanes>::copied).collect()
}
