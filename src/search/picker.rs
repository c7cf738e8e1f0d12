//! The order in which moves are tried. Each stage is generated only if the search gets that far.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::see::{gains_at_least, worth_on};
use crate::board::{Captures, Dangers, Move, MoveList, Position, Quiets, RankedMove, Selection};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateCaptures,
    GoodCaptures,
    Killer,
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
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateCaptures;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::GenerateCaptures => {
                    self.stage = Stage::GoodCaptures;
                    self.generate::<Captures>(position, |mv| {
                        16 * worth_on(position.id_at(mv.to()))
                            + history.merit(position, mv, [None; 2]) / 4
                    });
                }
                Stage::GoodCaptures => match self.take_best() {
                    None => self.stage = Stage::Killer,
                    Some(best) if Some(best.mv()) == self.table_move => {}
                    Some(best) if gains_at_least(position, best.mv(), 0) => return Some(best.mv()),
                    Some(best) => {
                        self.moves.push(best);
                        let last = self.moves.len() - 1;
                        self.moves.swap(self.put_off, last);
                        self.put_off += 1;
                    }
                },
                Stage::Killer | Stage::GenerateQuiets | Stage::Quiets if !self.wants_quiets => {
                    self.stage = Stage::BadCaptures;
                    self.moves.truncate(self.put_off);
                    self.put_off = 0;
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiets;
                    let is_playable = |&mv: &Move| {
                        position.is_empty(mv.to()) && position.is_legal(mv, self.dangers)
                    };
                    if let Some(killer) = self.killer.filter(is_playable) {
                        return Some(killer);
                    }
                }
                Stage::GenerateQuiets => {
                    self.stage = Stage::Quiets;
                    let merit = history.quiet_merits(position, self.context);
                    self.generate::<Quiets>(position, |mv| merit(mv) >> 1);
                }
                Stage::Quiets => match self.take_best().map(RankedMove::mv) {
                    None => self.skip_quiets(),
                    best if best == self.table_move || best == self.killer => {}
                    best => return best,
                },
                Stage::BadCaptures => return self.take_best().map(RankedMove::mv),
            }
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
