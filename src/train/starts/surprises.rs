//! Positions of earlier games that the network judged badly, as the play after them showed.

use std::path::PathBuf;

use crate::board::Snapshot;
use crate::train::reader::read_file;
use crate::train::{TrainError, TrainingGame, Warn};

/// How soon the truth must come out, in plies. It is even, so that the same side is to move.
const HINDSIGHT: usize = 12;
/// One game in so many is revisited, which is about as often as a game starts from one. A fixed size
/// of surprise would leave sound games with few, and those would be played until known by heart.
const RARITY: usize = 6;
const MOST: usize = 50_000;

/// The worst misjudgement of each of the most surprising games in some files.
pub fn find(paths: &[PathBuf], warn: Warn) -> Result<Vec<Snapshot>, TrainError> {
    let (mut found, mut count) = (Vec::new(), 0);
    for (nth, path) in (1..).zip(paths) {
        read_file(path, warn, |_, games| {
            while count < nth * RARITY * MOST / paths.len()
                && let Some(game) = games.next().transpose()?
            {
                count += 1;
                let Some((ply, fall)) = worst_misjudgement(&game) else { continue };
                let mut plies = 0..;
                game.replay(|position, _, _, _| {
                    if plies.next() == Some(ply) {
                        found.push((Snapshot::of(position), fall));
                    }
                })?;
            }
            Ok(())
        })?;
    }
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(found.iter().take(count.div_ceil(RARITY)).map(|&(start, _)| start).collect())
}

/// The ply at which the side to move thought itself level or better and was most wrong, and how
/// far its expected result then fell.
pub fn worst_misjudgement(game: &TrainingGame) -> Option<(usize, f32)> {
    let expected = |ply: usize| match game.plies.get(ply) {
        Some((_, score)) => score.expected_result(),
        None if (ply - game.plies.len()).is_multiple_of(2) => game.last_outlook(),
        None => 1.0 - game.last_outlook(),
    };
    let hopeful = (0..game.plies.len()).filter(|&ply| expected(ply) >= 0.5);
    let falls = hopeful.map(|ply| (ply, expected(ply) - expected(ply + HINDSIGHT)));
    falls.filter(|&(_, fall)| fall > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
}
