//! What one move cost its player.

use crate::board::{Move, Side};
use crate::engine::Score;
use crate::record::Mark;

/// The plies shown of a better line, unless it is a mate.
const BETTER_PLIES: usize = 8;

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

    pub(crate) fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub(crate) fn plural(self) -> &'static str {
        ["inaccuracies", "mistakes", "blunders"][self as usize]
    }
}

/// A move beside the engine's choice. Both scores are for the mover.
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
}

impl ReviewedMove {
    /// The fall in the mover's expected result, where a win is 1 and a draw ½.
    pub fn loss(&self) -> f64 {
        (expected_result(self.best_score) - expected_result(self.score)).max(0.0)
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
        let moves = &self.best_line;
        match self.best_score {
            _ if self.severity().is_none() && !self.misses_mate() => &[],
            Score::WinIn(_) => moves,
            _ => &moves[..moves.len().min(BETTER_PLIES)],
        }
    }
}

fn expected_result(score: Score) -> f64 {
    match score {
        Score::Centipawns(lead) => crate::eval::Score::estimate(lead).expected_result().into(),
        Score::WinIn(_) => 1.0,
        Score::LossIn(_) => 0.0,
    }
}
