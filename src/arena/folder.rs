//! A tournament's folder: the journal, and the files that are derived from it.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::Error;
use super::journal::{self, Header, Reader};
use super::played::PlayedGame;
use super::standings::Standings;
use super::{pgn, report, results};
use crate::shard::Shard;
use crate::storage::replace_file;

const JOURNAL: &str = "journal.txt";
const LOCK: &str = ".lock";
const PGN: &str = "games.pgn";
const RESULTS: &str = "results.json";
const REPORT: &str = "report.html";

pub struct Folder {
    path: PathBuf,
    journal: File,
    pgn: File,
    pub standings: Standings,
    /// The system releases it however the process ends.
    _lock: File,
}

impl Folder {
    /// Opens the folder of this tournament, or makes it. Any other tournament's is refused.
    pub fn open(path: &Path, header: &Header) -> Result<Self, Error> {
        let lock = claim(path)?;
        let journal = path.join(JOURNAL);
        if !journal.exists() {
            replace(&journal, |out| out.write_all(header.opening_lines().as_bytes()))?;
        }
        let saved = Reader::open(&journal)?.header;
        let rebuilt = (saved.builds.iter().zip(&header.builds)).position(|(old, new)| old != new);
        let difference = (saved.settings.difference(&header.settings))
            .or_else(|| {
                let (old, new) = (&saved.shard, &header.shard);
                (old != new).then(|| format!("the shard is {old}, not {new}"))
            })
            .or(rebuilt.map(|engine| format!("{} is a different build", saved.name(engine))));
        match difference {
            None => Self::load(path, lock),
            Some(difference) => Err(other_tournament(path, &difference)),
        }
    }

    /// Counts the journal's games, and writes them afresh as PGN, which a kill may have left behind.
    fn load(path: &Path, lock: File) -> Result<Self, Error> {
        let (journal_path, pgn_path) = (path.join(JOURNAL), path.join(PGN));
        let mut reader = Reader::open(&journal_path)?;
        remove_leftovers(path);
        let mut standings = Standings::new(reader.header.clone());
        replace(&pgn_path, |out| {
            reader.by_ref().try_for_each(|game| {
                let game = game.map_err(io::Error::other)?;
                match standings.add(&game) {
                    true => out.write_all(pgn::text(&game, &standings)?.as_bytes()),
                    false => Ok(()),
                }
            })
        })?;
        let trim = File::options().write(true).open(&journal_path);
        trim.and_then(|file| file.set_len(reader.offset()))
            .map_err(Error::writing(&journal_path))?;
        let append = |path| File::options().append(true).open(path).map_err(Error::writing(path));
        let (journal, pgn) = (append(&journal_path)?, append(&pgn_path)?);
        Ok(Self { path: path.to_owned(), journal, pgn, standings, _lock: lock })
    }

    pub fn add(&mut self, game: &PlayedGame) -> Result<(), Error> {
        let journal = append_whole(&self.journal, &journal::record(game));
        journal.map_err(Error::writing(&self.path.join(JOURNAL)))?;
        self.standings.add(game);
        let pgn = pgn::text(game, &self.standings).and_then(|text| append_whole(&self.pgn, &text));
        pgn.map_err(Error::writing(&self.path.join(PGN)))
    }

    /// Puts the games so far beyond the reach of a power cut, and updates `results.json`.
    pub fn checkpoint(&self) -> Result<(), Error> {
        self.journal.sync_data().map_err(Error::writing(&self.path.join(JOURNAL)))?;
        replace(&self.path.join(RESULTS), |out| results::write(out, &self.standings))
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.checkpoint()?;
        let journal = self.path.join(JOURNAL);
        replace(&self.path.join(REPORT), |out| report::write(out, &journal, &self.standings))
    }
}

/// Joins the games in the folders `shards`, in the schedule's order, in the folder `out`.
pub fn merge(shards: &[PathBuf], out: &Path) -> Result<Standings, Error> {
    // Games that are already in `out` come first, so that merging again loses none.
    let earlier = Some(out).filter(|out| out.join(JOURNAL).exists());
    let lock = earlier.map(claim).transpose()?;
    let folders: Vec<_> = earlier.into_iter().chain(shards.iter().map(PathBuf::as_path)).collect();
    let readers = folders.iter().map(|folder| Reader::open(&folder.join(JOURNAL)));
    let mut readers = readers.collect::<Result<Vec<_>, _>>()?;
    let first = readers.first().ok_or(Error::Input("there is nothing to merge".to_owned()))?;
    if earlier.is_some() && first.header.shard() != Shard::WHOLE {
        return Err(other_tournament(out, &format!("it is shard {}", first.header.shard)));
    }
    let header = Header { shard: Shard::WHOLE.to_string(), ..first.header.clone() };
    let mut places = BTreeMap::new();
    for (source, reader) in readers.iter_mut().enumerate() {
        if let Some(difference) = reader.header.settings.difference(&header.settings) {
            let first = folders[0].display();
            let problem = format!("its settings are not those of {first}: {difference}");
            return Err(Error::about(folders[source], problem));
        }
        while let (offset, Some(game)) = (reader.offset(), reader.next()) {
            places.entry(game?.number).or_insert((source, offset));
        }
    }
    let lock = lock.map_or_else(|| claim(out), Ok)?;
    replace(&out.join(JOURNAL), move |out| {
        out.write_all(header.opening_lines().as_bytes())?;
        places.into_values().try_for_each(|(source, offset)| {
            let game = readers[source].game_at(offset).map_err(io::Error::other)?;
            out.write_all(journal::record(&game).as_bytes())
        })
    })?;
    let folder = Folder::load(out, lock)?;
    folder.finish().map(|()| folder.standings)
}

/// Makes the folder and locks it, unless that would put someone else's files at risk.
fn claim(path: &Path) -> Result<File, Error> {
    let holds = |name: &str| path.join(name).exists();
    if let Some(name) = [PGN, RESULTS, REPORT].into_iter().find(|name| holds(name))
        && !holds(JOURNAL)
    {
        return Err(Error::about(path, format!("its {name} is not a tournament's to replace")));
    }
    let lock = fs::create_dir_all(path).and_then(|()| File::create(path.join(LOCK)));
    let lock = lock.map_err(Error::writing(path))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::about(path, "another run is using it")),
        // Some network file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(lock),
    }
}

/// Removes the temporary files of a run that was killed while it replaced one of its own.
fn remove_leftovers(path: &Path) {
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let original = name.strip_suffix(".tmp").and_then(|name| name.rsplit_once('.'));
        if original.is_some_and(|(name, _)| [JOURNAL, PGN, RESULTS, REPORT].contains(&name)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn other_tournament(path: &Path, difference: &str) -> Error {
    let advice = "Choose another folder with --out, or remove this one";
    Error::about(path, format!("it holds a different tournament ({difference}). {advice}"))
}

/// `write` may wrap an [`Error`] of its own in the `io::Error` that it returns.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    replace_file(path, write).map_err(|error| error.downcast().unwrap_or_else(Error::writing(path)))
}

/// Appends all of `text`, or on a full disk none of it.
fn append_whole(mut file: &File, text: &str) -> io::Result<()> {
    let len = file.metadata()?.len();
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(len)))
}
