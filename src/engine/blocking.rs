//! Searches on the caller's thread, which return their result.

use std::sync::atomic::AtomicBool;

use super::{Conclusion, Engine, Event, Mate, Task};
use crate::search::Signals;

/// Why a search that is waited for gives no result.
///
/// ```
/// use chuhe::engine::{Engine, SearchError, Task};
///
/// assert_eq!(Engine::new().search(Task::default()), Err(SearchError::NoLimit));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The side to move has lost, or the task allows none of its moves.
    #[error("there is no move to choose from")]
    NoMove,
    /// Nothing could end the search.
    #[error("a search that is waited for needs a limit: depth, nodes, mate, time or a clock")]
    NoLimit,
}

impl Engine {
    /// Searches until a limit is reached. With one thread in the options, it starts none.
    pub fn search(&mut self, task: Task) -> Result<Conclusion, SearchError> {
        if !task.has_limit() {
            return Err(SearchError::NoLimit);
        }
        self.search_until(task, &AtomicBool::new(false), drop)
    }

    /// [`Engine::search`], which also ends once `stop` is set, and so needs no limit. `listener`
    /// hears what it would from [`Engine::go`], except [`Event::Finished`].
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// use chuhe::engine::{Engine, Event, Task};
    ///
    /// let stop = AtomicBool::new(false);
    /// let conclusion = Engine::new().search_until(Task::default(), &stop, |event| {
    ///     if matches!(event, Event::Progress(progress) if progress.depth == 5) {
    ///         stop.store(true, Ordering::Relaxed);
    ///     }
    /// })?;
    /// assert!(conclusion.progress.depth >= 5);
    /// # Ok::<(), chuhe::engine::SearchError>(())
    /// ```
    pub fn search_until(
        &mut self,
        task: Task,
        stop: &AtomicBool,
        mut listener: impl FnMut(Event),
    ) -> Result<Conclusion, SearchError> {
        let plan = self.plan(&task, &mut listener);
        let signals = Signals { stop, ..Signals::default() };
        let report = plan.run(&mut self.searcher(), signals, &mut listener);
        Ok(plan.conclude(&report.ok_or(SearchError::NoMove)?, task.draw_offered))
    }

    /// Looks for the shortest forced mate by the side to move, until it has proved one or a limit
    /// is reached. With [`Task::mate`], any mate that short will do. [`Mate`] has an example.
    pub fn solve(&mut self, task: Task) -> Result<Option<Mate>, SearchError> {
        if !task.has_limit() {
            return Err(SearchError::NoLimit);
        }
        let mut plan = self.plan(&task, &mut drop);
        // A book's choice says nothing of mates.
        (plan.request.root_moves, plan.request.limits.depth) = (task.moves, task.depth);
        let solution =
            self.searcher().solve(&plan.game, &plan.request, &Signals::default(), |_| {});
        Ok(solution.and_then(|solution| solution.mate))
    }
}
