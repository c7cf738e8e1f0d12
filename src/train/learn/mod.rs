//! The loop that nobody has to watch: play, train, test, promote, and round again.
//!
//! Each step resumes by itself, and the state moves on only once a step's files are whole.

mod folder;
mod state;

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::selfplay::{GameCount, SelfPlay};
use super::trainer::{self, Training};
use super::{Anchor, Starts, TargetWeights, TrainError, Warn};
use crate::arena::{
    self, Adjudication, DrawRule, EngineSpec, Openings, ResignRule, RunOptions, Settings,
    Standings, Tournament,
};
use crate::eval::Shape;
use crate::rules::Rules;
use crate::shard::Shard;
use crate::storage::OutputRule;
pub use folder::Folder;
pub use state::Generation;
use state::{Played, Stage, Trained};

/// Gains shrink as the games add up, so a generation plays half of all so far, within these.
const FEWEST_GAMES: u64 = 100_000;
const MOST_GAMES: u64 = 300_000;
const BATCH: NonZeroUsize = NonZeroUsize::new(4096).unwrap();
const SHUFFLE_MEGABYTES: usize = 1024;
/// How often the time spent is saved while games are played.
const SAVE_EVERY: Duration = Duration::from_secs(60);

const MOVES: NonZeroU16 = NonZeroU16::new(4).unwrap();
/// Both networks share a scale, so the end of a decided game need not be played.
const ADJUDICATION: Adjudication = Adjudication {
    resign: Some(ResignRule { score: NonZeroU16::new(700).unwrap(), moves: MOVES }),
    draw: Some(DrawRule { score: 20, moves: MOVES, after: 40 }),
    maxmoves: NonZeroU16::new(130),
};

pub struct Learning {
    pub starts: Starts,
    pub seed: u64,
    /// For each generation, if they are not to grow.
    pub games: Option<u32>,
    pub nodes: u32,
    pub take_backs: bool,
    /// Of the candidates.
    pub shape: Shape,
    pub epochs: NonZeroU32,
    pub rate: f32,
    pub weights: TargetWeights,
    pub anchor: Anchor,
    pub window_bytes: u64,
    pub disk_bytes: u64,
    pub test_games: NonZeroU32,
    pub test_nodes: NonZeroU64,
    pub threads: NonZeroUsize,
    pub deadline: Option<Instant>,
}

