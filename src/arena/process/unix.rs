//! Processes and pipes on Linux and macOS.

#![allow(unsafe_code, reason = "system calls")]

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use super::PipeError;

/// A process group, led by a shell that kills the group when its input closes. The system closes
/// that pipe however this process ends, so not even `kill -9` leaves an engine behind. Being in a
/// group of their own also keeps a terminal's Ctrl-C from the engines.
pub struct ProcessGroup {
    guard: Child,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let guard = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map_err(|error| io::Error::other(format!("cannot run /bin/sh: {error}")))?;
        let group = Self { guard };
        Ok((command.process_group(group.guard.id().cast_signed()).spawn()?, group))
    }

    pub fn kill(&mut self, child: &mut Child) {
        let _ = child.kill();
        let _ = child.wait();
        self.dismiss();
    }

    /// Waiting closes the guard's input first.
    fn dismiss(&mut self) {
        let _ = self.guard.wait();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.dismiss();
    }
}

pub struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        // SAFETY: the descriptor is open, and this request takes a plain integer.
        match unsafe { libc::fcntl(input.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(Self { input, output }),
        }
    }

    /// Writes what fits, or else waits for room and writes nothing.
    pub fn write(&mut self, bytes: &[u8], wait: Duration) -> Result<usize, PipeError> {
        match self.input.write(bytes) {
            Ok(count) => Ok(count),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                is_ready(&self.input, libc::POLLOUT, wait);
                Ok(0)
            }
            Err(_) => Err(PipeError::Closed),
        }
    }

    /// Appends what arrives within `wait`, and returns its length.
    pub fn read(&mut self, received: &mut Vec<u8>, wait: Duration) -> Result<usize, PipeError> {
        if !is_ready(&self.output, libc::POLLIN, wait) {
            return Ok(0);
        }
        let mut chunk = [0; 8192];
        let count = self.output.read(&mut chunk).ok().filter(|&count| count > 0);
        received.extend(&chunk[..count.ok_or(PipeError::Closed)?]);
        count.ok_or(PipeError::Closed)
    }
}

fn is_ready(pipe: &impl AsRawFd, events: libc::c_short, wait: Duration) -> bool {
    let mut request = libc::pollfd { fd: pipe.as_raw_fd(), events, revents: 0 };
    let millis = wait.as_micros().div_ceil(1000) as libc::c_int;
    // SAFETY: the pointer is to one live `pollfd`, and the count says so.
    unsafe { libc::poll(&raw mut request, 1, millis) > 0 }
}
