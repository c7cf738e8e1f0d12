//! The state of a training run between epochs, and its file.

use super::model::Model;
use super::optimiser::Optimiser;
use crate::storage::{Format, FormatError};

const FORMAT: Format = Format { name: b"CHUHECKP", version: 1, what: "checkpoint" };

#[derive(Clone, Debug, PartialEq)]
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
    #[error("it belongs to a run with other settings or other games; delete it to start afresh")]
    OtherRun,
}

impl Checkpoint {
    pub fn to_bytes(&self) -> Vec<u8> {
        let moments = self.optimiser.moments.as_flattened().iter().flat_map(|lanes| lanes.0);
        let floats = self.model.values().chain(moments).map(f32::to_bits);
        let words = [self.run, self.epochs_done, self.optimiser.steps].into_iter().chain(floats);
        FORMAT.seal(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }

    /// Takes up the state in `bytes`, if it is of the same run.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), CheckpointError> {
        let words: Vec<_> =
            FORMAT.unseal(bytes)?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let [run, epochs_done, steps, ref floats @ ..] = words[..] else {
            return Err(FormatError::Damaged.into());
        };
        if run != self.run {
            return Err(CheckpointError::OtherRun);
        }
        if bytes.len() != self.to_bytes().len() {
            return Err(FormatError::Damaged.into());
        }
        (self.epochs_done, self.optimiser.steps) = (epochs_done, steps);
        let moments =
            self.optimiser.moments.as_flattened_mut().iter_mut().flat_map(|lanes| &mut lanes.0);
        for (value, &bits) in self.model.values_mut().chain(moments).zip(floats) {
            *value = f32::from_bits(bits);
        }
        Ok(())
    }
}
