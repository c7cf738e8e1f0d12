//! Progress on standard error: a bar at a terminal, and a line now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::failure::note;

const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    last_logged: Option<Instant>,
}

impl Progress {
    pub fn new(unit: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is valid");
        Self { bar: ProgressBar::no_length().with_style(style), unit, last_logged: None }
    }

    pub fn show(&mut self, done: u64, total: u64, detail: impl FnOnce() -> String) {
        self.bar.set_length(total);
        self.bar.set_position(done);
        let last_logged = self.last_logged.get_or_insert_with(|| {
            // Work that an earlier run did says nothing of the speed.
            self.bar.reset_eta();
            Instant::now()
        });
        let line = || {
            format!(
                "{done}/{total} {}, {}, {} left",
                self.unit,
                detail(),
                HumanDuration(self.bar.eta())
            )
        };
        if !self.bar.is_hidden() {
            self.bar.set_message(line());
        } else if last_logged.elapsed() >= LOG_INTERVAL {
            *last_logged = Instant::now();
            note(line());
        }
    }

    /// Prints a line that stays.
    pub fn note(&self, line: impl std::fmt::Display) {
        self.bar.suspend(|| note(line));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
