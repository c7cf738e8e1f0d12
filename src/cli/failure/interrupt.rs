//! Letting a long job save its work when it is told to end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Failure;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A flag that Ctrl-C, a request to terminate or a closed terminal sets, instead of ending the
/// program. Under `nohup`, the last does nothing.
pub fn catch_interrupts() -> Result<&'static AtomicBool, Failure> {
    install().map(|()| &INTERRUPTED).map_err(Failure::job)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "system calls")]
fn install() -> std::io::Result<()> {
    extern "C" fn interrupt(_: libc::c_int) {
        INTERRUPTED.store(true, Relaxed);
    }
    // SAFETY: the handler only stores to an atomic, which a signal handler may do.
    let set = |signal, action| match unsafe { libc::signal(signal, action) } {
        libc::SIG_ERR => Err(std::io::Error::last_os_error()),
        before => Ok(before),
    };
    let handler = interrupt as extern "C" fn(_) as libc::sighandler_t;
    if set(libc::SIGHUP, libc::SIG_IGN)? != libc::SIG_IGN {
        set(libc::SIGHUP, handler)?;
    }
    set(libc::SIGINT, handler).and(set(libc::SIGTERM, handler)).map(drop)
}

#[cfg(not(unix))]
fn install() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))
}
