//! What the pieces can do, whoever is to move: how freely they move, and what they bear on.
//!
//! A piece's reach is the pieces of either side that it attacks or protects. Pins are not seen.

use super::lines::Axis;
use super::piece_id::slots;
use super::steps::{ADVISOR, ELEPHANT, GENERAL, HORSE, HORSE_MOVES, SOLDIER};
use super::{Kind, PieceSet, Position, Side, Square};

/// A small number for each piece, by what it is to some viewer, and one for no piece.
pub struct Classes {
    by_viewer: [[u8; 33]; 2],
    count: usize,
}

impl Classes {
    /// From the numbers, below `count`, of the viewer's own kinds and of the other side's. No piece is 0.
    pub const fn new(count: usize, own: [u8; Kind::COUNT], other: [u8; Kind::COUNT]) -> Self {
        let (mut classes, mut nth) = ([[0; 33]; 2], 0);
        while nth < Kind::COUNT * 16 {
            let (kind, slot) = (nth / 16, nth % 16);
            let slots = slots(Kind::ALL[kind]);
            if slots.start as usize <= slot && slot < slots.end as usize {
                (classes[0][slot], classes[0][16 + slot]) = (own[kind], other[kind]);
                (classes[1][slot], classes[1][16 + slot]) = (other[kind], own[kind]);
            }
            nth += 1;
        }
        Self { by_viewer: classes, count }
    }

    #[inline(always)]
    fn of(&self, viewer: Side, seen: PieceSet) -> usize {
        self.by_viewer[viewer][seen.first_index()].into()
    }
}

impl Position {
    /// A chariot's or cannon's quiet moves along its rank and along its file, and its reach.
    #[inline(always)]
    pub(crate) fn slider_reach(&self, kind: Kind, from: Square) -> ([usize; 2], PieceSet) {
        let (rank, file) = (self.sight(from, Axis::Rank), self.sight(from, Axis::File));
        let screens = usize::from(kind == Kind::Cannon);
        let reached = rank.beyond(screens) | file.beyond(screens);
        ([rank.line.quiet_count(), file.line.quiet_count()], reached)
    }

    /// A horse's moves, and its reach.
    #[inline(always)]
    pub(crate) fn horse_reach(&self, side: Side, from: Square) -> (usize, PieceSet) {
        let (mut moves, mut reached) = (0, PieceSet::EMPTY);
        for (leap, &count) in HORSE[from.cell()].iter().zip(&HORSE_MOVES[from.cell()]) {
            let is_open = self.is_empty(leap.block);
            moves += usize::from(count) * usize::from(is_open);
            reached = reached | self.pieces_on(leap.to).only_if(is_open);
        }
        reached = reached - self.pieces_on([from]);
        (moves - (reached & PieceSet::of_side(side)).count(), reached)
    }

    /// A bit for each blocked leg of a horse. From the highest: towards the centre file, away from
    /// it, ahead and behind. On the centre file the two beside it are just counted.
    #[inline(always)]
    pub(crate) fn blocked_legs(&self, side: Side, from: Square) -> usize {
        let is_blocked = |way: usize| usize::from(!self.is_empty(HORSE[from.cell()][way].block));
        let (left, right) = (is_blocked(0), is_blocked(1));
        let inner = left & usize::from(from.file() > Square::CENTRE_FILE)
            | right & usize::from(from.file() < Square::CENTRE_FILE);
        let (ahead, behind) = (is_blocked(3 - side as usize), is_blocked(2 + side as usize));
        (left + right + inner) << 2 | ahead << 1 | behind
    }

    /// The reach of a side's general, guards and soldiers together.
    #[inline(always)]
    pub(crate) fn minor_reach(&self, side: Side) -> PieceSet {
        let mut reached = self.reach_of(side, Kind::General, |from| self.pieces_on(GENERAL[from]));
        reached = reached | self.advisors_reach(side);
        reached = reached
            | self.reach_of(side, Kind::Soldier, |from| self.pieces_on(SOLDIER[side][from]));
        reached
            | self.reach_of(side, Kind::Elephant, |from| {
                ELEPHANT[from].iter().fold(PieceSet::EMPTY, |reached, leap| {
                    reached | self.pieces_on(leap.to).only_if(self.is_empty(leap.block))
                })
            })
    }

