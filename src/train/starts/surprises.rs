//! Positions of earlier games that the network judged badly, as the play after them showed.

use std::path::PathBuf;

use crate::board::Snapshot;
use crate::train::reader::read_file;
use crate::train::{TrainError, TrainingGame, Warn};

/// How soon the truth must come out, in plies. It is even, so that the same side is to move.
const HINDSIGHT: usize = 12;
/// The fall in the expected result that shows a judgement to have been wrong.
const SURPRISE: f32 = 0.3;
const MOST: usize = 50_000;

/// At most one position from each game of some files.
pub fn find(paths: &[PathBuf], warn: Warn) -> Result<Vec<Snapshot>, TrainError> {
    let mut found = Vec::new();
    for (nth, path) in (1..).zip(paths) {
        read_file(path, warn, |_, games| {
            while found.len() < nth * MOST / paths.len()
                && let Some(game) = games.next().transpose()?
            {
                let Some(ply) = worst_misjudgement(&game) else { continue };
                let mut plies = 0..;
                game.replay(|position, _, _, _| {
                    found.extend((plies.next() == Some(ply)).then(|| Snapshot::of(position)));
                })?;
            }
            Ok(())
        })?;
    }
    Ok(found)
}

/// The ply at which the side to move thought itself level or better, and was most wrong.
pub fn worst_misjudgement(game: &TrainingGame) -> Option<usize> {
    let expected = |ply: usize| match game.plies.get(ply) {
        Some((_, score)) => score.expected_result(),
        None if (ply - game.plies.len()).is_multiple_of(2) => game.last_outlook(),
        None => 1.0 - game.last_outlook(),
    };
    let hopeful = (0..game.plies.len()).filter(|&ply| expected(ply) >= 0.5);
    let falls = hopeful.map(|ply| (ply, expected(ply) - expected(ply + HINDSIGHT)));
    let (ply, fall) = falls.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (fall >= SURPRISE).then_some(ply)
}
