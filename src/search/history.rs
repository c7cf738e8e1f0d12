//! The history heuristic, with continuation and capture history: which moves have been causing
//! cutoffs lately.

use super::tunables::{HISTORY_MAX_BONUS, HISTORY_PER_DEPTH};
use crate::board::{Kind, Move, PieceId, Position, Square};
use crate::eval::features;

/// A piece on the square that it has moved to.
#[derive(Clone, Copy)]
pub struct Arrival(u16);

/// Most pieces can reach only some squares. Numbering just those keeps the tables in the cache.
const ARRIVALS: usize = features::COUNT;

impl Arrival {
    #[inline]
    pub fn new(id: PieceId, square: Square) -> Self {
        Self(features::number(id.piece(), square))
    }

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// The last two moves, the latest first, where they were not passes or before the root.
pub type Context = [Option<Arrival>; 2];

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

const ROUTES: usize = 1 << u16::BITS;

type Merit = HistoryEntry<16_384>;

pub struct History {
    /// By side, then by the squares from and to.
    quiet: Vec<[Merit; ROUTES]>,
    /// By an earlier move, then by this one.
    continuation: Vec<[Merit; ARRIVALS]>,
    /// By the capture, then by its victim.
    capture: Vec<[Merit; Kind::COUNT]>,
}

/// The reward for a cutoff at some depth, and the penalty for failing to make one.
#[inline]
pub fn bonus(depth: i32) -> i32 {
    (HISTORY_PER_DEPTH * depth - HISTORY_PER_DEPTH / 2).min(HISTORY_MAX_BONUS)
}

impl History {
    pub fn new() -> Self {
        Self {
            quiet: vec![[Merit::default(); ROUTES]; 2],
            continuation: vec![[Merit::default(); ARRIVALS]; ARRIVALS],
            capture: vec![[Merit::default(); Kind::COUNT]; ARRIVALS],
        }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(Merit::default());
        self.continuation.as_flattened_mut().fill(Merit::default());
        self.capture.as_flattened_mut().fill(Merit::default());
    }

    /// How well the quiet moves of a position have done.
    #[inline(always)]
    pub fn quiet_merits(&self, position: &Position, context: Context) -> impl Fn(Move) -> i32 {
        static UNKNOWN: [Merit; ARRIVALS] = [HistoryEntry(0); ARRIVALS];
        let after = |earlier: Option<Arrival>| {
            earlier.map_or(&UNKNOWN, |it| &self.continuation[it.index()])
        };
        let (last, before_last) = (after(context[0]), after(context[1]));
        let routes = &self.quiet[position.side_to_move() as usize];
        #[inline(always)]
        move |mv| {
            let arrival = arrival(position, mv);
            routes[route(mv)].get() + last[arrival].get() + before_last[arrival].get()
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
        position
            .id_at(mv.to())
            .map_or(0, |victim| self.capture[arrival(position, mv)][victim.kind() as usize].get())
    }

    #[inline]
    pub fn reward(&mut self, position: &Position, mv: Move, context: Context, bonus: i32) {
        let arrival = arrival(position, mv);
        match position.id_at(mv.to()) {
            Some(victim) => self.capture[arrival][victim.kind() as usize].add(bonus),
            None => {
                self.quiet[position.side_to_move() as usize][route(mv)].add(bonus);
                for earlier in context.into_iter().flatten() {
                    self.continuation[earlier.index()][arrival].add(bonus);
                }
            }
        }
    }
}

#[inline]
fn arrival(position: &Position, mv: Move) -> usize {
    let piece = position.id_at(mv.from()).expect("a legal move starts on a piece");
    Arrival::new(piece, mv.to()).index()
}

#[inline]
fn route(mv: Move) -> usize {
    mv.to_bits().into()
}
