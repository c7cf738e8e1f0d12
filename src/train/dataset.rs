//! Streaming games from files through a shuffle buffer of bounded size.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::reader::read_file;
use super::sample::PackedSample;
use super::{GameReader, Rng, TargetWeights, TrainError, TrainingGame, Warn, quiet_positions};
use crate::board::{Position, Snapshot};

/// Files are read in runs of about this many bytes, taken in random order.
const RUN_BYTES: u64 = 1 << 16;
/// One game in so many is held out of training. It is prime, so that no sharding picks them all.
const HELD_OUT_EVERY: u32 = 101;
const MAX_HELD_OUT: usize = 100_000;

pub struct Dataset<'a> {
    runs: Vec<(&'a Path, Range<u64>)>,
    weights: TargetWeights,
    /// Of the numbers of the games that are held out.
    remainder: u32,
    /// The positions to train on, after filtering.
    pub len: u64,
    /// Positions that are never trained on, with their targets.
    pub held_out: Vec<(Snapshot, f32)>,
}

impl<'a> Dataset<'a> {
    /// Reads every game once, to check it and to find where the runs begin.
    pub fn open(
        paths: &'a [PathBuf],
        weights: TargetWeights,
        warn: Warn,
    ) -> Result<Self, TrainError> {
        // Among few games, those that are held out first may have no quiet position.
        for remainder in 0..HELD_OUT_EVERY {
            let mut dataset =
                Self { runs: Vec::new(), weights, remainder, len: 0, held_out: Vec::new() };
            for path in paths {
                read_file(path, warn, |_, games| {
                    dataset.scan(path, games, MAX_HELD_OUT / paths.len())
                })?;
            }
            if dataset.len == 0 {
                break;
            } else if !dataset.held_out.is_empty() {
                return Ok(dataset);
            }
        }
        Err(TrainError::Input(format!(
            "there are too few games: one in {HELD_OUT_EVERY} is held out, and the rest are trained on"
        )))
    }

    fn is_held_out(&self, game: &TrainingGame) -> bool {
        game.number % HELD_OUT_EVERY == self.remainder
    }

    fn scan(
        &mut self,
        path: &'a Path,
        games: &mut GameReader<File>,
        held_out_share: usize,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let held_out_limit = self.held_out.len() + held_out_share.max(1);
        let mut run_start = games.offset();
        while let Some(game) = games.next().transpose()? {
            quiet_positions(&game, self.weights, |position, target| {
                if !self.is_held_out(&game) {
                    self.len += 1;
                } else if self.held_out.len() < held_out_limit {
                    self.held_out.push((Snapshot::of(position), target));
                }
            })?;
            if games.offset() - run_start >= RUN_BYTES {
                self.runs.push((path, run_start..games.offset()));
                run_start = games.offset();
            }
        }
        self.runs.push((path, run_start..games.offset()));
        Ok(())
    }

    /// Shows `train` every sample once, shuffled and mirrored at random, in lots that fit the capacity of `buffer`.
    pub fn epoch(
        &self,
        rng: &mut Rng,
        mut retarget: impl FnMut(&Position, f32) -> f32,
        buffer: &mut Vec<PackedSample>,
        mut train: impl FnMut(&[PackedSample]),
    ) -> Result<(), TrainError> {
        let mut runs: Vec<_> = self.runs.iter().collect();
        runs.shuffle(rng);
        buffer.clear();
        for (nth, &(path, bytes)) in runs.iter().enumerate() {
            let keep = |position: &Position, target| {
                let target = retarget(position, target);
                let position = Snapshot::of(position);
                buffer.push(PackedSample { position, mirrored: rng.random(), target });
            };
            self.load(path, bytes, keep).map_err(|why| TrainError::bad_file(path, why))?;
            let may_not_fit_another = buffer.capacity() - buffer.len() < RUN_BYTES as usize / 2;
            if may_not_fit_another || nth + 1 == runs.len() {
                buffer.shuffle(rng);
                train(buffer);
                buffer.clear();
            }
        }
        Ok(())
    }

    fn load(
        &self,
        path: &Path,
        bytes: &Range<u64>,
        mut keep: impl FnMut(&Position, f32),
    ) -> Result<(), Box<dyn std::error::Error>> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(bytes.start))?;
        for game in GameReader::at(file.take(bytes.end - bytes.start), bytes.start) {
            let game = game?;
            if !self.is_held_out(&game) {
                quiet_positions(&game, self.weights, &mut keep)?;
            }
        }
        Ok(())
    }
}
