//! The engine: a game, options, and at most one search at a time.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::inspect::Prober;
use super::openings::Openings;
use super::plan::Plan;
use super::thinking::Thinking;
use super::{Book, Event, Options, Refusal, Task, resources};
use crate::endgame::{Table, Tables};
use crate::eval::Network;
use crate::platform::{self, Instant, SystemTime};
use crate::rules::Game;
use crate::search::{Request, Searcher};

/// A book move is searched only this deep, for its score and a move to ponder on.
const BOOK_DEPTH: u32 = 6;

/// A Xiangqi player. [`Engine::search`] returns its result, and [`Engine::go`] thinks in the
/// background. The [module](super) has an example of each.
///
/// Changing the options, clearing, starting another search and dropping the engine all stop the
/// search in hand first, and wait for its last event.
pub struct Engine {
    pub(super) options: Options,
    pub(super) network: Arc<Network>,
    pub(super) prober: Prober,
    /// The search holds the lock for as long as it runs.
    searcher: Arc<Mutex<Searcher>>,
    game: Game,
    openings: Openings,
    endgame_tables: Arc<Tables>,
    rng: Xoshiro256PlusPlus,
    /// Decides which positions a level misjudges, for the length of a game.
    slips: u64,
    has_table: bool,
    thinking: Option<Thinking>,
}

impl Engine {
    /// An engine at the start position. Its table is not allocated until it is needed.
    pub fn new() -> Self {
        // Games should differ, even between two engines that start together.
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Self::with_seed(now.as_nanos() as u64 ^ u64::from(platform::process_id()) << 32)
    }

    /// An engine whose book moves, and whose mistakes below full strength, follow from `seed`. On
    /// one thread, and limited by depth or nodes, it answers the same calls in the same way.
    pub fn with_seed(seed: u64) -> Self {
        let network = Network::embedded();
        let searcher = Searcher::new(Arc::clone(&network));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self {
            options: Options::default(),
            prober: Prober::of(&searcher),
            searcher: Arc::new(Mutex::new(searcher)),
            network,
            game: Game::default(),
            openings: Openings::new(Vec::new()),
            endgame_tables: Arc::default(),
            slips: rng.random(),
            rng,
            has_table: false,
            thinking: None,
        }
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options. A table, threads or a network that cannot be had keep their old
    /// value, and a bad book or endgame table is passed over. Each gives its reason.
    #[must_use]
    pub fn set_options(&mut self, mut new: Options) -> Vec<Refusal> {
        self.finish();
        let (old, mut searcher) = (&self.options, lock(&self.searcher));
        let mut refusals = Vec::new();
        if new.books != old.books {
            (self.openings, refusals) = Openings::open(&new.books);
        }
        if let Err(refusal) =
            resources::set_threads(&mut searcher, old.busy_threads(), new.busy_threads())
        {
            refusals.push(refusal);
            new.threads = old.busy_threads();
        }
        if new.network != old.network {
            match resources::load_network(new.network.as_deref()) {
                Ok(network) => searcher.set_network(network),
                Err(refusal) => {
                    refusals.push(refusal);
                    new.network.clone_from(&old.network);
                }
            }
            self.network = Arc::clone(searcher.network());
        }
        if new.endgame_tables != old.endgame_tables {
            let (tables, complaint) = Tables::open(&new.endgame_tables);
            self.endgame_tables = Arc::new(tables);
            refusals.extend(
                complaint.map(|why| Refusal(format!("playing without some endgame tables: {why}"))),
            );
        }
        if (new.use_endgame_tables, &new.endgame_tables)
            != (old.use_endgame_tables, &old.endgame_tables)
        {
            searcher.set_endgame_tables(&self.tables_in_use(&new));
        }
        if (new.rules, new.level()) != (old.rules, old.level()) {
            searcher.clear();
        }
        if new.table_megabytes != old.table_megabytes {
            match resources::resize_table(&mut searcher, new.table_megabytes, new.threads) {
                Ok(()) => self.has_table = true,
                Err(refusal) => {
                    refusals.push(refusal);
                    new.table_megabytes = old.table_megabytes;
                }
            }
        }
        self.options = new;
        refusals
    }

    /// Uses the network that `bytes` hold, as a file would, until [`Options::network`] is changed.
    ///
    /// ```
    /// let refusal = chuhe::engine::Engine::new().set_network(b"a typo").unwrap_err();
    /// assert!(refusal.to_string().contains("not a Chuhe network"));
    /// ```
    pub fn set_network(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let network = Network::from_bytes(bytes)
            .map_err(|why| Refusal(format!("cannot use the network: {why}")))?;
        self.finish();
        (self.network, self.options.network) = (Arc::new(network), None);
        self.searcher().set_network(Arc::clone(&self.network));
        Ok(())
    }

    /// Plays from these books, in order of preference, until [`Options::books`] is changed.
    pub fn set_books(&mut self, books: Vec<Book>) {
        self.openings = Openings::new(books);
        self.options.books.clear();
    }

    /// Uses the endgame tables whose files are given, until [`Options::endgame_tables`] is changed.
    ///
    /// ```
    /// let refusal = chuhe::engine::Engine::new().set_endgame_tables(vec![b"a typo".to_vec()]);
    /// assert!(refusal.unwrap_err().to_string().contains("not a Chuhe endgame table"));
    /// ```
    pub fn set_endgame_tables(&mut self, files: Vec<Vec<u8>>) -> Result<(), Refusal> {
        let mut tables = Tables::default();
        for (number, file) in (1..).zip(files) {
            let refusal = |why| Refusal(format!("cannot use endgame table {number}: {why}"));
            tables.insert(Table::from_bytes(file).map_err(refusal)?);
        }
        self.finish();
        self.endgame_tables = Arc::new(tables);
        self.options.endgame_tables.clear();
        self.searcher().set_endgame_tables(&self.tables_in_use(&self.options));
        Ok(())
    }

    fn tables_in_use(&self, options: &Options) -> Arc<Tables> {
        if options.use_endgame_tables { Arc::clone(&self.endgame_tables) } else { Arc::default() }
    }

    /// Sets the game whose last position the next search is about.
    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// Forgets what earlier searches have learnt, as before a new game.
    pub fn clear(&mut self) {
        self.finish();
        lock(&self.searcher).clear();
        self.slips = self.rng.random();
    }

    /// Starts a search and returns at once. `listener` hears its events, on another thread.
    ///
    /// It fails only if the system refuses a thread, and then there is no [`Event::Finished`].
    pub fn go(
        &mut self,
        task: Task,
        mut listener: impl FnMut(Event) + Send + 'static,
    ) -> io::Result<()> {
        let plan = self.plan(&task, &mut listener);
        let searcher = Arc::clone(&self.searcher);
        self.thinking = Some(Thinking::start(&task, move |control| {
            let report = plan.run(&mut lock(&searcher), control.signals(), &mut listener);
            control.hold();
            let conclusion = report.map(|it| plan.conclude(&it, control.is_draw_offered()));
            listener(Event::Finished(conclusion.map(|it| it.decision)));
        })?);
        Ok(())
    }

    /// Ends the search in hand, and makes ready for the next.
    pub(super) fn plan(&mut self, task: &Task, listener: &mut impl FnMut(Event)) -> Plan {
        let asked = Instant::now();
        self.finish();
        self.prepare().into_iter().map(Event::Refused).for_each(listener);
        self.prober = Prober::of(&lock(&self.searcher));

        let mut game = self.game.clone();
        game.set_rules(self.options.rules);
        let mut request = Request {
            root_moves: task.moves.clone(),
            multi_pv: self.options.multi_pv,
            move_overhead: self.options.move_overhead,
            ponders: self.options.ponders,
            skill: self.options.level().zip(Some(self.slips)),
            ..task.limits(asked.elapsed()).into()
        };
        if let Some(mv) = self.openings.choose(&game, task, &self.options, &mut self.rng) {
            let depth = task.depth.map_or(BOOK_DEPTH, |depth| depth.min(BOOK_DEPTH));
            (request.root_moves, request.limits.depth) = (Some(vec![mv]), Some(depth));
        }
        Plan { game, request, may_resign: self.options.resigns && !task.is_endless() }
    }

    pub(super) fn searcher(&self) -> MutexGuard<'_, Searcher> {
        lock(&self.searcher)
    }

