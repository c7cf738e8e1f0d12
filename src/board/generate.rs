//! The legal move generator, which perft and the search share.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::danger::Danger;
use super::guard::{Guard, OpenLine};
use super::lines::Axis;
use super::move_list::{MoveCount, Sink};
use super::piece_id::slots;
use super::steps::{ADVISOR, ELEPHANT, GENERAL, HORSE, Leap, SOLDIER};
use super::{Dangers, Kind, Move, MoveList, PieceId, PieceSet, Position, Side, Square};

/// Which of the legal moves to generate.
pub trait Selection {
    const CAPTURES: bool = true;
    const QUIETS: bool = true;
}

pub struct All;
pub struct Captures;
pub struct Quiets;

impl Selection for All {}

impl Selection for Captures {
    const QUIETS: bool = false;
}

impl Selection for Quiets {
    const CAPTURES: bool = false;
}

impl Position {
    /// Every legal move. A side that has none has lost.
    pub fn legal_moves(&self) -> MoveList {
        let mut list = MoveList::new();
        self.generate::<All>(&self.dangers(self.side_to_move()), &mut list);
        list
    }

    /// Adds to `list` some of the legal moves, given the dangers of the side to move.
    // One copy of so much code is kinder to the instruction cache, and to the compiler.
    #[inline(never)]
    pub(crate) fn generate<S: Selection>(&self, dangers: &Dangers, list: &mut MoveList) {
        match self.side_to_move() {
            Side::Red => Generator::<S, true>::new(self).all(dangers, list),
            Side::Black => Generator::<S, false>::new(self).all(dangers, list),
        }
    }

    #[inline(never)]
    pub(crate) fn count_legal_moves(&self) -> usize {
        match self.side_to_move() {
            Side::Red => Generator::<All, true>::new(self).count(),
            Side::Black => Generator::<All, false>::new(self).count(),
        }
    }

    /// The legal replies to all the legal moves.
    pub(super) fn count_replies(&mut self) -> usize {
        match self.side_to_move() {
            Side::Red => self.count_replies_by::<false>(),
            Side::Black => self.count_replies_by::<true>(),
        }
    }

    #[inline(never)]
    fn count_replies_by<const RED: bool>(&mut self) -> usize {
        let mut replies = 0;
        for &mv in &self.legal_moves() {
            let undo = self.make(mv);
            replies += Generator::<All, RED>::new(self).count();
            self.unmake(mv, undo);
        }
        replies
    }
}

/// Compiled once for each side and selection, so that their tests are constants.
struct Generator<'a, S, const RED: bool> {
    position: &'a Position,
    selection: PhantomData<S>,
}

/// The guard of a piece that no danger concerns.
const FREE: Option<Danger> = None;

impl<'a, S: Selection, const RED: bool> Generator<'a, S, RED> {
    const US: Side = if RED { Side::Red } else { Side::Black };

    fn new(position: &'a Position) -> Self {
        Self { position, selection: PhantomData }
    }

    #[inline(always)]
    fn count(&self) -> usize {
        let (mut count, mut dangers) = (MoveCount(0), Dangers::default());
        self.position.find_dangers(Self::US, &mut dangers);
        self.all(&dangers, &mut count);
        count.0
    }

    #[inline(always)]
    fn all(&self, dangers: &Dangers, sink: &mut impl Sink) {
        let ours = self.position.live() & PieceSet::of_side(Self::US);
        self.army(ours - dangers.restricted(), FREE, sink);
        let restricted = ours & dangers.restricted();
        match dangers.list() {
            [] => {}
            &[only] => match OpenLine::of(only) {
                Some(line) => self.army(restricted, Some(line), sink),
                None => self.army(restricted, Some(only), sink),
            },
            several => self.army(restricted, Some(several), sink),
        }
        let steps = GENERAL[self.position.general(Self::US).cell()];
        self.general_step(Axis::Rank, steps[0], dangers, sink);
        self.general_step(Axis::Rank, steps[1], dangers, sink);
        self.general_step(Axis::File, steps[2], dangers, sink);
        self.general_step(Axis::File, steps[3], dangers, sink);
    }

    /// All of `pieces` but the general. The kinds are spelt out so that each gets straight-line code.
    #[inline(always)]
    fn army(&self, pieces: PieceSet, guard: Option<impl Guard>, sink: &mut impl Sink) {
        self.kind(Kind::Chariot, pieces, guard, sink);
        self.kind(Kind::Cannon, pieces, guard, sink);
        self.kind(Kind::Horse, pieces, guard, sink);
        self.kind(Kind::Soldier, pieces, guard, sink);
        self.kind(Kind::Elephant, pieces, guard, sink);
        self.kind(Kind::Advisor, pieces, guard, sink);
    }

