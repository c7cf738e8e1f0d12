//! The searches behind a review.

use std::sync::atomic::{AtomicBool, Ordering};

use super::ReviewedMove;
use crate::board::Move;
use crate::engine::{Engine, Options, Score, SearchError, Task, Variation};
use crate::record::Record;
use crate::rules::Game;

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

    /// From the end, so that the transposition table already knows where the game's moves lead.
    fn review_backwards(
        &mut self,
        mut game: Game,
        mut step: impl FnMut(),
    ) -> Result<Vec<ReviewedMove>, SearchError> {
        let mut later = match game.outcome().map(|outcome| outcome.result.winner()) {
            Some(None) => Score::Centipawns(0),
            Some(Some(side)) if side == game.position().side_to_move() => Score::WinIn(0),
            Some(Some(_)) => Score::LossIn(0),
            None => self.best_line(&game, None)?.score,
        };
        let mut moves = Vec::new();
        while let Some(mv) = game.undo() {
            let reviewed = self.review_move(&game, mv, one_ply_earlier(later))?;
            if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
                break;
            }
            later = if reviewed.loss() > 0.0 { reviewed.best_score } else { reviewed.score };
            moves.push(reviewed);
            step();
        }
        moves.reverse();
        Ok(moves)
    }

    fn review_move(
        &mut self,
        game: &Game,
        mv: Move,
        score: Score,
    ) -> Result<ReviewedMove, SearchError> {
        let Variation { score: best_score, moves: best_line, .. } = self.best_line(game, None)?;
        let score = if best_line.first() == Some(&mv) { best_score } else { score };
        let side = game.position().side_to_move();
        let mut reviewed = ReviewedMove { mv, side, score, best_score, best_line };
        // Scores from neighbouring plies differ a little by chance, so a move is searched again
        // from the same position before it is blamed.
        if !reviewed.better_line().is_empty() && !matches!(score, Score::LossIn(_)) {
            reviewed.score = score.max(self.best_line(game, Some(mv))?.score);
        }
        Ok(reviewed)
    }

    fn best_line(&mut self, game: &Game, only: Option<Move>) -> Result<Variation, SearchError> {
        let task = Task { moves: only.map(|mv| vec![mv]), ..self.task.clone() };
        self.engine.set_game(game.clone());
        let conclusion = match self.stop {
            Some(stop) => self.engine.search_until(task, stop, drop),
            None => self.engine.search(task),
        };
        conclusion?.progress.lines.into_iter().next().ok_or(SearchError::NoMove)
    }
}

/// A position's score, as the score of the move that led to it.
fn one_ply_earlier(score: Score) -> Score {
    match score {
        Score::Centipawns(_) => -score,
        Score::WinIn(plies) => Score::LossIn(plies + 1),
        Score::LossIn(plies) => Score::WinIn(plies + 1),
    }
}
