//! When to agree to a draw, and when to resign.

use super::{Decision, Score};
use crate::rules::Game;
use crate::search::Report;

/// An advantage no greater than this is not worth playing on for.
const LEVEL: Score = Score::Centipawns(10);
/// About two chariots down.
const HOPELESS: Score = Score::Centipawns(-1800);
/// A shallower search may misjudge an exchange that is half made.
const SURE_DEPTH: u32 = 4;

pub struct DrawResignPolicy {
    pub draw_offered: bool,
    pub may_resign: bool,
}

impl DrawResignPolicy {
    /// A draw is offered only when neither side can win, as some clients take an offer for the
    /// end of the game.
    pub fn decide(&self, game: &Game, report: &Report) -> Decision {
        let score = Score::of(report.score());
        let draw = (self.draw_offered && score <= LEVEL) || game.has_dead_material();
        let is_sure = report.depth >= SURE_DEPTH || matches!(score, Score::LossIn(_));
        let resign = self.may_resign && !draw && is_sure && score <= HOPELESS;
        Decision { mv: report.best_move(), ponder: report.ponder_move(), draw, resign }
    }
}
