//! What a tournament is: everything that must stay the same for its games to count together.

mod engine;
mod fields;
mod limits;

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

pub use engine::{EngineSpec, Protocol, Unit};
pub use fields::Fields;
pub use limits::{Limits, TimeControl};

use super::adjudication::Adjudication;
use super::openings::{OpeningSource, Openings};
use super::stats::Sprt;
use crate::rules::Rules;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub engines: Vec<EngineSpec>,
    /// For each pairing.
    pub games: NonZeroU32,
    /// The first engine meets each of the others, and they do not meet each other.
    pub gauntlet: bool,
    pub openings: OpeningSource,
    /// How many openings are passed over before the first round's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub openings_skipped: u32,
    #[serde(serialize_with = "write_rules", deserialize_with = "read_rules")]
    pub rules: Rules,
    pub adjudication: Adjudication,
    /// Milliseconds by which an engine may overstep its time.
    pub margin: u32,
    pub sprt: Option<Sprt>,
}

/// How long to wait for an engine when no clock says.
#[derive(Clone, Copy)]
pub struct Timeouts {
    /// For a handshake or a `readyok`.
    pub ready: Duration,
    /// For a move that is limited only by nodes or depth.
    pub search: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { ready: Duration::from_secs(10), search: Duration::from_secs(300) }
    }
}

/// Settings that came later are left out at their defaults, which keeps a default folder's name.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Settings {
    pub const DEFAULT_MARGIN: u32 = 100;

    /// All play all, under the rules of the openings, with no adjudication and no SPRT.
    pub fn new(engines: Vec<EngineSpec>, games: NonZeroU32, openings: &Openings) -> Self {
        Self {
            engines,
            games,
            gauntlet: false,
            openings: openings.source,
            openings_skipped: 0,
            rules: openings.rules,
            adjudication: Adjudication::default(),
            margin: Self::DEFAULT_MARGIN,
            sprt: None,
        }
    }

    /// Every file that the engines are known to read.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.engines.iter().flat_map(|spec| {
            spec.option_files().into_iter().map(|(_, path)| path).chain(spec.program())
        })
    }

    pub fn margin(&self) -> Duration {
        Duration::from_millis(self.margin.into())
    }

    /// The first setting that differs from `other`'s, with both values.
    pub fn difference(&self, other: &Self) -> Option<String> {
        first_difference("", &serde_json::json!(self), &serde_json::json!(other))
    }
}

fn first_difference(path: &str, here: &Value, there: &Value) -> Option<String> {
    let within = |key: &dyn std::fmt::Display, here, there| {
        first_difference(&format!("{path}.{key}"), here, there)
    };
    match (here, there) {
        (Value::Object(a), Value::Object(b)) => {
            a.keys().chain(b.keys()).find_map(|key| within(key, &here[key], &there[key]))
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|i| within(&(i + 1), &a[i], &b[i]))
        }
        (Value::Array(a), Value::Array(b)) => {
            Some(format!("{} has {} items, not {}", &path[1..], a.len(), b.len()))
        }
        // A float may lose its last bit on the way back from a file.
        (Value::Number(a), Value::Number(b)) if a.is_f64() && b.is_f64() => {
            let (a, b) = (a.as_f64()?, b.as_f64()?);
            ((a - b).abs() > 1e-12 * a.abs()).then(|| format!("{} is {a}, not {b}", &path[1..]))
        }
        _ => (here != there).then(|| format!("{} is {here}, not {there}", &path[1..])),
    }
}

/// The rules as the command line spells them.
#[derive(Serialize, Deserialize)]
struct RuleNames {
    repetition: String,
    movelimit: Option<NonZeroU16>,
    occurrences: usize,
}

fn write_rules<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    let (repetition, occurrences) = (rules.repetition.to_string(), rules.ruling_at.occurrences());
    RuleNames { repetition, movelimit: rules.move_limit, occurrences }.serialize(serializer)
}

fn read_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    let names = RuleNames::deserialize(deserializer)?;
    Ok(Rules {
        repetition: names.repetition.parse().map_err(de::Error::custom)?,
        move_limit: names.movelimit,
        ruling_at: names.occurrences.to_string().parse().map_err(de::Error::custom)?,
    })
}
