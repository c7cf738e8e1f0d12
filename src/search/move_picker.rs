//! The order in which moves are tried. Each stage is generated only if the search gets that far.

use arrayvec::ArrayVec;

use super::history::{Context, History, mover};
use super::see::{see_at_least, worth_on};
use super::tunables::{check_priority, escape_priority};
use crate::board::{
    Captures, Checks, Dangers, Move, MoveList, Position, Quiets, Ranking, Selection,
};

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
/// quiet moves by history with safe checks and escapes favoured, then losing captures.
pub struct MovePicker<'a> {
    stage: Stage,
    dangers: &'a Dangers,
    /// Most nodes end with their first move, and never need these.
    checks: Option<Checks>,
    context: Context,
    table_move: Option<Move>,
    killer: Option<Move>,
    /// Those of the present stage.
    moves: Ranking,
    /// Losing captures that have been put off, the best first.
    put_off: ArrayVec<Move, { MoveList::CAPACITY }>,
    wants_quiets: bool,
}

impl<'a> MovePicker<'a> {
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
            checks: None,
            context,
            table_move,
            killer: killer.filter(|_| killer != table_move),
            moves: Ranking::default(),
            put_off: ArrayVec::new(),
            wants_quiets: true,
        }
    }

    /// Drops the quiet moves that are still to come, but for checks that have been generated.
    #[inline]
    pub fn skip_quiets(&mut self) {
        if std::mem::take(&mut self.wants_quiets) && self.stage == Stage::Quiets {
            // A check has an odd priority.
            self.moves.retain(|priority| priority & 1 == 1);
        }
    }

    #[inline]
    pub fn gives_check(&mut self, position: &Position, mv: Move) -> bool {
        position.gives_check(mv, found(&mut self.checks, position))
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
            history.prefetch(position.side_to_move(), self.context);
            let merit = history.quiet_merits(position, self.context);
            let hanging = self.context.hanging;
            let checks = found(&mut self.checks, position);
            generate::<Quiets>(position, self.dangers, &mut self.moves, |mv| {
                let is_check = position.gives_check(mv, checks);
                let is_safe_check = is_check && see_at_least(position, mv, 0);
                let priority = (merit(mv) >> 2)
                    + check_priority() * i32::from(is_safe_check)
                    + escape_priority() * i32::from(hanging.contains(mover(position, mv)));
                priority & !1 | i32::from(is_check)
            });
        }
        if self.stage != Stage::BadCaptures {
            let tried = [self.table_move, self.killer];
            if let Some(quiet) = self.moves.find(|&mv| !tried.contains(&Some(mv))) {
                return Some(quiet);
            }
            self.stage = Stage::BadCaptures;
            self.put_off.reverse();
        }
        self.put_off.pop()
    }

    /// The next move, if it is a capture that does not lose material.
    #[inline(always)]
    pub fn next_good_capture(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage < Stage::GoodCaptures {
            self.stage = Stage::GoodCaptures;
            generate::<Captures>(position, self.dangers, &mut self.moves, |mv| {
                16 * worth_on(position.id_at(mv.to())) + history.capture_merit(position, mv) / 4
            });
        } else if self.stage > Stage::GoodCaptures {
            return None;
        }
        loop {
            let best = self.moves.next()?;
            if Some(best) == self.table_move {
                continue;
            }
            if see_at_least(position, best, 0) {
                return Some(best);
            }
            self.put_off.push(best);
        }
    }
}

/// The ways to check, which are found the first time that they are wanted.
#[inline(always)]
fn found<'a>(checks: &'a mut Option<Checks>, position: &Position) -> &'a Checks {
    match checks {
        Some(checks) => checks,
        None => {
            let checks = checks.insert(Checks::default());
            position.find_checks(checks);
            checks
        }
    }
}

/// Ranks the moves of a stage. Each priority must fit 16 bits.
#[inline(always)]
fn generate<S: Selection>(
    position: &Position,
    dangers: &Dangers,
    moves: &mut Ranking,
    priority: impl Fn(Move) -> i32,
) {
    let mut list = MoveList::new();
    position.generate::<S>(dangers, &mut list);
    moves.rank(
        &list,
        #[inline(always)]
        |mv| priority(mv) as i16,
    );
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::crowded;

    proptest! {
        #[test]
        fn skipping_quiet_moves_loses_no_capture_and_no_check(seed: u64) {
            let (position, history) = (crowded(seed), History::new());
            let (dangers, checks) = (position.dangers(position.side_to_move()), position.checks());
            let mut picker = MovePicker::new(&dangers, Context::default(), None, None);
            let (mut yielded, mut first_quiet) = (Vec::new(), None);
            while let Some(mv) = picker.next(&position, &history) {
                yielded.push(mv.to_bits());
                if position.is_empty(mv.to()) {
                    first_quiet.get_or_insert(mv);
                    picker.skip_quiets();
                }
            }
            let is_kept = |&&mv: &&Move| {
                Some(mv) == first_quiet || !position.is_empty(mv.to()) || position.gives_check(mv, &checks)
            };
            let mut kept: Vec<_> = position.legal_moves().iter().filter(is_kept).map(|mv| mv.to_bits()).collect();
            kept.sort_unstable();
            yielded.sort_unstable();
            prop_assert_eq!(yielded, kept);
        }
    }
}
