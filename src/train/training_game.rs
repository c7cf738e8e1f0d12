//! A game to learn from: its moves with their scores, and the lines that were taken back.

use crate::board::{Dangers, Move, Position};
use crate::eval::Score;
use crate::rules::GameResult;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    pub number: u32,
    pub start: Position,
    /// Each move, with the search's score of the position that it was played in.
    pub plies: Vec<(Move, Score)>,
    /// An unfinished game has none.
    pub result: Option<GameResult>,
    /// The last to be played comes first, so each branches from the line before it.
    pub variations: Vec<Variation>,
}

/// A move that was taken back, and the play that showed it up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The plies from the start to that move.
    pub branch: u16,
    pub plies: Vec<(Move, Score)>,
    pub result: Option<GameResult>,
}

/// A game holds a move that is not legal.
#[derive(Debug, thiserror::Error)]
#[error("game {0} has an illegal move")]
pub struct IllegalGame(u32);

impl TrainingGame {
    /// Shows `visit` each position, with the mover's dangers, its move and its score.
    pub fn replay(
        &self,
        mut visit: impl FnMut(&Position, &Dangers, Move, Score),
    ) -> Result<(), IllegalGame> {
        let mut position = self.start.clone();
        for &(mv, score) in &self.plies {
            let dangers = position.dangers(position.side_to_move());
            if !position.is_legal(mv, &dangers) {
                return Err(IllegalGame(self.number));
            }
            visit(&position, &dangers, mv, score);
            position.make(mv);
        }
        Ok(())
    }

    /// The positions that have a score. A variation's first is also in the line that it branches from.
    pub fn positions(&self) -> usize {
        let others = self.variations.iter().map(|it| it.plies.len().saturating_sub(1));
        self.plies.len() + others.sum::<usize>()
    }

    /// Each variation as a game of its own, from after the move that was taken back.
    pub fn variation_games(&self) -> Result<Vec<Self>, IllegalGame> {
        let (mut line, mut last_plies) = (vec![self.start.clone()], &self.plies);
        let games = self.variations.iter().map(|Variation { branch, plies, result }| {
            let branch = usize::from(*branch);
            for &(mv, _) in last_plies.get(..(branch + 1).saturating_sub(line.len()))? {
                line.push(after(line.last()?, mv)?);
            }
            line.truncate(branch + 1);
            last_plies = plies;
            let (&(blunder, _), rest) = plies.split_first()?;
            let (start, variations) = (after(&line[branch], blunder)?, Vec::new());
            Some(Self {
                number: self.number,
                start,
                plies: rest.into(),
                result: *result,
                variations,
            })
        });
        games.collect::<Option<_>>().ok_or(IllegalGame(self.number))
    }

    /// What the side that is to move after the last ply can expect: the result, or else the last score.
    pub fn last_outlook(&self) -> f32 {
        let first = self.start.side_to_move();
        let mover = if self.plies.len().is_multiple_of(2) { first } else { !first };
        match self.result {
            Some(result) => f32::from(result.half_points(mover)) / 2.0,
            None => self.plies.last().map_or(0.5, |(_, score)| 1.0 - score.expected_result()),
        }
    }
}

fn after(position: &Position, mv: Move) -> Option<Position> {
    let mut after = position.clone();
    after.play(mv).ok().map(|()| after)
}
