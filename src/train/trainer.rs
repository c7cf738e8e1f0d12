//! A training run: epochs over the games, a checkpoint after each, and a checked network at the end.

use std::f32::consts::PI;
use std::io::ErrorKind;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use super::checkpoint::Checkpoint;
use super::dataset::Dataset;
use super::model::{Model, sigmoid};
use super::optimiser::Optimiser;
use super::sample::{Sample, Teaching};
use super::vectors::Lanes;
use super::{TrainError, stream};
use crate::eval::{Evaluator, Network, Score};
use crate::storage::replace_file;

/// The learning rate ends at this share of where it began.
const FINAL_RATE: f32 = 0.01;
/// The most that quantisation may change a score, on average, in centipawns.
const MAX_QUANTISATION_ERROR: f64 = 25.0;

/// Where the weights begin.
pub enum Start {
    Random { width: usize },
    From(Network),
}

pub struct Training {
    pub games: Vec<PathBuf>,
    pub start: Start,
    pub epochs: NonZeroU32,
    pub batch: NonZeroUsize,
    pub rate: f32,
    pub teaching: Teaching,
    pub seed: u64,
    pub threads: NonZeroUsize,
    /// The size of the shuffle buffer.
    pub megabytes: usize,
}

pub enum Progress {
    /// So many positions of all the epochs' total have been trained on.
    Trained {
        positions: u64,
        total: u64,
    },
    Epoch {
        number: u32,
        loss: f64,
        held_out_loss: f64,
        positions_per_second: f64,
    },
}

pub struct Summary {
    pub positions: u64,
    /// Of the quantised network.
    pub held_out_loss: f64,
    /// The mean difference between the quantised and the float network, in centipawns.
    pub quantisation_error: f64,
}

impl Training {
    /// Trains a network and writes it to `out`. The same call resumes a run that was cut short.
    pub fn run(
        &self,
        out: &Path,
        mut progress: impl FnMut(Progress),
    ) -> Result<Summary, TrainError> {
        let data = Dataset::open(&self.games, self.teaching)?;
        let mut checkpoint_path = out.to_owned();
        checkpoint_path.as_mut_os_string().push(".checkpoint");
        let mut state = self.resume(&data, &checkpoint_path)?;
        let mut buffer = self.shuffle_buffer(&data)?;
        let mut gradients = vec![Model::zero(state.model.width()); self.threads.get()];
        let total = data.len * u64::from(self.epochs.get());

        while state.epochs_done < self.epochs.get() {
            let started = Instant::now();
            let mut positions = data.len * u64::from(state.epochs_done);
            let mut loss = 0.0;
            data.epoch(
                &mut stream(self.seed, u64::from(state.epochs_done) + 1),
                &mut buffer,
                |samples| {
                    for batch in samples.chunks(self.batch.get()) {
                        loss += sum_gradients(&state.model, batch, &mut gradients);
                        let cosine = (1.0 + (PI * positions as f32 / total as f32).cos()) / 2.0;
                        let rate = self.rate * (FINAL_RATE + (1.0 - FINAL_RATE) * cosine);
                        state.optimiser.step(&mut state.model, &mut gradients[0], rate);
                        positions += batch.len() as u64;
                        // The output weights become small integers, so rounding costs them dearly.
                        // It is done early, while the hidden layer can still make up for it.
                        if positions > total / 2 {
                            state.model.round_output_layer();
                        }
                        progress(Progress::Trained { positions, total });
                    }
                },
            )?;
            state.epochs_done += 1;
            write(&checkpoint_path, &state.to_bytes())?;
            progress(Progress::Epoch {
                number: state.epochs_done,
                loss: loss / data.len as f64,
                positions_per_second: data.len as f64 / started.elapsed().as_secs_f64(),
                held_out_loss: mean(data.held_out.iter().map(|(position, target)| {
                    (sigmoid(state.model.logit(&Sample::new(position, false, *target))) - target)
                        .powi(2)
                })),
            });
        }

        let (network, summary) = quantise(&state.model, &data)?;
        write(out, &network.to_bytes())?;
        std::fs::remove_file(&checkpoint_path)
            .map_err(|why| TrainError::Write(checkpoint_path, why))?;
        Ok(summary)
    }

