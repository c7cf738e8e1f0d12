//! Which positions of a game are worth learning, and what is to be learnt of each.

use std::sync::Arc;

use super::TrainingGame;
use super::training_game::IllegalGame;
use crate::board::Position;
use crate::eval::{Evaluator, Network};

/// How a position's target is mixed from the scores and the result.
#[derive(Clone, Copy)]
pub struct TargetWeights {
    /// The weight of the game's result; the searches' scores have the rest.
    pub result: f32,
    /// The weight of each later search's score, against that of the one before it: TD's λ.
    pub hindsight: f32,
}

impl TargetWeights {
    pub const USUAL: Self = Self { result: 0.0, hindsight: 0.7 };

    /// The result to expect at each ply of a game, for the side to move.
    pub fn targets(self, game: &TrainingGame) -> Vec<f32> {
        let mut result = game.last_outlook();
        let mut outlook = result;
        let backwards = game.plies.iter().rev().map(|(_, score)| {
            result = 1.0 - result;
            outlook = mix(self.hindsight, 1.0 - outlook, score.expected_result());
            mix(self.result, result, outlook)
        });
        let mut targets: Vec<_> = backwards.collect();
        targets.reverse();
        targets
    }
}

/// Gives a way to draw a position's target towards the score of an `anchor`, if there is one. That
/// network stands for all the games that it once learnt from, and has none of the luck of the new ones.
pub fn anchored(anchor: Option<Arc<Network>>, weight: f32) -> impl FnMut(&Position, f32) -> f32 {
    let mut evaluator = anchor.filter(|_| weight > 0.0).map(Evaluator::new);
    move |position, target| match &mut evaluator {
        Some(evaluator) => mix(weight, evaluator.score(position).expected_result(), target),
        None => target,
    }
}

fn mix(weight: f32, this: f32, rest: f32) -> f32 {
    weight * this + (1.0 - weight) * rest
}

/// Shows `visit` each quiet position of a game, with its target. The search never asks the network
/// about a position in check, and does not stop at one whose best move is a capture.
///
/// Those of the variations count too, or the network would never meet the dangers that it overlooks,
/// but only the harmless ones that look the same. A position that was come back to counts once, with
/// its last target: it was left after a surprise, which would otherwise be learnt again and again.
pub fn quiet_positions(
    game: &TrainingGame,
    weights: TargetWeights,
    mut visit: impl FnMut(&Position, f32),
) -> Result<(), IllegalGame> {
    let (variations, mut met) = (game.variation_games()?, Vec::new());
    // Where a single score showed a move up, it is often a false alarm that no reply has put right.
    let tested = variations.iter().filter(|line| line.plies.len() > 1);
    for line in std::iter::once(game).chain(tested) {
        let (mut targets, later) = (weights.targets(line).into_iter(), met.len());
        line.replay(|position, dangers, mv, score| {
            let is_quiet =
                !dangers.in_check() && position.is_empty(mv.to()) && !score.is_decisive();
            let counts = is_quiet && !met[..later].contains(&position.key());
            met.push(position.key());
            if let Some(target) = targets.next().filter(|_| counts) {
                visit(position, target);
            }
        })?;
    }
    Ok(())
}
