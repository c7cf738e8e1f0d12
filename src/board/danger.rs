//! What bears on a general: checks, pins and open cannon lines, as one idea.
//!
//! An attacker gives check when the number of pieces on its path to the general is just right: one
//! for a cannon, none for the rest. A move changes that number by at most one, so legality is a
//! little arithmetic for each of the few attackers that are within one of it.

use arrayvec::ArrayVec;

use super::lines::{Axis, count_places, places_between};
use super::span::Span;
use super::steps::{horse_leg, soldier_origins};
use super::{Kind, PieceSet, Position, Side, Square};

/// An attacker that gives check, or is one move of any other piece away from it.
#[derive(Clone, Copy)]
pub(super) struct Danger {
    pub attacker: Square,
    /// The squares between a slider and the general, or a horse's leg.
    pub path: Span,
    /// Pieces on the path beyond those a check needs: 0 is check, 1 a pin, -1 an open cannon line.
    pub surplus: i8,
}

impl Danger {
    #[inline]
    pub fn surplus_without(self, from: Square) -> i8 {
        self.surplus - i8::from(self.path.contains(from))
    }
}

/// Everything that bears on one general, found once for a position.
#[derive(Default)]
pub struct Dangers {
    /// At most two chariots, two cannons, two horses, three soldiers and the other general.
    list: ArrayVec<Danger, 10>,
    /// Takes in every piece whose moves need a test, and perhaps a few more.
    restricted: PieceSet,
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

    #[inline]
    pub(super) fn restricted(&self) -> PieceSet {
        self.restricted
    }

    /// `screens` takes in the pieces on the danger's path.
    #[inline(always)]
    fn add(&mut self, danger: Danger, screens: PieceSet) {
        self.restricted =
            if danger.surplus == 1 { self.restricted | screens } else { PieceSet::ALL };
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
        let (general, enemy) = (self.general(side), !side);
        self.find_line_dangers(enemy, general, Axis::File, dangers);
        let raiders = self.raiders(enemy);
        if !(raiders & PieceSet::sliders(enemy)).is_empty() {
            self.find_line_dangers(enemy, general, Axis::Rank, dangers);
        }
        if (raiders - PieceSet::sliders(enemy)).is_empty() {
            return;
        }
        for horse in raiders & PieceSet::of_kind(enemy, Kind::Horse) {
            let attacker = self.square_of(horse);
            if let Some(leg) = horse_leg(attacker, general) {
                dangers.add(self.horse_danger(attacker, leg), self.pieces_on([leg]));
            }
        }
        for soldier in self.soldiers_against(enemy, general) {
            let attacker = self.square_of(soldier);
            dangers.add(Danger { attacker, path: Span::NOWHERE, surplus: 0 }, PieceSet::EMPTY);
        }
    }

    #[inline(always)]
    fn soldiers_against(&self, enemy: Side, general: Square) -> PieceSet {
        self.pieces_on(soldier_origins(enemy, general)) & PieceSet::of_kind(enemy, Kind::Soldier)
    }

    #[inline(always)]
    fn find_line_dangers(&self, enemy: Side, general: Square, axis: Axis, dangers: &mut Dangers) {
        let (theirs, sight) = (|kind| PieceSet::of_kind(enemy, kind), self.sight(general, axis));
        let near = sight.beyond(0) | sight.beyond(1);
        let cannons = (near | sight.beyond(2)) & theirs(Kind::Cannon);
        for id in cannons | near & (theirs(Kind::Chariot) | theirs(Kind::General)) {
            let danger = self.line_danger(self.square_of(id), cannons.contains(id), general, axis);
            dangers.add(danger, near);
        }
    }

    /// The pieces on some squares.
    #[inline(always)]
    pub(super) fn pieces_on<const N: usize>(&self, squares: [Square; N]) -> PieceSet {
        squares.into_iter().fold(PieceSet::EMPTY, |set, at| set | PieceSet::of_cell(self.id_at(at)))
    }

    /// The path from a slider, horse or general on `attacker` to a general, if it has one.
    #[inline(always)]
    pub(super) fn aim(&self, kind: Kind, attacker: Square, general: Square) -> Option<Danger> {
        match kind {
            Kind::Horse => Some(self.horse_danger(attacker, horse_leg(attacker, general)?)),
            Kind::Chariot | Kind::Cannon | Kind::General => {
                let axis = Axis::joining(attacker, general)?;
                Some(self.line_danger(attacker, kind == Kind::Cannon, general, axis))
            }
            Kind::Advisor | Kind::Elephant | Kind::Soldier => None,
        }
    }

    #[inline(always)]
    fn horse_danger(&self, attacker: Square, leg: Square) -> Danger {
        Danger { attacker, path: Span::of(leg), surplus: i8::from(!self.is_empty(leg)) }
    }

    #[inline(always)]
    fn line_danger(
        &self,
        attacker: Square,
        is_cannon: bool,
        general: Square,
        axis: Axis,
    ) -> Danger {
        let places = places_between(axis.place(attacker), axis.place(general));
        let surplus = count_places(self.word(general, axis) & places) as i8 - i8::from(is_cannon);
        Danger { attacker, path: Span::along(general, axis, places), surplus }
    }

    pub(super) fn generals_face(&self) -> bool {
        self.aim(Kind::General, self.general(Side::Red), self.general(Side::Black))
            .is_some_and(|danger| danger.surplus == 0)
    }

    /// Whether the general of `side` is safe after a step along `axis` to `to`.
    #[inline(always)]
    pub(super) fn is_safe_step(&self, side: Side, axis: Axis, to: Square, in_check: bool) -> bool {
        let enemy = |kind| PieceSet::of_kind(!side, kind);
        let raiders = self.raiders(!side);
        let along = |axis: Axis, word: u16| {
            if axis == Axis::Rank && (raiders & PieceSet::sliders(!side)).is_empty() {
                return PieceSet::EMPTY;
            }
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
        if !(raiders - PieceSet::sliders(!side)).is_empty() {
            attackers = attackers | self.soldiers_against(!side, to);
            for horse in raiders & enemy(Kind::Horse) {
                if let Some(leg) = horse_leg(self.square_of(horse), to) {
                    attackers = attackers | PieceSet::of(horse).only_if(self.is_empty(leg));
                }
            }
        }
        attackers.is_empty()
    }
}
