//! The chances of a win, a draw and a loss that a score stands for.

use super::Score;
use crate::board::{Kind, Position};

/// The chances of each result for the side to move, in thousandths that add up to 1,000.
/// [`Conclusion`](crate::engine::Conclusion) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Odds {
    /// That it wins.
    pub win: u16,
    /// That the game is drawn.
    pub draw: u16,
    /// That it loses.
    pub loss: u16,
}

/// A win, a draw and a loss are as likely as `e^(slope × score)`, `e^drawishness` and
/// `e^(−slope × score)`. Each number is given for a board with no attackers and for a full one,
/// since the same score is far more often a draw in an ending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OddsModel {
    pub slope: [f64; 2],
    pub drawishness: [f64; 2],
}

/// What the model knows of a position.
#[derive(Clone, Copy)]
pub struct Prospect {
    /// The score, in units of [`Score::PER_LOGIT`].
    pub lead: f64,
    /// How like an empty board and how like a full one it is. The two add up to 1.
    pub phase: [f64; 2],
}

impl Prospect {
    pub fn new(position: &Position, score: Score) -> Self {
        let force = |position: &Position| -> f64 {
            let force = |kind| match kind {
                Kind::Chariot => 4.0,
                Kind::Horse | Kind::Cannon => 2.0,
                Kind::Soldier => 0.5,
                Kind::General | Kind::Advisor | Kind::Elephant => 0.0,
            };
            position.pieces().map(|(_, piece)| force(piece.kind)).sum()
        };
        let full = force(position) / force(&Position::start());
        let lead = f64::from(score.centipawns()) / f64::from(Score::PER_LOGIT);
        Self { lead, phase: [1.0 - full, full] }
    }
}

impl OddsModel {
    /// From `chuhe calibrate`, as `docs/training.md` describes.
    pub const BUILT_IN: Self = Self { slope: [5.07, 2.02], drawishness: [4.13, 0.14] };

    /// The chances of a win, a draw and a loss.
    pub fn chances(&self, Prospect { lead, phase }: Prospect) -> [f64; 3] {
        let blend = |ends: [f64; 2]| ends[0] * phase[0] + ends[1] * phase[1];
        let lead = blend(self.slope) * lead;
        let weights = [lead, blend(self.drawishness), -lead].map(|it| (it - lead.abs()).exp());
        weights.map(|weight| weight / weights.iter().sum::<f64>())
    }
}

impl Odds {
    pub(crate) fn of(position: &Position, score: Score) -> Self {
        let chances = OddsModel::BUILT_IN.chances(Prospect::new(position, score));
        let [win, _, loss] = chances.map(|chance| (1000.0 * chance).round() as u16);
        Self { win, draw: 1000_u16.saturating_sub(win + loss), loss }
    }
}
