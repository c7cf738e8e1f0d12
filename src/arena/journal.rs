//! A tournament's journal: the header, then each finished game.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::checksums::{OptionFiles, changed_file};
use super::error::Error;
use super::played::PlayedGame;
use super::player::Identity;
use super::schedule::Schedule;
use super::settings::Settings;
use crate::shard::Shard;
use crate::storage::FormatError;
use crate::storage::journal::{Records, first_line, record};

const WHAT: &str = "tournament";
/// A copy of the journal's first two lines, without which its games would mean nothing.
pub const SPARE_HEADER: &str = ".journal-header";

#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    pub settings: Settings,
    /// The share that the folder holds, as `I/N`.
    pub shard: String,
    /// One for each engine, with no name twice.
    pub identities: Vec<Identity>,
    /// The CRC-32 of each engine's program, where it can be read.
    pub builds: Vec<Option<u32>>,
    /// One for each engine. Early journals have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<OptionFiles>,
    /// Ways in which the games may not have been as the settings say.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub caveats: Vec<String>,
}

impl Header {
    pub fn shard(&self) -> Shard {
        self.shard.parse().unwrap_or(Shard::WHOLE)
    }

    pub fn name(&self, engine: usize) -> &str {
        &self.identities[engine].name
    }

    /// How a journal starts.
    pub fn opening_lines(&self) -> String {
        first_line(WHAT) + &record(self)
    }

    /// A name by which the same command finds its folder again.
    pub fn default_folder(&self) -> PathBuf {
        let named = Self { files: Vec::new(), caveats: Vec::new(), ..self.clone() };
        format!("match-{:.8}", record(&named)).into()
    }

    /// Why the games of `other` do not count with these, on whatever machine they are played.
    /// Either may have more games than the other.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let settings = Settings { games: self.settings.games, ..other.settings.clone() };
        self.settings.difference(&settings).or_else(|| {
            let mut engines = self.files.iter().zip(&other.files).zip(&self.identities);
            engines.find_map(|((ours, theirs), engine)| {
                let file = changed_file(ours, theirs)?;
                Some(format!("{file}, in the options of {}, is a different file", engine.name))
            })
        })
    }
}

/// Yields the sound games in the order in which they finished.
pub struct Reader {
    pub header: Header,
    schedule: Schedule,
    path: PathBuf,
    pub records: Records,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::read_header(path).map_err(|problem| Error::about(path, problem))
    }

    fn read_header(path: &Path) -> io::Result<Self> {
        let fits = |header: &Header| {
            let engines = header.settings.engines.len();
            engines >= 2 && header.identities.len() == engines
        };
        let mut records = Records::open(path, WHAT)?;
        let header = match records.next(fits)? {
            Some(header) => header,
            None => {
                if !records.is_named
                    && Records::open(path, WHAT)?.next(|_: &PlayedGame| true)?.is_none()
                {
                    return Err(io::Error::other(FormatError::Foreign(WHAT)));
                }
                records = Records::open(path, WHAT)?;
                let spare = Records::open(&path.with_file_name(SPARE_HEADER), WHAT);
                let spare = spare.and_then(|mut spare| spare.next(fits)).ok().flatten();
                spare
                    .ok_or_else(|| io::Error::other("it is damaged where it holds the settings"))?
            }
        };
        Ok(Self { schedule: Schedule::new(&header.settings), header, path: path.into(), records })
    }

    /// The game at an earlier [`Records::start`].
    pub fn game_at(&mut self, start: u64) -> Result<PlayedGame, Error> {
        self.records.seek(start).map_err(|error| Error::about(&self.path, error))?;
        self.next().unwrap_or_else(|| Err(Error::about(&self.path, "it has been cut short")))
    }
}

impl Iterator for Reader {
    type Item = Result<PlayedGame, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.records.next(|game: &PlayedGame| self.schedule.contains(game.number));
        game.map_err(|error| Error::about(&self.path, error)).transpose()
    }
}