    #[inline(always)]
    fn kind(&self, kind: Kind, pieces: PieceSet, guard: Option<impl Guard>, sink: &mut impl Sink) {
        // Nearly every slot holds a free piece, and few hold a restricted one.
        if guard.is_none() {
            for slot in slots(kind) {
                let id = PieceId::new(Self::US, slot);
                if pieces.contains(id) {
                    self.piece(kind, id, guard, sink);
                }
            }
        } else {
            for id in pieces & PieceSet::of_kind(Self::US, kind) {
                self.piece(kind, id, guard, sink);
            }
        }
    }

    #[inline(always)]
    fn piece(&self, kind: Kind, id: PieceId, guard: Option<impl Guard>, sink: &mut impl Sink) {
        let from = self.position.square_of(id);
        if !self.may_be_wanted(kind, from) {
            return;
        }
        match kind {
            Kind::Chariot | Kind::Cannon => {
                self.slide(kind, from, Axis::Rank, guard, sink);
                self.slide(kind, from, Axis::File, guard, sink);
            }
            Kind::Horse => self.leaps(from, &HORSE[from.cell()], guard, sink),
            Kind::Elephant => {
                let (first, others) = ELEPHANT[from.cell()].split_at(2);
                self.leaps(from, first, guard, sink);
                if others[0].to != [from] {
                    self.leaps(from, others, guard, sink);
                }
            }
            Kind::Soldier => {
                let [forward, sideways @ ..] = &SOLDIER[Self::US][from.cell()];
                self.steps(from, &[*forward], guard, sink);
                if from.is_across_river(Self::US) {
                    self.steps(from, sideways, guard, sink);
                }
            }
            Kind::Advisor => {
                let [first, others @ ..] = &ADVISOR[from.cell()];
                self.steps(from, &[*first], guard, sink);
                if others[0] != from {
                    self.steps(from, others, guard, sink);
                }
            }
            Kind::General => unreachable!("the general's steps have their own test"),
        }
    }

    #[inline(always)]
    fn slide(
        &self,
        kind: Kind,
        from: Square,
        axis: Axis,
        guard: Option<impl Guard>,
        sink: &mut impl Sink,
    ) {
        let sight = self.position.sight(from, axis);
        let (line, screens) = (sight.line, usize::from(kind == Kind::Cannon));
        if S::CAPTURES {
            for way in 0..2 {
                let victim = sight.piece(screens, way) & PieceSet::of_side(!Self::US);
                let to = sight.square(screens, way);
                let safe = guard.is_none_or(|guard| guard.allows_capture(from, to));
                sink.offer(Move::new(from, to), !victim.is_empty() & safe);
            }
        }
        if S::QUIETS {
            match guard {
                None => sink.take_run(from, axis, line),
                Some(guard) => {
                    sink.take_places(from, axis, line.quiet_places & guard.open_places(from, axis));
                }
            }
        }
    }

    #[inline(always)]
    fn leaps<const N: usize>(
        &self,
        from: Square,
        leaps: &[Leap<N>],
        guard: Option<impl Guard>,
        sink: &mut impl Sink,
    ) {
        for leap in leaps {
            let before = *sink.count();
            self.steps(from, &leap.to, guard, sink);
            *sink.count() =
                select_unpredictable(self.position.is_empty(leap.block), *sink.count(), before);
        }
    }

    #[inline(always)]
    fn steps<const N: usize>(
        &self,
        from: Square,
        targets: &[Square; N],
        guard: Option<impl Guard>,
        sink: &mut impl Sink,
    ) {
        for &to in targets {
            let captures = !self.position.is_empty(to);
            let safe = guard.is_none_or(|guard| guard.allows(from, to, captures));
            sink.offer(Move::new(from, to), self.wants(to) & safe);
        }
    }

    /// Guards and soldiers seldom have a capture, so when only those are wanted one well predicted
    /// test saves all their work.
    #[inline(always)]
    fn may_be_wanted(&self, kind: Kind, from: Square) -> bool {
        let reached = match kind {
            Kind::Soldier => self.position.pieces_on(SOLDIER[Self::US][from.cell()]),
            Kind::Advisor => self.position.pieces_on(ADVISOR[from.cell()]),
            Kind::Elephant => self.position.pieces_on(ELEPHANT[from.cell()].map(|leap| leap.to[0])),
            _ => return true,
        };
        S::QUIETS || !(reached & PieceSet::of_side(!Self::US)).is_empty()
    }

    #[inline(always)]
    fn general_step(&self, axis: Axis, to: Square, dangers: &Dangers, sink: &mut impl Sink) {
        if self.wants(to) {
            let safe = self.position.is_safe_step(Self::US, axis, to, dangers.in_check());
            sink.offer(Move::new(self.position.general(Self::US), to), safe);
        }
    }

    /// Whether a move onto `to` is among those selected.
    #[inline(always)]
    fn wants(&self, to: Square) -> bool {
        let cell = self.position.id_at(to);
        match (S::CAPTURES, S::QUIETS) {
            (true, true) => !PieceSet::of_side(Self::US).has(cell),
            (true, false) => PieceSet::of_side(!Self::US).has(cell),
            (false, _) => cell.is_none(),
        }
    }
}
