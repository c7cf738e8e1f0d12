//! One side's game clock.

use std::time::Duration;

use super::settings::TimeControl;
use crate::protocol;

/// Time granted and time spent are kept apart, so that an overdraft within the margin is repaid.
pub struct Clock {
    control: TimeControl,
    granted: Duration,
    spent: Duration,
    moves: u32,
}

impl Clock {
    /// The first move has its increment too.
    pub fn new(control: TimeControl) -> Self {
        let granted = Duration::from_millis(control.time_ms + control.increment_ms);
        Self { control, granted, spent: Duration::ZERO, moves: 0 }
    }

    /// What the engine is told. The time is never zero, which some engines take for no limit.
    pub fn reading(&self) -> protocol::Clock {
        let remaining = self.allowance(Duration::ZERO).max(Duration::from_millis(1));
        protocol::Clock { remaining, increment: self.increment(), moves_to_go: self.moves_to_go() }
    }

    /// How long the next move may take before the flag falls.
    pub fn allowance(&self, margin: Duration) -> Duration {
        (self.granted + margin).saturating_sub(self.spent)
    }

    fn increment(&self) -> Duration {
        Duration::from_millis(self.control.increment_ms)
    }

    fn moves_to_go(&self) -> Option<u32> {
        self.control.moves.map(|period| period.get() - self.moves % period)
    }

    pub fn charge(&mut self, elapsed: Duration) {
        if self.moves_to_go() == Some(1) {
            self.granted += Duration::from_millis(self.control.time_ms);
        }
        self.granted += self.increment();
        self.spent += elapsed;
        self.moves += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn a_period_refills_the_clock() {
        let mut clock = Clock::new("2/1".parse().unwrap());
        let readings = [300, 500, 100].map(|spent| {
            clock.charge(spent * MS);
            (clock.reading().remaining.as_millis(), clock.moves_to_go().unwrap())
        });
        assert_eq!(readings, [(700, 1), (1200, 2), (1100, 1)]);
    }

    #[test]
    fn the_margin_is_lent_once() {
        let mut clock = Clock::new("1+0.01".parse().unwrap());
        assert_eq!(clock.allowance(100 * MS), 1110 * MS);
        clock.charge(1090 * MS);
        assert_eq!((clock.reading().remaining, clock.allowance(100 * MS)), (MS, 30 * MS));
    }
}
