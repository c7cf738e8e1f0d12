//! Reading a file of training games, past any damage.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::games::{LONGEST_RECORD, Origin, record_len};
use super::{TrainError, TrainingGame, Warn};
use crate::storage::FormatError;

const CHUNK: u64 = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum GamesError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
}

/// The stretches of a file that hold no whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub first_byte: u64,
    pub bytes: u64,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first_byte, bytes } = self;
        write!(f, "{bytes} damaged bytes, the first at byte {first_byte}, are passed over")
    }
}

/// Yields the whole games of a file. After damage it finds the next by its checksum. A last game
/// that was cut short is no damage: a kill leaves one.
pub struct GameReader<R> {
    source: R,
    buffer: Vec<u8>,
    /// How much of the buffer has been dealt with.
    used: usize,
    offset: u64,
    damage: Option<Damage>,
}

impl<R: Read> GameReader<R> {
    pub fn open(mut source: R) -> Result<(Origin, Self), GamesError> {
        let mut header = Vec::new();
        source.by_ref().take(Origin::HEADER_LEN as u64).read_to_end(&mut header)?;
        Ok((Origin::parse(&header)?, Self::at(source, Origin::HEADER_LEN as u64)))
    }

    /// Reads on from a source that stands at the start of a game, `offset` bytes into its file.
    pub fn at(source: R, offset: u64) -> Self {
        Self { source, buffer: Vec::new(), used: 0, offset, damage: None }
    }

    /// Where the last whole game or damage that has been read ends.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn damage(&self) -> Option<Damage> {
        self.damage
    }

    /// The bytes still to come: enough for any game, unless the file ends first.
    fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.buffer.len() - self.used < LONGEST_RECORD {
            self.buffer.drain(..std::mem::take(&mut self.used));
            self.source.by_ref().take(CHUNK).read_to_end(&mut self.buffer)?;
        }
        Ok(&self.buffer[self.used..])
    }

    fn read_game(&mut self) -> io::Result<Option<TrainingGame>> {
        let ahead = self.ahead()?;
        let is_cut_short = record_len(ahead).is_some_and(|len| len > ahead.len());
        let mut skipped = 0;
        while let ahead @ [_, ..] = self.ahead()? {
            let record = record_len(ahead).and_then(|len| ahead.get(..len));
            if let Some((game, len)) =
                record.and_then(|it| Some((TrainingGame::parse(it)?, it.len())))
            {
                self.pass_over(skipped);
                self.used += len;
                self.offset += len as u64;
                return Ok(Some(game));
            }
            self.used += 1;
            skipped += 1;
        }
        self.pass_over(if is_cut_short { 0 } else { skipped });
        Ok(None)
    }

    fn pass_over(&mut self, bytes: u64) {
        if bytes > 0 {
            self.damage.get_or_insert(Damage { first_byte: self.offset, bytes: 0 }).bytes += bytes;
            self.offset += bytes;
        }
    }
}

impl<R: Read> Iterator for GameReader<R> {
    type Item = io::Result<TrainingGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().transpose()
    }
}

/// Hands `read` the games of a file, names the file in any error, and warns of any damage met.
pub fn read_file<T>(
    path: &Path,
    warn: Warn,
    read: impl FnOnce(Origin, &mut GameReader<File>) -> Result<T, Box<dyn std::error::Error>>,
) -> Result<T, TrainError> {
    let read = || {
        let (origin, mut games) = GameReader::open(File::open(path)?)?;
        let result = read(origin, &mut games);
        games.damage().inspect(|damage| warn(format!("{}: {damage}", path.display())));
        result
    };
    read().map_err(|why| TrainError::bad_file(path, why))
}
