//! Fitting the chances of a win, a draw and a loss to how self-play games ended.

use std::path::PathBuf;

use super::reader::read_file;
use super::{TrainError, Warn};
use crate::eval::{OddsModel, Prospect};

/// Far more than four numbers need, and few enough to hold in memory.
const MAX_POSITIONS: usize = 500_000;
const STEPS: usize = 1000;
const RATE: f64 = 2.0;

/// A position, and what came of it for the side to move: 1 in the place of a win, a draw or a loss.
pub type Observation = (Prospect, [f64; 3]);

/// The first positions of some files of games.
pub fn observe(paths: &[PathBuf], warn: Warn) -> Result<Vec<Observation>, TrainError> {
    let mut observations = Vec::new();
    for (nth, path) in (1..).zip(paths) {
        read_file(path, warn, |_, games| {
            while observations.len() < nth * MAX_POSITIONS / paths.len()
                && let Some(game) = games.next().transpose()?
            {
                // Those that were finished would be no fair sample.
                let result = game.result.ok_or("it has unfinished games; play without --brief")?;
                game.replay(|position, _, _, score| {
                    let half_points = result.half_points(position.side_to_move());
                    let result = [2, 1, 0].map(|points| f64::from(points == half_points));
                    observations.push((Prospect::new(position, score), result));
                })?;
            }
            Ok(())
        })?;
    }
    if observations.is_empty() {
        return Err(TrainError::Input("the files hold no positions".into()));
    }
    Ok(observations)
}

/// The model under which the results are likeliest. There is one peak, so a plain climb finds it.
pub fn fit(observations: &[Observation]) -> OddsModel {
    let mut model = OddsModel { slope: [1.0; 2], drawishness: [0.0; 2] };
    let size = RATE / observations.len() as f64;
    for _ in 0..STEPS {
        let before = model;
        for &(prospect, [won, drawn, lost]) in observations {
            let [win, draw, loss] = before.chances(prospect);
            for (end, share) in prospect.phase.into_iter().enumerate() {
                model.slope[end] += size * share * prospect.lead * (won - win - lost + loss);
                model.drawishness[end] += size * share * (drawn - draw);
            }
        }
    }
    model
}
