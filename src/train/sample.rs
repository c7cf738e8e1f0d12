//! A position as the trainer sees it, and which positions of a game are worth seeing.

use rand::RngExt;

use super::games::IllegalGame;
use super::{Rng, TrainingGame};
use crate::board::Position;
use crate::eval::features::{feature, other_view};

/// A position's inputs, and the expected result that the network should give for it.
#[derive(Clone, Copy)]
pub struct Sample {
    /// As the side to move sees them.
    features: [u16; 32],
    len: u8,
    pub target: f32,
}

impl Sample {
    pub fn new(position: &Position, mirrored: bool, target: f32) -> Self {
        let mut sample = Self { features: [0; 32], len: 0, target };
        for (slot, (square, piece)) in sample.features.iter_mut().zip(position.pieces()) {
            let square = if mirrored { square.mirrored() } else { square };
            *slot = feature(position.side_to_move(), piece, square) as u16;
            sample.len += 1;
        }
        sample
    }

    #[inline]
    pub fn features(&self) -> &[u16] {
        &self.features[..self.len.into()]
    }

    /// The inputs as the side to move sees them, and as the other side does.
    #[inline]
    pub fn views(&self) -> [Self; 2] {
        let mut other = *self;
        other.features.iter_mut().for_each(|it| *it = other_view((*it).into()) as u16);
        [*self, other]
    }
}

/// What the network is taught of each position.
#[derive(Clone, Copy)]
pub struct Teaching {
    /// The weight of the game's result; the searches' scores have the rest.
    pub result_weight: f32,
    /// The weight of each later search's score, against that of the one before it.
    pub hindsight: f32,
}

impl Teaching {
    /// The result to expect at each ply of a game, for the side to move.
    fn targets(self, game: &TrainingGame) -> Vec<f32> {
        let first = game.start.side_to_move();
        let last = if game.plies.len().is_multiple_of(2) { first } else { !first };
        let mut result = f32::from(game.result.half_points(last)) / 2.0;
        let mut outlook = result;
        let mix = |weight: f32, this: f32, rest: f32| weight * this + (1.0 - weight) * rest;
        let backwards = game.plies.iter().rev().map(|(_, score)| {
            result = 1.0 - result;
            outlook = mix(self.hindsight, 1.0 - outlook, score.expected_result());
            mix(self.result_weight, result, outlook)
        });
        let mut targets: Vec<_> = backwards.collect();
        targets.reverse();
        targets
    }
}

/// Shows `visit` each quiet position of a game, with its target. The search never asks the network
/// about a position in check, and does not stop at one whose best move is a capture.
pub fn quiet_positions(
    game: &TrainingGame,
    teaching: Teaching,
    mut visit: impl FnMut(&Position, f32),
) -> Result<(), IllegalGame> {
    let mut targets = teaching.targets(game).into_iter();
    game.replay(|position, dangers, mv, score| {
        let is_quiet = !dangers.in_check() && position.is_empty(mv.to()) && !score.is_decisive();
        if let Some(target) = targets.next().filter(|_| is_quiet) {
            visit(position, target);
        }
    })
}

/// Adds a game's samples, each mirrored or not at random.
pub fn add_samples(
    game: &TrainingGame,
    teaching: Teaching,
    rng: &mut Rng,
    samples: &mut Vec<Sample>,
) -> Result<(), IllegalGame> {
    quiet_positions(game, teaching, |position, target| {
        samples.push(Sample::new(position, rng.random(), target))
    })
}
