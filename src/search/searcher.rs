//! The search as its callers see it: a table, some threads and a network.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::clock::{Budget, Timer};
use super::endgames::RootEnding;
use super::entry::Entry;
use super::table_access::table_key;
use super::transposition_table::{OutOfMemory, TranspositionTable};
use super::vote::overrule;
use super::worker::{Observer, Shared, ThreadData, Worker};
use super::{Conclusion, Limits, Report, Request, Signals, Update};
use crate::endgame::{Prober, Tables};
use crate::eval::{Evaluator, Network};
use crate::rules::Game;

/// Enough to see what a move gives away.
const GLANCE_DEPTH: u32 = 8;

/// Searches one position at a time, and remembers what it learns for the next.
///
/// The threads all search the whole tree, help each other only through the table (lazy SMP), and
/// vote on the move. One thread that is limited by depth or nodes always gives the same result.
pub struct Searcher {
    network: Arc<Network>,
    table: Arc<TranspositionTable>,
    main: ThreadData,
    helpers: Vec<ThreadData>,
}

impl Searcher {
    /// One thread, and next to no table until [`Searcher::resize_table`] is called.
    pub fn new(network: Arc<Network>) -> Self {
        let main = ThreadData::new(Arc::clone(&network));
        Self { network, table: Arc::default(), main, helpers: Vec::new() }
    }

    /// One thread and a table of so many megabytes.
    pub fn with_table(network: Arc<Network>, megabytes: usize) -> Result<Self, OutOfMemory> {
        let mut searcher = Self::new(network);
        searcher.resize_table(megabytes)?;
        Ok(searcher)
    }

    /// Changes the table's size, which empties it. If memory is short the old table stays.
    pub fn resize_table(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes != self.table.megabytes() {
            self.table =
                Arc::new(TranspositionTable::new(megabytes, || self.table = Arc::default())?);
        }
        Ok(())
    }

    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.helpers.resize_with(threads.get() - 1, || {
            let mut data = ThreadData::new(Arc::clone(&self.network));
            data.prober = Prober::new(Arc::clone(self.main.prober.tables()));
            data
        });
    }

    /// Changes the endgame tables, and forgets the scores that were found without them.
    pub fn set_endgame_tables(&mut self, tables: &Arc<Tables>) {
        for data in std::iter::once(&mut self.main).chain(&mut self.helpers) {
            data.prober = Prober::new(Arc::clone(tables));
        }
        self.clear();
    }

    /// Whether the endgame tables have a certain mate by the side to move, in at most `moves`.
    pub(super) fn has_table_mate(&mut self, game: &Game, moves: Option<u32>) -> bool {
        let mate = RootEnding::of(game, &mut self.main.prober).mate(game);
        let found = mate.and_then(|score| u32::try_from(score.mate_moves()?).ok());
        found.is_some_and(|found| (1..=moves.unwrap_or(u32::MAX)).contains(&found))
    }

    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// Changes the network, and forgets the old one's scores.
    pub fn set_network(&mut self, network: Arc<Network>) {
        for data in std::iter::once(&mut self.main).chain(&mut self.helpers) {
            data.evaluator = Evaluator::new(Arc::clone(&network));
        }
        self.network = network;
        self.clear();
    }

    /// Forgets everything, as for a new game or new rules.
    pub fn clear(&mut self) {
        self.table.clear();
        std::iter::once(&mut self.main).chain(&mut self.helpers).for_each(ThreadData::clear);
    }

    /// Gives a way to ask what the present table knows of a game's position, even in mid-search.
    pub fn prober(&self) -> impl Fn(&Game) -> Option<Entry> + Send + Sync + use<> {
        let table = Arc::downgrade(&self.table);
        move |game| {
            let entry = table.upgrade()?.probe(table_key(&game.played_on()), 0)?;
            Some(Entry {
                mv: entry.mv.filter(|&mv| game.position().check_move(mv).is_ok()),
                ..entry
            })
        }
    }

    /// Searches until a limit or a signal ends it. `observer` sees every report, the last included.
    pub fn search(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        mut observer: impl FnMut(Update),
    ) -> Conclusion {
        match request.limits.mate {
            Some(_) => {
                let observer = |report: &Report| observer(Update::Report(report));
                Some(self.solve(game, request, signals, observer)?.report)
            }
            None => {
                let first = self.run(game, request, signals, Some(&mut observer))?;
                let second = self.second_look(game, request, signals, &first);
                Some(second.inspect(|report| observer(Update::Report(report))).unwrap_or(first))
            }
        }
    }

    /// An ordinary search to the request's limits with nobody watching.
    pub fn conclude(&mut self, game: &Game, request: &Request) -> Conclusion {
        self.run(game, request, &Signals::default(), None)
    }

    pub(super) fn run(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        observer: Option<Observer>,
    ) -> Conclusion {
        let timer = Timer::start(Budget::of(request), signals);
        let game = &*game.played_on();
        let glance = self.glance_past_limit(game, request, signals);
        self.table.start_search();
        let shared = &Shared {
            first_move: glance.as_ref().map(Report::best_move),
            nodes: glance.map_or(0, |report| report.nodes).into(),
            ..Shared::new(&self.table, request, signals)
        };
        thread::scope(|scope| {
            let start = |data| {
                let help = move || Worker::new(shared, data, game).deepen();
                // If the system refuses a thread, the search goes on with fewer.
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = self.helpers.iter_mut().map_while(start).collect();
            let mut main = Worker::new(shared, &mut self.main, game);
            (main.timer, main.observer) = (Some(timer), observer.map(|it| it as Observer));
            let conclusion = main.deepen();
            shared.finished.store(true, Relaxed);
            let voters = helpers.into_iter().filter(|_| request.is_put_to_the_vote());
            let ballots: Vec<_> =
                voters.filter_map(|it| it.join().unwrap_or_else(|it| resume_unwind(it))).collect();
            let elected = overrule(conclusion.as_ref()?, &ballots);
            elected.inspect(|report| main.tell(Update::Report(report))).or(conclusion)
        })
    }

    /// One ply before the move limit, every quiet move draws. A GUI may play on all the same, so a
    /// short search that ignores the limit chooses among them.
    fn glance_past_limit(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
    ) -> Conclusion {
        if game.plies_to_limit() != Some(1) {
            return None;
        }
        let limits = Limits {
            depth: Some(request.limits.depth.unwrap_or(GLANCE_DEPTH).min(GLANCE_DEPTH)),
            nodes: request.limits.nodes.map(|nodes| nodes / 2),
            move_time: Budget::of(request).map(|budget| budget.usual() / 2),
            ..Limits::default()
        };
        let position = game.position();
        let mut quiet =
            request.root_moves.clone().unwrap_or_else(|| position.legal_moves().to_vec());
        quiet.retain(|mv| position.is_empty(mv.to()));
        let request = Request {
            limits,
            root_moves: Some(quiet),
            multi_pv: NonZeroUsize::MIN,
            ..request.clone()
        };
        self.run(&game.with_move_clock_restarted(), &request, signals, None)
    }
}