pub enum Event<'a> {
    /// So many of a generation's games have been played.
    Playing(GameCount, u32),
    Training(trainer::Progress),
    Testing(&'a Standings),
    /// A generation has ended, and is the last of these.
    Ended(&'a [Generation]),
}

/// Hears of each event, with the number of its generation.
type Watch<'a> = &'a mut dyn FnMut(usize, Event);

impl Learning {
    /// Runs until the deadline, if there is one.
    pub fn run(&self, folder: &mut Folder, warn: Warn, watch: Watch) -> Result<(), TrainError> {
        let latest = folder.network(folder.state.generations.len())?;
        trainer::check_shape(self.shape, Some(&latest))?;
        while !self.is_over() {
            match folder.state.stage {
                Stage::Play => self.play(folder, warn, watch)?,
                Stage::Train(played) => self.train(folder, played, warn, watch)?,
                Stage::Test(played, trained) => self.test(folder, played, trained, watch)?,
            }
            folder.save()?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The champion plays, and goes back to the positions that the last games showed to be misjudged.
    fn play(&self, folder: &mut Folder, warn: Warn, watch: Watch) -> Result<(), TrainError> {
        folder.tidy(self.disk_bytes)?;
        let (state, network) = (&folder.state, folder.network(folder.state.champion())?);
        let (number, last) =
            (state.number(), state.last_played.iter().map(|it| folder.path_of(it)));
        let so_far: u64 = state.generations.iter().map(|it| it.played.games).sum();
        let selfplay = SelfPlay {
            starts: self
                .starts
                .revisiting(&last.filter(|it| it.exists()).collect::<Vec<PathBuf>>(), warn)?,
            seed: self.seed ^ u64::from(network.checksum()) << 32 ^ (number as u64) << 16,
            network,
            nodes: self.nodes,
            brief: true,
            take_backs: self.take_backs,
            games: self.games.unwrap_or((so_far / 2).clamp(FEWEST_GAMES, MOST_GAMES) as u32),
            shard: Shard::WHOLE,
            threads: self.threads,
            deadline: self.deadline,
        };
        let (name, mut saved) = (folder.games_name(selfplay.origin()), Instant::now());
        let path = folder.path_of(&name);
        let count = selfplay.run(&path, &own_files(), warn, |count| {
            watch(number, Event::Playing(count, selfplay.games));
            if saved.elapsed() >= SAVE_EVERY {
                saved = Instant::now();
                // Only the clock is at stake, and the next write will meet the same fault.
                let _ = folder.save();
            }
        })?;
        if count.games >= selfplay.games.into() {
            folder.find_games();
            folder.state.last_played = Some(name);
            folder.state.stage =
                Stage::Train(Played { games: count.games, positions: count.positions });
        }
        Ok(())
    }

    /// The last candidate learns on, whether it won or not.
    fn train(
        &self,
        folder: &mut Folder,
        played: Played,
        warn: Warn,
        watch: Watch,
    ) -> Result<(), TrainError> {
        folder.find_games();
        let number = folder.state.number();
        let training = Training {
            games: folder.newest_games(self.window_bytes),
            shape: self.shape,
            init: Some(folder.network(number - 1)?),
            epochs: self.epochs,
            batch: BATCH,
            rate: self.rate,
            weights: self.weights,
            anchor: self.anchor,
            seed: self.seed.wrapping_add(number as u64),
            threads: self.threads,
            megabytes: SHUFFLE_MEGABYTES,
            restarts: true,
            deadline: self.deadline,
        };
        if training.games.is_empty() {
            folder.state.stage = Stage::Play;
            return Ok(());
        }
        let progress = |progress| watch(number, Event::Training(progress));
        folder.state.stage =
            match training.run(&folder.network_path(number), &own_files(), warn, progress)? {
                Continue(trainer::Summary { positions, held_out_loss, .. }) => {
                    Stage::Test(played, Trained { positions, held_out_loss })
                }
                Break(()) => Stage::Train(played),
            };
        Ok(())
    }

    fn test(
        &self,
        folder: &mut Folder,
        played: Played,
        trained: Trained,
        watch: Watch,
    ) -> Result<(), TrainError> {
        static IS_OVER: AtomicBool = AtomicBool::new(false);
        let number = folder.state.number();
        let engines = [number, folder.state.champion()].map(|number| {
            EngineSpec::chuhe(
                &format!("generation {number}"),
                &folder.network_path(number),
                self.test_nodes,
            )
        });
        let openings =
            Openings::generated(self.seed.wrapping_add(number as u64), None, Rules::default())?;
        let settings = Settings {
            adjudication: ADJUDICATION,
            ..Settings::new(engines.into(), self.test_games, &openings)
        };
        let options = RunOptions {
            out: Some(folder.match_path()),
            concurrency: self.threads.get(),
            // The last generation's match gives way. Both sides are this program, so its build is no matter.
            force: true,
            ignore_builds: true,
            interrupt: Some(&IS_OVER),
            ..RunOptions::default()
        };
        let mut tournament = Tournament::open(settings, openings, options)?;
        match tournament.run(|standings, _| {
            IS_OVER.store(self.is_over(), Relaxed);
            watch(number, Event::Testing(standings));
        }) {
            Err(arena::Error::Interrupted) => return Ok(()),
            ended => ended?,
        }

        let pairs = tournament.standings().first_pairing().pairs.0;
        let generation = Generation { played, trained, pairs, seconds: folder.seconds() };
        folder.state.generations.push(generation);
        folder.state.stage = Stage::Play;
        folder.save()?;
        folder.publish()?;
        watch(number, Event::Ended(&folder.state.generations));
        Ok(())
    }
}

/// The loop's own files give way to new ones, whatever has become of them.
fn own_files() -> OutputRule {
    OutputRule::new(None::<PathBuf>, true)
}

impl From<arena::Error> for TrainError {
    fn from(error: arena::Error) -> Self {
        Self::Job(format!("the candidate cannot be tested: {error}"))
    }
}
