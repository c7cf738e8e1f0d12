//! The log of everything said to and by the engines.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;

use crate::storage::{Output, OutputError, OutputRule};

pub struct Log {
    file: File,
    opened: Instant,
    error: OnceLock<io::Error>,
    _claim: Output,
}

impl Log {
    /// Makes its folder if need be, which may be the tournament's own.
    pub fn append_to(path: &Path, rule: &OutputRule) -> Result<Self, OutputError> {
        let unwritable = |why| OutputError::Io(path.into(), why);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
        let output = rule.claim(path, is_log)?;
        let file = output.append().map_err(unwritable)?;
        Ok(Self { file, opened: Instant::now(), error: OnceLock::new(), _claim: output })
    }

    pub(super) fn write(&self, label: &str, direction: char, line: &[u8]) {
        let (seconds, line) = (self.opened.elapsed().as_secs_f64(), crate::record::decode(line));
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

/// Whether a file's first line is an entry, such as `0.001000 name [1234] < uci`.
fn is_log(path: &Path) -> bool {
    let mut line = String::new();
    let _ = File::open(path).and_then(|file| BufReader::new(file.take(4096)).read_line(&mut line));
    line.split_once(' ').is_some_and(|(seconds, rest)| {
        seconds.parse::<f64>().is_ok() && ["] < ", "] ! "].iter().any(|mark| rest.contains(mark))
    })
}
