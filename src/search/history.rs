//! Which moves have been causing cutoffs lately.

use super::tunables::{HISTORY_MAX_BONUS, HISTORY_PER_DEPTH};
use crate::board::{Kind, Move, Piece, Position, Square};

/// A piece on the square that it has moved to.
#[derive(Clone, Copy)]
pub struct Arrival(u16);

const ARRIVALS: usize = Piece::COUNT * Square::COUNT;

impl Arrival {
    #[inline]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece.index() * Square::COUNT + square.index()) as u16)
    }

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// The last two moves, the latest first, where they were not passes or before the root.
pub type Context = [Option<Arrival>; 2];

/// A running average that stays within `±LIMIT`.
#[derive(Clone, Copy, Default)]
pub struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    pub fn add(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

type Merit = Tally<16_384>;

pub struct History {
    /// By where the piece arrives, then by where it came from.
    quiet: Vec<[Merit; Square::COUNT]>,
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
            quiet: vec![[Merit::default(); Square::COUNT]; ARRIVALS],
            continuation: vec![[Merit::default(); ARRIVALS]; ARRIVALS],
            capture: vec![[Merit::default(); Kind::COUNT]; ARRIVALS],
        }
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(Merit::default());
        self.continuation.as_flattened_mut().fill(Merit::default());
        self.capture.as_flattened_mut().fill(Merit::default());
    }

    /// How well a legal move has done.
    #[inline]
    pub fn merit(&self, position: &Position, mv: Move, context: Context) -> i32 {
        let arrival = arrival(position, mv);
        match position.id_at(mv.to()) {
            Some(victim) => self.capture[arrival][victim.kind() as usize].get(),
            None => {
                let after = |earlier: Option<Arrival>| {
                    earlier.map_or(0, |it| self.continuation[it.index()][arrival].get())
                };
                self.quiet[arrival][mv.from().index()].get() + after(context[0]) + after(context[1])
            }
        }
    }

    #[inline]
    pub fn reward(&mut self, position: &Position, mv: Move, context: Context, bonus: i32) {
        let arrival = arrival(position, mv);
        match position.id_at(mv.to()) {
            Some(victim) => self.capture[arrival][victim.kind() as usize].add(bonus),
            None => {
                self.quiet[arrival][mv.from().index()].add(bonus);
                for earlier in context.into_iter().flatten() {
                    self.continuation[earlier.index()][arrival].add(bonus);
                }
            }
        }
    }
}

#[inline]
fn arrival(position: &Position, mv: Move) -> usize {
    let piece = position.piece_at(mv.from()).expect("a legal move starts on a piece");
    Arrival::new(piece, mv.to()).index()
}
