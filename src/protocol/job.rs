//! The work that goes on while the session listens: a search or a count.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{self, Thread};
use std::time::Duration;

use super::printer::Printer;
use crate::board::Position;
use crate::board::perft::Perft;
use crate::engine::{Engine, Event, Task};
use crate::platform::{Background, Instant};

/// A `quit` that comes this soon after a `go perft` is a script's, which wants the count first.
const SCRIPT_PACE: Duration = Duration::from_millis(200);

pub struct Job {
    ending: Arc<AtomicBool>,
    is_stopped: bool,
    /// A search belongs to the engine.
    count: Option<Count>,
}

struct Count {
    stop: Arc<AtomicBool>,
    thread: Background,
    started: Instant,
    outlasts_quit: Option<bool>,
}

/// Tells the session that its job is over, also when dropped, so that not even a panic leaves the
/// session waiting.
struct EndNotifier {
    ending: Arc<AtomicBool>,
    session: Thread,
}

impl EndNotifier {
    fn new() -> Self {
        Self { ending: Arc::default(), session: thread::current() }
    }

    /// Comes before the job's last line, so that the client's answer to that finds the session idle.
    fn announce_end(&self) {
        self.ending.store(true, SeqCst);
    }

    fn wake_session(&self) {
        self.session.unpark();
    }
}

impl Drop for EndNotifier {
    fn drop(&mut self) {
        self.announce_end();
        self.wake_session();
    }
}

impl Job {
    pub fn search(
        engine: &mut Engine,
        task: Task,
        printer: Printer,
        shows_odds: bool,
    ) -> io::Result<Self> {
        let notifier = EndNotifier::new();
        let ending = Arc::clone(&notifier.ending);
        engine.go(task, move |event| {
            if matches!(event, Event::Finished(_)) {
                notifier.announce_end();
            }
            printer.event(event, shows_odds);
            if printer.output.is_closed() {
                notifier.wake_session();
            }
        })?;
        Ok(Self { ending, is_stopped: false, count: None })
    }

    pub fn count(position: Position, depth: u32, printer: Printer) -> io::Result<Self> {
        let (notifier, stop) = (EndNotifier::new(), Arc::<AtomicBool>::default());
        let (ending, stopped) = (Arc::clone(&notifier.ending), Arc::clone(&stop));
        let thread = Background::start(move || {
            let depth = depth.try_into().unwrap_or(u8::MAX);
            let counted = Perft::new()
                .divide_until(&position, depth, &stopped)
                .and_then(|moves| Ok((if depth == 0 { 1 } else { Perft::total(&moves)? }, moves)));
            notifier.announce_end();
            match counted {
                Ok((total, division)) => printer.perft(&division, total),
                Err(why) => printer.message(why),
            }
        })?;
        let count = Count { stop, thread, started: Instant::now(), outlasts_quit: None };
        Ok(Self { ending, is_stopped: false, count: Some(count) })
    }

    pub fn is_ending(&self) -> bool {
        self.ending.load(SeqCst)
    }

    /// Whether to finish the job before a `quit`. The first asking settles it.
    pub fn outlasts_quit(&mut self) -> bool {
        self.count.as_mut().is_some_and(|count| {
            *count.outlasts_quit.get_or_insert(count.started.elapsed() < SCRIPT_PACE)
        })
    }

    /// Asks for its last line, and does not wait.
    pub fn stop(&mut self, engine: &Engine) {
        self.is_stopped = true;
        engine.stop();
        self.count.iter().for_each(|count| count.stop.store(true, SeqCst));
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Stops the job, and waits for its last line.
    pub fn finish(mut self, engine: &mut Engine) {
        self.stop(engine);
        engine.finish();
        self.count.into_iter().for_each(|count| count.thread.join());
    }
}
