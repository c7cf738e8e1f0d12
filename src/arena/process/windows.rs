//! Processes and pipes on Windows.

#![allow(unsafe_code, reason = "system calls")]

use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::PipeError;

/// A job that kills its processes when its handle closes, as it does however this process ends.
pub struct ProcessGroup {
    job: Option<OwnedHandle>,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        // SAFETY: both arguments may be null, and the result is null or a handle that we own.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second flag keeps a crash from waiting on a dialog box.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // A group of its own keeps the console's Ctrl-C from the engine.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open, and `limits` has the type and the size that are stated.
        // Windows 7 refuses a process that is in a job already; `kill` ends that one all the same.
        unsafe {
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size);
            AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle());
        }
        Ok((child, Self { job: Some(job) }))
    }

    pub fn kill(&mut self, child: &mut Child) {
        drop(self.job.take());
        let _ = child.kill();
        let _ = child.wait();
    }
}

/// A child's pipes cannot be waited on with a time limit, so a thread serves each.
pub struct Pipes {
    input: SyncSender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> io::Result<Self> {
        let (input, unsent) = mpsc::sync_channel::<Vec<u8>>(16);
        let (arrived, output) = mpsc::sync_channel(16);
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(count @ 1..) = stdout.read(&mut chunk)
                && arrived.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input, output })
    }

    /// Writes what fits, or else waits for room and writes nothing.
    pub fn write(&mut self, bytes: &[u8], wait: Duration) -> Result<usize, PipeError> {
        match self.input.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Full(_)) => {
                thread::sleep(wait);
                Ok(0)
            }
            Err(TrySendError::Disconnected(_)) => Err(PipeError::Closed),
        }
    }

    /// Appends what arrives within `wait`, and returns its length.
    pub fn read(&mut self, received: &mut Vec<u8>, wait: Duration) -> Result<usize, PipeError> {
        match self.output.recv_timeout(wait) {
            Ok(chunk) => {
                received.extend(&chunk);
                Ok(chunk.len())
            }
            Err(RecvTimeoutError::Timeout) => Ok(0),
            Err(RecvTimeoutError::Disconnected) => Err(PipeError::Closed),
        }
    }
}
