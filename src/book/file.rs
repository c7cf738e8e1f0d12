//! Books as files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Book, BookKind, Entry, elephant_eye};
use crate::board::Move;
use crate::storage::{Format, FormatError};

const FORMAT: Format = Format { name: Book::MAGIC, version: 1, what: "book" };
const ENTRY_LEN: usize = 14;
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
        let (kind, entries) = match FORMAT.unseal(bytes) {
            Ok(body) => (BookKind::Chuhe, read_entries(body).ok_or(FormatError::Damaged)?),
            Err(_) if bytes.starts_with(b"SQLite format") => return Err(Fault::Sqlite),
            Err(FormatError::Foreign(_)) => {
                (BookKind::ElephantEye, elephant_eye::read_entries(bytes).ok_or(Fault::Unknown)?)
            }
            Err(why) => return Err(why.into()),
        };
        Ok(Self { kind, entries })
    }

    /// The book that Chuhe's own search made.
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("built-in.book")).expect("the built-in book is sound")
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        assert_eq!(self.kind, BookKind::Chuhe, "another engine's keys cannot be converted");
        let mut body = Vec::with_capacity(self.entries.len() * ENTRY_LEN);
        for entry in &self.entries {
            body.extend(entry.key.to_le_bytes());
            body.extend(entry.mv.to_bits().to_le_bytes());
            body.extend(entry.weight.to_le_bytes());
        }
        FORMAT.seal(&body)
    }
}

fn read_entries(body: &[u8]) -> Option<Vec<Entry>> {
    let (records, []) = body.as_chunks::<ENTRY_LEN>() else { return None };
    let entry = |&[ref key @ .., m0, m1, w0, w1, w2, w3]: &[u8; ENTRY_LEN]| {
        Some(Entry {
            key: u64::from_le_bytes(*key),
            mv: Move::from_bits(u16::from_le_bytes([m0, m1]))?,
            weight: u32::from_le_bytes([w0, w1, w2, w3]),
        })
    };
    records.iter().map(entry).collect::<Option<Vec<_>>>().filter(|entries| entries.is_sorted())
}
