//! Inputs that say more than piece and square: mobility, threats, checks to come, what stands on
//! the lines of chariots, cannons and generals, and the balance of material.
//!
//! Almost any move changes some, so they are found afresh for each score, and only the first
//! [`UNITS`] of the hidden layer see them. None tells left from right.

use arrayvec::ArrayVec;

use super::LANES;
use super::shape::{POSTS, post};
use crate::board::{CELLS, Classes, Direction, Kind, OpenChecks, PieceSet, Position, Side, Square};

pub const BLOCKS: usize = 2;
pub const UNITS: usize = BLOCKS * LANES;

const RANKS: usize = Square::RANKS as usize;
/// The files of one flank, and the centre file.
const HALF_FILES: usize = 5;
/// The attacks that are told apart: by chariots, by cannons, by horses, and by all the rest.
const ATTACKERS: usize = 4;
/// A side has none, one or two of each of three kinds: chariots, horses and cannons.
const ARMIES: usize = 27;

/// For each side, the number of a square by its rank and its distance from the centre file.
static PLACES: [[u8; CELLS]; 2] = {
    let (mut places, mut index) = ([[0; CELLS]; 2], 0);
    while let Some(square) = Square::from_index(index) {
        let place = square.rank() * HALF_FILES as u8 + square.file().abs_diff(4);
        (places[0][square.cell()], places[1][square.flipped().cell()]) = (place, place);
        index += 1;
    }
    places
};

/// A general tells apart its own pieces, and enemy chariots, cannons, generals and others.
const GENERAL_SIGHTS: usize = 6;
static SEEN_BY_GENERAL: Classes = Classes::new(GENERAL_SIGHTS, [1; 7], [4, 5, 5, 5, 2, 3, 5]);
/// A chariot or cannon tells all apart but its own minor pieces, and the enemy's guards.
const SLIDER_SIGHTS: usize = 11;
static SEEN_BY_SLIDER: Classes =
    Classes::new(SLIDER_SIGHTS, [1, 1, 1, 2, 3, 4, 1], [5, 6, 6, 7, 8, 9, 10]);

/// A run of inputs. Each is numbered by its kind of piece and then by its traits, as digits.
#[derive(Clone, Copy)]
pub struct Group {
    pub first: usize,
    pub kinds: usize,
    /// How many values each has.
    pub traits: &'static [usize],
}

impl Group {
    /// The inputs of one kind.
    #[inline(always)]
    pub const fn cases(self) -> usize {
        let (mut cases, mut nth) = (1, 0);
        while nth < self.traits.len() {
            cases *= self.traits[nth];
            nth += 1;
        }
        cases
    }

    /// The run of the `nth` kind alone.
    #[inline(always)]
    pub const fn of_kind(self, nth: usize) -> Self {
        Self { first: self.first + nth * self.cases(), kinds: 1, ..self }
    }

    const fn end(self) -> usize {
        self.of_kind(self.kinds).first
    }

    const fn then(self, kinds: usize, traits: &'static [usize]) -> Self {
        Self { first: self.end(), kinds, traits }
    }
}

/// A chariot or cannon has up to 8 moves along its rank, as a horse has in all.
const MOBILITY: Group = Group { first: 0, kinds: 3, traits: &[9, RANKS] };
const SLIDERS_FILE: Group = MOBILITY.then(2, &[SLIDER_SIGHTS; 2]);
const GENERALS_FILE: Group = SLIDERS_FILE.then(1, &[GENERAL_SIGHTS; 3]);
const GENERALS_RANK: Group = GENERALS_FILE.then(1, &[GENERAL_SIGHTS; 3]);
const THREATS: Group = GENERALS_RANK.then(Kind::COUNT, &[2; ATTACKERS + 1]);
const THREATENED_SQUARES: Group = THREATS.then(2 * Kind::COUNT, &[RANKS, HALF_FILES]);
const CHECKS: Group = THREATENED_SQUARES.then(1, &[2, 2, 2, 2, 2, 2, 2, POSTS]);
const PALACE: Group = CHECKS.then(1, &[3, 3, 3, 2, 2, 2, 2]);
const ARMY_AGAINST_GUARDS: Group = PALACE.then(1, &[3; 6]);
const ARMY_AGAINST_ARMY: Group = ARMY_AGAINST_GUARDS.then(1, &[3; 6]);

#[cfg(feature = "cli")]
pub const GROUPS: [Group; 10] = [
    MOBILITY,
    SLIDERS_FILE,
    GENERALS_FILE,
    GENERALS_RANK,
    THREATS,
    THREATENED_SQUARES,
    CHECKS,
    PALACE,
    ARMY_AGAINST_GUARDS,
    ARMY_AGAINST_ARMY,
];

const _: () = assert!(CHECKS.cases() == OpenChecks::COUNT * POSTS);

pub const ROWS: usize = 2 * ARMY_AGAINST_ARMY.end();

/// Each input has two rows: as the piece's owner sees it, and then as the other side does.
#[inline]
pub fn row(input: usize, is_seen_by_other: bool) -> usize {
    2 * input + usize::from(is_seen_by_other)
}

/// Twelve mobilities, the lines of eight sliders, six for each side, one for the armies, and two
/// for each piece that is attacked.
pub type Rows = ArrayVec<u16, { 12 + 8 + 2 * 6 + 1 + 2 * 32 }>;

/// The row for the same input as the other side sees it.
#[inline]
pub fn other_view(row: usize) -> usize {
    row ^ 1
}

/// Whatever takes the rows. A closure would do, but could not be made to share a kernel's instructions.
pub trait RowSink {
    fn take(&mut self, row: usize);
}

impl RowSink for Rows {
    #[inline(always)]
    fn take(&mut self, row: usize) {
        self.push(row as u16);
    }
}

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
            self.add(side, MOBILITY.of_kind(2), moves * RANKS + rank);
            by_horses = by_horses | reached;
            checks.add_horse(from);
        }
        self.reach(side, 2, by_horses);
        self.reach(side, 3, position.minor_reach(side));
        self.add(side, CHECKS, checks.number() * POSTS + post(position, !side));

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
            let ahead = position.line_of_sight::<2>(side, from, Direction::Ahead, &SEEN_BY_SLIDER);
            checks.add_slider(kind, from);
            self.add(side, MOBILITY.of_kind(nth), sideways * RANKS + lengthways);
            self.add(side, SLIDERS_FILE.of_kind(nth), ahead);
            by_both = by_both | reached;
        }
        self.reach(side, nth, by_both);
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
            let place = PLACES[side][self.position.square_of(victim).cell()].into();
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
        (others | loose | (cannons | horses) & dearest)
            & (PieceSet::majors(Side::Red) | PieceSet::majors(Side::Black))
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
