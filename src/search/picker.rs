//! The order in which moves are tried. Each stage is generated only if the search gets that far.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::see::{gains_at_least, worth_on};
use crate::board::{Captures, Dangers, Move, MoveList, Position, Quiets, RankedMove, Selection};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Stage {
    TableMove,
    GenerateCaptures,
    GoodCaptures,
    GenerateQuiets,
    Quiets,
    BadCaptures,
}

/// Yields each legal move once: the table's move, captures that do not lose material, the killer,
/// quiet moves by history, then losing captures.
pub struct Picker<'a> {
    stage: Stage,
    dangers: &'a Dangers,
    context: Context,
    table_move: Option<Move>,
    killer: Option<Move>,
    /// Losing captures that have been put off, and after them the rest of the present stage.
    moves: ArrayVec<RankedMove, { MoveList::CAPACITY }>,
    put_off: usize,
    wants_quiets: bool,
}

impl<'a> Picker<'a> {
    /// The table's move must be legal; the killer need not be.
    #[inline]
    pub fn new(
        dangers: &'a Dangers,
        context: Context,
        table_move: Option<Move>,
        killer: Option<Move>,
    ) -> Self {
        Self {
            stage: Stage::TableMove,
            dangers,
            context,
            table_move,
            killer: killer.filter(|_| killer != table_move),
            moves: ArrayVec::new(),
            put_off: 0,
            wants_quiets: true,
        }
    }

    /// Drops the quiet moves that are still to come.
    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether only losing captures are left, the last move yielded being one.
    #[inline]
    pub fn is_at_bad_captures(&self) -> bool {
        self.stage == Stage::BadCaptures
    }

    #[inline]
    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateCaptures;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage <= Stage::GoodCaptures {
            if let Some(capture) = self.next_good_capture(position, history) {
                return Some(capture);
            }
            self.stage = Stage::GenerateQuiets;
            let is_playable =
                |&mv: &Move| position.is_empty(mv.to()) && position.is_legal(mv, self.dangers);
            if let Some(killer) = self.killer.filter(|mv| self.wants_quiets && is_playable(mv)) {
                return Some(killer);
            }
        }
        if self.stage == Stage::GenerateQuiets && self.wants_quiets {
            self.stage = Stage::Quiets;
            let merit = history.quiet_merits(position, self.context);
            self.generate::<Quiets>(position, |mv| merit(mv) >> 1);
        }
        if self.stage != Stage::BadCaptures {
            while self.wants_quiets
                && let Some(best) = self.take_best()
            {
                if ![self.table_move, self.killer].contains(&Some(best.mv())) {
                    return Some(best.mv());
                }
            }
            self.stage = Stage::BadCaptures;
            self.moves.truncate(std::mem::take(&mut self.put_off));
        }
        self.take_best().map(RankedMove::mv)
    }

    /// The next move, if it is a capture that does not lose material.
    #[inline(always)]
    pub fn next_good_capture(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage < Stage::GoodCaptures {
            self.stage = Stage::GoodCaptures;
            self.generate::<Captures>(position, |mv| {
                16 * worth_on(position.id_at(mv.to())) + history.capture_merit(position, mv) / 4
            });
        } else if self.stage > Stage::GoodCaptures {
            return None;
        }
        loop {
            let best = self.take_best()?;
            if Some(best.mv()) == self.table_move {
                continue;
            }
            if gains_at_least(position, best.mv(), 0) {
                return Some(best.mv());
            }
            let last = self.moves.len();
            self.moves.push(best);
            self.moves.swap(self.put_off, last);
            self.put_off += 1;
        }
    }

    /// Adds the moves of a stage. Each priority must fit 16 bits.
    #[inline]
    fn generate<S: Selection>(&mut self, position: &Position, priority: impl Fn(Move) -> i32) {
        let mut list = MoveList::new();
        position.generate::<S>(self.dangers, &mut list);
        self.moves.extend(list.iter().map(|&mv| RankedMove::new(priority(mv) as i16, mv)));
    }

    /// Few moves are ever taken, so one pass that carries the best along beats sorting them all.
    #[inline]
    fn take_best(&mut self) -> Option<RankedMove> {
        let (&mut mut best, others) = self.moves[self.put_off..].split_last_mut()?;
        for other in others {
            (*other, best) = (best.min(*other), best.max(*other));
        }
        self.moves.pop();
        Some(best)
    }
}
