//! Playing training games, and appending each to a file as it ends.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Instant;

use super::games::{FORMAT, Origin};
use super::reader::read_file;
use super::{Starts, TrainError, TrainingGame, Warn, write};
use crate::endgame::Prober;
use crate::eval::Network;
use crate::rules::GameResult;
use crate::search::Searcher;
use crate::shard::Shard;
use crate::storage::{Output, OutputRule, starts_with};

pub struct SelfPlay {
    pub network: Arc<Network>,
    pub starts: Starts,
    pub seed: u64,
    /// No iteration starts after so many nodes.
    pub nodes: u32,
    /// Whether most games are left unfinished, once they have little more to teach.
    pub brief: bool,
    /// Whether blunders are taken back, and searched again with more nodes.
    pub take_backs: bool,
    /// In all shards together.
    pub games: u32,
    pub shard: Shard,
    pub threads: NonZeroUsize,
    /// No game begins after this.
    pub deadline: Option<Instant>,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameCount {
    pub games: u64,
    pub positions: u64,
    pub draws: u64,
}

impl GameCount {
    fn add(&mut self, game: &TrainingGame) {
        self.games += 1;
        self.positions += game.positions() as u64;
        self.draws += u64::from(game.result == Some(GameResult::Draw));
    }
}

impl SelfPlay {
    /// Plays the games that `path` still lacks. `progress` sees the file's count first as it was
    /// found, and then after each game.
    pub fn run(
        &self,
        path: &Path,
        rule: &OutputRule,
        warn: Warn,
        mut progress: impl FnMut(GameCount),
    ) -> Result<GameCount, TrainError> {
        let out = rule.claim(path, starts_with(FORMAT.name))?;
        let (mut file, done, mut count) = self.resume(&out, warn)?;
        progress(count);
        let numbers = self.shard.items(self.games.into()).map(|number| number as u32);
        let numbers = &Mutex::new(numbers.filter(|number| !done.contains(number)));
        let has_time = || self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let next_number = move || numbers.lock().ok()?.next().filter(|_| has_time());
        let table_megabytes = (self.nodes as usize / 4096).clamp(1, 64);

        thread::scope(|scope| {
            let (sender, games) = mpsc::sync_channel(64);
            for _ in 0..self.threads.get() {
                let searcher = Searcher::with_table(Arc::clone(&self.network), table_megabytes);
                let mut searcher = searcher.map_err(|why| TrainError::Job(why.to_string()))?;
                let sender = sender.clone();
                let mut prober = Prober::new(Arc::clone(&self.starts.tables));
                let work = move || {
                    std::iter::from_fn(next_number).try_for_each(|number| {
                        sender.send(self.play(number, &mut searcher, &mut prober)).ok()
                    })
                };
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                spawned.map_err(|why| TrainError::Job(format!("cannot start a thread: {why}")))?;
            }
            drop(sender);
            for game in games {
                file.write_all(&game.to_bytes()).map_err(TrainError::writing(path))?;
                count.add(&game);
                progress(count);
            }
            Ok(count)
        })
    }

    pub fn origin(&self) -> Origin {
        let manner = u32::from(self.brief) | u32::from(self.take_backs) << 1;
        let network = self.network.checksum() ^ self.starts.checksum() ^ manner;
        Origin { seed: self.seed, nodes: self.nodes, network }
    }

    /// Opens the file for appending, and says which games it has. A game that was cut short goes;
    /// any damage stays as it is.
    fn resume(
        &self,
        out: &Output,
        warn: Warn,
    ) -> Result<(File, HashSet<u32>, GameCount), TrainError> {
        let (path, origin) = (out.path(), self.origin());
        let cannot_write = TrainError::writing(path);
        let (mut done, mut count) = (HashSet::new(), GameCount::default());
        if out.is_earlier() {
            let end = read_file(path, warn, |found, games| {
                if found != origin {
                    return Err(other_origin(found, origin).into());
                }
                for game in &mut *games {
                    let game = game?;
                    done.insert(game.number);
                    count.add(&game);
                }
                Ok(games.offset())
            })?;
            let file = File::options().write(true).open(path);
            file.and_then(|file| file.set_len(end)).map_err(&cannot_write)?;
        } else {
            write(out, &origin.header())?;
        }
        Ok((File::options().append(true).open(path).map_err(cannot_write)?, done, count))
    }
}

fn other_origin(Origin { seed, nodes, network }: Origin, wanted: Origin) -> String {
    let network = match network == wanted.network {
        true => "this network",
        false => {
            "another network, other starts or tables, or another choice of --brief or --take-backs"
        }
    };
    format!(
        "its games were played with seed {seed}, {nodes} nodes and {network}; use the same settings or a new file"
    )
}
