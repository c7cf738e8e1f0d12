//! The searches behind a review.
//!
//! They go from the end of the game backwards. A move is worth what the position after it has been
//! found to be worth, so only the other moves are searched, and the better of the two is passed on.
//! What the game itself showed thus reaches the earlier moves, and the score changes only by a loss.

use std::sync::atomic::{AtomicBool, Ordering};

use super::ReviewedMove;
use crate::board::Move;
use crate::engine::{Engine, Options, Score, SearchError, Task};
use crate::record::Record;
use crate::rules::Game;

/// The most plies kept of a line that runs along the game.
const KEPT_PLIES: usize = 32;

/// Best play from a position, and its worth to the side to move.
type Line = (Vec<Move>, Score);

pub struct Reviewer<'a> {
    pub engine: &'a mut Engine,
    pub task: &'a Task,
    pub stop: Option<&'a AtomicBool>,
}

impl Reviewer<'_> {
    /// A verdict on every move, or on fewer if it is stopped.
    pub fn review(
        &mut self,
        record: &Record,
        step: impl FnMut(),
    ) -> Result<Vec<ReviewedMove>, SearchError> {
        let options = self.engine.options().clone();
        // Neither asks for anything that the engine does not already have.
        _ = self.engine.set_options(Options { use_book: false, ..options.clone() });
        self.engine.clear();
        let mut game = record.game();
        game.set_rules(options.rules);
        let moves = self.review_backwards(game, step);
        _ = self.engine.set_options(options);
        moves
    }

    fn review_backwards(
        &mut self,
        mut game: Game,
        mut step: impl FnMut(),
    ) -> Result<Vec<ReviewedMove>, SearchError> {
        let mover = game.position().side_to_move();
        let mut later = match game.outcome().map(|outcome| outcome.result.winner()) {
            Some(None) => (Vec::new(), Score::Centipawns(0)),
            Some(Some(winner)) if winner == mover => (Vec::new(), Score::WinIn(0)),
            Some(Some(_)) => (Vec::new(), Score::LossIn(0)),
            None => self.search(&game, None)?,
        };
        let mut moves = Vec::new();
        while let Some(mv) = game.undo() {
            let reviewed = self.review_move(&game, one_ply_earlier(mv, later))?;
            if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
                break;
            }
            later = (reviewed.best_line.clone(), reviewed.best_score);
            moves.push(reviewed);
            step();
        }
        moves.reverse();
        Ok(moves)
    }

    fn review_move(&mut self, game: &Game, played: Line) -> Result<ReviewedMove, SearchError> {
        let (mv, score) = (played.0[0], played.1);
        let beside = |other: Line| {
            let best = if other.1 > score { other } else { played.clone() };
            ReviewedMove::new(game.position(), (mv, score), best)
        };
        let legal = game.position().legal_moves();
        let others: Vec<_> = legal.iter().copied().filter(|&other| other != mv).collect();
        if others.is_empty() {
            return Ok(beside(played.clone()));
        }
        let reviewed = beside(self.search(game, Some(others))?);
        if reviewed.severity().is_none() || matches!(reviewed.best_score, Score::WinIn(_)) {
            return Ok(reviewed);
        }
        // The played move has had a search to itself. So does its rival, before any blame.
        let (line, again) = self.search(game, Some(vec![reviewed.best_line[0]]))?;
        Ok(if again < reviewed.best_score { beside((line, again)) } else { reviewed })
    }

    fn search(&mut self, game: &Game, moves: Option<Vec<Move>>) -> Result<Line, SearchError> {
        let task = Task { moves, ..self.task.clone() };
        self.engine.set_game(game.clone());
        let conclusion = match self.stop {
            Some(stop) => self.engine.search_until(task, stop, drop),
            None => self.engine.search(task),
        };
        let best = conclusion?.progress.lines.into_iter().next().ok_or(SearchError::NoMove)?;
        Ok((best.moves, best.score))
    }
}

/// The line from a position, as the line of the move that led to it.
fn one_ply_earlier(mv: Move, (later, score): Line) -> Line {
    let score = match score {
        Score::Centipawns(_) => -score,
        Score::WinIn(plies) => Score::LossIn(plies + 1),
        Score::LossIn(plies) => Score::WinIn(plies + 1),
    };
    ([mv].into_iter().chain(later).take(KEPT_PLIES).collect(), score)
}
