//! The legal move generator, which perft and the search share.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::danger::Guard;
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

    pub(crate) fn count_legal_moves(&self) -> usize {
        let (mut count, dangers) = (MoveCount(0), &mut Dangers::default());
        match self.side_to_move() {
            Side::Red => {
                self.find_dangers(Side::Red, dangers);
                Generator::<All, true>::new(self).all(dangers, &mut count);
            }
            Side::Black => {
                self.find_dangers(Side::Black, dangers);
                Generator::<All, false>::new(self).all(dangers, &mut count);
            }
        }
        count.0
    }
}

/// Compiled once for each side and selection, so that their tests are constants.
struct Generator<'a, S, const RED: bool> {
    position: &'a Position,
    selection: PhantomData<S>,
}

/// The guard of a piece that no danger concerns.
const FREE: Option<super::danger::Danger> = None;

impl<'a, S: Selection, const RED: bool> Generator<'a, S, RED> {
    const US: Side = if RED { Side::Red } else { Side::Black };

    fn new(position: &'a Position) -> Self {
        Self { position, selection: PhantomData }
    }

    #[inline(always)]
    fn all(&self, dangers: &Dangers, sink: &mut impl Sink) {
        match dangers.list() {
            [] => self.army(dangers, FREE, sink),
            &[only] => self.army(dangers, Some(only), sink),
            several => self.army(dangers, Some(several), sink),
        }
        let steps = GENERAL[self.position.general(Self::US).cell()];
        self.general_step(Axis::Rank, steps[0], dangers, sink);
        self.general_step(Axis::Rank, steps[1], dangers, sink);
        self.general_step(Axis::File, steps[2], dangers, sink);
        self.general_step(Axis::File, steps[3], dangers, sink);
    }

    /// Every piece but the general. The kinds are spelt out so that each gets straight-line code.
    #[inline(always)]
    fn army(&self, dangers: &Dangers, guard: Option<impl Guard>, sink: &mut impl Sink) {
        self.kind(Kind::Chariot, dangers, guard, sink);
        self.kind(Kind::Cannon, dangers, guard, sink);
        self.kind(Kind::Horse, dangers, guard, sink);
        self.kind(Kind::Soldier, dangers, guard, sink);
        self.kind(Kind::Elephant, dangers, guard, sink);
        self.kind(Kind::Advisor, dangers, guard, sink);
    }

    #[inline(always)]
    fn kind(&self, kind: Kind, dangers: &Dangers, guard: Option<impl Guard>, sink: &mut impl Sink) {
        for slot in slots(kind) {
            let id = PieceId::new(Self::US, slot);
            let from = self.position.square_of(id);
            if self.position.live().contains(id) && self.may_be_wanted(kind, from) {
                if guard.is_some() && dangers.restricts(from) {
                    self.piece(kind, from, guard, sink);
                } else {
                    self.piece(kind, from, FREE, sink);
                }
            }
        }
    }

    #[inline(always)]
    fn piece(&self, kind: Kind, from: Square, guard: Option<impl Guard>, sink: &mut impl Sink) {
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
                self.offer(from, sight.square(screens, way), !victim.is_empty(), guard, sink);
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
            self.offer(from, to, self.wants(to), guard, sink);
        }
    }

    #[inline(always)]
    fn offer(
        &self,
        from: Square,
        to: Square,
        wanted: bool,
        guard: Option<impl Guard>,
        sink: &mut impl Sink,
    ) {
        let safe = guard.is_none_or(|guard| guard.allows(from, to, !self.position.is_empty(to)));
        sink.offer(Move::new(from, to), wanted & safe);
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
