//! The ways in which two programs may spell the same thing.

use std::fmt;
use std::time::Duration;

use crate::board::{Move, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Ucci,
    Uci,
}

/// The word that opens the handshake.
impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ucci => "ucci",
            Self::Uci => "uci",
        })
    }
}

/// The number of Red's back rank. Only Fairy-Stockfish, in plain UCI, counts from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranks {
    FromZero = 0,
    FromOne = 1,
}

/// The unit of UCCI's `time` and `increment`. Every other time is in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockUnit {
    Milliseconds,
    Seconds,
}

impl ClockUnit {
    pub(super) fn duration(self, count: u64) -> Duration {
        // About 35 years, which keeps all later arithmetic on times far from overflow.
        const LONGEST: Duration = Duration::from_millis(1 << 40);
        LONGEST.min(match self {
            Self::Milliseconds => Duration::from_millis(count),
            Self::Seconds => Duration::from_secs(count),
        })
    }

    /// Rounds down, so that no engine believes in time that it lacks.
    pub(super) fn count(self, duration: Duration) -> u128 {
        match self {
            Self::Milliseconds => duration.as_millis(),
            Self::Seconds => duration.as_secs().into(),
        }
    }
}

/// What the two ends of a dialogue have agreed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    pub dialect: Dialect,
    pub ranks: Ranks,
    pub clock_unit: ClockUnit,
}

impl Syntax {
    /// Ranks from zero, and milliseconds.
    pub const fn new(dialect: Dialect) -> Self {
        Self { dialect, ranks: Ranks::FromZero, clock_unit: ClockUnit::Milliseconds }
    }

    pub(super) fn parse_move(self, text: &str) -> Option<Move> {
        if self.ranks == Ranks::FromZero {
            return text.parse().ok();
        }
        let square = |text: &str| {
            let (file, rank) = text.split_at_checked(1)?;
            let file = file.bytes().next()?.checked_sub(b'a')?;
            Square::new(file, rank.parse::<u8>().ok()?.checked_sub(1)?)
        };
        let (from, to) = text.split_at(text.rfind(|c: char| c.is_ascii_lowercase())?);
        Some(Move::new(square(from)?, square(to)?))
    }

    pub(super) fn move_text(self, mv: Move) -> String {
        let square = |at: Square| {
            format!("{}{}", char::from(b'a' + at.file()), at.rank() + self.ranks as u8)
        };
        square(mv.from()) + &square(mv.to())
    }
}
