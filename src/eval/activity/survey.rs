//! Finding the activity inputs of a position, in one pass over its pieces.

use super::*;
use crate::board::{CELLS, Classes, Direction, PieceSet, Position, Side};
use crate::eval::shape::post;

/// The number of a square of `side`'s, by its rank and its distance from the centre file.
#[inline(always)]
fn place(side: Side, square: Square) -> usize {
    static PLACES: [[u8; CELLS]; 2] = {
        let (mut places, mut index) = ([[0; CELLS]; 2], 0);
        while let Some(square) = Square::from_index(index) {
            let place =
                square.rank() * HALF_FILES as u8 + square.file().abs_diff(Square::CENTRE_FILE);
            (places[0][square.cell()], places[1][square.flipped().cell()]) = (place, place);
            index += 1;
        }
        places
    };
    PLACES[side][square.cell()].into()
}

/// A general tells apart its advisors, its elephants and its other pieces; and enemy guards,
/// chariots, cannons, generals and others.
static SEEN_BY_GENERAL: Classes =
    Classes::new(GENERAL_SIGHTS, [3, 1, 2, 3, 3, 3, 3], [7, 4, 4, 8, 5, 6, 8]);
/// A chariot or cannon tells all apart but its own minor pieces, and the enemy's guards.
static SEEN_BY_SLIDER: Classes =
    Classes::new(SLIDER_SIGHTS, [1, 1, 1, 2, 3, 4, 1], [5, 6, 6, 7, 8, 9, 10]);

/// Gives `sink` the rows of a position, as `viewer` sees it. Only the `live` pieces have any.
/// Returns the pieces that hang, which come to light on the way.
#[inline(always)]
pub fn find_rows(
    position: &Position,
    live: PieceSet,
    viewer: Side,
    sink: &mut impl RowSink,
) -> PieceSet {
    let (attacked, protected) = ([PieceSet::EMPTY; ATTACKERS], PieceSet::EMPTY);
    let mut survey = Survey { position, live, viewer, sink, attacked, protected };
    survey.side(Side::Red);
    survey.side(Side::Black);
    survey.threats();
    let us = position.side_to_move();
    survey.add(us, ARMY_AGAINST_ARMY, survey.army(us) * ARMIES + survey.army(!us));
    survey.hanging()
}

struct Survey<'a, S> {
    position: &'a Position,
    live: PieceSet,
    viewer: Side,
    sink: &'a mut S,
    attacked: [PieceSet; ATTACKERS],
    protected: PieceSet,
}

