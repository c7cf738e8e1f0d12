//! One search, with all that it needs to run on any thread.

use super::draw_resign::DrawResignPolicy;
use super::{Conclusion, Event, Progress};
use crate::rules::Game;
use crate::search::{Report, Request, Searcher, Signals, Update};

pub struct Plan {
    pub game: Game,
    pub request: Request,
    pub may_resign: bool,
}

impl Plan {
    /// Searches, and tells `listener` of everything but the end.
    pub fn run(
        &self,
        searcher: &mut Searcher,
        signals: Signals,
        listener: &mut impl FnMut(Event),
    ) -> Option<Report> {
        searcher.search(&self.game, &self.request, &signals, |update| {
            listener(match update {
                Update::Report(report) => {
                    Event::Progress(Progress::of(self.game.position(), report))
                }
                Update::CurrentMove { mv, number } => Event::CurrentMove { mv, number },
            });
        })
    }

    pub fn conclude(&self, report: &Report, draw_offered: bool) -> Conclusion {
        let policy = DrawResignPolicy { draw_offered, may_resign: self.may_resign };
        Conclusion {
            decision: policy.decide(&self.game, report),
            progress: Progress::of(self.game.position(), report),
        }
    }
}
