//! A search on a thread of its own, and the holding of its result.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use super::Task;
use crate::platform::{self, Background};
use crate::search::Signals;

/// What the engine's owner can tell a running search.
pub struct Control {
    stop: AtomicBool,
    pondering: AtomicBool,
    draw_offered: AtomicBool,
    is_endless: bool,
}

impl Control {
    pub fn signals(&self) -> Signals<'_> {
        Signals { stop: &self.stop, pondering: &self.pondering }
    }

    /// Whether the result must wait for a stop or a ponder hit.
    pub fn is_held(&self) -> bool {
        !self.stop.load(SeqCst) && (self.is_endless || self.pondering.load(SeqCst))
    }

    /// Blocks the search's thread for as long as its result is held.
    pub fn hold(&self) {
        while self.is_held() {
            platform::sleep();
        }
    }

    pub fn is_draw_offered(&self) -> bool {
        self.draw_offered.load(SeqCst)
    }
}

pub struct Thinking {
    pub control: Arc<Control>,
    thread: Background,
}

impl Thinking {
    pub fn start(task: &Task, think: impl FnOnce(&Control) + Send + 'static) -> io::Result<Self> {
        let control = Arc::new(Control {
            stop: false.into(),
            pondering: task.ponder.into(),
            draw_offered: task.draw_offered.into(),
            is_endless: task.is_endless(),
        });
        let shared = Arc::clone(&control);
        Ok(Self { control, thread: Background::start(move || think(&shared))? })
    }

    pub fn stop(&self) {
        self.control.stop.store(true, SeqCst);
        self.thread.wake();
    }

    pub fn offer_draw(&self) {
        self.control.draw_offered.store(true, SeqCst);
    }

    pub fn ponder_hit(&self) {
        self.control.pondering.store(false, SeqCst);
        self.thread.wake();
    }

    /// Stops the search and waits for its last event. A panic in it is passed on.
    pub fn finish(self) {
        self.stop();
        self.thread.join();
    }
}
