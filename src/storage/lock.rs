//! Keeping two runs from one output.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::replace::hidden_name;

/// The system's lock on an empty file beside an output, since the output itself gets replaced.
/// The system releases it however the process ends.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// `None` if another run has it.
    pub fn take(output: &Path) -> io::Result<Option<Self>> {
        let path = output.with_file_name(hidden_name(output, ".chuhe-lock"));
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        // Any other error means a network file system that has no locks.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken && file.metadata()?.len() == 0).then(|| Self { path, file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A run that has just opened this file learns from its length that it is no longer the lock.
        let _ = fs::remove_file(&self.path).and_then(|()| self.file.set_len(1));
    }
}
