//! Books as files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Book, BookKind, BookMove, Entry, elephant_eye};
use crate::board::Move;
use crate::storage::{Format, FormatError};

const FORMAT: Format = Format { name: Book::MAGIC, version: 2, what: "book" };
const ENTRY_LEN: usize = 29;
/// A version 1 entry is the start of one: its key, move and weight.
const VERSION_1_ENTRY_LEN: usize = 14;
const BOTH_FLANKS: u8 = 1;
const HAS_SCORE: u8 = 2;
const MAX_BYTES: u64 = 1 << 30;

/// Why a file, or its bytes, give no book.
///
/// ```
/// let error = chuhe::engine::Book::from_bytes(b"SQLite format 3").unwrap_err();
/// assert!(error.to_string().starts_with("cannot use the book: it is an SQLite book"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("cannot use the book{}: {fault}", path.iter().map(|it| format!(" {}", it.display())).collect::<String>())]
pub struct BookError {
    path: Option<PathBuf>,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error("it is neither a Chuhe book nor a sound ElephantEye BOOK.DAT")]
    Unknown,
    #[error("it is an SQLite book (.obk, .pfBook or .xqb), which Chuhe does not read")]
    Sqlite,
    #[error("a book is a plain file of at most {} GiB", MAX_BYTES >> 30)]
    Unfit,
}

impl Book {
    /// What a book of Chuhe's starts with.
    pub(crate) const MAGIC: &[u8; 8] = b"CHUHEBOK";

    /// Reads a file: a book of Chuhe's, or ElephantEye's `BOOK.DAT`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let path = path.as_ref();
        let load = || match fs::metadata(path)? {
            file if file.is_file() && file.len() <= MAX_BYTES => Self::parse(&fs::read(path)?),
            _ => Err(Fault::Unfit),
        };
        load().map_err(|fault| BookError { path: Some(path.to_owned()), fault })
    }

    /// The books in some files, and an error for each file that gives none.
    pub(crate) fn load_all(paths: &[PathBuf]) -> (Vec<Self>, Vec<BookError>) {
        let mut errors = Vec::new();
        let loaded =
            paths.iter().filter_map(|path| Self::load(path).map_err(|e| errors.push(e)).ok());
        (loaded.collect(), errors)
    }

    /// Reads what such a file holds.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        Self::parse(bytes).map_err(|fault| BookError { path: None, fault })
    }

    fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let (kind, entries) = match FORMAT.unseal_since(1, bytes) {
            Ok((version, body)) => {
                (BookKind::Chuhe, read_entries(version, body).ok_or(FormatError::Damaged)?)
            }
            Err(_) if bytes.starts_with(b"SQLite format") => return Err(Fault::Sqlite),
            Err(FormatError::Foreign(_)) => {
                (BookKind::ElephantEye, elephant_eye::read_entries(bytes).ok_or(Fault::Unknown)?)
            }
            Err(why) => return Err(why.into()),
        };
        Ok(Self { kind, entries })
    }

    /// The book that is built in: counts drawn from master games, checked and extended by search.
    /// The games are from Yu-Han Tseng and Bo-Nian Chen (2026), *Chinese Chess Practical Dataset*,
    /// <https://github.com/Yvonne761/Chinese-Chess-Practical-Dataset>, CC BY 4.0.
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("built-in.book")).expect("the built-in book is sound")
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        assert_eq!(self.kind, BookKind::Chuhe, "another engine's keys cannot be converted");
        let mut body = Vec::with_capacity(self.entries.len() * ENTRY_LEN);
        for &Entry { key, choice, both_flanks } in &self.entries {
            body.extend(key.to_le_bytes());
            body.extend(choice.mv.to_bits().to_le_bytes());
            let counts = [choice.weight, choice.wins, choice.draws, choice.losses];
            body.extend(counts.into_iter().flat_map(u32::to_le_bytes));
            body.extend(choice.score.unwrap_or(0).to_le_bytes());
            body.push(
                BOTH_FLANKS * u8::from(both_flanks) + HAS_SCORE * u8::from(choice.score.is_some()),
            );
        }
        FORMAT.seal(&body)
    }
}

fn read_entries(version: u32, body: &[u8]) -> Option<Vec<Entry>> {
    let len = if version == 1 { VERSION_1_ENTRY_LEN } else { ENTRY_LEN };
    let entry = |bytes: &[u8]| {
        let mut record = [0; ENTRY_LEN];
        record[ENTRY_LEN - 1] = BOTH_FLANKS;
        record[..len].copy_from_slice(bytes.get(..len)?);
        let (key, &[m0, m1, ref counts @ .., s0, s1, flags]) = record.split_first_chunk()? else {
            return None;
        };
        let counts: [_; 4] = counts.as_chunks().0.try_into().ok()?;
        let [weight, wins, draws, losses] = counts.map(u32::from_le_bytes);
        let mv = Move::from_bits(u16::from_le_bytes([m0, m1]))?;
        let score = (flags & HAS_SCORE != 0).then_some(i16::from_le_bytes([s0, s1]));
        let choice = BookMove { mv, weight, wins, draws, losses, score };
        Some(Entry { key: u64::from_le_bytes(*key), choice, both_flanks: flags & BOTH_FLANKS != 0 })
    };
    let entries = body.chunks(len).map(entry).collect::<Option<Vec<_>>>()?;
    entries.is_sorted_by_key(Entry::order).then_some(entries)
}
