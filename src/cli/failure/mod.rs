//! Why a subcommand ends badly, and the exit status that says so.

mod interrupt;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

pub use interrupt::catch_interrupts;

use crate::storage::OutputError;
use crate::train::TrainError;

pub enum Failure {
    /// A check or a job failed: status 1.
    Job(String),
    /// Bad usage or bad input: status 2.
    Input(String),
    /// Whoever read the output has gone, as `head` does: not worth a word.
    OutputClosed,
}

impl Failure {
    pub fn job(cause: impl Display) -> Self {
        Self::Job(cause.to_string())
    }

    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn report(self) -> ExitCode {
        let (status, cause) = match self {
            Self::Job(cause) => (1, cause),
            Self::Input(cause) => (2, cause),
            Self::OutputClosed => return ExitCode::SUCCESS,
        };
        note(format_args!("error: {cause}"));
        ExitCode::from(status)
    }
}

/// For writes to standard output; an error from any other file should name that file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Job(format!("cannot write the output: {error}")),
        }
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        Self::input(error)
    }
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        if matches!(error, TrainError::Input(_)) { Self::input(error) } else { Self::job(error) }
    }
}

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Standard output for a command that must reach its verdict even if nobody reads on.
pub fn stdout() -> impl Write {
    struct Lossy(io::Stdout);

    fn unless_closed<T>(result: io::Result<T>, done: T) -> io::Result<T> {
        result.or_else(
            |why| if why.kind() == io::ErrorKind::BrokenPipe { Ok(done) } else { Err(why) },
        )
    }

    impl Write for Lossy {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            unless_closed(self.0.write(bytes), bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            unless_closed(self.0.flush(), ())
        }
    }
    Lossy(io::stdout())
}
