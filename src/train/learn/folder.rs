//! The learning's folder: its state, its networks and its games.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::state::{self, State};
use crate::eval::{self, Network};
use crate::storage::{Output, OutputRule, starts_with};
use crate::train::{GameReader, Origin, TrainError, Warn, write};

const STATE: &str = "state";
const BEST: &str = "best.net";
const GAMES: &str = "games";
const NETWORKS: &str = "networks";
const MATCH: &str = "match";

pub struct Folder {
    path: PathBuf,
    state_file: Output,
    best: Output,
    pub state: State,
    saved: Instant,
}

impl Folder {
    /// Takes the folder for this run, and begins it with `first` if it is new.
    pub fn open(
        path: &Path,
        first: &Network,
        rule: &OutputRule,
        warn: Warn,
    ) -> Result<Self, TrainError> {
        fs::create_dir_all(path).map_err(TrainError::writing(path))?;
        let state_file = rule.claim(&path.join(STATE), starts_with(state::FORMAT.name))?;
        let resumes = state_file.is_earlier();
        // Once it has begun, the folder has no more need of `first`, even if that is `best.net`.
        let rule = if resumes { &OutputRule::default() } else { rule };
        let is_own = |path: &Path| resumes && starts_with(eval::file::FORMAT.name)(path);
        let best = rule.claim(&path.join(BEST), is_own)?;
        let state = if resumes { read_state(state_file.path())? } else { State::default() };
        let mut folder = Self { path: path.into(), state_file, best, state, saved: Instant::now() };
        for path in [GAMES, NETWORKS].map(|name| path.join(name)) {
            fs::create_dir_all(&path).map_err(TrainError::writing(&path))?;
        }

        if !resumes {
            let is_first =
                |path: &Path| Network::load(path).is_ok_and(|it| it.weights().eq(first.weights()));
            write(&rule.claim(&folder.network_path(0), is_first)?, &first.to_bytes())?;
            folder.save()?;
        } else if !folder.network(0)?.weights().eq(first.weights()) {
            warn(format!(
                "{} began with another network, and goes on from its own champion",
                path.display()
            ));
        }
        folder.publish()?;
        Ok(folder)
    }

    pub fn save(&mut self) -> Result<(), TrainError> {
        self.state.seconds +=
            std::mem::replace(&mut self.saved, Instant::now()).elapsed().as_secs_f64();
        write(&self.state_file, &self.state.to_bytes())
    }

    /// The time spent in all runs, up to now.
    pub fn seconds(&self) -> f64 {
        self.state.seconds + self.saved.elapsed().as_secs_f64()
    }

    /// Makes `best.net` the champion.
    pub fn publish(&self) -> Result<(), TrainError> {
        write(&self.best, &self.network(self.state.champion())?.to_bytes())
    }

    pub fn network_path(&self, number: usize) -> PathBuf {
        self.path.join(NETWORKS).join(format!("{number:04}.net"))
    }

    pub fn network(&self, number: usize) -> Result<Arc<Network>, TrainError> {
        let path = self.network_path(number);
        Network::load(&path).map(Arc::new).map_err(|why| TrainError::bad_file(&path, why))
    }

    pub fn match_path(&self) -> PathBuf {
        self.path.join(MATCH)
    }

    /// Where the generation in hand plays. Other settings get another file, and both are used.
    pub fn games_name(&self, origin: Origin) -> String {
        format!(
            "{GAMES}/{:04}-{:08x}.games",
            self.state.number(),
            crc32fast::hash(&origin.header())
        )
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Takes note of files of games that have come or gone, whatever they are called.
    pub fn find_games(&mut self) {
        let mut found = Vec::new();
        for folder in [String::new(), format!("{GAMES}/")] {
            let entries = fs::read_dir(self.path.join(&folder)).into_iter().flatten().flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            // A file that is still being copied in usually has a hidden name.
            found.extend(
                names.filter(|name| !name.starts_with('.')).map(|name| folder.clone() + &name),
            );
        }
        let holds_games = |path: PathBuf| {
            path.is_file() && File::open(path).is_ok_and(|file| GameReader::open(file).is_ok())
        };
        found.retain(|name| holds_games(self.path_of(name)));
        found.sort();
        let known = |name: &String| self.state.files.iter().position(|known| known == name);
        found.sort_by_cached_key(|name| (known(name).is_none(), known(name)));
        self.state.files = found;
    }

    /// The newest files of games: as many as fit in so many bytes, and at least one.
    pub fn newest_games(&self, mut bytes: u64) -> Vec<PathBuf> {
        let mut newest = Vec::new();
        for path in self.state.files.iter().rev().map(|name| self.path_of(name)) {
            let len = fs::metadata(&path).map_or(0, |file| file.len());
            if len > bytes && !newest.is_empty() {
                break;
            }
            bytes = bytes.saturating_sub(len);
            newest.push(path);
        }
        newest
    }

    /// Removes the oldest games past a budget of bytes, and all networks but the first, the
    /// champion and the latest.
    pub fn tidy(&self, budget: u64) -> Result<(), TrainError> {
        let State { files, generations, .. } = &self.state;
        let games = files[..files.len() - self.newest_games(budget).len()].iter();
        let networks = (1..generations.len()).filter(|&number| number != self.state.champion());
        let paths =
            games.map(|name| self.path_of(name)).chain(networks.map(|it| self.network_path(it)));
        let mut paths = paths.filter(|path| path.exists());
        paths.try_for_each(|path| fs::remove_file(&path).map_err(TrainError::writing(&path)))
    }
}

fn read_state(path: &Path) -> Result<State, TrainError> {
    let bytes = fs::read(path).map_err(|why| TrainError::bad_file(path, why))?;
    State::from_bytes(&bytes).map_err(|why| TrainError::bad_file(path, why))
}
