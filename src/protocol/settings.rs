//! Every option, declared once: its names, its values, and what it sets.

use std::num::{NonZeroU16, NonZeroUsize};
use std::ops::{Not, RangeInclusive};
use std::path::PathBuf;
use std::time::Duration;

use once_cell::sync::Lazy;

use super::Dialect;
use crate::engine::{Options, Randomness, TUNABLES, Tunable};
use crate::rules::{RepetitionRule, RulingAt};

/// The values of all the options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub engine: Options,
    pub clock_in_seconds: bool,
    pub batch: bool,
    pub shows_odds: bool,
    pub log: Option<PathBuf>,
    /// The button has been pressed, and the table is yet to be cleared.
    pub clear_table: bool,
}

pub struct Setting {
    /// UCCI's name, UCI's, and any others. A dialect that has no name for it has an empty one.
    names: &'static [&'static str],
    pub control: Control,
}

pub enum Control {
    Check(Access<bool>),
    Spin(RangeInclusive<usize>, Access<usize>),
    /// A spin for which 0 asks for the starting value.
    Size(RangeInclusive<usize>, Access<usize>),
    /// The choices, and the place of the chosen one.
    Combo(&'static [&'static str], Access<usize>),
    Path(Access<Option<PathBuf>>),
    /// Paths with `;` between them.
    Paths(Access<Vec<PathBuf>>),
    Button(fn(&mut Settings)),
    Tunable(&'static Tunable),
}

/// How to read an option's value, and how to write it.
pub struct Access<T>(pub fn(&Settings) -> T, pub fn(&mut Settings, T));

/// The [`Access`] to a field, through conversions if it is not of the control's type.
macro_rules! field {
    ($($path:ident).+) => {
        Access(|settings| Clone::clone(&settings.$($path).+), |settings, to| settings.$($path).+ = to)
    };
    ($($path:ident).+, $read:expr, $write:expr) => {
        Access(|settings| $read(settings.$($path).+), |settings, to| settings.$($path).+ = $write(to))
    };
}

pub const fn row(names: &'static [&'static str], control: Control) -> Setting {
    Setting { names, control }
}

/// No declared name may hold `draw`, `resign`, `name`, `type` or `default`: some client would act
/// on the word.
#[rustfmt::skip]
static SETTINGS: &[Setting] = {
    use Control::{Button, Check, Combo, Path, Paths, Size, Spin};
    &[
        row(&["usemillisec", ""], Check(field!(clock_in_seconds, bool::not, bool::not))),
        row(&["hashsize", "Hash"], Size(1..=1 << 17, field!(engine.table_megabytes))),
        row(&["threads", "Threads"], Size(1..=256, field!(engine.threads, NonZeroUsize::get, positive))),
        row(&["clearhash", "Clear Hash"], Button(|settings| settings.clear_table = true)),
        row(&["ponder", "Ponder"], Check(field!(engine.ponders))),
        row(&["multipv", "MultiPV"], Spin(1..=128, field!(engine.multi_pv, NonZeroUsize::get, positive))),
        row(&["moveoverhead", "Move Overhead"], Spin(0..=5000, field!(engine.move_overhead, in_ms, from_ms))),
        row(&["repetition", "Repetition Rule"], Combo(&RULES, field!(engine.rules.repetition, |it| place(&RepetitionRule::ALL, it), |at| RepetitionRule::ALL[at]))),
        row(&["movelimit", "Move Limit", "drawmoves"], Spin(0..=10_000, field!(engine.rules.move_limit, or_zero, unless_zero))),
        row(&["occurrences", "Occurrences"], Spin(3..=4, field!(engine.rules.ruling_at, RulingAt::occurrences, ruling_at))),
        row(&["skill", "Skill Level"], Spin(0..=20, field!(engine.skill, usize::from, |level| level as u8))),
        row(&["", "UCI_LimitStrength"], Check(field!(engine.limits_strength))),
        row(&["", "UCI_Elo"], Spin(Options::ELO_RANGE, field!(engine.elo, usize::from, |elo| elo as u16))),
        row(&["showwdl", "UCI_ShowWDL"], Check(field!(shows_odds))),
        row(&["usebook", "OwnBook"], Check(Access(|settings| settings.engine.use_book, ask_for_book))),
        row(&["bookfiles", "Book Files", "bookfile"], Paths(field!(engine.books))),
        row(&["randomness", "Randomness"], Combo(&GRADES, field!(engine.randomness, |it| place(&RANDOMNESS, it), |at| RANDOMNESS[at]))),
        row(&["useegtb", ""], Check(field!(engine.use_endgame_tables))),
        row(&["egtbpaths", "EgtbPaths"], Paths(field!(engine.endgame_tables))),
        row(&["giveup", ""], Check(field!(engine.resigns))),
        row(&["evalfile", "EvalFile"], Path(field!(engine.network))),
        row(&["logfile", "Debug Log File"], Path(field!(log))),
        row(&["batch", ""], Check(field!(batch))),
        // Declared so that clients send it; it is read as the command that it is.
        row(&["newgame", ""], Button(|settings| settings.clear_table = true)),
    ]
};

