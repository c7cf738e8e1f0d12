//! Playing training games, and appending each to a file as it ends.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Instant;

use super::games::{FORMAT, MAX_PLIES, Origin};
use super::reader::read_file;
use super::{Starts, TrainError, TrainingGame, Warn, stream, write};
use crate::board::{PieceSet, Position, Side};
use crate::endgame::{Prober, Value};
use crate::eval::{Network, Score};
use crate::rules::{Game, GameResult};
use crate::search::{Limits, Request, Searcher};
use crate::shard::Shard;
use crate::storage::{Output, OutputRule, starts_with};

/// A game is drawn once its score has stayed within `DEAD_LEVEL` for `DEAD_PLIES`, with no capture for twice that.
const DEAD_LEVEL: i32 = 20;
const DEAD_PLIES: u16 = 10;
/// A search that is this many times over its nodes is cut off.
const NODE_STRETCH: u64 = 8;

/// The plies for which a game goes on once the endgame tables know its result.
const EXACT_PLIES: usize = 12;
/// What a mate in the tables is worth, less so much for each ply that it is away.
const EXACT_WIN: i32 = 1400;
const EXACT_PLY: i32 = 6;

/// Among brief games, one in so many is played out all the same, which ties the scores to results.
const PLAYED_OUT_EVERY: u32 = 7;
/// The others are left once their plies have added up to so much [`dullness`].
const PATIENCE: u32 = 18;

pub struct SelfPlay {
    pub network: Arc<Network>,
    pub starts: Starts,
    pub seed: u64,
    /// No iteration starts after so many nodes.
    pub nodes: u32,
    /// Whether most games are left unfinished, once they have little more to teach.
    pub brief: bool,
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
        self.positions += game.plies.len() as u64;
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
        let network = self.network.checksum() ^ self.starts.checksum() ^ u32::from(self.brief);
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

    /// One game, which depends only on the settings and its number.
    pub(super) fn play(
        &self,
        number: u32,
        searcher: &mut Searcher,
        prober: &mut Prober,
    ) -> TrainingGame {
        searcher.clear();
        let start = self.starts.choose(&mut stream(self.seed, number.into()), searcher);
        let nodes = u64::from(self.nodes);
        let limits = Limits {
            soft_nodes: Some(nodes),
            nodes: Some(NODE_STRETCH * nodes),
            ..Limits::default()
        };
        let request = Request { raw_scores: true, ..limits.into() };
        let mut game = Game::new(start.clone());
        let mut plies = Vec::new();
        let (mut level_plies, mut boredom) = (0, 0);
        let may_leave = self.brief && !number.is_multiple_of(PLAYED_OUT_EVERY);
        // The tables' result, and the ply at which they first gave it.
        let mut known: Option<(GameResult, usize)> = None;
        let result = loop {
            let mover = game.position().side_to_move();
            let exact = prober.probe(game.position()).map(|value| exact_outlook(value, mover));
            known = known.or(exact.map(|(result, _)| (result, plies.len())));
            // A slip of the search must not change what the tables have taught.
            if let Some((result, since)) = known
                && (plies.len() == since + EXACT_PLIES
                    || exact.is_none_or(|(now, _)| now != result))
            {
                break Some(result);
            }
            if let Some(outcome) = game.outcome() {
                break Some(outcome.result);
            }
            let is_dead = level_plies >= DEAD_PLIES && game.move_clock() >= 2 * DEAD_PLIES;
            if is_dead || plies.len() == MAX_PLIES {
                break Some(known.map_or(GameResult::Draw, |(result, _)| result));
            }
            if may_leave && boredom >= PATIENCE {
                break known.map(|(result, _)| result);
            }
            let report =
                searcher.conclude(&game, &request).expect("a game that goes on has a move");
            let score = exact.map_or(report.score(), |(_, score)| score);
            if score.is_decisive() {
                break Some(GameResult::loss_for(if score.is_loss() { mover } else { !mover }));
            }
            level_plies = if score.centipawns().abs() <= DEAD_LEVEL { level_plies + 1 } else { 0 };
            boredom += dullness(game.position(), score);
            plies.push((report.best_move(), score));
            game.make(report.best_move());
        };
        TrainingGame { number, start, plies, result }
    }
}

/// Open middlegames are a third of a whole game's plies and hold two thirds of the network's error.
/// Endings teach less, and games that are decided least.
fn dullness(position: &Position, score: Score) -> u32 {
    const DECIDED: i32 = 550;
    const ENDING_MAJORS: usize = 4;
    let majors = position.live() & (PieceSet::majors(Side::Red) | PieceSet::majors(Side::Black));
    3 * u32::from(score.centipawns().abs() >= DECIDED) + u32::from(majors.count() <= ENDING_MAJORS)
}

/// The result that a table gives, and a score that says as much to the network.
fn exact_outlook(value: Value, mover: Side) -> (GameResult, Score) {
    let lead = |plies: i32| Score::estimate((EXACT_WIN - EXACT_PLY * plies).max(EXACT_WIN / 2));
    match value {
        Value::Win(plies) => (GameResult::loss_for(!mover), lead(plies.into())),
        Value::Draw => (GameResult::Draw, Score::DRAW),
        Value::Loss(plies) => (GameResult::loss_for(mover), -lead(plies.into())),
    }
}

fn other_origin(Origin { seed, nodes, network }: Origin, wanted: Origin) -> String {
    let network = match network == wanted.network {
        true => "this network",
        false => "another network, other starts or tables, or another choice of --brief",
    };
    format!(
        "its games were played with seed {seed}, {nodes} nodes and {network}; use the same settings or a new file"
    )
}
