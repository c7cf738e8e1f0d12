//! An operating system, which has threads.

use std::io;
use std::num::NonZeroUsize;
use std::thread::{self, JoinHandle};
pub use std::time::{Instant, SystemTime};

/// Tells this process from others that started with it.
pub fn process_id() -> u32 {
    std::process::id()
}

/// The threads that can run at once, if that is known.
pub fn processors() -> Option<NonZeroUsize> {
    thread::available_parallelism().ok()
}

/// Lets whoever might set a stop flag run. Long work calls it before each look at the flag.
#[inline(always)]
pub fn give_way() {}

/// Blocks work in the background until it is woken, or for less.
pub fn sleep() {
    thread::park();
}

/// Work that goes on beside its owner.
pub struct Background(JoinHandle<()>);

impl Background {
    pub fn start(work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        thread::Builder::new().spawn(work).map(Self)
    }

    pub fn wake(&self) {
        self.0.thread().unpark();
    }

    /// Waits for its end. A panic in it is passed on.
    pub fn join(self) {
        if let Err(panic) = self.0.join()
            && !thread::panicking()
        {
            std::panic::resume_unwind(panic);
        }
    }
}
