//! Which positions of a game are worth learning, and what is to be learnt of each.

use std::sync::Arc;

use super::TrainingGame;
use super::take_backs::REACH;
use super::training_game::IllegalGame;
use crate::board::{PieceSet, Position};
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

/// The weight in each target of an earlier network's score. That network stands for all the games that
/// it once learnt from, and has none of the luck of the new ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub middlegame: f32,
    /// Quick games seldom bring off a long win, and would teach that won endings are drawn.
    pub ending: f32,
}

impl Anchor {
    pub const NONE: Self = Self { middlegame: 0.0, ending: 0.0 };

    fn weight(self, position: &Position) -> f32 {
        const MIDDLEGAME_MAJORS: f32 = 8.0;
        let majors = (position.live() & PieceSet::ALL_MAJORS).count() as f32;
        mix((majors / MIDDLEGAME_MAJORS).min(1.0), self.middlegame, self.ending)
    }

    /// Gives a way to draw a position's target towards the score of a `network`, if there is one.
    pub fn to(self, network: Option<Arc<Network>>) -> impl FnMut(&Position, f32) -> f32 {
        let mut evaluator = network.filter(|_| self != Self::NONE).map(Evaluator::new);
        move |position, target| match &mut evaluator {
            Some(it) => mix(self.weight(position), it.score(position).expected_result(), target),
            None => target,
        }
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
    let (variations, mut met) = (telling_variations(game)?, Vec::new());
    for line in std::iter::once(game).chain(&variations) {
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

/// The variations that are worth learning from. Where a single score showed a move up, it is often a
/// false alarm that no reply has put right. And where a game is lost every move is taken back, so
/// that one surprise would count a hundred times, were only a few not taken from each stretch of plies.
fn telling_variations(game: &TrainingGame) -> Result<Vec<TrainingGame>, IllegalGame> {
    const MOST_NEARBY: usize = 5;
    let (mut branches, mut telling) = (Vec::<u16>::new(), Vec::new());
    for (variation, line) in game.variations.iter().zip(game.variation_games()?) {
        let is_near = |other: &&u16| usize::from(other.abs_diff(variation.branch)) <= REACH;
        if line.plies.len() > 1 && branches.iter().filter(is_near).count() < MOST_NEARBY {
            branches.push(variation.branch);
            telling.push(line);
        }
    }
    Ok(telling)
}
