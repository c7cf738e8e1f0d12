//! The engine's side of the dialogue, and the log of both sides.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::storage::{self, OutputError, OutputRule, starts_with};

const LOG_TITLE: &[u8] = b"Chuhe log 1: times are UTC, > is input and < is output\n";

/// Standard output, shared by the session and its search.
#[derive(Clone, Default)]
pub struct Output(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    log: Option<Log>,
    closed: bool,
}

struct Log {
    file: File,
    _claim: storage::Output,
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
        _ = log.file.write_all(&[stamp.as_bytes(), line, b"\n"].concat());
    }
}

/// Refuses any file but a log, so that a slip in the path spoils nothing. Copies of the engine
/// share their options, so if another is writing `x.log`, this one takes `x.2.log`, and so on.
fn open_log(path: &Path) -> io::Result<Log> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let numbered = (2_u32..).map(|number| {
        let mut ending = OsString::from(number.to_string());
        path.extension().into_iter().for_each(|it| ending.extend([".".as_ref(), it]));
        path.with_extension(ending)
    });
    let claim = |path: PathBuf| OutputRule::default().claim(&path, starts_with(LOG_TITLE));
    let mut claims = std::iter::once(path.to_owned()).chain(numbered).map(claim);
    let free = claims.find(|claim| !matches!(claim, Err(OutputError::Busy(_))));
    let claim = free.expect("the names are endless").map_err(|why| match why {
        OutputError::Foreign(_) => io::Error::other("it holds something other than a Chuhe log"),
        OutputError::NoFolder(_) => io::Error::other("there is no such folder"),
        OutputError::Io(_, why) => why,
        other => io::Error::other(other),
    })?;
    let mut file = claim.append()?;
    if !claim.is_earlier() {
        file.write_all(LOG_TITLE)?;
    }
    Ok(Log { file, _claim: claim })
}
