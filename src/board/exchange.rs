//! A run of captures on one square, followed without moving a piece.

use super::lines::Axis;
use super::piece_id::slots;
use super::span::Span;
use super::steps::{ADVISOR, ELEPHANT, GENERAL, horse_leg, soldier_origins};
use super::{Kind, Move, PieceId, PieceSet, Position, Side, Square};

/// The board as it stands after some captures on one square. Screens come and go, and legs and
/// eyes open, as pieces leave; pins are not seen.
pub struct Exchange<'a> {
    position: &'a Position,
    target: Square,
    /// The occupancy words of the target's rank and file.
    words: Span,
    remaining: PieceSet,
    /// The side whose turn it is to capture.
    side: Side,
}

impl<'a> Exchange<'a> {
    /// The board after `side` has played `mv`, in its turn or not.
    #[inline]
    pub fn after(position: &'a Position, side: Side, mv: Move) -> Self {
        let target = mv.to();
        let words = Span::crossing(
            Axis::Rank,
            position.word(target, Axis::Rank),
            position.word(target, Axis::File),
        );
        let remaining = position.live() - position.pieces_on([mv.from(), target]);
        let mut exchange = Self { position, target, words, remaining, side: !side };
        exchange.vacate(mv.from());
        exchange
    }

    /// Makes the next capture with the cheapest piece that can, and tells its kind. A general
    /// captures only where it is safe.
    #[inline]
    pub fn recapture(&mut self) -> Option<Kind> {
        let (side, id) = (self.side, self.cheapest_attacker(self.side)?);
        self.remaining = self.remaining - PieceSet::of(id);
        self.vacate(self.position.square_of(id));
        self.side = !side;
        (id.kind() != Kind::General || self.is_safe_for_general(side)).then_some(id.kind())
    }

    #[inline]
    fn vacate(&mut self, square: Square) {
        // On the line that it is not on, its place is the target's own, which hides nothing.
        let places = Span::of(square);
        if places.shares_a_line_with(Span::of(self.target)) {
            self.words.remove_lines_of(places);
        }
    }

    /// The least valuable piece of `side` that attacks the target; the general comes last.
    #[inline]
    fn cheapest_attacker(&self, side: Side) -> Option<PieceId> {
        let attackers = self.attackers(side);
        if attackers.is_empty() {
            return None;
        }
        let soldiers = attackers & PieceSet::of_kind(side, Kind::Soldier);
        let dear = PieceSet::of_kind(side, Kind::Chariot) | PieceSet::of_kind(side, Kind::General);
        let chariots = attackers & PieceSet::of_kind(side, Kind::Chariot);
        let cheapest = [chariots, attackers - dear, soldiers].into_iter();
        cheapest.fold(attackers, |so_far, set| if set.is_empty() { so_far } else { set }).next()
    }

    /// Whether the general of `side` could stand on the target.
    #[inline]
    fn is_safe_for_general(&self, side: Side) -> bool {
        let facing = self.beyond(0, Axis::File) & PieceSet::of_kind(!side, Kind::General);
        (self.attackers(!side) | facing).is_empty()
    }

    #[inline(always)]
    fn attackers(&self, side: Side) -> PieceSet {
        let (position, target) = (self.position, self.target);
        let ours = |kind| PieceSet::of_kind(side, kind);
        let is_open = |square| !self.remaining.has(position.id_at(square));
        let beyond = |screens| self.beyond(screens, Axis::Rank) | self.beyond(screens, Axis::File);

        let [behind, left, right] = soldier_origins(side, target);
        let is_across = target.is_across_river(side);
        let soldiers =
            position.pieces_on([behind]) | position.pieces_on([left, right]).only_if(is_across);
        let mut found = soldiers & ours(Kind::Soldier)
            | beyond(0) & ours(Kind::Chariot)
            | beyond(1) & ours(Kind::Cannon);
        for slot in slots(Kind::Horse) {
            let horse = PieceId::new(side, slot);
            if horse_leg(position.square_of(horse), target).is_some_and(is_open) {
                found = found | PieceSet::of(horse);
            }
        }
        // The guards' steps are the same both ways, so those from the target lead to them.
        if !is_across && ELEPHANT[target.cell()][0].to != [target] {
            for leap in &ELEPHANT[target.cell()] {
                found = found
                    | (position.pieces_on(leap.to) & ours(Kind::Elephant))
                        .only_if(is_open(leap.block));
            }
        }
        if target.is_in_palace(side) {
            found = found | position.pieces_on(ADVISOR[target.cell()]) & ours(Kind::Advisor);
            found = found | position.pieces_on(GENERAL[target.cell()]) & ours(Kind::General);
        }
        found & self.remaining
    }

    #[inline(always)]
    fn beyond(&self, screens: usize, axis: Axis) -> PieceSet {
        self.position.sight_with(self.target, axis, self.words.word(axis)).beyond(screens)
    }
}
