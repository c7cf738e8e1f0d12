//! A run of captures on one square, followed without moving a piece.

use super::lines::{Axis, Line};
use super::steps::{ADVISOR, ELEPHANT, GENERAL, horse_leg, soldier_origins};
use super::{Kind, Move, Piece, PieceId, PieceSet, Position, Side, Square};

/// The board as it stands after some captures on one square. Screens come and go, and legs and
/// eyes open, as pieces leave; pins are not seen.
pub struct Exchange<'a> {
    position: &'a Position,
    target: Square,
    /// The target's rank and file.
    words: [u16; 2],
    remaining: PieceSet,
}

impl<'a> Exchange<'a> {
    /// The board after `mv`.
    #[inline]
    pub fn after(position: &'a Position, mv: Move) -> Self {
        let target = mv.to();
        let words = [position.word(target, Axis::Rank), position.word(target, Axis::File)];
        let mut exchange = Self { position, target, words, remaining: position.live() };
        for id in [position.id_at(mv.from()), position.id_at(target)].into_iter().flatten() {
            exchange.remove(id);
        }
        exchange
    }

    /// Takes a piece off its square.
    #[inline]
    pub fn remove(&mut self, id: PieceId) {
        let square = self.position.square_of(id);
        self.remaining = self.remaining - PieceSet::of(id);
        if let Some(axis) = Axis::joining(square, self.target) {
            self.words[axis as usize] &= !(1 << axis.place(square));
        }
    }

    /// The least valuable piece of `side` that attacks the target. The general comes last, and
    /// counts as attacking along an open file when it would meet the other general there.
    #[inline]
    pub fn cheapest_attacker(&self, side: Side, against_general: bool) -> Option<PieceId> {
        let (position, target) = (self.position, self.target);
        let ours = |kind| self.remaining & PieceSet::of_kind(side, kind);
        let among = |kind, squares: &[Square]| {
            squares.iter().map(|&at| position.id_at(at)).find(|&cell| ours(kind).has(cell))?
        };
        let is_open = |square| !self.remaining.has(position.id_at(square));
        let at_home = |kind| Piece { side, kind }.can_stand_on(target);

        let origins = soldier_origins(side, target);
        let origins = if target.is_across_river(side) { &origins[..] } else { &origins[..1] };
        if let Some(soldier) = among(Kind::Soldier, origins) {
            return Some(soldier);
        }
        if at_home(Kind::Elephant) {
            let mut open = ELEPHANT[target.cell()].iter().filter(|leap| is_open(leap.block));
            if let Some(elephant) = open.find_map(|leap| among(Kind::Elephant, &leap.to)) {
                return Some(elephant);
            }
        }
        if at_home(Kind::Advisor)
            && let Some(advisor) = among(Kind::Advisor, &ADVISOR[target.cell()])
        {
            return Some(advisor);
        }
        let reaches =
            |&horse: &PieceId| horse_leg(position.square_of(horse), target).is_some_and(is_open);
        let rank = Line::at(target, Axis::Rank, self.words[Axis::Rank as usize]);
        let file = Line::at(target, Axis::File, self.words[Axis::File as usize]);
        let screened = [rank.second(target, Axis::Rank), file.second(target, Axis::File)];
        let nearest = [rank.first(target, Axis::Rank), file.first(target, Axis::File)];
        ours(Kind::Horse)
            .find(reaches)
            .or_else(|| among(Kind::Cannon, screened.as_flattened()))
            .or_else(|| among(Kind::Chariot, nearest.as_flattened()))
            .or_else(|| match (at_home(Kind::General), against_general) {
                (true, _) => among(Kind::General, &GENERAL[target.cell()]),
                (false, true) => among(Kind::General, &nearest[Axis::File as usize]),
                (false, false) => None,
            })
    }
}
