//! What bears on a general: checks, pins and open cannon lines, as one idea.
//!
//! An attacker gives check when the number of pieces on its path to the general is just right: one
//! for a cannon, none for the rest. A move changes that number by at most one, so legality is a
//! little arithmetic for each of the few attackers that are within one of it.

use arrayvec::ArrayVec;

use super::lines::{Axis, count_places, places_between};
use super::piece_id::slots;
use super::span::Span;
use super::steps::{horse_leg, soldier_origins};
use super::{Kind, PieceId, PieceSet, Position, Side, Square};

/// An attacker that gives check, or is one move of any other piece away from it.
#[derive(Clone, Copy)]
pub(super) struct Danger {
    pub attacker: Square,
    /// The squares between a slider and the general, or a horse's leg.
    path: Span,
    /// Pieces on the path beyond those a check needs: 0 is check, 1 a pin, -1 an open cannon line.
    surplus: i8,
}

/// A test that the moves of a piece other than the general must pass.
pub(super) trait Guard: Copy {
    /// Whether the general is safe after a move.
    fn allows(self, from: Square, to: Square, captures: bool) -> bool;

    /// The places to which a slider may make a quiet move along one line.
    fn open_places(self, from: Square, axis: Axis) -> u16;
}

impl Danger {
    #[inline]
    pub fn surplus_without(self, from: Square) -> i8 {
        self.surplus - i8::from(self.path.contains(from))
    }
}

impl Guard for Danger {
    #[inline]
    fn allows(self, from: Square, to: Square, captures: bool) -> bool {
        let joins_path = self.path.contains(to) & !captures;
        (to == self.attacker) | (self.surplus_without(from) + i8::from(joins_path) != 0)
    }

    #[inline]
    fn open_places(self, from: Square, axis: Axis) -> u16 {
        let path = self.path.places_on(from, axis);
        match self.surplus_without(from) {
            0 => path,
            -1 => !path,
            _ => u16::MAX,
        }
    }
}

impl Guard for &[Danger] {
    #[inline]
    fn allows(self, from: Square, to: Square, captures: bool) -> bool {
        self.iter().all(|danger| danger.allows(from, to, captures))
    }

    #[inline]
    fn open_places(self, from: Square, axis: Axis) -> u16 {
        self.iter().fold(u16::MAX, |open, danger| open & danger.open_places(from, axis))
    }
}

/// Everything that bears on one general, found once for a position.
#[derive(Default)]
pub struct Dangers {
    /// At most two chariots, two cannons, two horses, three soldiers and the other general.
    list: ArrayVec<Danger, 10>,
    /// Takes in every piece whose moves need a test, and perhaps a few more.
    restricted: Span,
    in_check: bool,
}

impl Dangers {
    #[inline]
    pub fn in_check(&self) -> bool {
        self.in_check
    }

    #[inline]
    pub(super) fn list(&self) -> &[Danger] {
        &self.list
    }

    /// Whether the moves of the piece on `square` need a test.
    #[inline]
    pub(super) fn restricts(&self, square: Square) -> bool {
        self.restricted.contains(square)
    }

    #[inline]
    fn add(&mut self, danger: Danger) {
        self.restricted.include(if danger.surplus == 1 { danger.path } else { Span::EVERYWHERE });
        self.in_check |= danger.surplus == 0;
        self.list.push(danger);
    }
}

