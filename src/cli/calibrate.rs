//! `chuhe calibrate`

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::args::warn;
use crate::eval::{OddsModel, Score};
use crate::train::calibrate::{Observation, fit, observe};

/// The scores at which the rows of the table begin.
const BANDS: [i32; 6] = [0, 50, 100, 200, 400, 800];

#[derive(clap::Args)]
pub struct Args {
    /// Files of games from `chuhe selfplay`
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let observations = observe(&args.games, &warn)?;
    let model = fit(&observations);
    let mut out = io::stdout().lock();
    writeln!(out, "slope: {:.2?}, drawishness: {:.2?}", model.slope, model.drawishness)?;
    writeln!(out, "score positions   won/drawn/lost      this fit      built-in")?;
    for from in BANDS {
        let is_in_band = |(prospect, _): &&Observation| {
            let score = (prospect.lead * f64::from(Score::PER_LOGIT)).round() as i32;
            BANDS.into_iter().rfind(|&band| band <= score) == Some(from)
        };
        let band: Vec<_> = observations.iter().filter(is_in_band).collect();
        if !band.is_empty() {
            let seen = percentages(band.iter().map(|(_, result)| *result));
            let [fitted, built_in] = [model, OddsModel::BUILT_IN]
                .map(|model| percentages(band.iter().map(|(it, _)| model.chances(*it))));
            writeln!(out, "{from:>4}+ {:>9} {seen:>16} {fitted:>13} {built_in:>13}", band.len())?;
        }
    }
    Ok(())
}

fn percentages(chances: impl ExactSizeIterator<Item = [f64; 3]> + Clone) -> String {
    let mean = |nth: usize| chances.clone().map(|it| it[nth]).sum::<f64>() / chances.len() as f64;
    [0, 1, 2].map(|nth| format!("{:.0}", 100.0 * mean(nth))).join("/")
}
