//! Books as files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Book, BookKind, Entry, elephant_eye};
use crate::board::Move;
use crate::storage::{self, Format, FormatError};

const FORMAT: Format = Format { name: b"CHUHEBOK", version: 1, what: "book" };
const ENTRY_LEN: usize = 14;
const MAX_BYTES: u64 = 1 << 30;

/// Why a file gives no book.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the book {}: {fault}", path.display())]
pub struct BookError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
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
    /// Reads a book in either format.
    pub fn load(path: &Path) -> Result<Self, BookError> {
        let load = || match fs::metadata(path)? {
            file if file.is_file() && file.len() <= MAX_BYTES => Self::from_bytes(&fs::read(path)?),
            _ => Err(Fault::Unfit),
        };
        load().map_err(|fault| BookError { path: path.to_owned(), fault })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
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

    /// Writes a book that Chuhe has made.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        storage::replace_file(path, |file| file.write_all(&self.to_bytes()))
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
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
