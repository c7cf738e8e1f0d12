//! The search as its callers see it: a table, some threads and a network.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::clock::{Budget, Timer};
use super::entry::Entry;
use super::table_access::table_key;
use super::transposition_table::{OutOfMemory, TranspositionTable};
use super::worker::{Shared, ThreadData, Worker};
use super::{Conclusion, Report, Request, Signals};
use crate::eval::{Evaluator, Network};
use crate::rules::Game;

/// Searches one position at a time, and remembers what it learns for the next.
///
/// The threads all search the whole tree, and help each other only through the table (lazy SMP).
/// One thread that is limited by depth or nodes always gives the same result.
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
        self.helpers.resize_with(threads.get() - 1, || ThreadData::new(Arc::clone(&self.network)));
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
            let entry = table.upgrade()?.probe(table_key(game), 0)?;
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
        mut observer: impl FnMut(&Report),
    ) -> Conclusion {
        match request.limits.mate {
            Some(_) => self.solve(game, request, signals, observer).map(|solution| solution.report),
            None => self.run(game, request, signals, Some(&mut observer)),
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
        observer: Option<&mut dyn FnMut(&Report)>,
    ) -> Conclusion {
        let timer = Timer::start(Budget::of(request), signals);
        self.table.start_search();
        let shared = &Shared {
            table: &self.table,
            request,
            signals,
            finished: false.into(),
            nodes: 0.into(),
        };
        thread::scope(|scope| {
            for data in &mut self.helpers {
                let help = move || Worker::new(shared, data, game, None).deepen(None);
                // If the system refuses a thread, the search goes on with fewer.
                if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                    break;
                }
            }
            let conclusion =
                Worker::new(shared, &mut self.main, game, Some(timer)).deepen(observer);
            shared.finished.store(true, Relaxed);
            conclusion
        })
    }
}