    /// Asks the search, if there is one, for its result now.
    pub fn stop(&self) {
        self.thinking.iter().for_each(Thinking::stop);
    }

    /// Tells a pondering search that the opponent has played the expected move.
    pub fn ponder_hit(&self) {
        self.thinking.iter().for_each(Thinking::ponder_hit);
    }

    /// Tells the search, if there is one, that the opponent offers a draw.
    pub fn offer_draw(&self) {
        self.thinking.iter().for_each(Thinking::offer_draw);
    }

    /// Whether the search cannot end without a stop or a ponder hit.
    pub(crate) fn is_held(&self) -> bool {
        self.thinking.as_ref().is_some_and(|thinking| thinking.control.is_held())
    }

    /// Stops the search, if there is one, and waits for its last event.
    pub(crate) fn finish(&mut self) {
        self.thinking.take().into_iter().for_each(Thinking::finish);
    }

    /// Allocates the table if that is still to do: smaller than was asked, if it must be.
    pub(crate) fn prepare(&mut self) -> Option<Refusal> {
        if std::mem::replace(&mut self.has_table, true) {
            return None;
        }
        let Options { table_megabytes: megabytes, threads, .. } = &mut self.options;
        let resize = |size| resources::resize_table(&mut lock(&self.searcher), size, *threads);
        let refusal = resize(*megabytes).err()?;
        while *megabytes > 1 && resize(*megabytes).is_err() {
            *megabytes /= 2;
        }
        Some(Refusal(format!("{refusal}, so it has {megabytes} MB")))
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.finish();
    }
}

fn lock(searcher: &Mutex<Searcher>) -> MutexGuard<'_, Searcher> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}
