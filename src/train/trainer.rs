//! A training run: epochs over the games, a checkpoint after each, and a checked network at the end.

use std::f32::consts::PI;
use std::fs;
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::backprop::Backprop;
use super::checkpoint::{self, Checkpoint};
use super::dataset::Dataset;
use super::model::Model;
use super::optimiser::Optimiser;
use super::sample::{PackedSample, Sample};
use super::{Anchor, TargetWeights, TrainError, Warn, stream, write};
use crate::eval::{self, Evaluator, Network, Score, Shape, sigmoid};
use crate::storage::{Output, OutputRule, starts_with};

/// The learning rate rises over this share of a run, since Adam's first steps are all of full size.
const WARM_UP: f32 = 0.01;
/// It ends at this share of its height.
const FINAL_RATE: f32 = 0.01;
/// The most that quantisation may change a score, on average, in centipawns.
const MAX_QUANTISATION_ERROR: f64 = 25.0;

pub struct Training {
    pub games: Vec<PathBuf>,
    pub shape: Shape,
    /// Where the weights begin, if not at random.
    pub init: Option<Arc<Network>>,
    pub epochs: NonZeroU32,
    pub batch: NonZeroUsize,
    pub rate: f32,
    pub weights: TargetWeights,
    /// To `init`, if there is one.
    pub anchor: Anchor,
    pub seed: u64,
    pub threads: NonZeroUsize,
    /// The size of the shuffle buffer.
    pub megabytes: usize,
    /// Whether a checkpoint that cannot be resumed gives way to a fresh start.
    pub restarts: bool,
    /// No further epoch begins after this.
    pub deadline: Option<Instant>,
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

/// Whether a network of `shape` can be made, and can take over all that `init` knows.
pub fn check_shape(shape: Shape, init: Option<&Network>) -> Result<(), TrainError> {
    let refusal = |why| TrainError::Input(format!("the network cannot be made: {why}"));
    shape.checked().map_err(|why| refusal(why.to_string()))?;
    match init.map(Network::shape).filter(|&known| !shape.contains(known)) {
        Some(known) => Err(refusal(format!("one of {known} does not fit into one of {shape}"))),
        None => Ok(()),
    }
}

impl Training {
    /// Trains a network and writes it to `out`, unless the deadline comes first. The same call
    /// resumes a run that was cut short.
    pub fn run(
        &self,
        out: &Path,
        rule: &OutputRule,
        warn: Warn,
        mut progress: impl FnMut(Progress),
    ) -> Result<ControlFlow<(), Summary>, TrainError> {
        check_shape(self.shape, self.init.as_deref())?;
        let mut checkpoint_path = out.to_owned();
        checkpoint_path.as_mut_os_string().push(".checkpoint");
        let out = rule.claim(out, starts_with(eval::file::FORMAT.name))?;
        let checkpoint = rule.claim(&checkpoint_path, starts_with(checkpoint::FORMAT.name))?;
        let data = Dataset::open(&self.games, self.weights, warn)?;
        let mut buffer = self.shuffle_buffer(&data)?;
        let mut state = self.resume(&data, &checkpoint)?;

        while state.epochs_done < self.epochs.get() {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(ControlFlow::Break(()));
            }
            let started = Instant::now();
            let loss = self.epoch(&data, &mut state, &mut buffer, &mut progress)?;
            write(&checkpoint, &state.save())?;
            let errors = self.held_out_logits(&state.model, &data).zip(&data.held_out);
            progress(Progress::Epoch {
                number: state.epochs_done,
                loss,
                positions_per_second: data.len as f64 / started.elapsed().as_secs_f64(),
                held_out_loss: mean(
                    errors.map(|(logit, (_, target))| {
                        (sigmoid(logit.into()) as f32 - target).powi(2)
                    }),
                ),
            });
        }

        let (network, summary) = self.quantise(state.model, &data)?;
        write(&out, &network.to_bytes())?;
        fs::remove_file(&checkpoint_path).map_err(TrainError::writing(&checkpoint_path))?;
        Ok(ControlFlow::Continue(summary))
    }

    /// Returns the mean loss.
    fn epoch(
        &self,
        data: &Dataset,
        Checkpoint { epochs_done, model, optimiser, .. }: &mut Checkpoint,
        buffer: &mut Vec<PackedSample>,
        progress: &mut impl FnMut(Progress),
    ) -> Result<f64, TrainError> {
        let (mut backprop, mut gradient) = (Backprop::new(self.threads), Model::zero(self.shape));
        let [mut positions, total] =
            [*epochs_done, self.epochs.get()].map(|n| data.len * u64::from(n));
        let (mut loss, mut unpacked) = (0.0, Vec::new());
        *epochs_done += 1;
        let rng = &mut stream(self.seed, (*epochs_done).into());
        data.epoch(rng, self.anchor.to(self.init.clone()), buffer, |samples| {
            for batch in samples.chunks(self.batch.get()) {
                unpacked.clear();
                unpacked.extend(batch.iter().map(|sample| sample.unpacked(self.shape)));
                loss += backprop.add_gradient(model, &unpacked, &mut gradient);
                let done = (positions as f32 + batch.len() as f32 / 2.0) / total as f32;
                let rate = self.rate * schedule(done);
                optimiser.step(model, &mut gradient, rate, self.threads);
                positions += batch.len() as u64;
                // The heads' weights become small integers, so rounding costs them dearly. It is
                // done early, while the hidden layer can still make up for it.
                if positions > total / 2 {
                    model.round_heads();
                }
                progress(Progress::Trained { positions, total });
            }
        })?;
        Ok(loss / data.len as f64)
    }

