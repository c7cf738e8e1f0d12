//! The Elo difference between two engines, from pairs of games.

use std::f64::consts::{LN_10, SQRT_2};

use serde::Serialize;

use crate::eval::sigmoid;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// Elo points in one unit of log-odds.
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Normalised Elo in one standard deviation of a pair's score.
pub(super) const NELO_PER_DEVIATION: f64 = 2.0 * ELO_PER_LOGIT / SQRT_2;
/// The score per game of each kind of pair.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games brought an engine 0, ½, 1, 1½ and 2 points: the pentanomial counts.
///
/// The two games of an opening are not independent, so the pair is the unit of all statistics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u64; 5]);

/// A difference in strength. What the results cannot bound is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub elo: f64,
    /// The ends of the 95% interval.
    pub elo_low: f64,
    pub elo_high: f64,
    /// Normalised Elo: the lead in units of the results' own spread.
    pub nelo: f64,
    /// The likelihood of superiority, from 0 to 1, unless every pair has scored the same.
    pub los: Option<f64>,
}

impl Pairs {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean and the variance of a pair's score, once there is a pair.
    pub(super) fn moments(self) -> Option<(f64, f64)> {
        let count = self.count() as f64;
        (count > 0.0).then(|| moments(self.0.map(|pairs| pairs as f64 / count)))
    }

    pub fn estimate(self) -> Option<Estimate> {
        let (mean, variance) = self.moments()?;
        let error = (variance / self.count() as f64).sqrt();
        // Pairs that all scored alike say nothing of the spread.
        let reach = if variance > 0.0 { Z_95 * error } else { 1.0 };
        Some(Estimate {
            elo: elo_of(mean),
            elo_low: elo_of(mean - reach),
            elo_high: elo_of(mean + reach),
            nelo: (mean - 0.5) / variance.sqrt() * NELO_PER_DEVIATION,
            los: (variance > 0.0).then(|| normal_cdf((mean - 0.5) / error)),
        })
    }
}

impl Estimate {
    /// Half the width of the interval.
    pub fn margin(&self) -> f64 {
        (self.elo_high - self.elo_low) / 2.0
    }
}

/// The mean and the variance of a pair's score, given the chance of each kind of pair.
pub(super) fn moments(chances: [f64; 5]) -> (f64, f64) {
    let expect = |f: &dyn Fn(f64) -> f64| (0..5).map(|i| chances[i] * f(PAIR_SCORES[i])).sum();
    let mean: f64 = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)))
}

/// The expected score of an engine that is `elo` ahead.
pub(super) fn score_of(elo: f64) -> f64 {
    sigmoid(elo / ELO_PER_LOGIT)
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}
