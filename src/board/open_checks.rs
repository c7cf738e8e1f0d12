//! The kinds of check that a side could give with its next move, whoever is to move, and which are safe.
//!
//! They are the direct checks of a horse, and those of a chariot or cannon that steps quietly onto
//! the general's rank or file. Pins are not seen.

use arrayvec::ArrayVec;

use super::lines::Axis;
use super::steps::{horse_leg, horse_stopovers};
use super::{Exchange, Kind, Move, PieceSet, Position, Side, Square};

/// The checks that have been found so far against one general.
pub struct OpenChecks<'a> {
    position: &'a Position,
    defender: Side,
    general: Square,
    /// On its rank and on its file, the places from which a chariot would check, and a cannon.
    posts: [[u16; 2]; 2],
    /// Each with the bit of its kind. A piece has two at most.
    found: ArrayVec<(Move, u8), 12>,
}

impl<'a> OpenChecks<'a> {
    /// The values that each of [`OpenChecks::numbers`] can have.
    pub const COUNT: usize = 1 << 7;

    #[inline(always)]
    pub fn against(position: &'a Position, defender: Side) -> Self {
        let general = position.general(defender);
        let posts =
            [position.line(general, Axis::Rank).posts, position.line(general, Axis::File).posts];
        Self { position, defender, general, posts, found: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn add_slider(&mut self, kind: Kind, from: Square) {
        for axis in Axis::BOTH {
            let (across, place) = (axis.crossing(), axis.place(from));
            let quiet_places = self.position.line(from, across).quiet_places;
            let posts = self.posts[axis as usize][usize::from(kind == Kind::Cannon)];
            if quiet_places >> across.place(self.general) & posts >> place & 1 == 1 {
                let touches = place.abs_diff(axis.place(self.general)) == 1;
                let bit = if kind == Kind::Cannon { 0 } else { 1 + u8::from(touches) };
                let to = axis.square_at(self.general, place);
                self.found.push((Move::new(from, to), 3 * u8::from(axis == Axis::Rank) + bit));
            }
        }
    }

    #[inline(always)]
    pub fn add_horse(&mut self, from: Square) {
        let (position, general) = (self.position, self.general);
        let is_open = |from, to| horse_leg(from, to).is_some_and(|leg| position.is_empty(leg));
        for to in horse_stopovers(from, general) {
            let is_free = !PieceSet::of_side(!self.defender).has(position.id_at(to));
            if is_free & is_open(from, to) & is_open(to, general) {
                self.found.push((Move::new(from, to), 6));
            }
        }
    }

    /// For all the checks, and for those whose piece could not be taken, a bit for each kind. From
    /// the highest: by a horse; and then on the rank and on the file, by a chariot that touches the
    /// general, by one further off, and by a cannon.
    #[inline(always)]
    pub fn numbers(&self) -> [usize; 2] {
        let (mut open, mut safe) = (0, 0);
        for &(mv, bit) in &self.found {
            let taker = Exchange::after(self.position, !self.defender, mv).recapture();
            open |= 1 << bit;
            safe |= usize::from(taker.is_none()) << bit;
        }
        [open, safe]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Setup;
    use crate::board::testing::{attackers, crowded, naive_reaches, played};

    /// By Black, whose general may not step into an attack or face the other.
    fn can_be_taken(board: &Setup, target: Square) -> bool {
        attackers(board, Side::Black, target).into_iter().any(|at| {
            let after = played(board, at, target);
            after.get(target).unwrap().kind != Kind::General
                || attackers(&after, Side::Red, target).is_empty()
        })
    }

    proptest! {
        #[test]
        fn they_are_those_that_trying_every_square_finds(seed: u64) {
            let position = crowded(seed);
            let (board, general) = (position.setup(), position.general(Side::Black));
            let (mut checks, mut expected) = (OpenChecks::against(&position, Side::Black), [0; 2]);
            for id in position.live() & PieceSet::majors(Side::Red) {
                let (kind, from) = (id.kind(), position.square_of(id));
                if kind == Kind::Horse { checks.add_horse(from) } else { checks.add_slider(kind, from) }
                for to in Square::all() {
                    let after = played(&board, from, to);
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
                        let bit = 1 << match kind {
                            Kind::Horse => 6,
                            Kind::Chariot => on_rank + 1 + u8::from(touches),
                            _ => on_rank,
                        };
                        expected[0] |= bit;
                        expected[1] |= bit * usize::from(!can_be_taken(&after, to));
                    }
                }
            }
            prop_assert_eq!(checks.numbers(), expected, "{}", position);
        }
    }
}
