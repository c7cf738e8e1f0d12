//! Random positions of a material, to learn from and to test with.

use rand::{Rng, RngExt};

use super::Material;
use super::value::Turn;
use crate::board::{Position, Side};

impl Material {
    /// A legal position, with either side attacking and either to move. All are about as likely.
    pub fn random_position(self, rng: &mut impl Rng) -> Position {
        loop {
            let placement = self.placement(rng.random_range(0..self.entries()));
            let placement = if rng.random() { placement.mirrored() } else { placement };
            let [attacker, turn] = [(); 2].map(|()| rng.random_range(0..2));
            if let Some(position) = placement.position(Side::BOTH[attacker], Turn::BOTH[turn]) {
                return position;
            }
        }
    }
}
