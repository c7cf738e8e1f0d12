//! Playing training games, and appending each to a file as it ends.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{BufReader, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::games::Origin;
use super::starts::random_start;
use super::{GameReader, TrainError, TrainingGame, stream};
use crate::eval::Network;
use crate::rules::{Game, GameResult};
use crate::search::{Limits, Request, Searcher};
use crate::shard::Shard;

/// A game that runs this long is a draw.
pub(super) const MAX_GAME_PLIES: usize = 400;
/// So is one whose score has stayed within `DEAD_LEVEL` for `DEAD_PLIES`, with no capture for twice that.
const DEAD_LEVEL: i32 = 20;
const DEAD_PLIES: u16 = 10;
/// A search that is this many times over its nodes is cut off.
const NODE_STRETCH: u64 = 8;

pub struct SelfPlay {
    pub network: Arc<Network>,
    pub seed: u64,
    /// No iteration starts after so many nodes.
    pub nodes: u32,
    /// In all shards together.
    pub games: u32,
    pub shard: Shard,
    pub threads: NonZeroUsize,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub positions: u64,
    pub draws: u64,
}

impl Tally {
    fn add(&mut self, game: &TrainingGame) {
        self.games += 1;
        self.positions += game.plies.len() as u64;
        self.draws += u64::from(game.result == GameResult::Draw);
    }
}

impl SelfPlay {
    /// Plays the games that `path` still lacks. `progress` sees the file's tally first as it was
    /// found, and then after each game.
    pub fn run(&self, path: &Path, mut progress: impl FnMut(Tally)) -> Result<Tally, TrainError> {
        let (mut file, done, mut tally) = self.resume(path)?;
        progress(tally);
        let numbers = self.shard.items(self.games.into()).map(|number| number as u32);
        let numbers = &Mutex::new(numbers.filter(|number| !done.contains(number)));
        let next_number = move || numbers.lock().ok()?.next();
        let table_megabytes = (self.nodes as usize / 4096).clamp(1, 64);

        thread::scope(|scope| {
            let (sender, games) = mpsc::sync_channel(64);
            for _ in 0..self.threads.get() {
                let searcher = Searcher::with_table(Arc::clone(&self.network), table_megabytes);
                let mut searcher = searcher.map_err(|why| TrainError::Job(why.to_string()))?;
                let sender = sender.clone();
                let work = move || {
                    std::iter::from_fn(next_number)
                        .try_for_each(|number| sender.send(self.play(number, &mut searcher)).ok())
                };
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                spawned.map_err(|why| TrainError::Job(format!("cannot start a thread: {why}")))?;
            }
            drop(sender);
            for game in games {
                file.write_all(&game.to_bytes())
                    .map_err(|why| TrainError::Write(path.into(), why))?;
                tally.add(&game);
                progress(tally);
            }
            Ok(tally)
        })
    }

    /// Opens the file for appending after its last whole game, and says which games it has.
    fn resume(&self, path: &Path) -> Result<(File, HashSet<u32>, Tally), TrainError> {
        let origin =
            Origin { seed: self.seed, nodes: self.nodes, network: self.network.checksum() };
        let cannot_write = |why| TrainError::Write(path.into(), why);
        let mut options = OpenOptions::new();
        let mut file =
            options.read(true).write(true).create(true).open(path).map_err(cannot_write)?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(TrainError::bad_file(path, "another run is writing to it"));
        }
        let (mut done, mut tally) = (HashSet::new(), Tally::default());
        if file.metadata().map_err(cannot_write)?.len() == 0 {
            file.write_all(&origin.header()).map_err(cannot_write)?;
            return Ok((file, done, tally));
        }

        let (found, mut games) = GameReader::open(BufReader::new(&file))
            .map_err(|why| TrainError::bad_file(path, why))?;
        if found != origin {
            let network = if found.network == origin.network { "this" } else { "another" };
            let why = format!(
                "its games were played with seed {}, {} nodes and {network} network",
                found.seed, found.nodes
            );
            return Err(TrainError::bad_file(
                path,
                format_args!("{why}; use the same settings or a new file"),
            ));
        }
        for game in &mut games {
            let game = game.map_err(|why| TrainError::bad_file(path, why))?;
            done.insert(game.number);
            tally.add(&game);
        }
        let end = games.offset();
        file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).map_err(cannot_write)?;
        Ok((file, done, tally))
    }

    /// One game, which depends only on the settings and its number.
    pub(super) fn play(&self, number: u32, searcher: &mut Searcher) -> TrainingGame {
        searcher.clear();
        let start = random_start(&mut stream(self.seed, number.into()), searcher);
        let nodes = u64::from(self.nodes);
        let limits = Limits {
            soft_nodes: Some(nodes),
            nodes: Some(NODE_STRETCH * nodes),
            ..Limits::default()
        };
        let request = Request { raw_scores: true, ..limits.into() };
        let mut game = Game::new(start.clone());
        let mut plies = Vec::new();
        let mut level_plies = 0;
        let result = loop {
            if let Some(outcome) = game.outcome() {
                break outcome.result;
            }
            let is_dead = level_plies >= DEAD_PLIES && game.move_clock() >= 2 * DEAD_PLIES;
            if is_dead || plies.len() == MAX_GAME_PLIES {
                break GameResult::Draw;
            }
            let report =
                searcher.conclude(&game, &request).expect("a game that goes on has a move");
            let (score, mover) = (report.score(), game.position().side_to_move());
            if score.is_decisive() {
                break GameResult::loss_for(if score.is_loss() { mover } else { !mover });
            }
            level_plies = if score.centipawns().abs() <= DEAD_LEVEL { level_plies + 1 } else { 0 };
            plies.push((report.best_move(), score));
            game.make(report.best_move());
        };
        TrainingGame { number, start, plies, result }
    }
}
