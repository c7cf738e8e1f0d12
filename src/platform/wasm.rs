//! WebAssembly, which has one thread. Work in the background runs when its owner has nothing else
//! to do, and the owner then runs only in the work's pauses, so it must not join before the end.

use std::cell::{Cell, OnceCell};
use std::io;
use std::num::NonZeroUsize;

#[cfg(feature = "engine")]
pub use web_time::{Instant, SystemTime};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    /// The work has more to do.
    Brief,
    /// It has nothing to do until there is news.
    UntilNews,
}

thread_local! {
    static ON_PAUSE: OnceCell<Box<dyn Fn(Pause)>> = const { OnceCell::new() };
    static STARTED: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// Says, once, what happens in a pause. Until then nothing can run in the background.
pub fn on_pause(listen: impl Fn(Pause) + 'static) {
    ON_PAUSE.with(|cell| _ = cell.set(Box::new(listen)));
}

fn pause(kind: Pause) {
    ON_PAUSE.with(|cell| cell.get().into_iter().for_each(|listen| listen(kind)));
}

pub fn process_id() -> u32 {
    0
}

pub fn processors() -> Option<NonZeroUsize> {
    Some(NonZeroUsize::MIN)
}

pub fn give_way() {
    pause(Pause::Brief);
}

pub fn sleep() {
    pause(Pause::UntilNews);
}

pub struct Background;

impl Background {
    pub fn start(work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        if ON_PAUSE.with(|cell| cell.get().is_none()) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        STARTED.set(Some(Box::new(work)));
        Ok(Self)
    }

    /// Runs the work that has been started to its end, and says whether there was any.
    pub fn run() -> bool {
        STARTED.take().map(|work| work()).is_some()
    }

    pub fn wake(&self) {}

    pub fn join(self) {
        Self::run();
    }
}
