//! Time management: how long to think.

use std::time::Duration;

use super::{Clock, Request, Signals};
use crate::platform::Instant;

/// The moves that the remaining time is spread over when no control is in sight.
const HORIZON: u32 = 28;
/// Thought is worth about four times as much in a middlegame as in an ending, and an ending can live
/// on its increments. So a move's share has this many increments more, while the clock can spare them.
const ADVANCE: u32 = 3;
/// The most of the clock that is advanced to one move.
const MOST_ADVANCED: f64 = 0.1;
/// The part of its share after which a move starts no iteration, since the last runs on to its end.
const SOFT_SHARE: f64 = 0.6;
/// Doubt moves that limit out by this factor at most, so that the last iteration has time to end.
const MOST_FOR_DOUBT: f64 = 5.5;
/// A move may take this many times its share before it is cut off.
const STRETCH: f64 = 4.0;
/// The most of the clock that one move may take.
const MOST_OF_CLOCK: f64 = 0.7;
/// A longer clock than this is as good as endless, and would overflow the arithmetic.
const ENDLESS: Duration = Duration::from_secs(1 << 32);

/// The time allowed for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No new iteration starts after about this long. A fixed time per move has none.
    pub soft: Option<Duration>,
    /// The search is cut off after this long.
    pub hard: Duration,
}

impl Budget {
    pub fn of(request: &Request) -> Option<Self> {
        let overhead = request.move_overhead;
        match (request.limits.move_time, request.limits.clock) {
            (Some(time), clock) => {
                // No flag falls when a fixed time is up, so the overhead takes only a little of it.
                let wanted = time - overhead.min(time / 4);
                let ceiling = clock.map_or(wanted, |it| it.remaining.saturating_sub(overhead));
                Some(Self { soft: None, hard: wanted.min(ceiling) })
            }
            (None, Some(clock)) => Some(Self::on_clock(clock, overhead, request.ponders)),
            (None, None) => None,
        }
    }

    /// What an ordinary move takes.
    pub fn usual(self) -> Duration {
        self.soft.unwrap_or(self.hard)
    }

    fn on_clock(clock: Clock, overhead: Duration, ponders: bool) -> Self {
        let [remaining, increment, overhead] =
            [clock.remaining, clock.increment, overhead].map(|time| time.min(ENDLESS));
        let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.get().min(HORIZON));
        let in_all = remaining + increment * (moves - 1);
        // The overhead is the worst case for one move; most moves lose far less.
        let reserve = overhead * (2 + moves / 4);
        let in_all = in_all - reserve.min(in_all * 3 / 4);
        let advance =
            (increment * ADVANCE).min(remaining.saturating_sub(reserve).mul_f64(MOST_ADVANCED));
        let share = (in_all / moves + advance).mul_f64(if ponders { 1.25 } else { 1.0 });
        let hard =
            share.mul_f64(STRETCH).min(remaining.saturating_sub(overhead).mul_f64(MOST_OF_CLOCK));
        Self { soft: Some(share.mul_f64(SOFT_SHARE).min(hard)), hard }
    }
}

/// How settled the choice of move is, after an iteration.
#[derive(Clone, Copy)]
pub struct Confidence {
    /// Iterations for which the best move has not changed.
    pub stable_for: u32,
    /// The best move's share of the nodes.
    pub effort: f64,
    /// How far the score has fallen over the last iterations, in centipawns.
    pub fall: i32,
}

impl Confidence {
    fn time_factor(self) -> f64 {
        let instability = 1.55 - 0.12 * f64::from(self.stable_for.min(7));
        let rivalry = 2.3 - 1.85 * self.effort;
        let worry = (1.0 + f64::from(self.fall) / 45.0).clamp(0.7, 1.8);
        // A doubtful move has far more to gain from time than any one of the signs says.
        (instability * rivalry * worry).powf(1.5).min(MOST_FOR_DOUBT)
    }
}

