//! What each move of a game cost its player.

use std::io;
use std::ops::ControlFlow;

use super::ask;
use crate::board::{Move, Side};
use crate::engine::{Engine, Score, Task, Variation};
use crate::record::{Mark, Record};
use crate::rules::Game;

/// The score at which the odds on the game are e to 1.
const SCORE_SCALE: f64 = crate::eval::Score::PER_LOGIT as f64;

/// The plies shown of a better line, unless it is a mate.
const BETTER_PLIES: usize = 8;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The least loss that counts as this.
    pub fn threshold(self) -> f64 {
        [0.08, 0.15, 0.30][self as usize]
    }

    pub fn mark(self) -> Mark {
        [Mark::INACCURACY, Mark::MISTAKE, Mark::BLUNDER][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["inaccuracies", "mistakes", "blunders"][self as usize]
    }
}

/// A move beside the engine's choice. Both scores are for the mover.
pub struct ReviewedMove {
    pub mv: Move,
    pub side: Side,
    pub score: Score,
    pub best: Variation,
}

impl ReviewedMove {
    /// The fall in the mover's expected result, where a win is 1.
    pub fn loss(&self) -> f64 {
        (expected_result(self.best.score) - expected_result(self.score)).max(0.0)
    }

    pub fn severity(&self) -> Option<Severity> {
        Severity::ALL.into_iter().rfind(|severity| self.loss() >= severity.threshold())
    }

    /// Whether a forced win was there, and the move let it go.
    pub fn misses_mate(&self) -> bool {
        matches!(self.best.score, Score::WinIn(_)) && !matches!(self.score, Score::WinIn(_))
    }

    /// What to have played instead, if the move was bad enough for it to matter.
    pub fn better_line(&self) -> &[Move] {
        let moves = &self.best.moves;
        match self.best.score {
            _ if self.severity().is_none() && !self.misses_mate() => &[],
            Score::WinIn(_) => moves,
            _ => &moves[..moves.len().min(BETTER_PLIES)],
        }
    }
}

fn expected_result(score: Score) -> f64 {
    match score {
        Score::Centipawns(score) => 1.0 / (1.0 + (-f64::from(score) / SCORE_SCALE).exp()),
        Score::WinIn(_) => 1.0,
        Score::LossIn(_) => 0.0,
    }
}

/// A position's score, as the score of the move that led to it.
fn one_ply_earlier(score: Score) -> Score {
    match score {
        Score::Centipawns(score) => Score::Centipawns(-score),
        Score::WinIn(plies) => Score::LossIn(plies + 1),
        Score::LossIn(plies) => Score::WinIn(plies + 1),
    }
}

/// A game, and a verdict on each move of its main line.
pub struct Review {
    pub(super) record: Record,
    pub(super) moves: Vec<ReviewedMove>,
}

impl Review {
    /// Reviews a game with one `task` for each position. `step` hears of each move done, and may
    /// call the review off.
    ///
    /// It works backwards, so that the table already knows where the game's own moves lead.
    pub fn of(
        record: Record,
        engine: &mut Engine,
        task: &Task,
        mut step: impl FnMut() -> ControlFlow<()>,
    ) -> io::Result<Option<Self>> {
        engine.clear();
        let mut game = record.game();
        game.set_rules(engine.options().rules);
        let mut later = match game.outcome().map(|outcome| outcome.result.winner()) {
            Some(None) => Score::Centipawns(0),
            Some(Some(side)) if side == game.position().side_to_move() => Score::WinIn(0),
            Some(Some(_)) => Score::LossIn(0),
            None => best_line(engine, &game, task)?.score,
        };
        let mut moves = Vec::new();
        while let Some(mv) = game.undo() {
            let reviewed = review_move(engine, &game, task, mv, one_ply_earlier(later))?;
            later = if reviewed.loss() > 0.0 { reviewed.best.score } else { reviewed.score };
            moves.push(reviewed);
            if step().is_break() {
                return Ok(None);
            }
        }
        moves.reverse();
        Ok(Some(Self { record, moves }))
    }
}

fn review_move(
    engine: &mut Engine,
    game: &Game,
    task: &Task,
    mv: Move,
    score: Score,
) -> io::Result<ReviewedMove> {
    let best = best_line(engine, game, task)?;
    let score = if best.moves.first() == Some(&mv) { best.score } else { score };
    let mut reviewed = ReviewedMove { mv, side: game.position().side_to_move(), score, best };
    // Scores from neighbouring plies differ a little by chance, so a move gets a second hearing
    // from the same position before it is blamed.
    if !reviewed.better_line().is_empty() {
        let mut only_this = task.clone();
        only_this.moves = Some(vec![mv]);
        let second = best_line(engine, game, &only_this)?.score;
        if expected_result(second) > expected_result(score) && !matches!(score, Score::LossIn(_)) {
            reviewed.score = second;
        }
    }
    Ok(reviewed)
}

fn best_line(engine: &mut Engine, game: &Game, task: &Task) -> io::Result<Variation> {
    ask(engine, game, task)?.best.ok_or_else(|| io::Error::other("the search gave no line"))
}
