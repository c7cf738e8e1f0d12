//! A review's folder: annotated PGN, a page, and a journal from which a run resumes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::json::{GameKey, Method, ReviewJson, game_key};
use super::report::write_page;
use crate::language::{Language, Text, say};
use crate::record::{Encoding, Notation, Reader, Record};
use crate::review::Review;
use crate::storage::journal::{Records, append_whole, first_line, record};
use crate::storage::{Output, OutputError, OutputRule};

const WHAT: &str = "review";

/// How the files of a review are written.
pub struct ReviewStyle {
    pub notation: Notation,
    pub encoding: Encoding,
    /// That of the PGN's comments. The page has both.
    pub language: Language,
    /// How the review was made.
    pub method: Text,
}

/// Nothing in it changes until a game has been reviewed.
pub struct ReviewFolder {
    journal: Output,
    pgn: Output,
    page: Output,
    method: Method,
    style: ReviewStyle,
    /// What an earlier run found by the same method.
    earlier: HashMap<GameKey, ReviewJson>,
    /// The journal and the PGN, once they hold this run's reviews.
    appending: Option<[File; 2]>,
    pub warning: Option<String>,
}

impl ReviewFolder {
    /// Makes the folder, or opens an earlier review of all or some of the `games`.
    pub fn open(
        path: &Path,
        rule: &OutputRule,
        games: &[Record],
        method: &Method,
        style: ReviewStyle,
    ) -> Result<Self, OutputError> {
        fs::create_dir_all(path).map_err(|why| OutputError::Io(path.into(), why))?;
        let journal_path = path.join("reviews.txt");
        let has_journal = is_journal(&journal_path);
        let pgn =
            rule.claim(&path.join("games.pgn"), |pgn| is_review_of(pgn, games, has_journal))?;
        let is_own_page = |page: &Path| (pgn.is_earlier() || has_journal) && is_review_page(page);
        let page = rule.claim(&path.join("report.html"), is_own_page)?;
        let journal = rule.claim(&journal_path, is_journal)?;
        let (method, earlier) = (method.clone(), HashMap::new());
        let mut folder =
            Self { journal, pgn, page, method, style, earlier, appending: None, warning: None };
        if folder.journal.is_earlier() {
            folder.read_journal().map_err(|why| OutputError::Io(journal_path, why))?;
        }
        Ok(folder)
    }

    fn read_journal(&mut self) -> io::Result<()> {
        let mut records = Records::open(self.journal.path(), WHAT)?;
        while let Some(saved) = records.next(|_: &ReviewJson| true)? {
            if saved.method == self.method {
                self.earlier.insert(saved.game_key(), saved);
            }
        }
        if let Some(damage) = records.damage() {
            self.warning = Some(format!(
                "{}: {damage} and dropped. The original is kept as {}",
                self.journal.path().display(),
                self.journal.keep_damaged()?.display()
            ));
        }
        Ok(())
    }

    /// An earlier run's review of a game.
    pub fn earlier(&self, game: &Record) -> Option<Review> {
        self.earlier.get(&game_key(game))?.restore(game)
    }

    /// Saves a `new` review, which is one of `all` so far.
    pub fn add<'a>(
        &mut self,
        new: &Review,
        all: impl Iterator<Item = &'a Review>,
    ) -> Result<(), OutputError> {
        let Some([journal, pgn]) = &self.appending else {
            self.replace_games(&all.collect::<Vec<_>>())?;
            let append = |output: &Output| output.append().map_err(unwritable(output));
            self.appending = Some([append(&self.journal)?, append(&self.pgn)?]);
            return Ok(());
        };
        let line = append_whole(journal, self.journal_line(new).as_bytes());
        line.and_then(|()| journal.sync_data()).map_err(unwritable(&self.journal))?;
        append_whole(pgn, &self.pgn_text(new)).map_err(unwritable(&self.pgn))
    }

    /// Writes everything in order, and gives the paths of the PGN and the page.
    pub fn finish(mut self, reviews: &[&Review]) -> Result<[PathBuf; 2], OutputError> {
        // Windows does not replace a file that is open.
        self.appending = None;
        self.replace_games(reviews)?;
        let page = self.page.replace(|out| {
            write_page(out, reviews, self.style.method.clone(), self.style.notation)
        });
        page.map_err(unwritable(&self.page))?;
        Ok([self.pgn.path().into(), self.page.path().into()])
    }

    fn replace_games(&self, reviews: &[&Review]) -> Result<(), OutputError> {
        let journal = |out: &mut dyn Write| {
            out.write_all(first_line(WHAT).as_bytes())?;
            reviews.iter().try_for_each(|it| out.write_all(self.journal_line(it).as_bytes()))
        };
        self.journal.replace(journal).map_err(unwritable(&self.journal))?;
        let pgn = self
            .pgn
            .replace(|out| reviews.iter().try_for_each(|it| out.write_all(&self.pgn_text(it))));
        pgn.map_err(unwritable(&self.pgn))
    }

    fn journal_line(&self, review: &Review) -> String {
        record(&ReviewJson::new(review, &self.method))
    }

    fn pgn_text(&self, review: &Review) -> Vec<u8> {
        let ReviewStyle { notation, encoding, language, ref method } = self.style;
        let text = review.annotated_in(language, &method[language]).to_pgn(notation);
        encoding.encode(&text).into_owned()
    }
}

fn unwritable(output: &Output) -> impl FnOnce(io::Error) -> OutputError {
    |why| OutputError::Io(output.path().into(), why)
}

fn is_journal(path: &Path) -> bool {
    Records::open(path, WHAT).is_ok_and(|mut records| {
        records.is_named || matches!(records.next(|_: &ReviewJson| true), Ok(Some(_)))
    })
}

/// Whether a file holds nothing but reviews of some of the `games`. Where a journal shows that it
/// is ours, its end may have been cut off by a power cut.
fn is_review_of(path: &Path, games: &[Record], has_journal: bool) -> bool {
    let mut by_key = HashMap::<_, Vec<_>>::new();
    games.iter().for_each(|game| by_key.entry(game_key(game)).or_default().push(game));
    let is_ours = |review: &Record| {
        let has_tag =
            |(name, value): (&str, &str)| name == Review::TAG || review.tag(name) == Some(value);
        let mut alike = by_key.get(&game_key(review)).into_iter().flatten();
        review.tag(Review::TAG).is_some() && alike.any(|game| game.tags().all(has_tag))
    };
    let Ok(reviews) = Reader::open(path) else { return false };
    let (mut reviews, mut sound) = (reviews.peekable(), 0);
    while reviews.next_if(|review| review.as_ref().is_ok_and(is_ours)).is_some() {
        sound += 1;
    }
    let is_cut_off = |rest: Result<Record, _>| {
        has_journal && sound > 0 && rest.map_or(true, |it| is_start_of_review(&it, games))
    };
    reviews.all(is_cut_off)
}

fn is_start_of_review(review: &Record, games: &[Record]) -> bool {
    let plies = review.moves().len();
    let goes_on =
        |game: &Record| game.moves().len() > plies && game.moves().take(plies).eq(review.moves());
    (plies == 0 || review.tag(Review::TAG).is_some()) && games.iter().any(goes_on)
}

fn is_review_page(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    String::from_utf8_lossy(&start)
        .contains(&format!("<title>{}</title>", say::game_review().english))
}
