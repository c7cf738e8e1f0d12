//! The engine's side of the dialogue, and the log of both sides.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

const LOG_TITLE: &str = "Chuhe log 1: times are UTC, > is input and < is output\n";

/// Standard output, shared by the session and its search.
#[derive(Clone, Default)]
pub struct Output(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    log: Option<File>,
    closed: bool,
}

impl Output {
    /// Writes and flushes a line.
    pub fn line(&self, line: &str) {
        let mut state = self.state();
        let mut out = io::stdout().lock();
        let written = out.write_all(format!("{line}\n").as_bytes()).and_then(|()| out.flush());
        state.closed |= written.is_err();
        state.record('<', line.as_bytes());
    }

    /// Whether the client has stopped reading.
    pub fn is_closed(&self) -> bool {
        self.state().closed
    }

    pub fn log_input(&self, line: &[u8]) {
        self.state().record('>', line);
    }

    /// Starts to add to a log, or stops. After an error the old log goes on.
    pub fn log_to(&self, path: Option<&Path>) -> io::Result<()> {
        self.state().log = path.map(open_log).transpose()?;
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn record(&mut self, direction: char, line: &[u8]) {
        let Some(log) = &mut self.log else { return };
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let (seconds, ms) = (now.as_secs(), now.subsec_millis());
        let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        let stamp = format!("{hour:02}:{minute:02}:{second:02}.{ms:03} {direction} ");
        // A full disk must not cost the game.
        _ = log.write_all(&[stamp.as_bytes(), line, b"\n"].concat());
    }
}

/// Refuses any file but a log, so that a slip in the path spoils nothing.
fn open_log(path: &Path) -> io::Result<File> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut start = Vec::new();
    (&file).take(LOG_TITLE.len() as u64).read_to_end(&mut start)?;
    if start.is_empty() {
        file.write_all(LOG_TITLE.as_bytes())?;
    } else if start != LOG_TITLE.as_bytes() {
        return Err(io::Error::other("it holds something other than a Chuhe log"));
    }
    Ok(file)
}
