//! A position in a few bytes, for keeping millions.

use arrayvec::ArrayVec;

use super::piece_id::IDS;
use super::{PieceSet, Position, Side, Square};

#[derive(Clone, Copy)]
pub struct Snapshot {
    squares: [Square; IDS],
    live: PieceSet,
    side: Side,
}

impl Snapshot {
    pub fn of(position: &Position) -> Self {
        let mut squares = [Square::from_cell(0); IDS];
        position.live().for_each(|id| squares[id.index()] = position.square_of(id));
        Self { squares, live: position.live(), side: position.side_to_move() }
    }

    pub fn position(&self) -> Position {
        let pieces = self.live.map(|id| (self.squares[id.index()], id));
        Position::from_pieces(&pieces.collect::<ArrayVec<_, IDS>>(), self.side)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::crowded;

    proptest! {
        #[test]
        fn a_snapshot_gives_the_position_back(seed: u64) {
            let (position, again) = (crowded(seed), Snapshot::of(&crowded(seed)).position());
            prop_assert!(again == position && again.key() == position.key());
        }
    }
}
