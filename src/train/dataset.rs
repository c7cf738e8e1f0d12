//! Streaming games from files through a shuffle buffer of bounded size.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rand::seq::SliceRandom;

use super::sample::{Sample, Teaching, add_samples, quiet_positions};
use super::{GameReader, Rng, TrainError, TrainingGame};
use crate::board::Position;

/// Files are read in runs of about this many bytes, taken in random order.
const RUN_BYTES: u64 = 1 << 16;
/// One game in so many is held out of training. It is prime, so that no sharding picks them all.
const HELD_OUT_EVERY: u32 = 101;
const MAX_HELD_OUT: usize = 100_000;

pub struct Dataset<'a> {
    runs: Vec<(&'a Path, Range<u64>)>,
    teaching: Teaching,
    /// The positions to train on, after filtering.
    pub len: u64,
    /// Positions that are never trained on, with their targets.
    pub held_out: Vec<(Position, f32)>,
}

fn is_held_out(game: &TrainingGame) -> bool {
    game.number.is_multiple_of(HELD_OUT_EVERY)
}

impl<'a> Dataset<'a> {
    /// Reads every game once, to check it and to find where the runs begin.
    pub fn open(paths: &'a [PathBuf], teaching: Teaching) -> Result<Self, TrainError> {
        let mut dataset = Self { runs: Vec::new(), teaching, len: 0, held_out: Vec::new() };
        for path in paths {
            dataset
                .scan(path, MAX_HELD_OUT / paths.len())
                .map_err(|why| TrainError::bad_file(path, why))?;
        }
        if dataset.len == 0 || dataset.held_out.is_empty() {
            let why = format!(
                "there are too few games: one in {HELD_OUT_EVERY} is held out, and the rest are trained on"
            );
            return Err(TrainError::Input(why));
        }
        Ok(dataset)
    }

    fn scan(
        &mut self,
        path: &'a Path,
        held_out_share: usize,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let (_, mut games) = GameReader::open(BufReader::new(File::open(path)?))?;
        let held_out_limit = self.held_out.len() + held_out_share.max(1);
        let mut run_start = games.offset();
        while let Some(game) = games.next().transpose()? {
            quiet_positions(&game, self.teaching, |position, target| {
                if !is_held_out(&game) {
                    self.len += 1;
                } else if self.held_out.len() < held_out_limit {
                    self.held_out.push((position.clone(), target));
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

    /// Shows `train` every sample once, shuffled, in lots that fit the capacity of `buffer`.
    pub fn epoch(
        &self,
        rng: &mut Rng,
        buffer: &mut Vec<Sample>,
        mut train: impl FnMut(&[Sample]),
    ) -> Result<(), TrainError> {
        let mut runs: Vec<_> = self.runs.iter().collect();
        runs.shuffle(rng);
        buffer.clear();
        for (nth, &(path, bytes)) in runs.iter().enumerate() {
            self.load(path, bytes, rng, buffer).map_err(|why| TrainError::bad_file(path, why))?;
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
        rng: &mut Rng,
        buffer: &mut Vec<Sample>,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(bytes.start))?;
        for game in GameReader::at(BufReader::new(file.take(bytes.end - bytes.start)), bytes.start)
        {
            let game = game?;
            if !is_held_out(&game) {
                add_samples(&game, self.teaching, rng, buffer)?;
            }
        }
        Ok(())
    }
}
