//! The journal: a line that names the format, then the header and each finished game, one to a
//! line, as JSON behind its CRC-32.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::Error;
use super::played::PlayedGame;
use super::player::Identity;
use super::schedule::Schedule;
use super::settings::Settings;
use crate::shard::Shard;
use crate::storage::FormatError;

const NAME: &str = "Chuhe tournament, version ";
const VERSION: u32 = 1;
/// Far more than the longest game takes.
const MAX_RECORD: u64 = 16 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    pub settings: Settings,
    /// The share that the folder holds, as `I/N`.
    pub shard: String,
    /// One for each engine, with no name twice.
    pub identities: Vec<Identity>,
    /// The CRC-32 of each engine's program, where it can be read.
    pub builds: Vec<Option<u32>>,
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
        format!("{NAME}{VERSION}\n{}", record(self))
    }
}

pub fn record(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("no map has keys other than strings");
    format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
}

fn parse_record<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    let (crc, json) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    let sound = u32::from_str_radix(crc, 16) == Ok(crc32fast::hash(json.as_bytes()));
    sound.then(|| serde_json::from_str(json).ok())?
}

/// Yields the games in the order in which they finished. A last line that a kill or a full disk
/// cut short is not a game; any other damage is an error.
pub struct Reader {
    pub header: Header,
    schedule: Schedule,
    lines: Lines,
}

struct Lines {
    path: PathBuf,
    file: BufReader<File>,
    /// Where the last whole line ends.
    offset: u64,
}

impl Lines {
    fn next(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let mut line = Vec::new();
        let read = self.file.by_ref().take(MAX_RECORD).read_until(b'\n', &mut line);
        let len = read.map_err(|error| Error::about(&self.path, error))? as u64;
        if len == MAX_RECORD {
            return Err(self.damaged());
        }
        let whole = line.ends_with(b"\n");
        self.offset += if whole { len } else { 0 };
        Ok(whole.then_some(line))
    }

    fn damaged(&self) -> Error {
        Error::about(&self.path, format_args!("it is damaged before byte {}", self.offset))
    }
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = BufReader::new(File::open(path).map_err(|error| Error::about(path, error))?);
        let mut lines = Lines { path: path.to_owned(), file, offset: 0 };
        let first = String::from_utf8(lines.next()?.unwrap_or_default()).unwrap_or_default();
        match first.strip_prefix(NAME).and_then(|version| version.trim().parse().ok()) {
            Some(VERSION) => Ok(()),
            Some(found) => Err(FormatError::Version { found, known: VERSION }),
            None => Err(FormatError::Foreign("tournament")),
        }
        .map_err(|problem| Error::about(path, problem))?;
        let header =
            lines.next()?.and_then(|line| parse_record(&line)).filter(|header: &Header| {
                let engines = header.settings.engines.len();
                engines >= 2 && header.identities.len() == engines
            });
        let header = header.ok_or_else(|| lines.damaged())?;
        Ok(Self { schedule: Schedule::new(&header.settings), header, lines })
    }

    /// Where the next game starts.
    pub fn offset(&self) -> u64 {
        self.lines.offset
    }

    /// The game that starts at an earlier [`Reader::offset`].
    pub fn game_at(&mut self, offset: u64) -> Result<PlayedGame, Error> {
        let moved = self.lines.file.seek(SeekFrom::Start(offset));
        self.lines.offset = moved.map_err(|error| Error::about(&self.lines.path, error))?;
        self.next().unwrap_or_else(|| Err(self.lines.damaged()))
    }
}

impl Iterator for Reader {
    type Item = Result<PlayedGame, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.lines.next().transpose()?;
        let scheduled = |game: &PlayedGame| self.schedule.contains(game.number);
        Some(line.and_then(|line| {
            parse_record(&line).filter(scheduled).ok_or_else(|| self.lines.damaged())
        }))
    }
}
