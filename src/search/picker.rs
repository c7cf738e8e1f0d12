//! The order in which moves are tried. Each stage is generated only if the search gets that far.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::see::{gains_at_least, worth_on};
use crate::board::{Captures, Dangers, Move, MoveList, Position, Quiets};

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

/// A move under its priority, in one integer so that finding the best is a plain maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    #[inline]
    fn new(priority: i32, place: usize) -> Self {
        Self(priority * MoveList::CAPACITY as i32 + place as i32)
    }

    #[inline]
    fn place(self) -> usize {
        self.0 as usize % MoveList::CAPACITY
    }
}

/// Yields each legal move once: the table's move, captures that do not lose material, the killer,
/// quiet moves by history, then losing captures.
pub struct Picker<'a> {
    stage: Stage,
    dangers: &'a Dangers,
    context: Context,
    table_move: Option<Move>,
    killer: Option<Move>,
    /// The moves of the present stage, and the ranks of those still to come.
    moves: MoveList,
    ranks: ArrayVec<Ranked, { MoveList::CAPACITY }>,
    bad_captures: ArrayVec<Move, { MoveList::CAPACITY }>,
    bad_captures_taken: usize,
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
            moves: MoveList::new(),
            ranks: ArrayVec::new(),
            bad_captures: ArrayVec::new(),
            bad_captures_taken: 0,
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
                    position.generate::<Captures>(self.dangers, &mut self.moves);
                    let context = self.context;
                    self.rank(|mv| {
                        16 * worth_on(position.id_at(mv.to()))
                            + history.merit(position, mv, context) / 4
                    });
                }
                Stage::GoodCaptures => match self.take_best() {
                    None => self.stage = Stage::Killer,
                    Some(mv) if Some(mv) == self.table_move => {}
                    Some(mv) if gains_at_least(position, mv, 0) => return Some(mv),
                    Some(mv) => self.bad_captures.push(mv),
                },
                Stage::Killer | Stage::GenerateQuiets | Stage::Quiets if !self.wants_quiets => {
                    self.stage = Stage::BadCaptures;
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
                    position.generate::<Quiets>(self.dangers, &mut self.moves);
                    self.rank(history.quiet_merits(position, self.context));
                }
                Stage::Quiets => match self.take_best() {
                    None => self.stage = Stage::BadCaptures,
                    best if best == self.table_move || best == self.killer => {}
                    best => return best,
                },
                Stage::BadCaptures => {
                    self.bad_captures_taken += 1;
                    return self.bad_captures.get(self.bad_captures_taken - 1).copied();
                }
            }
        }
    }

    #[inline]
    fn rank(&mut self, priority: impl Fn(Move) -> i32) {
        self.ranks.extend(
            self.moves.iter().enumerate().map(|(place, &mv)| Ranked::new(priority(mv), place)),
        );
    }

    /// Few moves are ever taken, so one pass that sinks the best to the end beats sorting them all.
    #[inline]
    fn take_best(&mut self) -> Option<Move> {
        let mut best = self.ranks.pop()?;
        for rank in &mut self.ranks {
            (*rank, best) = (best.min(*rank), best.max(*rank));
        }
        Some(self.moves[best.place()])
    }
}
