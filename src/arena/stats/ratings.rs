//! One rating for each engine, fitted to all pairings at once (the Bradley-Terry model).

use super::elo::{ELO_PER_LOGIT, Pairs, Z_95, score_of};

/// An engine's Elo above the average of the field, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    pub margin: f64,
}

/// The results of `first` against `second`.
struct Link {
    first: usize,
    second: usize,
    pairs: f64,
    score: f64,
    variance: f64,
}

type Matrix = Vec<Vec<f64>>;

/// The likeliest ratings, once results connect every engine with every other.
pub fn ratings(
    engines: usize,
    results: impl IntoIterator<Item = ([usize; 2], Pairs)>,
) -> Option<Vec<Rating>> {
    let links: Vec<_> = results.into_iter().filter_map(Link::new).collect();
    let mut elo = vec![0.0; engines];
    let mut inverse = Matrix::new();
    // Newton's method, in steps short enough not to overshoot.
    for _ in 0..200 {
        // The constant term keeps the average at zero, and leaves differences alone.
        let mut curvature = vec![vec![1.0; engines]; engines];
        let mut slope = vec![0.0; engines];
        for &Link { first, second, pairs, score, .. } in &links {
            let expected = score_of(elo[first] - elo[second]);
            for (this, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
                slope[this] += sign * pairs * (score - expected);
                curvature[this][this] += pairs * expected * (1.0 - expected);
                curvature[this][other] -= pairs * expected * (1.0 - expected);
            }
        }
        inverse = invert(curvature)?;
        let along_slope = |row: &Vec<f64>| row.iter().zip(&slope).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = inverse.iter().map(along_slope).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (elo, step) in elo.iter_mut().zip(steps) {
            *elo += ELO_PER_LOGIT * step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    // Each pairing's own spread, carried through to the ratings that it moves.
    let rating = |(elo, row): (f64, Vec<f64>)| {
        let share = |l: &Link| (row[l.first] - row[l.second]).powi(2) * l.pairs * l.variance;
        Rating { elo, margin: Z_95 * ELO_PER_LOGIT * links.iter().map(share).sum::<f64>().sqrt() }
    };
    Some(elo.into_iter().zip(inverse).map(rating).collect())
}

impl Link {
    fn new(([first, second], results): ([usize; 2], Pairs)) -> Option<Self> {
        let (score, variance) = results.moments()?;
        let pairs = results.count() as f64;
        // A clean sweep counts as if one game had been drawn, which keeps ratings finite.
        let score = score.clamp(0.25 / pairs, 1.0 - 0.25 / pairs);
        let variance = if variance > 0.0 { variance } else { score * (1.0 - score) / 2.0 };
        Some(Self { first, second, pairs, score, variance })
    }
}

/// Gauss-Jordan elimination in place, for a positive definite matrix. `None` if it is singular.
fn invert(mut matrix: Matrix) -> Option<Matrix> {
    for k in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[k][k], 1.0);
        if pivot < 1e-7 {
            return None;
        }
        let pivot_row: Vec<f64> = matrix[k].iter().map(|entry| entry / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[k] = pivot_row;
    }
    Some(matrix)
}
