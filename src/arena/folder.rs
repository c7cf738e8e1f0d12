//! A tournament's folder: the journal, and the files that are derived from it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::error::Error;
use super::journal::{Header, Reader, SPARE_HEADER};
use super::played::PlayedGame;
use super::standings::Standings;
use super::{pgn, report, results};
use crate::storage::journal::{append_whole, record};
use crate::storage::{Output, OutputError, OutputRule};

pub const JOURNAL: &str = "journal.txt";

/// A folder's files, claimed for this run and as yet unchanged.
pub struct Files {
    pub journal: Output,
    spare_header: Output,
    pgn: Output,
    results: Output,
    report: Output,
}

pub struct Folder {
    files: Files,
    journal: File,
    pgn: File,
    pub standings: Standings,
}

impl Files {
    /// Makes the folder if need be. The journal is taken on trust until it is read.
    pub fn claim(path: &Path, rule: &OutputRule) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::writing(path))?;
        let claim = |name, is_own| match rule.claim(&path.join(name), |_| is_own) {
            Err(OutputError::Foreign(_)) => {
                let advice = "Choose another folder with --out, or give --force";
                Err(Error::about(path, format!("its {name} is not a tournament's. {advice}")))
            }
            claimed => Ok(claimed?),
        };
        let journal = claim(JOURNAL, true)?;
        let is_own = journal.is_earlier();
        Ok(Self {
            journal,
            pgn: claim("games.pgn", is_own)?,
            results: claim("results.json", is_own)?,
            report: claim("report.html", is_own)?,
            spare_header: claim(SPARE_HEADER, true)?,
        })
    }

    /// The earlier run's journal, if there is one and `objection` has none. Otherwise it is an
    /// error, or with `force` as good as absent.
    pub fn earlier_journal(
        &self,
        force: bool,
        objection: impl FnOnce(&Header) -> Option<String>,
    ) -> Result<Option<Reader>, Error> {
        let path = self.journal.path();
        let checked = |reader: Reader| match objection(&reader.header) {
            None => Ok(reader),
            Some(why) => Err(Error::Input(format!(
                "{}: it holds a different tournament ({why}). Choose another folder with --out, \
                 or give --force to discard its games",
                path.parent().unwrap_or(path).display()
            ))),
        };
        match self.journal.is_earlier().then(|| Reader::open(path).and_then(checked)) {
            Some(Err(_)) if force => Ok(None),
            earlier => earlier.transpose(),
        }
    }

    /// Sets aside a copy of the journal if `reader` has met damage in it, and says so.
    pub fn keep_if_damaged(&self, reader: &Reader) -> Result<Option<String>, Error> {
        let Some(damage) = reader.records.damage() else { return Ok(None) };
        let path = self.journal.path();
        let copy = self.journal.keep_damaged().map_err(Error::writing(path))?;
        let (path, copy) = (path.display(), copy.display());
        Ok(Some(format!("{path}: {damage} and dropped. The original is kept as {copy}")))
    }
}

impl Folder {
    /// Writes the journal and the PGN afresh, since a kill may have left either cut short.
    pub fn create(
        files: Files,
        header: Header,
        games: impl Iterator<Item = Result<PlayedGame, Error>>,
    ) -> Result<Self, Error> {
        let (opening_lines, mut standings) = (header.opening_lines(), Standings::new(header));
        replace(&files.journal, |journal| {
            journal.write_all(opening_lines.as_bytes())?;
            games.into_iter().try_for_each(|game| {
                let game = game.map_err(io::Error::other)?;
                match standings.add(&game) {
                    true => journal.write_all(record(&game).as_bytes()),
                    false => Ok(()),
                }
            })
        })?;
        replace(&files.spare_header, |out| out.write_all(opening_lines.as_bytes()))?;
        let mut games = Reader::open(files.journal.path())?;
        replace(&files.pgn, |out| {
            games.try_for_each(|game| {
                out.write_all(pgn::text(&game.map_err(io::Error::other)?, &standings)?.as_bytes())
            })
        })?;
        let append = |output: &Output| output.append().map_err(Error::writing(output.path()));
        Ok(Self { journal: append(&files.journal)?, pgn: append(&files.pgn)?, files, standings })
    }

    pub fn add(&mut self, game: &PlayedGame) -> Result<(), Error> {
        let journal = append_whole(&self.journal, record(game).as_bytes());
        journal.map_err(Error::writing(self.files.journal.path()))?;
        self.standings.add(game);
        let text = pgn::text(game, &self.standings);
        let pgn = text.and_then(|text| append_whole(&self.pgn, text.as_bytes()));
        pgn.map_err(Error::writing(self.files.pgn.path()))
    }

    /// Puts the games so far beyond the reach of a power cut, and updates `results.json`.
    pub fn checkpoint(&self) -> Result<(), Error> {
        self.journal.sync_data().map_err(Error::writing(self.files.journal.path()))?;
        replace(&self.files.results, |out| results::write(out, &self.standings))
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.checkpoint()?;
        let journal = self.files.journal.path();
        replace(&self.files.report, |out| report::write(out, journal, &self.standings))
    }
}

/// `write` may wrap an [`Error`] of its own in the `io::Error` that it returns.
fn replace(
    output: &Output,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let unwrap = |error: io::Error| error.downcast().unwrap_or_else(Error::writing(output.path()));
    output.replace(write).map_err(unwrap)
}
