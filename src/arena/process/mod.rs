//! An engine's process: lines in and out with deadlines, and an end that nothing survives.

mod log;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

pub use log::Log;
use system::{Pipes, ProcessGroup};

use crate::protocol::MAX_LINE;

/// The most that an engine may print in answer to one command.
const MAX_ANSWER: usize = 16 << 20;
/// How often a wait looks up to see whether the run is being stopped.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// So long between two polls means that we were suspended, as by Ctrl-Z.
const SUSPENSION: Duration = Duration::from_secs(1);

/// Why no line came, or none could be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PipeError {
    TimedOut,
    Closed,
    LongLine,
    LongAnswer,
    /// The run is being stopped.
    Stopped,
}

/// What all the processes of a run share.
#[derive(Clone, Default)]
pub struct RunControl {
    /// Set by the run itself.
    pub stop: Arc<AtomicBool>,
    /// Set from outside.
    pub interrupt: Option<&'static AtomicBool>,
    pub log: Option<Arc<Log>>,
}

impl RunControl {
    pub fn stopped(&self) -> bool {
        self.interrupt.into_iter().chain([&*self.stop]).any(|flag| flag.load(Ordering::Relaxed))
    }

    fn note(&self, label: &str, direction: char, line: &[u8]) {
        if let Some(log) = &self.log {
            log.write(label, direction, line);
        }
    }
}

/// Dropping it kills the process and all that it started.
pub struct Process {
    child: Child,
    group: ProcessGroup,
    pipes: Pipes,
    /// Output, of which the first `taken` bytes have been handed out as lines.
    received: Vec<u8>,
    taken: usize,
    exchange: Exchange,
    last_error_line: Arc<Mutex<Vec<u8>>>,
    label: String,
    control: RunControl,
}

/// What has happened since the last command was sent.
#[derive(Default)]
struct Exchange {
    len: usize,
    last_line: Vec<u8>,
    /// Time for which we were suspended, which is not the engine's.
    pause: Duration,
    last_look: Option<Instant>,
}

impl Exchange {
    /// The present moment. A long gap since the last look counts as a pause.
    fn look(&mut self) -> Instant {
        let now = Instant::now();
        let gap = self.last_look.replace(now).map(|last| now - last);
        self.pause += gap.filter(|&gap| gap > SUSPENSION).unwrap_or_default();
        now
    }
}

