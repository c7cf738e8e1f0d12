//! The log of both sides of a dialogue.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::storage::{Output, OutputError, OutputRule, starts_with};

const TITLE: &[u8] = b"Chuhe log 1: times are UTC, > is input and < is output\n";

pub struct Log {
    file: File,
    _claim: Output,
}

impl Log {
    /// Refuses any file but a log, so that a slip in the path spoils nothing. Copies of the engine
    /// share their options, so if another is writing `x.log`, this one takes `x.2.log`, and so on.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let numbered = (2_u32..).map(|number| {
            let mut ending = OsString::from(number.to_string());
            path.extension().into_iter().for_each(|it| ending.extend([".".as_ref(), it]));
            path.with_extension(ending)
        });
        let claim = |path: PathBuf| OutputRule::default().claim(&path, starts_with(TITLE));
        let mut claims = std::iter::once(path.to_owned()).chain(numbered).map(claim);
        let free = claims.find(|claim| !matches!(claim, Err(OutputError::Busy(_))));
        let claim = free.expect("the names are endless").map_err(|why| match why {
            OutputError::Foreign(_) => {
                io::Error::other("it holds something other than a Chuhe log")
            }
            OutputError::NoFolder(_) => io::Error::other("there is no such folder"),
            OutputError::Io(_, why) => why,
            other => io::Error::other(other),
        })?;
        let mut file = claim.append()?;
        if !claim.is_earlier() {
            file.write_all(TITLE)?;
        }
        Ok(Self { file, _claim: claim })
    }

    pub fn record(&mut self, direction: char, line: &[u8]) {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let (seconds, ms) = (now.as_secs(), now.subsec_millis());
        let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        let stamp = format!("{hour:02}:{minute:02}:{second:02}.{ms:03} {direction} ");
        // A full disk must not cost the game.
        _ = self.file.write_all(&[stamp.as_bytes(), line, b"\n"].concat());
    }
}
