//! Why a tournament cannot begin or go on.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::storage::OutputError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What was asked for cannot be done, and nothing has been changed.
    #[error("{0}")]
    Input(String),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// An engine that started at first no longer does.
    #[error("{0}")]
    Restart(String),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(super) fn about(path: &Path, problem: impl Display) -> Self {
        Self::Input(format!("{}: {problem}", path.display()))
    }

    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause }
    }
}

impl From<OutputError> for Error {
    fn from(error: OutputError) -> Self {
        Self::Input(error.to_string())
    }
}