impl Position {
    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        self.dangers(self.side_to_move()).in_check()
    }

    /// What bears on the general of `side`, whoever is to move.
    #[inline(always)]
    pub(crate) fn dangers(&self, side: Side) -> Dangers {
        let mut dangers = Dangers::default();
        self.find_dangers(side, &mut dangers);
        dangers
    }

    /// [`Position::dangers`] in place, since copying what has just been written stalls the CPU.
    #[inline(always)]
    pub(crate) fn find_dangers(&self, side: Side, dangers: &mut Dangers) {
        *dangers = Dangers::default();
        let general = self.general(side);
        for id in self.suspects(!side, general) {
            let attacker = self.square_of(id);
            let beside = Danger { attacker, path: Span::NOWHERE, surplus: 0 };
            dangers.add(self.aim(id.kind(), attacker, general).unwrap_or(beside));
        }
    }

    /// The pieces of `enemy` that are a danger to `general`. There are seldom any, and this finds
    /// that out without a branch.
    #[inline(always)]
    fn suspects(&self, enemy: Side, general: Square) -> PieceSet {
        let theirs = |kind| PieceSet::of_kind(enemy, kind);
        let (rank, file) = (self.sight(general, Axis::Rank), self.sight(general, Axis::File));
        let beyond = |screens| rank.beyond(screens) | file.beyond(screens);
        let near = beyond(0) | beyond(1);
        let sliders = near & (theirs(Kind::Chariot) | theirs(Kind::General))
            | (near | beyond(2)) & theirs(Kind::Cannon);
        let mut suspects =
            sliders | self.pieces_on(soldier_origins(enemy, general)) & theirs(Kind::Soldier);
        for slot in slots(Kind::Horse) {
            let horse = PieceId::new(enemy, slot);
            suspects = suspects
                | PieceSet::of(horse).only_if(horse_leg(self.square_of(horse), general).is_some());
        }
        suspects & self.live()
    }

    /// The pieces on some squares.
    #[inline(always)]
    pub(super) fn pieces_on<const N: usize>(&self, squares: [Square; N]) -> PieceSet {
        squares.into_iter().fold(PieceSet::EMPTY, |set, at| set | PieceSet::of_cell(self.id_at(at)))
    }

    /// The path from a slider, horse or general on `attacker` to a general, if it has one.
    #[inline(always)]
    pub(super) fn aim(&self, kind: Kind, attacker: Square, general: Square) -> Option<Danger> {
        let (path, pieces) = match kind {
            Kind::Horse => {
                let leg = horse_leg(attacker, general)?;
                (Span::of(leg), u8::from(!self.is_empty(leg)))
            }
            Kind::Chariot | Kind::Cannon | Kind::General => {
                let axis = Axis::joining(attacker, general)?;
                let places = places_between(axis.place(attacker), axis.place(general));
                (
                    Span::along(general, axis, places),
                    count_places(self.word(general, axis) & places),
                )
            }
            Kind::Advisor | Kind::Elephant | Kind::Soldier => return None,
        };
        Some(Danger { attacker, path, surplus: pieces as i8 - i8::from(kind == Kind::Cannon) })
    }

    pub(super) fn generals_face(&self) -> bool {
        self.aim(Kind::General, self.general(Side::Red), self.general(Side::Black))
            .is_some_and(|danger| danger.surplus == 0)
    }

    /// Whether the general of `side` is safe after a step along `axis` to `to`.
    #[inline(always)]
    pub(super) fn is_safe_step(&self, side: Side, axis: Axis, to: Square, in_check: bool) -> bool {
        let enemy = |kind| PieceSet::of_kind(!side, kind);
        let along = |axis: Axis, word: u16| {
            let sight = self.sight_with(to, axis, word);
            sight.beyond(0) & (enemy(Kind::Chariot) | enemy(Kind::General))
                | sight.beyond(1) & enemy(Kind::Cannon)
        };
        let mut attackers = along(axis.crossing(), self.word(to, axis.crossing()));
        // A quiet step changes nothing between the general and the pieces on the line it follows.
        if in_check || !self.is_empty(to) {
            let vacated = 1 << axis.place(self.general(side));
            attackers = attackers | along(axis, self.word(to, axis) & !vacated);
        }
        attackers = attackers | self.pieces_on(soldier_origins(!side, to)) & enemy(Kind::Soldier);
        for slot in slots(Kind::Horse) {
            let horse = PieceId::new(!side, slot);
            if let Some(leg) = horse_leg(self.square_of(horse), to) {
                attackers =
                    attackers | (PieceSet::of(horse) & self.live()).only_if(self.is_empty(leg));
            }
        }
        attackers.is_empty()
    }
}
