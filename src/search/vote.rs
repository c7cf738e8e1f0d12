//! Whose move is played, when several threads have searched.

use super::{Report, Request};

/// What the gloomiest thread's say is worth, in centipawns for each ply of its depth.
const LEAST_SAY: i32 = 12;

impl Request {
    /// A fixed depth, several lines and a level are each defined by one thread's search.
    pub(super) fn is_put_to_the_vote(&self) -> bool {
        self.limits.depth.is_none() && self.multi_pv.get() == 1 && self.skill.is_none()
    }
}

/// The main thread's report with a helper's line, if the threads prefer another move. A proven win
/// needs no vote. Otherwise each thread backs its move by its depth and by how well it thinks of it.
pub fn overrule(main: &Report, helpers: &[Report]) -> Option<Report> {
    // The last of equals is chosen.
    let threads = || helpers.iter().chain([main]);
    let elected = if threads().any(|thread| thread.score().is_decisive()) {
        let best = threads().max_by_key(|thread| thread.score())?;
        (-best.score()).is_loss().then_some(best)?
    } else {
        let lowest = threads().map(Report::score).min()?;
        let say = |thread: &Report| (thread.score() - lowest + LEAST_SAY) * thread.depth as i32;
        let votes = |mv| threads().filter(|thread| thread.best_move() == mv).map(say).sum::<i32>();
        threads().max_by_key(|thread| (votes(thread.best_move()), say(thread)))?
    };
    (elected.best_move() != main.best_move()).then(|| Report {
        depth: elected.depth,
        selective_depth: elected.selective_depth,
        lines: elected.lines.clone(),
        ..*main
    })
}
