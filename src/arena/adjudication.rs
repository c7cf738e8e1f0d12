//! Ending a game early, when both engines agree on how it stands.

use std::num::NonZeroU16;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::played::{Decision, Ending};
use super::settings::Fields;
use crate::board::Side;
use crate::engine::Score;
use crate::rules::MAX_PLIES;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Adjudication {
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
    pub maxmoves: Option<NonZeroU16>,
}

/// A loss once both engines have put one side `score` or more behind for `moves` moves each.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ResignRule {
    pub score: NonZeroU16,
    pub moves: NonZeroU16,
}

/// A draw, from move `after`, once both have scored within `score` of zero for `moves` moves each.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DrawRule {
    pub score: u16,
    pub moves: NonZeroU16,
    pub after: u16,
}

impl Adjudication {
    /// The decision, if there is one, given the exact score that came with each ply, where one did.
    /// `mover` made the last.
    pub(super) fn decide(&self, plies: &[Option<Score>], mover: Side) -> Option<Decision> {
        // Whether the last scores of both engines, as `side` would see them, all pass a test.
        let agree = |moves: NonZeroU16, side: Side, test: &dyn Fn(i32) -> bool| {
            let count = 2 * usize::from(moves.get());
            let signs = if side == mover { [1, -1] } else { [-1, 1] };
            let scores = plies.iter().rev().take(count).map(|score| score.map(worth));
            plies.len() >= count
                && (scores.zip(signs.iter().cycle()))
                    .all(|(score, sign)| score.is_some_and(|score| test(sign * score)))
        };
        if let Some(ResignRule { score, moves }) = self.resign
            && let Some(loser) = (Side::BOTH.into_iter())
                .find(|&side| agree(moves, side, &|seen| seen <= -i32::from(score.get())))
        {
            return Some(Decision::loss(loser, Ending::AdjudicatedWin, "loses by adjudication"));
        }
        if let Some(DrawRule { score, moves, after }) = self.draw
            && plies.len() >= 2 * usize::from(after)
            && agree(moves, mover, &|seen| seen.abs() <= score.into())
        {
            return Some(Decision::draw(Ending::AdjudicatedDraw, "Drawn by adjudication"));
        }
        let longest = self.maxmoves.map_or(MAX_PLIES, |moves| 2 * usize::from(moves.get()));
        (plies.len() >= longest.min(MAX_PLIES))
            .then(|| Decision::draw(Ending::MaxMoves, "The game has reached its greatest length"))
    }
}

/// A mate lies beyond every threshold.
fn worth(score: Score) -> i32 {
    match score {
        Score::Centipawns(score) => score.max(-i32::MAX),
        Score::WinIn(_) => i32::MAX,
        Score::LossIn(_) => -i32::MAX,
    }
}

impl FromStr for ResignRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const MOVES: NonZeroU16 = NonZeroU16::new(3).unwrap();
        let fields = Fields::parse(text, &["score", "moves"])?;
        Ok(Self { score: fields.require("score")?, moves: fields.get("moves")?.unwrap_or(MOVES) })
    }
}

impl FromStr for DrawRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const MOVES: NonZeroU16 = NonZeroU16::new(8).unwrap();
        let fields = Fields::parse(text, &["score", "moves", "after"])?;
        Ok(Self {
            score: fields.require("score")?,
            moves: fields.get("moves")?.unwrap_or(MOVES),
            after: fields.get("after")?.unwrap_or(40),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use Score::{Centipawns as Cp, LossIn, WinIn};

    /// The decision after Red's and Black's scores in turn, the last being Black's.
    fn decide(scores: &[Option<Score>]) -> Option<String> {
        let rules = Adjudication {
            resign: "600,2".parse().ok(),
            draw: "score=10,movecount=1,movenumber=2".parse().ok(),
            maxmoves: NonZeroU16::new(3),
        };
        rules.decide(scores, Side::Black).map(|decision| decision.explanation)
    }

    #[test]
    fn a_win_needs_both_engines_for_long_enough() {
        let red_wins = [Cp(600), Cp(-700), WinIn(5), LossIn(4)].map(Some);
        assert_eq!(decide(&red_wins).unwrap(), "Black loses by adjudication");
        let black_wins = [Cp(-600), Cp(700), LossIn(6), WinIn(5)].map(Some);
        assert_eq!(decide(&black_wins).unwrap(), "Red loses by adjudication");
        assert_eq!(decide(&red_wins[2..]), None);
        assert_eq!(decide(&[Cp(599), Cp(-700), Cp(700), Cp(-700)].map(Some)), None);
        assert_eq!(decide(&[Some(Cp(900)); 4]), None);
        assert_eq!(decide(&[red_wins[0], None, red_wins[2], red_wins[3]]), None);
    }

    #[test]
    fn a_draw_needs_level_scores_late_in_the_game() {
        let level = [Cp(300), Cp(0), Cp(10), Cp(-10)].map(Some);
        assert_eq!(decide(&level).unwrap(), "Drawn by adjudication");
        assert_eq!(decide(&level[2..]), None);
        assert_eq!(decide(&[Cp(0), Cp(0), WinIn(1), Cp(0)].map(Some)), None);
        assert_eq!(decide(&[None; 4]), None);
        assert_eq!(decide(&[None; 6]).unwrap(), "The game has reached its greatest length");
    }
}