    fn resume(&self, data: &Dataset, path: &Path) -> Result<Checkpoint, TrainError> {
        let (model, origin) = match &self.start {
            Start::From(network) => (Model::from_network(network), Some(network.checksum())),
            &Start::Random { width } => {
                Network::weight_count(width).map_err(|why| {
                    TrainError::Input(format!("the network cannot be made: {why}"))
                })?;
                (Model::random(width, &mut stream(self.seed, 0)), None)
            }
        };
        let settings = (
            origin,
            model.width(),
            data.len,
            self.epochs,
            self.batch,
            self.rate,
            self.teaching.result_weight,
            self.teaching.hindsight,
            self.seed,
        );
        let run = crc32fast::hash(serde_json::json!(settings).to_string().as_bytes());
        let mut state =
            Checkpoint { run, epochs_done: 0, optimiser: Optimiser::new(&model), model };
        match std::fs::read(path) {
            Ok(bytes) => state.restore(&bytes).map_err(|why| TrainError::bad_file(path, why))?,
            // Writing now finds a bad path before any work is done.
            Err(why) if why.kind() == ErrorKind::NotFound => write(path, &state.to_bytes())?,
            Err(why) => return Err(TrainError::bad_file(path, why)),
        }
        Ok(state)
    }

    fn shuffle_buffer(&self, data: &Dataset) -> Result<Vec<Sample>, TrainError> {
        let fitting = self.megabytes.max(4).saturating_mul(1 << 20) / size_of::<Sample>();
        let mut buffer = Vec::new();
        match buffer.try_reserve_exact(fitting.min(2 * data.len as usize + (1 << 16))) {
            Ok(()) => Ok(buffer),
            Err(_) => Err(TrainError::Input(format!(
                "there is not enough memory for a buffer of {} MB",
                self.megabytes
            ))),
        }
    }
}

/// Leaves the batch's gradient in the first of `gradients`, which are zero and one for each thread.
/// Returns the summed loss.
fn sum_gradients(model: &Model, batch: &[Sample], gradients: &mut [Model]) -> f64 {
    let mut shares = batch.chunks(batch.len().div_ceil(gradients.len()));
    let [sum, others @ ..] = gradients else { return 0.0 };
    let loss = thread::scope(|scope| {
        let own_share = shares.next().unwrap_or_default();
        let helpers = shares
            .zip(&mut *others)
            .map(|(share, gradient)| scope.spawn(|| model.backpropagate(share, gradient)));
        let helpers: Vec<_> = helpers.collect();
        let loss = model.backpropagate(own_share, sum);
        helpers
            .into_iter()
            .fold(loss, |loss, helper| loss + helper.join().expect("arithmetic does not panic"))
    });
    for other in others {
        for (sum, part) in sum.lanes.iter_mut().zip(&mut other.lanes) {
            sum.add(&std::mem::replace(part, Lanes::ZERO));
        }
    }
    loss
}

/// Quantises the model, and holds the engine's own evaluator to it on the held-out positions.
fn quantise(model: &Model, data: &Dataset) -> Result<(Arc<Network>, Summary), TrainError> {
    let network = Arc::new(
        model
            .quantised()
            .map_err(|why| TrainError::Job(format!("the network cannot be used: {why}")))?,
    );
    let mut evaluator = Evaluator::new(Arc::clone(&network));
    let held_out_loss =
        mean(data.held_out.iter().map(|(position, target)| {
            (evaluator.score(position).expected_result() - target).powi(2)
        }));
    let quantisation_error = mean(data.held_out.iter().map(|(position, target)| {
        let float = model.logit(&Sample::new(position, false, *target)) * Score::PER_LOGIT as f32;
        (float - evaluator.score(position).centipawns() as f32).abs()
    }));
    if quantisation_error <= MAX_QUANTISATION_ERROR {
        Ok((network, Summary { positions: data.len, held_out_loss, quantisation_error }))
    } else {
        Err(TrainError::Job(format!(
            "quantisation changes scores by {quantisation_error:.0} centipawns on average; try a lower rate"
        )))
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = values.len() as f64;
    values.map(f64::from).sum::<f64>() / count
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    replace_file(path, |file| file.write_all(bytes))
        .map_err(|why| TrainError::Write(path.into(), why))
}
