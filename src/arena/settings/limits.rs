//! How long an engine may think.

use std::fmt;
use std::num::{NonZeroU8, NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::language::{Phrase, Text, say};

/// `[MOVES/]TIME[+INCREMENT]`, in seconds or as `MINUTES:SECONDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// The moves in a period, after which `time_ms` is added again.
    pub moves: Option<NonZeroU32>,
    pub time_ms: u64,
    pub increment_ms: u64,
}

/// All that are set are sent at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub tc: Option<TimeControl>,
    /// Milliseconds for each move.
    pub movetime: Option<NonZeroU32>,
    pub nodes: Option<NonZeroU64>,
    pub depth: Option<NonZeroU8>,
}

impl Limits {
    /// These limits if any is set, and otherwise `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        if self == Self::default() { fallback } else { self }
    }

    /// With times and nodes multiplied by `odds`.
    pub(super) fn scaled(self, odds: f64) -> Self {
        let scale = |amount: u64| (amount as f64 * odds).ceil() as u64;
        Self {
            tc: self.tc.map(|tc| TimeControl {
                time_ms: scale(tc.time_ms),
                increment_ms: scale(tc.increment_ms),
                ..tc
            }),
            movetime: self.movetime.and_then(|time| {
                NonZeroU32::new(scale(time.get().into()).try_into().unwrap_or(u32::MAX))
            }),
            nodes: self.nodes.and_then(|nodes| NonZeroU64::new(scale(nodes.get()))),
            depth: self.depth,
        }
    }

    pub fn is_timed(&self) -> bool {
        self.tc.is_some() || self.movetime.is_some()
    }

    /// The limit that a `go` names first, if it has others too.
    pub fn first_of_several(&self) -> Option<Text> {
        let (depth, nodes) =
            (self.depth.map(|_| say::depth_limit()), self.nodes.map(|_| say::node_limit()));
        let limits = [self.is_timed().then(say::time_limit), depth, nodes];
        let mut set = limits.into_iter().flatten();
        set.next().filter(|_| set.next().is_some())
    }

    pub fn move_time(&self) -> Option<Duration> {
        self.movetime.map(|millis| Duration::from_millis(millis.get().into()))
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.parse().ok()?), rest),
                None => (None, text),
            };
            let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let tc = Self { moves, time_ms: millis(time)?, increment_ms: millis(increment)? };
            (tc.time_ms + tc.increment_ms > 0).then_some(tc)
        };
        parse().ok_or("a time control is [MOVES/]SECONDS[+INCREMENT], such as 5+0.05 or 40/2:30")
    }
}

/// Seconds or `MINUTES:SECONDS`, in milliseconds.
pub(super) fn millis(text: &str) -> Option<u64> {
    let number = |text: &str| text.parse().ok().filter(|&number: &f64| number >= 0.0);
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds = 60.0 * number(minutes)? + number(seconds.trim_end_matches('s'))?;
    (seconds <= 1e6).then(|| (seconds * 1e3).round() as u64)
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", self.time_ms as f64 / 1e3)?;
        if self.increment_ms > 0 {
            write!(f, "+{}", self.increment_ms as f64 / 1e3)?;
        }
        Ok(())
    }
}

impl Phrase for Limits {
    fn text(&self) -> Text {
        let parts = [
            self.tc.map(|tc| tc.to_string().text()),
            self.movetime.map(|millis| say::millis_a_move(millis.get())),
            self.nodes.map(|nodes| say::nodes(nodes.get())),
            self.depth.map(|depth| say::depth(depth.get())),
        ];
        Text::join(parts.into_iter().flatten(), say::comma())
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text().english)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_and_print() {
        for (text, printed) in [("5+0.05", "5+0.05"), ("40/2:30", "40/150"), ("0+1s", "0+1")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), printed);
        }
        for bad in ["", "0", "5+", "-1", "0/5", "nan", "inf", "5,0.05", "1e30"] {
            assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
        }
    }

    #[test]
    fn odds_scale_time_and_nodes() {
        let (tc, nodes) = ("40/10+0.1".parse().ok(), NonZeroU64::new(1000));
        let limits = Limits { tc, nodes, depth: NonZeroU8::new(9), movetime: None };
        assert_eq!(limits.scaled(0.5).to_string(), "40/5+0.05, 500 nodes, depth 9");
    }
}
