//! The lines that the engine says.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(feature = "cli")]
use super::log::Log;

/// Passes a line, which has no ending, to the client at once.
pub type WriteLine = fn(&str) -> io::Result<()>;

/// The way to the client, shared by the session and its search.
#[derive(Clone)]
pub struct Output {
    write: WriteLine,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    #[cfg(feature = "cli")]
    log: Option<Log>,
    closed: bool,
}

impl Output {
    pub fn new(write: WriteLine) -> Self {
        Self { write, state: Arc::default() }
    }

    pub fn line(&self, line: &str) {
        let mut state = self.state();
        state.closed |= (self.write)(line).is_err();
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
        self.state().log_to(path)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(feature = "cli")]
impl State {
    fn log_to(&mut self, path: Option<&Path>) -> io::Result<()> {
        self.log = path.map(Log::open).transpose()?;
        Ok(())
    }

    fn record(&mut self, direction: char, line: &[u8]) {
        self.log.iter_mut().for_each(|log| log.record(direction, line));
    }
}

/// A browser has no files.
#[cfg(not(feature = "cli"))]
impl State {
    fn log_to(&mut self, _: Option<&Path>) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn record(&mut self, _: char, _: &[u8]) {}
}
