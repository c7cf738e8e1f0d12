//! The kinds of check that a side could give with its next move, whoever is to move.
//!
//! They are the direct checks of a horse, and those of a chariot or cannon that steps quietly onto
//! the general's rank or file. Pins are not seen.

use super::lines::Axis;
use super::steps::{horse_leg, horse_stopovers};
use super::{Kind, PieceSet, Position, Side, Square};

/// The checks that have been found so far against one general.
pub struct OpenChecks<'a> {
    position: &'a Position,
    defender: Side,
    general: Square,
    /// On its rank and on its file, the places that a chariot can reach, and a cannon.
    reached: [[u32; 2]; 2],
    by_horse: bool,
}

impl<'a> OpenChecks<'a> {
    /// The values that [`OpenChecks::number`] can have.
    pub const COUNT: usize = 1 << 7;

    #[inline(always)]
    pub fn against(position: &'a Position, defender: Side) -> Self {
        let general = position.general(defender);
        Self { position, defender, general, reached: [[0; 2]; 2], by_horse: false }
    }

    #[inline(always)]
    pub fn add_slider(&mut self, kind: Kind, from: Square) {
        for axis in Axis::BOTH {
            let (across, goal) = (axis.crossing(), axis.crossing().place(self.general));
            let gets_there = u32::from(self.position.line(from, across).quiet_places) >> goal & 1;
            self.reached[axis as usize][usize::from(kind == Kind::Cannon)] |=
                gets_there << axis.place(from);
        }
    }

    #[inline(always)]
    pub fn add_horse(&mut self, from: Square) {
        let (position, general) = (self.position, self.general);
        let is_open = |from, to| horse_leg(from, to).is_some_and(|leg| position.is_empty(leg));
        for to in horse_stopovers(from, general) {
            let is_free = !PieceSet::of_side(!self.defender).has(position.id_at(to));
            self.by_horse |= is_free & is_open(from, to) & is_open(to, general);
        }
    }

    /// From the highest bit: by a horse; and then on the rank and on the file, by a chariot that
    /// touches the general, by one further off, and by a cannon.
    #[inline(always)]
    pub fn number(&self) -> usize {
        let mut number = usize::from(self.by_horse);
        for axis in Axis::BOTH {
            let [open, screened] = self.position.line(self.general, axis).posts;
            let (open, screened) = (u32::from(open), u32::from(screened));
            let [chariots, cannons] = self.reached[axis as usize];
            let beside = 0b101 << axis.place(self.general) >> 1;
            for places in [chariots & open & beside, chariots & open & !beside, cannons & screened]
            {
                number = number << 1 | usize::from(places != 0);
            }
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{crowded, naive_reaches};

    proptest! {
        #[test]
        fn they_are_those_that_trying_every_square_finds(seed: u64) {
            let position = crowded(seed);
            let (board, general) = (position.setup(), position.general(Side::Black));
            let (mut checks, mut expected) = (OpenChecks::against(&position, Side::Black), 0);
            for id in position.live() & PieceSet::majors(Side::Red) {
                let (kind, from) = (id.kind(), position.square_of(id));
                if kind == Kind::Horse { checks.add_horse(from) } else { checks.add_slider(kind, from) }
                for to in Square::all() {
                    let mut after = board.clone();
                    after.set(from, None);
                    after.set(to, Some(id.piece()));
                    let axis = Axis::joining(to, general);
                    let can_go = match kind {
                        Kind::Horse => naive_reaches(&board, from, to)
                            && board.get(to).is_none_or(|it| it.side == Side::Black),
                        _ => position.is_empty(to)
                            && Axis::joining(from, to).is_some_and(|way| {
                                Some(way.crossing()) == axis
                                    && position.line(from, way).quiet_places >> way.place(to) & 1 == 1
                            }),
                    };
                    if can_go && to != general && naive_reaches(&after, to, general) {
                        let touches = to.file().abs_diff(general.file()) + to.rank().abs_diff(general.rank()) == 1;
                        let on_rank = 3 * u8::from(axis == Some(Axis::Rank));
                        expected |= 1 << match kind {
                            Kind::Horse => 6,
                            Kind::Chariot => on_rank + 1 + u8::from(touches),
                            _ => on_rank,
                        };
                    }
                }
            }
            prop_assert_eq!(checks.number(), expected, "{}", position);
        }
    }
}