    fn resume(&self, data: &Dataset, file: &Output) -> Result<Checkpoint, TrainError> {
        let rng = &mut stream(self.seed, 0);
        let model = match &self.init {
            Some(network) => Model::from_network(network).grown(self.shape, rng).dithered(rng),
            None => Model::random(self.shape, rng),
        };
        let optimiser = Optimiser::new(&model, data.len);
        let mut state =
            Checkpoint { run: self.checksum(data.len), epochs_done: 0, optimiser, model };
        if file.is_earlier() {
            let bad_file = |why: &dyn std::fmt::Display| TrainError::bad_file(file.path(), why);
            match state.restore(&fs::read(file.path()).map_err(|why| bad_file(&why))?) {
                Ok(()) => return Ok(state),
                Err(_) if self.restarts => {}
                Err(why) => return Err(bad_file(&why)),
            }
        }
        // Writing now finds a full disk before any work is done.
        write(file, &state.save())?;
        Ok(state)
    }

    /// Of all that decides the network. For a plain shape and no anchor it is what version 1 checkpoints hold.
    pub(super) fn checksum(&self, positions: u64) -> u32 {
        let Self { shape, epochs, batch, rate, weights, anchor, seed, .. } = *self;
        let init = self.init.as_ref().map(|network| network.checksum());
        let settings = (
            init,
            shape.width,
            positions,
            epochs,
            batch,
            rate,
            weights.result,
            weights.hindsight,
            seed,
        );
        let mut text = serde_json::json!(settings).to_string();
        if shape != Shape::plain(shape.width) || anchor != Anchor::NONE {
            let more = (shape.parts_and_heads(), anchor.middlegame, anchor.ending);
            text += &serde_json::json!(more).to_string();
        }
        crc32fast::hash(text.as_bytes())
    }

    fn shuffle_buffer(&self, data: &Dataset) -> Result<Vec<PackedSample>, TrainError> {
        let fitting = self.megabytes.max(16).saturating_mul(1 << 20) / size_of::<PackedSample>();
        let mut buffer = Vec::new();
        match buffer.try_reserve_exact(fitting.min(2 * data.len as usize + (1 << 16))) {
            Ok(()) => Ok(buffer),
            Err(_) => Err(TrainError::Input(format!(
                "there is not enough memory for a buffer of {} MB",
                self.megabytes
            ))),
        }
    }

    fn held_out_logits(&self, model: &Model, data: &Dataset) -> std::vec::IntoIter<f32> {
        let mut backprop = Backprop::new(self.threads);
        let batches = data.held_out.chunks(self.batch.get()).flat_map(|batch| {
            let samples = batch
                .iter()
                .map(|(at, target)| Sample::new(self.shape, &at.position(), false, *target));
            backprop.logits(model, &samples.collect::<Vec<_>>())
        });
        batches.collect::<Vec<_>>().into_iter()
    }

    /// Quantises the model, and holds the engine's own evaluator to it on the held-out positions.
    fn quantise(
        &self,
        model: Model,
        data: &Dataset,
    ) -> Result<(Arc<Network>, Summary), TrainError> {
        let logits = self.held_out_logits(&model, data);
        let unusable = |why| TrainError::Job(format!("the network cannot be used: {why}"));
        let network = Arc::new(model.quantised().map_err(unusable)?);
        let mut evaluator = Evaluator::new(Arc::clone(&network));
        let scores: Vec<_> =
            data.held_out.iter().map(|(at, _)| evaluator.score(&at.position())).collect();
        let errors = scores.iter().zip(&data.held_out);
        let held_out_loss =
            mean(errors.map(|(score, (_, target))| (score.expected_result() - target).powi(2)));
        let quantisation_error = mean(scores.iter().zip(logits).map(|(score, logit)| {
            (logit * Score::PER_LOGIT as f32 - score.centipawns() as f32).abs()
        }));
        if quantisation_error <= MAX_QUANTISATION_ERROR {
            Ok((network, Summary { positions: data.len, held_out_loss, quantisation_error }))
        } else {
            Err(TrainError::Job(format!(
                "quantisation changes scores by {quantisation_error:.0} centipawns on average; try a lower rate"
            )))
        }
    }
}

/// The share of the learning rate, once a share of the run is `done`.
fn schedule(done: f32) -> f32 {
    let cosine = (1.0 + (PI * done).cos()) / 2.0;
    (done / WARM_UP).min(FINAL_RATE + (1.0 - FINAL_RATE) * cosine)
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = values.len() as f64;
    values.map(f64::from).sum::<f64>() / count
}
