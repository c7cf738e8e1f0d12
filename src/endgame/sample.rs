//! Random positions from the tables, to learn from and to test with.

use rand::{Rng, RngExt};

use super::value::Turn;
use super::{Material, Prober, Value};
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

impl Prober {
    /// A random position of a random table, with its value. `None` if there are no tables.
    pub fn sample(&mut self, rng: &mut impl Rng) -> Option<(Position, Value)> {
        let count = self.tables().materials().len();
        let material = self.tables().materials().nth(rng.random_range(0..count.max(1)))?;
        let position = material.random_position(rng);
        self.probe(&position).map(|value| (position, value))
    }
}