/// Watches the time of one search.
pub struct Timer {
    budget: Option<Budget>,
    started: Instant,
    /// When the engine's own clock began to run, which is not until a ponder hit.
    clock_started: Option<Instant>,
}

impl Timer {
    pub fn start(budget: Option<Budget>, signals: &Signals) -> Self {
        let started = Instant::now();
        Self { budget, started, clock_started: (!signals.is_pondering()).then_some(started) }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_out_of_time(&mut self, signals: &Signals) -> bool {
        self.running(signals).is_some_and(|(budget, since)| since.elapsed() >= budget.hard)
    }

    /// Whether another iteration would be a poor use of the clock. Time spent pondering counts
    /// here, since it has gone into the same search.
    pub fn has_thought_enough(
        &mut self,
        signals: &Signals,
        confidence: Option<Confidence>,
    ) -> bool {
        let soft = self.running(signals).and_then(|(budget, _)| budget.soft);
        soft.is_some_and(|soft| {
            confidence.is_none_or(|it| self.elapsed() >= soft.mul_f64(it.time_factor()))
        })
    }

    fn running(&mut self, signals: &Signals) -> Option<(Budget, Instant)> {
        let budget = self.budget.filter(|_| !signals.is_pondering())?;
        Some((budget, *self.clock_started.get_or_insert_with(Instant::now)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SURE: Confidence = Confidence { stable_for: 9, effort: 0.95, fall: 0 };
    const DOUBTFUL: Confidence = Confidence { stable_for: 0, effort: 0.2, fall: 80 };

    #[test]
    fn each_kind_of_doubt_earns_more_time() {
        for doubt in [
            Confidence { stable_for: DOUBTFUL.stable_for, ..SURE },
            Confidence { effort: DOUBTFUL.effort, ..SURE },
            Confidence { fall: DOUBTFUL.fall, ..SURE },
        ] {
            assert!(doubt.time_factor() > 2.0 * SURE.time_factor());
        }
        let extreme = |fall| Confidence { fall, ..DOUBTFUL }.time_factor();
        assert!(extreme(-30_000) > 1.0 && SOFT_SHARE * extreme(30_000) < STRETCH);
        let worried = |fall| Confidence { fall, ..SURE }.time_factor();
        assert_eq!(worried(30_000), worried(DOUBTFUL.fall));
    }

    /// The seconds left after so many `moves`, each of which runs a fifth past its soft limit, as most do.
    fn left_after(moves: u32, base: f64, increment: f64) -> f64 {
        let [base, increment] = [base, increment].map(Duration::from_secs_f64);
        let play = |remaining, _| {
            let clock = Clock { remaining, increment, moves_to_go: None };
            let budget = Budget::on_clock(clock, Duration::from_millis(30), false);
            remaining - budget.usual().mul_f64(1.2).min(budget.hard) + increment
        };
        (0..moves).fold(base, play).as_secs_f64()
    }

    #[test]
    fn the_middlegame_gets_most_of_the_clock_only_if_increments_will_pay_for_the_ending() {
        assert!((5.0..20.0).contains(&left_after(40, 100.0, 1.0)));
        assert!(left_after(40, 100.0, 0.0) > 30.0);
        for (base, increment) in [(1.0, 0.01), (5.0, 0.05), (1.0, 1.0)] {
            assert!(left_after(300, base, increment) > 0.1, "{base}+{increment}");
        }
    }

    #[test]
    fn at_the_soft_limit_only_a_doubtful_search_goes_on() {
        let (soft, signals) = (Duration::from_secs(1), Signals::default());
        let mut timer = Timer::start(Some(Budget { soft: Some(soft), hard: 4 * soft }), &signals);
        assert!(timer.has_thought_enough(&signals, None));
        timer.started -= soft;
        assert!(timer.has_thought_enough(&signals, Some(SURE)));
        assert!(!timer.has_thought_enough(&signals, Some(DOUBTFUL)));
        let pondering = Signals { pondering: &true.into(), ..signals };
        assert!(!timer.has_thought_enough(&pondering, Some(SURE)));
    }
}
