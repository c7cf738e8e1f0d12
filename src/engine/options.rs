//! How the engine plays, and what it may use.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use crate::book::Randomness;
use crate::platform;
use crate::rules::Rules;
use crate::search::Skill;

/// Everything about an [`Engine`](super::Engine) that can be chosen.
///
/// ```
/// let mut engine = chuhe::engine::Engine::new();
/// let mut options = engine.options().clone();
/// options.table_megabytes = 16;
/// options.network = Some("no such file".into());
/// assert_eq!(engine.set_options(options).len(), 1);
/// assert_eq!((engine.options().table_megabytes, &engine.options().network), (16, &None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The size of the transposition table.
    pub table_megabytes: usize,
    /// The threads that search. No more are started than there are processors to run them.
    pub threads: NonZeroUsize,
    /// How many of the best moves get a score and a line.
    pub multi_pv: NonZeroUsize,
    /// The time that is lost outside the engine on each move.
    pub move_overhead: Duration,
    /// Whether it will also think on the opponent's time, and so can spend its own more freely.
    pub ponders: bool,
    /// How well it plays: from 0, a beginner, to 20, full strength. Below 20 it uses one thread.
    pub skill: u8,
    /// Whether it plays at the level nearest to `elo`, whatever `skill` says.
    pub limits_strength: bool,
    /// The rating to play at, on the scale of the levels' games against each other.
    pub elo: u16,
    /// Whether it resigns a hopeless game.
    pub resigns: bool,
    /// The rules that it plays by, whatever those of the game that it is given.
    pub rules: Rules,
    /// A network file to use instead of the built-in one.
    pub network: Option<PathBuf>,
    /// Whether it plays from its opening books. It never does when analysing.
    pub use_book: bool,
    /// Whether the built-in book also serves a task with no clock. If not, a search to a fixed
    /// depth, time or count of nodes is always a search.
    pub book_without_clock: bool,
    /// Book files, in order of preference. With none, the built-in book serves.
    pub books: Vec<PathBuf>,
    /// How it chooses among a book's moves.
    pub randomness: Randomness,
    /// Whether it consults its endgame tables.
    pub use_endgame_tables: bool,
    /// Folders of the tables that `chuhe endgame build` makes.
    pub endgame_tables: Vec<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            table_megabytes: 64,
            threads: NonZeroUsize::MIN,
            multi_pv: NonZeroUsize::MIN,
            move_overhead: Duration::from_millis(30),
            ponders: false,
            skill: Self::FULL_SKILL,
            limits_strength: false,
            elo: 1500,
            resigns: false,
            rules: Rules::default(),
            network: None,
            use_book: true,
            book_without_clock: false,
            books: Vec::new(),
            randomness: Randomness::default(),
            use_endgame_tables: true,
            endgame_tables: Vec::new(),
        }
    }
}

impl Options {
    /// The [`skill`](Self::skill) that is full strength.
    pub const FULL_SKILL: u8 = Skill::FULL;
    pub(crate) const ELO_RANGE: RangeInclusive<usize> = Skill::RATING_RANGE;

    /// The level that it plays at, unless that is full strength.
    pub(super) fn level(&self) -> Option<Skill> {
        if self.limits_strength { Some(Skill::rated(self.elo)) } else { Skill::new(self.skill) }
    }

    /// More threads would make a level stronger than it should be. More than there are processors
    /// would only keep the one that watches the clock waiting for its turn.
    pub(super) fn busy_threads(&self) -> NonZeroUsize {
        if self.level().is_some() {
            return NonZeroUsize::MIN;
        }
        platform::processors().map_or(self.threads, |cores| self.threads.min(cores))
    }
}

/// Why an option could not be honoured. The engine carries on without it. [`Options`] has an
/// example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub(super) String);
