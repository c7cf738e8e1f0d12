//! What one move cost its player.

use crate::board::{Move, Position, Side};
use crate::book::is_main_line;
use crate::engine::{Odds, Score};
use crate::record::Mark;

/// The plies shown of a line, unless it is a mate.
const SHOWN_PLIES: usize = 8;

/// The loss that halves a move's accuracy.
const HALVING_LOSS: f64 = 0.1;

/// How bad a move is.
///
/// ```
/// use chuhe::review::Severity;
///
/// assert!(Severity::Blunder > Severity::Mistake);
/// assert_eq!(Severity::Blunder.threshold(), 0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Severity {
    /// The mildest first.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The least [loss](ReviewedMove::loss) that counts as this.
    pub fn threshold(self) -> f64 {
        [0.08, 0.15, 0.30][self as usize]
    }

    pub(crate) fn mark(self) -> Mark {
        [Mark::INACCURACY, Mark::MISTAKE, Mark::BLUNDER][self as usize]
    }

    /// Its name for other programs.
    pub(crate) fn key(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// A move beside the engine's choice. Both scores are for the mover, and a move's `score` is the
/// next move's `best_score` from the other side.
///
/// ```
/// # use chuhe::engine::{Engine, Score, Task};
/// # use chuhe::{record::Reader, review::Review};
/// let game = "4k4/8R/9/9/9/9/9/9/9/R2K5 w moves a0a9";
/// let record = Reader::new(game.as_bytes()).next().unwrap()?;
/// let review = Review::new(record, &mut Engine::new(), &Task::to_depth(3))?;
/// let mate = &review.moves()[0];
/// assert_eq!((mate.score, mate.loss(), mate.severity()), (Score::WinIn(1), 0.0, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move played.
    pub mv: Move,
    /// Who played it.
    pub side: Side,
    /// What it is worth.
    pub score: Score,
    /// What the engine's choice is worth.
    pub best_score: Score,
    /// The engine's choice, and the play expected to follow. Never empty.
    pub best_line: Vec<Move>,
    /// It is in a main line of the opening book, and so loses nothing.
    pub is_book: bool,
    /// It is one of the few moves that decided the game.
    pub is_turning_point: bool,
    /// What each score stands for, in thousandths.
    pub(crate) chances: u16,
    pub(super) best_chances: u16,
}

impl ReviewedMove {
    pub(crate) fn new(
        position: &Position,
        (mv, score): (Move, Score),
        (best_line, best_score): (Vec<Move>, Score),
    ) -> Self {
        Self {
            mv,
            side: position.side_to_move(),
            score,
            best_score,
            best_line,
            is_book: is_main_line(position, mv),
            is_turning_point: false,
            chances: winning_chances(position, score),
            best_chances: winning_chances(position, best_score),
        }
    }

    /// The mover's winning chances after it, from 0 to 1: the engine's [`Odds`] of a win, and half
    /// of those of a draw.
    pub fn chances(&self) -> f64 {
        f64::from(self.chances) / 1000.0
    }

    /// How far it lowers the mover's [chances](Self::chances) below those of the engine's choice.
    pub fn loss(&self) -> f64 {
        f64::from(self.thousandths_lost()) / 1000.0
    }

    pub(crate) fn thousandths_lost(&self) -> u16 {
        if self.is_book { 0 } else { self.best_chances.saturating_sub(self.chances) }
    }

    pub(super) fn accuracy(&self) -> f64 {
        0.5_f64.powf(self.loss() / HALVING_LOSS)
    }

    /// How bad it is, if it is bad at all.
    pub fn severity(&self) -> Option<Severity> {
        Severity::ALL.into_iter().rfind(|severity| self.loss() >= severity.threshold())
    }

    /// Whether a forced win was there, and the move let it go.
    pub fn misses_mate(&self) -> bool {
        matches!(self.best_score, Score::WinIn(_)) && !matches!(self.score, Score::WinIn(_))
    }

    /// What to have played instead. It is empty unless the move was bad enough for it to matter.
    pub fn better_line(&self) -> &[Move] {
        let matters = self.severity().is_some() || self.misses_mate() || self.is_turning_point;
        if matters { self.shown_line() } else { &[] }
    }

    /// As much of the best line as is worth reading.
    pub(crate) fn shown_line(&self) -> &[Move] {
        match self.best_score {
            Score::WinIn(_) => &self.best_line,
            _ => &self.best_line[..self.best_line.len().min(SHOWN_PLIES)],
        }
    }
}

/// In thousandths, for the side to move.
pub(crate) fn winning_chances(position: &Position, score: Score) -> u16 {
    match score {
        Score::Centipawns(lead) => {
            let odds = Odds::of(position, crate::eval::Score::estimate(lead));
            odds.win + odds.draw / 2
        }
        Score::WinIn(_) => 1000,
        Score::LossIn(_) => 0,
    }
}
