//! Arguments that several subcommands share.

use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Failure;
use crate::eval::Network;
use crate::rules::{RepetitionRule, Rules, RulingAt};

#[derive(clap::Args)]
pub struct NetworkArg {
    /// The network that plays [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub evalfile: Option<PathBuf>,
}

impl NetworkArg {
    pub fn load(&self) -> Result<Arc<Network>, Failure> {
        network_or_built_in(self.evalfile.as_deref())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// Which repetitions lose: asianrule (perpetual check and chase), checkban (only check) or allowall (none)
    #[arg(long, value_name = "RULE", default_value_t = Rules::default().repetition)]
    repetition: RepetitionRule,
    /// Moves by each side without a capture that draw the game; 0 for no limit
    #[arg(long, alias = "drawmoves", value_name = "MOVES")]
    #[arg(default_value_t = Rules::default().move_limit.map_or(0, NonZeroU16::get))]
    movelimit: u16,
    /// The occurrence of a position at which the arbiter rules: 3 or 4
    #[arg(long, value_name = "N", default_value_t = Rules::default().ruling_at)]
    occurrences: RulingAt,
}

impl RulesArgs {
    pub fn rules(&self) -> Rules {
        Rules {
            repetition: self.repetition,
            move_limit: NonZeroU16::new(self.movelimit),
            ruling_at: self.occurrences,
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("a time is a number of seconds above 0, such as 0.5")
}

pub fn all_cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub fn warn(warning: String) {
    super::failure::note(format_args!("warning: {warning}"));
}

pub fn fraction(text: &str) -> Result<f32, &'static str> {
    let value = text.parse().ok().filter(|value| (0.0..=1.0).contains(value));
    value.ok_or("expected a number from 0 to 1")
}

pub fn network_or_built_in(path: Option<&Path>) -> Result<Arc<Network>, Failure> {
    path.map_or_else(|| Ok(Network::embedded()), |path| load_network(path).map(Arc::new))
}

pub fn load_network(path: &Path) -> Result<Network, Failure> {
    Network::load(path).map_err(|why| Failure::Input(format!("{}: {why}", path.display())))
}