impl<S: RowSink> Survey<'_, S> {
    #[inline(always)]
    fn side(&mut self, side: Side) {
        let position = self.position;
        let mut checks = OpenChecks::against(position, !side);
        self.sliders(side, Kind::Chariot, &mut checks);
        self.sliders(side, Kind::Cannon, &mut checks);
        let mut by_horses = PieceSet::EMPTY;
        for id in self.pieces(side, Kind::Horse) {
            let from = position.square_of(id);
            let (moves, reached) = position.horse_reach(side, from);
            let rank = usize::from(from.seen_by(side).rank());
            self.add(side, HORSE_MOBILITY, moves * RANKS + rank);
            self.add(side, HORSE_LEGS, place(side, from) << 4 | position.blocked_legs(side, from));
            by_horses = by_horses | reached;
            checks.add_horse(from);
        }
        self.reach(side, 2, by_horses);
        self.reach(side, 3, position.minor_reach(side));
        let [open, safe] = checks.numbers().map(|number| number * POSTS + post(position, !side));
        self.add(side, CHECKS.of_kind(0), open);
        self.add(side, CHECKS.of_kind(1), safe);

        self.generals_line(side, Direction::Ahead, GENERALS_FILE);
        self.generals_line(side, Direction::Left, GENERALS_RANK);
        self.generals_line(side, Direction::Right, GENERALS_RANK);
        self.palace(side);
        let guards = 3 * self.count(!side, Kind::Advisor) + self.count(!side, Kind::Elephant);
        let soldiers = self.count(side, Kind::Soldier).min(2);
        self.add(side, ARMY_AGAINST_GUARDS, (self.army(side) * 9 + guards) * 3 + soldiers);
    }

    #[inline(always)]
    fn sliders(&mut self, side: Side, kind: Kind, checks: &mut OpenChecks) {
        let (position, nth) = (self.position, usize::from(kind == Kind::Cannon));
        let mut by_both = PieceSet::EMPTY;
        for id in self.pieces(side, kind) {
            let from = position.square_of(id);
            let ([sideways, lengthways], reached) = position.slider_reach(kind, from);
            checks.add_slider(kind, from);
            let place = place(side, from);
            self.add(side, SIDEWAYS_MOBILITY.of_kind(nth), place * FILES + sideways);
            self.add(side, LENGTHWAYS_MOBILITY.of_kind(nth), place * RANKS + lengthways);
            self.sliders_lines(side, nth, from);
            by_both = by_both | reached;
        }
        self.reach(side, nth, by_both);
    }

    /// What a chariot or cannon sees ahead, and towards the centre file.
    #[inline(always)]
    fn sliders_lines(&mut self, side: Side, nth: usize, from: Square) {
        let (position, sights) = (self.position, SLIDER_SIGHTS.pow(2));
        let seen = |direction| position.line_of_sight::<2>(side, from, direction, &SEEN_BY_SLIDER);
        let file = usize::from(from.file().abs_diff(Square::CENTRE_FILE));
        self.add(side, SLIDERS_FILE.of_kind(nth), file * sights + seen(Direction::Ahead));

        let is_on_left = from.file() < Square::CENTRE_FILE;
        let mut inwards = seen(if is_on_left { Direction::Right } else { Direction::Left });
        if file == 0 {
            inwards = inwards.max(seen(Direction::Right));
        }
        let is_level = from.rank() == position.general(!side).rank();
        let zone = usize::from(from.is_across_river(side)) + usize::from(is_level);
        self.add(side, SLIDERS_RANK.of_kind(nth), zone * sights + inwards);
    }

    #[inline(always)]
    fn generals_line(&mut self, side: Side, direction: Direction, group: Group) {
        let general = self.position.general(side);
        let seen = self.position.line_of_sight::<3>(side, general, direction, &SEEN_BY_GENERAL);
        self.add(side, group, seen);
    }

    /// How the general and its advisors stand, against the kinds of piece that can come at them.
    #[inline(always)]
    fn palace(&mut self, side: Side) {
        let centre = Square::palace_centre(side);
        let general = self.position.general(side).seen_by(side);
        let advisors = self.pieces(side, Kind::Advisor);
        let is_joined = self.position.id_at(centre).is_some_and(|id| advisors.contains(id));
        let counts = (usize::from(general.rank()) * 3 + advisors.count()) * 3
            + self.count(!side, Kind::Chariot);
        let flags = usize::from(general.file() != centre.file()) << 3
            | usize::from(is_joined) << 2
            | self.count(!side, Kind::Horse).min(1) << 1
            | self.count(!side, Kind::Cannon).min(1);
        self.add(side, PALACE, counts * 16 + flags);
    }

    /// For each attacked piece: what attacks it, and where it stands; each with whether it is protected.
    #[inline(always)]
    fn threats(&mut self) {
        let [chariots, cannons, horses, others] = self.attacked;
        for victim in (chariots | cannons | horses | others) & self.live {
            let (side, kind) = (victim.side(), victim.kind() as usize);
            let mut plight = 0;
            for set in [chariots, cannons, horses, others, self.protected] {
                plight = plight << 1 | usize::from(set.contains(victim));
            }
            self.add(side, THREATS.of_kind(kind), plight);
            let place = place(side, self.position.square_of(victim));
            self.add(side, THREATENED_SQUARES.of_kind(2 * kind + plight % 2), place);
        }
    }

    /// The horses, chariots and cannons that are attacked, and unprotected or dearer than the attacker.
    #[inline(always)]
    fn hanging(&self) -> PieceSet {
        let [chariots, cannons, horses, others] = self.attacked;
        let dearest =
            self.pieces(Side::Red, Kind::Chariot) | self.pieces(Side::Black, Kind::Chariot);
        let loose = (chariots | cannons | horses) - self.protected;
        (others | loose | (cannons | horses) & dearest) & PieceSet::ALL_MAJORS
    }

    #[inline(always)]
    fn reach(&mut self, side: Side, attacker: usize, reached: PieceSet) {
        self.attacked[attacker] = self.attacked[attacker] | reached & PieceSet::of_side(!side);
        self.protected = self.protected | reached & PieceSet::of_side(side);
    }

    #[inline(always)]
    fn add(&mut self, owner: Side, group: Group, nth: usize) {
        self.sink.take(row(group.first + nth, owner != self.viewer));
    }

    #[inline(always)]
    fn army(&self, side: Side) -> usize {
        9 * self.count(side, Kind::Chariot)
            + 3 * self.count(side, Kind::Horse)
            + self.count(side, Kind::Cannon)
    }

    #[inline(always)]
    fn count(&self, side: Side, kind: Kind) -> usize {
        self.pieces(side, kind).count()
    }

    #[inline(always)]
    fn pieces(&self, side: Side, kind: Kind) -> PieceSet {
        self.live & PieceSet::of_kind(side, kind)
    }
}