    /// Every step of an advisor joins the centre of the palace to a corner.
    #[inline(always)]
    fn advisors_reach(&self, side: Side) -> PieceSet {
        let centre = Square::palace_centre(side);
        let (centre, corners) = (self.pieces_on([centre]), self.pieces_on(ADVISOR[centre.cell()]));
        let has_advisor =
            |set: PieceSet| !(set & PieceSet::of_kind(side, Kind::Advisor)).is_empty();
        corners.only_if(has_advisor(centre)) | centre.only_if(has_advisor(corners))
    }

    #[inline(always)]
    fn reach_of(&self, side: Side, kind: Kind, from: impl Fn(usize) -> PieceSet) -> PieceSet {
        let mut reached = PieceSet::EMPTY;
        for id in self.live() & PieceSet::of_kind(side, kind) {
            reached = reached | (from(self.square_of(id).cell()) - PieceSet::of(id));
        }
        reached
    }

    /// The classes of the nearest `N` pieces from a square of `side`'s, as the digits of one number.
    #[inline(always)]
    pub(crate) fn line_of_sight<const N: usize>(
        &self,
        side: Side,
        from: Square,
        direction: Direction,
        classes: &Classes,
    ) -> usize {
        let (sight, way) = match direction {
            Direction::Ahead => (self.sight(from, Axis::File), !side as usize),
            Direction::Left => (self.sight(from, Axis::Rank), 0),
            Direction::Right => (self.sight(from, Axis::Rank), 1),
        };
        let mut number = 0;
        for screens in 0..N {
            number = number * classes.count + classes.of(side, sight.piece(screens, way));
        }
        number
    }
}

/// Ahead is the viewer's; left and right are Red's.
#[derive(Clone, Copy)]
pub enum Direction {
    Ahead,
    Left,
    Right,
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{crowded, position};

    proptest! {
        #[test]
        fn a_reach_holds_the_legal_captures_and_without_pins_no_others(seed: u64) {
            let position = crowded(seed);
            let (side, legal) = (position.side_to_move(), position.legal_moves());
            let is_free = position.dangers(side).list().is_empty();
            for id in position.live() & PieceSet::of_side(side) {
                let from = position.square_of(id);
                let moves: Vec<_> = legal.iter().filter(|mv| mv.from() == from).collect();
                let taken = moves.iter().fold(PieceSet::EMPTY, |set, mv| set | position.pieces_on([mv.to()]));
                let (count, reach) = match id.kind() {
                    Kind::Horse => position.horse_reach(side, from),
                    kind @ (Kind::Chariot | Kind::Cannon) => {
                        let ([sideways, lengthways], reach) = position.slider_reach(kind, from);
                        (sideways + lengthways + (reach - PieceSet::of_side(side)).count(), reach)
                    }
                    _ => (moves.len(), taken & position.minor_reach(side)),
                };
                prop_assert_eq!(taken & reach, taken);
                if is_free {
                    prop_assert_eq!((count, reach - PieceSet::of_side(side)), (moves.len(), taken));
                }
            }
        }
    }

    #[test]
    fn blocked_legs_are_told_by_the_centre_file_and_by_the_side() {
        for (fen, at, legs) in [
            ("3k5/9/9/9/9/9/2P6/2N6/9/4K4 w", "c2", 0b0010),
            ("5k3/9/9/9/9/9/9/2NR5/2C6/4K4 w", "c2", 0b1001),
            ("3k5/9/9/9/9/9/9/1RN6/9/4K4 w", "c2", 0b0100),
            ("3k5/9/9/9/9/9/9/3CNR3/9/4K4 w", "e2", 0b1000),
            ("3k5/9/9/9/9/9/9/4NR3/9/4K4 w", "e2", 0b0100),
        ] {
            let (position, at) = (position(fen), at.parse().unwrap());
            assert_eq!(position.blocked_legs(Side::Red, at), legs, "{fen}");
            assert_eq!(position.mirrored().blocked_legs(Side::Red, at.mirrored()), legs, "{fen}");
            assert_eq!(position.flipped().blocked_legs(Side::Black, at.flipped()), legs, "{fen}");
        }
    }

    #[test]
    fn a_line_of_sight_gives_the_nearest_pieces_in_order() {
        let classes = Classes::new(10, [1; 7], [2, 3, 4, 5, 6, 7, 8]);
        let position = position("4k4/9/4c4/9/9/9/4r4/9/4A4/1n2K4 w");
        let seen = |side, direction| {
            position.line_of_sight::<3>(side, position.general(side), direction, &classes)
        };
        assert_eq!(
            [Direction::Ahead, Direction::Left, Direction::Right].map(|to| seen(Side::Red, to)),
            [167, 500, 0]
        );
        assert_eq!(seen(Side::Black, Direction::Ahead), 113);
    }
}
