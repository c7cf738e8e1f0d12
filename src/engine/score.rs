//! What a position is worth.

/// A position's worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, on a scale where a horse is about 400.
    Centipawns(i32),
    /// A forced win in so many plies, by mate or by the opponent's forbidden repetition.
    WinIn(u16),
    /// A forced loss in so many plies.
    LossIn(u16),
}

/// How a reported score stands to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// It is the score at that depth.
    #[default]
    Exact,
    /// The score is at least this.
    Lower,
    /// The score is at most this.
    Upper,
}

/// The chances of the side to move, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    /// Of a win.
    pub win: u16,
    /// Of a draw.
    pub draw: u16,
    /// Of a loss.
    pub loss: u16,
}
