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

/// Shows `visit` each quiet position of a game, with its target: the game's result and the
/// search's score, mixed by `result_weight`. The search never asks the network about a position in
/// check, and does not stop at one whose best move is a capture.
pub fn quiet_positions(
    game: &TrainingGame,
    result_weight: f32,
    mut visit: impl FnMut(&Position, f32),
) -> Result<(), IllegalGame> {
    game.replay(|position, dangers, mv, score| {
        if !dangers.in_check() && position.is_empty(mv.to()) && !score.is_decisive() {
            let result = f32::from(game.result.half_points(position.side_to_move())) / 2.0;
            visit(
                position,
                result_weight * result + (1.0 - result_weight) * score.expected_result(),
            );
        }
    })
}

/// Adds a game's samples, each mirrored or not at random.
pub fn add_samples(
    game: &TrainingGame,
    result_weight: f32,
    rng: &mut Rng,
    samples: &mut Vec<Sample>,
) -> Result<(), IllegalGame> {
    quiet_positions(game, result_weight, |position, target| {
        samples.push(Sample::new(position, rng.random(), target))
    })
}
