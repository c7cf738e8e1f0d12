//! What the files that Chuhe writes for itself have in common.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Replaces a file in one step: a kill or a full disk leaves the old contents whole.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut temporary = path.as_os_str().to_owned();
    temporary.push(format!(".{}.tmp", std::process::id()));
    let replace = || {
        let mut file = io::BufWriter::new(File::create(&temporary)?);
        write(&mut file)?;
        file.into_inner()?.sync_all()?;
        fs::rename(&temporary, path)
    };
    replace().inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// The name and version with which a binary file starts.
#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static [u8; 8],
    pub version: u32,
    /// What the file is, for errors: "network", "book".
    pub what: &'static str,
}

/// Why bytes are not a file of some [`Format`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("it is not a Chuhe {0} file")]
    Foreign(&'static str),
    #[error("its format is version {found}, and this Chuhe reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("it is damaged or cut short")]
    Damaged,
}

impl Format {
    pub const HEADER_LEN: usize = 12;

    pub fn header(self) -> Vec<u8> {
        [&self.name[..], &self.version.to_le_bytes()].concat()
    }

    /// What follows the header.
    pub fn strip_header(self, bytes: &[u8]) -> Result<&[u8], FormatError> {
        let rest = bytes.strip_prefix(self.name).ok_or(FormatError::Foreign(self.what))?;
        let (version, rest) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
        match u32::from_le_bytes(*version) {
            found if found == self.version => Ok(rest),
            found => Err(FormatError::Version { found, known: self.version }),
        }
    }

    /// A whole file: the header, `body`, and the body's CRC-32.
    pub fn seal(self, body: &[u8]) -> Vec<u8> {
        [&self.header(), body, &crc32fast::hash(body).to_le_bytes()].concat()
    }

    /// The body of a file that [`Format::seal`] made.
    pub fn unseal(self, bytes: &[u8]) -> Result<&[u8], FormatError> {
        match self.strip_header(bytes)?.split_last_chunk() {
            Some((body, crc)) if crc32fast::hash(body).to_le_bytes() == *crc => Ok(body),
            _ => Err(FormatError::Damaged),
        }
    }
}