impl Setting {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        static OF_SEARCH: Lazy<Vec<Setting>> =
            Lazy::new(|| TUNABLES.iter().map(|it| row(&it.names, Control::Tunable(it))).collect());
        SETTINGS.iter().chain(&*OF_SEARCH)
    }

    /// Finds an option by any of its names, whatever their case, spaces and underscores.
    pub fn named(name: &str) -> Option<&'static Self> {
        let plain = |name: &str| name.replace([' ', '_'], "").to_ascii_lowercase();
        let wanted = Some(plain(name)).filter(|name| !name.is_empty())?;
        Self::all().find(|setting| setting.names.iter().any(|name| plain(name) == wanted))
    }

    pub fn takes_path(&self) -> bool {
        matches!(self.control, Control::Path(_) | Control::Paths(_))
    }

    pub fn name(&self, dialect: Dialect) -> Option<&'static str> {
        Some(self.names[dialect as usize]).filter(|name| !name.is_empty())
    }
}

/// Every name of the option that is called `name`; some may be empty.
pub fn option_names(name: &str) -> &'static [&'static str] {
    Setting::named(name).map_or(&[], |setting| setting.names)
}

const RULES: [&str; 3] = {
    let [first, second, third] = RepetitionRule::ALL;
    [first.name(), second.name(), third.name()]
};

const GRADES: [&str; 6] = ["none", "tiny", "small", "medium", "large", "huge"];
const RANDOMNESS: [Randomness; GRADES.len()] = {
    use Randomness::{Huge, Large, Medium, None, Small, Tiny};
    [None, Tiny, Small, Medium, Large, Huge]
};

fn place<T: PartialEq>(all: &[T], wanted: T) -> usize {
    all.iter().take_while(|&other| *other != wanted).count()
}

/// A client that turns the book on wants it for every search that is not analysis.
fn ask_for_book(Settings { engine, .. }: &mut Settings, on: bool) {
    (engine.use_book, engine.book_without_clock) = (on, on);
}

fn ruling_at(occurrence: usize) -> RulingAt {
    if occurrence == 4 { RulingAt::Fourth } else { RulingAt::Third }
}

fn positive(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap_or(NonZeroUsize::MIN)
}

fn or_zero(limit: Option<NonZeroU16>) -> usize {
    limit.map_or(0, |limit| limit.get().into())
}

fn unless_zero(limit: usize) -> Option<NonZeroU16> {
    NonZeroU16::new(limit as u16)
}

fn in_ms(time: Duration) -> usize {
    time.as_millis() as usize
}

fn from_ms(ms: usize) -> Duration {
    Duration::from_millis(ms as u64)
}
