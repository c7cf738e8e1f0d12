//! The few moves that decided a game.

use std::cmp::Reverse;

use super::{ReviewedMove, Severity};
use crate::board::Side;
use crate::rules::GameResult;

const MOST: usize = 3;
/// A smaller loss is within the noise of a search.
const LEAST_LOSS: f64 = 0.01;
/// With such chances, in thousandths, a side has as good as lost.
const LOST: u16 = 200;

/// Marks the loser's costliest moves between last standing level and being lost, however little
/// each cost. With no loser they are the worst errors of either side.
pub fn mark(moves: &mut [ReviewedMove], result: Option<GameResult>) {
    let loser = result.map_or_else(|| losing_side(moves), |result| Some(!result.winner()?));
    let is_level = |mv: &ReviewedMove| Some(mv.side) == loser && mv.best_chances >= 500;
    let since = moves.iter().rposition(is_level).unwrap_or(0);
    let counts = |mv: &&mut ReviewedMove| match loser {
        Some(loser) => mv.side == loser && mv.best_chances > LOST && mv.loss() >= LEAST_LOSS,
        None => mv.severity() >= Some(Severity::Inaccuracy),
    };
    let mut costly: Vec<_> = moves[since..].iter_mut().filter(counts).collect();
    costly.sort_by_key(|mv| Reverse(mv.thousandths_lost()));
    costly.into_iter().take(MOST).for_each(|mv| mv.is_turning_point = true);
}

fn losing_side(moves: &[ReviewedMove]) -> Option<Side> {
    let last = moves.last()?;
    let sides = [(last.side, last.chances), (!last.side, 1000 - last.chances)];
    sides.into_iter().find_map(|(side, chances)| (chances <= LOST).then_some(side))
}
