//! The log of everything said to and by the engines.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;

pub struct Log {
    file: File,
    opened: Instant,
    error: OnceLock<io::Error>,
}

impl Log {
    pub fn append_to(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        Ok(Self { file, opened: Instant::now(), error: OnceLock::new() })
    }

    pub(super) fn write(&self, label: &str, direction: char, line: &[u8]) {
        let (seconds, line) = (self.opened.elapsed().as_secs_f64(), String::from_utf8_lossy(line));
        // One write a line, so that threads do not interleave.
        let entry = format!("{seconds:.6} {label} {direction} {line}\n");
        if let Err(error) = (&self.file).write_all(entry.as_bytes()) {
            self.error.get_or_init(|| error);
        }
    }

    /// Why the log is incomplete, if it is.
    pub fn error(&self) -> Option<&io::Error> {
        self.error.get()
    }
}
