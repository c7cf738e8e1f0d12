//! The history heuristic, with threat, continuation and capture history: which moves have been causing
//! cutoffs lately.

use super::cache_hints::prefetch_all;
use super::tunables::{history_max_bonus, history_per_depth};
use crate::board::{Kind, Move, PieceId, PieceSet, Position, Side, Square};
use crate::eval::features::{self, View};

/// A piece on the square that it has moved to.
#[derive(Clone, Copy)]
pub struct Arrival(u16);

/// Most pieces can reach only some squares. Numbering just those keeps the tables in the cache.
const ARRIVALS: usize = features::COUNT;

impl Arrival {
    #[inline]
    pub fn new(id: PieceId, square: Square) -> Self {
        Self(View::plain(Side::Red).feature(id, square))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a quiet move is judged in the light of.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The last two moves, the latest first, where they were not passes or before the root.
    pub arrivals: [Option<Arrival>; 2],
    /// In check, that is all the pieces of the side to move.
    pub hanging: PieceSet,
}

/// A quiet move by its side, its two squares, and whether it takes a hanging piece away.
#[derive(Clone, Copy)]
pub struct Route(u32);

impl Route {
    #[inline(always)]
    pub fn new(side: Side, mover: PieceId, mv: Move, context: Context) -> Self {
        let case = 2 * side as u32 + u32::from(context.hanging.contains(mover));
        Self(case << u16::BITS | u32::from(mv.to_bits()))
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize % ROUTES
    }
}

/// A running average that stays within `±LIMIT`, by history gravity.
#[derive(Clone, Copy, Default)]
pub struct HistoryEntry<const LIMIT: i32>(i16);

impl<const LIMIT: i32> HistoryEntry<LIMIT> {
    #[inline]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    pub fn add(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

const ROUTES: usize = 4 << u16::BITS;

type Merit = HistoryEntry<16_384>;

pub struct History {
    quiet: Box<[Merit; ROUTES]>,
    /// By an earlier move, then by this one.
    continuation: Box<[[Merit; ARRIVALS]; ARRIVALS]>,
    /// By the capture, then by its victim.
    capture: Box<[[Merit; Kind::COUNT]; ARRIVALS]>,
}

/// The reward for a cutoff at some depth.
#[inline]
pub fn bonus(depth: i32) -> i32 {
    (history_per_depth() * depth - history_per_depth() / 2).min(history_max_bonus())
}

impl History {
    pub fn new() -> Self {
        Self {
            quiet: filled(Merit::default()),
            continuation: filled([Merit::default(); _]),
            capture: filled([Merit::default(); _]),
        }
    }

    pub fn clear(&mut self) {
        self.quiet.fill(Merit::default());
        self.continuation.as_flattened_mut().fill(Merit::default());
        self.capture.as_flattened_mut().fill(Merit::default());
    }

    /// Starts fetching how all the moves of `side` have done after the last two.
    #[inline(always)]
    pub fn prefetch(&self, side: Side, context: Context) {
        for earlier in context.arrivals.into_iter().flatten() {
            let (by_side, _) = self.continuation[earlier.index()].as_chunks::<{ ARRIVALS / 2 }>();
            prefetch_all(&by_side[side as usize]);
        }
    }

    /// How well the quiet moves of a position have done.
    #[inline(always)]
    pub fn quiet_merits(&self, position: &Position, context: Context) -> impl Fn(Move) -> i32 {
        static UNKNOWN: [Merit; ARRIVALS] = [HistoryEntry(0); ARRIVALS];
        let after = |earlier: Option<Arrival>| {
            earlier.map_or(&UNKNOWN, |it| &self.continuation[it.index()])
        };
        let (last, before_last) = (after(context.arrivals[0]), after(context.arrivals[1]));
        let side = position.side_to_move();
        #[inline(always)]
        move |mv| {
            let mover = mover(position, mv);
            let (route, arrival) =
                (Route::new(side, mover, mv, context), Arrival::new(mover, mv.to()).index());
            self.quiet[route.index()].get() + last[arrival].get() + before_last[arrival].get()
        }
    }

    /// How well a legal move has done.
    #[inline]
    pub fn merit(&self, position: &Position, mv: Move, context: Context) -> i32 {
        if position.is_empty(mv.to()) {
            self.quiet_merits(position, context)(mv)
        } else {
            self.capture_merit(position, mv)
        }
    }

    #[inline(always)]
    pub fn capture_merit(&self, position: &Position, mv: Move) -> i32 {
        position.id_at(mv.to()).map_or(0, |victim| {
            self.capture[arrival(position, mv).index()][victim.kind() as usize].get()
        })
    }

    #[inline]
    pub fn reward(&mut self, position: &Position, mv: Move, context: Context, bonus: i32) {
        let arrival = arrival(position, mv);
        match position.id_at(mv.to()) {
            Some(victim) => self.capture[arrival.index()][victim.kind() as usize].add(bonus),
            None => {
                let route = Route::new(position.side_to_move(), mover(position, mv), mv, context);
                self.reward_quiet(route, arrival, context, bonus);
            }
        }
    }

    #[inline]
    pub fn reward_quiet(&mut self, route: Route, arrival: Arrival, context: Context, bonus: i32) {
        self.reward_route(route, bonus);
        for earlier in context.arrivals.into_iter().flatten() {
            self.continuation[earlier.index()][arrival.index()].add(bonus);
        }
    }

    #[inline]
    pub fn reward_route(&mut self, route: Route, bonus: i32) {
        self.quiet[route.index()].add(bonus);
    }
}

/// An array that is too large to be made on the stack.
fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().ok().expect("it has that length")
}

#[inline]
fn arrival(position: &Position, mv: Move) -> Arrival {
    Arrival::new(mover(position, mv), mv.to())
}

#[inline(always)]
pub fn mover(position: &Position, mv: Move) -> PieceId {
    position.id_at(mv.from()).expect("a legal move starts on a piece")
}