impl Process {
    pub fn spawn(mut command: Command, name: &str, control: &RunControl) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = ProcessGroup::spawn(&mut command)?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let process = Self {
            label: format!("{name} [{}]", child.id()),
            child,
            group,
            pipes: Pipes::new(input, output)?,
            received: Vec::new(),
            taken: 0,
            exchange: Exchange::default(),
            last_error_line: Arc::default(),
            control: control.clone(),
        };
        process.drain(errors)?;
        Ok(process)
    }

    /// Keeps standard error from filling up, and remembers its last line.
    fn drain(&self, errors: ChildStderr) -> io::Result<()> {
        let (last, label) = (self.last_error_line.clone(), self.label.clone());
        let control = self.control.clone();
        let drain = move || {
            let (mut errors, mut line) = (BufReader::new(errors), Vec::new());
            while let Ok(1..) = errors.by_ref().take(4096).read_until(b'\n', &mut line) {
                control.note(&label, '!', line.trim_ascii());
                if let (Ok(mut last), [_, ..]) = (last.lock(), line.trim_ascii()) {
                    line.trim_ascii().clone_into(&mut last);
                }
                line.clear();
            }
        };
        thread::Builder::new().spawn(drain).map(drop)
    }

    /// Sends whole lines, each ending in a newline.
    pub fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), PipeError> {
        lines.lines().for_each(|line| self.control.note(&self.label, '<', line.as_bytes()));
        self.exchange = Exchange::default();
        let mut rest = lines.as_bytes();
        while !rest.is_empty() {
            let wait = self.next_wait(deadline)?;
            match self.pipes.write(rest, wait)? {
                0 if wait.is_zero() => return Err(PipeError::TimedOut),
                written => rest = &rest[written..],
            }
        }
        Ok(())
    }

    /// The next line of output, without the space around it.
    pub fn line(&mut self, deadline: Instant) -> Result<&[u8], PipeError> {
        let mut searched = 0;
        loop {
            let unread = &self.received[self.taken..];
            let end = unread[searched..].iter().position(|&byte| byte == b'\n');
            searched = end.map_or(unread.len(), |end| searched + end);
            if searched > MAX_LINE {
                return Err(PipeError::LongLine);
            } else if end.is_some() {
                break;
            }
            self.receive(deadline)?;
        }
        let line = self.received[self.taken..][..searched].trim_ascii();
        self.taken += searched + 1;
        self.control.note(&self.label, '>', line);
        line.clone_into(&mut self.exchange.last_line);
        Ok(line)
    }

    /// Takes in what has been printed, for [`Process::line`] to hand out later.
    pub fn read_ahead(&mut self) {
        self.exchange.look();
        if self.exchange.len <= MAX_ANSWER {
            self.exchange.len += self.pipes.read(&mut self.received, Duration::ZERO).unwrap_or(0);
        }
    }

    fn receive(&mut self, deadline: Instant) -> Result<(), PipeError> {
        self.received.drain(..std::mem::take(&mut self.taken));
        let wait = self.next_wait(deadline)?;
        let count = self.pipes.read(&mut self.received, wait)?;
        self.exchange.len += count;
        if self.exchange.len > MAX_ANSWER {
            Err(PipeError::LongAnswer)
        } else if wait.is_zero() {
            Err(PipeError::TimedOut)
        } else if count == 0 && !matches!(self.child.try_wait(), Ok(None)) {
            // It has exited, and something that it started is holding the pipe open.
            self.group.kill(&mut self.child);
            Ok(())
        } else {
            Ok(())
        }
    }

    fn next_wait(&mut self, deadline: Instant) -> Result<Duration, PipeError> {
        if self.control.stopped() {
            return Err(PipeError::Stopped);
        }
        let now = self.exchange.look();
        Ok((deadline + self.exchange.pause).saturating_duration_since(now).min(POLL_INTERVAL))
    }

    /// The time that the engine has had since it was `asked`.
    pub fn time_since(&mut self, asked: Instant) -> Duration {
        (self.exchange.look() - asked).saturating_sub(self.exchange.pause)
    }

    /// The last line that it has printed to standard error.
    pub fn last_error_line(&self) -> Option<String> {
        Some(printable(&self.last_error_line.lock().ok()?)).filter(|line| !line.is_empty())
    }

    /// What the engine did to cause an error: "exits (signal: 11)".
    pub fn explain(&mut self, error: PipeError) -> String {
        match error {
            PipeError::TimedOut => "stops answering".to_owned(),
            PipeError::LongLine => format!("prints a line of over {} MiB", MAX_LINE >> 20),
            PipeError::LongAnswer => format!("prints over {} MiB in one answer", MAX_ANSWER >> 20),
            PipeError::Stopped => "is stopped".to_owned(),
            PipeError::Closed => {
                // Time for the exit to complete, and for a signal sent to everyone to reach us.
                thread::sleep(2 * POLL_INTERVAL);
                let end = match self.child.try_wait() {
                    Ok(Some(status)) => format!("exits ({status})"),
                    _ => "closes its input or output".to_owned(),
                };
                let last_line =
                    Some(printable(&self.exchange.last_line)).filter(|line| !line.is_empty());
                match self.last_error_line().or(last_line) {
                    Some(words) => format!("{end} after printing \"{words:.200}\""),
                    None => end,
                }
            }
        }
    }
}

/// An engine's line, fit to be quoted. Those made for Chinese Windows write in its code page.
pub fn printable(line: &[u8]) -> String {
    crate::record::decode(line).replace(char::is_control, " ")
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill(&mut self.child);
    }
}
