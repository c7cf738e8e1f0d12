//! The generalised sequential probability ratio test, on pairs of games.

use std::array;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::elo::{NELO_PER_DEVIATION, PAIR_SCORES, Pairs, moments, score_of};
use crate::arena::settings::Fields;

/// A test of "the first engine is `elo0` ahead" against "it is `elo1` ahead".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    pub model: Model,
}

/// The kind of Elo that the hypotheses are stated in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    Logistic,
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn accepts(&self, llr: f64) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }

    /// The log-likelihood ratio of H1 to H0, each with the distribution that best fits `pairs`.
    pub fn llr(&self, pairs: Pairs) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        // A kind of pair that has not been seen is still possible.
        let counts = pairs.0.map(|count| (count as f64).max(1e-3));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| self.model.best_fit(seen, elo));
        (0..5).map(|i| counts[i] * (h1[i] / h0[i]).ln()).sum()
    }

    pub fn unit(&self) -> &'static str {
        match self.model {
            Model::Logistic => "Elo",
            Model::Normalized => "nElo",
        }
    }
}

impl Model {
    /// The likeliest distribution of pairs with a lead of `elo`, given the frequencies `seen`.
    fn best_fit(self, seen: [f64; 5], elo: f64) -> [f64; 5] {
        match self {
            Self::Logistic => constrain(seen, PAIR_SCORES.map(|score| score - score_of(elo))),
            // "mean - ½ = lead × deviation" is not linear, so it is met by successive tangents.
            Self::Normalized => (0..10).fold([0.2; 5], |fit, _| {
                let (mean, variance) = moments(fit);
                let lead = elo / NELO_PER_DEVIATION;
                let deviation_at =
                    |score: f64| (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt());
                constrain(seen, PAIR_SCORES.map(|score| score - 0.5 - lead * deviation_at(score)))
            }),
        }
    }
}

/// The likeliest distribution under which `values` average zero, by bisection on the Lagrange
/// multiplier. There must be values on both sides of zero.
fn constrain(seen: [f64; 5], values: [f64; 5]) -> [f64; 5] {
    let tilted = |by: f64| array::from_fn(|i| seen[i] / (1.0 + by * values[i]));
    let mut low = -1.0 / values.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / values.into_iter().fold(f64::MAX, f64::min);
    for _ in 0..52 {
        let middle = (low + high) / 2.0;
        let chances: [f64; 5] = tilted(middle);
        let mean: f64 = (0..5).map(|i| chances[i] * values[i]).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    tilted((low + high) / 2.0)
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fields = Fields::parse(text, &["elo0", "elo1", "alpha", "beta", "model"])?;
        let (model, widest) = match fields.get("model")?.unwrap_or("logistic".to_owned()).as_str() {
            "logistic" => (Model::Logistic, 1000.0),
            "normalized" | "normalised" => (Model::Normalized, 200.0),
            _ => return Err("the model is logistic or normalized".to_owned()),
        };
        let (elo0, elo1) = (fields.require("elo0")?, fields.require("elo1")?);
        let rate = |key| fields.get(key).map(|rate| rate.unwrap_or(0.05));
        let (alpha, beta) = (rate("alpha")?, rate("beta")?);
        if !(-widest <= elo0 && elo0 < elo1 && elo1 <= widest) {
            return Err(format!("elo0 must be below elo1, and both within {widest} of 0"));
        }
        if ![alpha, beta].iter().all(|&rate| (1e-9..0.5).contains(&rate)) {
            return Err("alpha and beta must be at least 1e-9 and below 0.5".to_owned());
        }
        Ok(Self { elo0, elo1, alpha, beta, model })
    }
}
