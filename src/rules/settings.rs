//! The points on which rule books and clubs differ.

use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

/// The rules that a game is played under.
///
/// ```
/// let mut rules = chuhe::Rules::default();
/// rules.repetition = "checkban".parse()?;
/// # Ok::<(), chuhe::ParseRuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Rules {
    /// Which repetitions lose.
    pub repetition: RepetitionRule,
    /// The moves by each side without a capture that draw the game: 60 by default, or no limit.
    pub move_limit: Option<NonZeroU16>,
    /// When a repeated position ends the game.
    pub ruling_at: RulingAt,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            repetition: RepetitionRule::Asian,
            move_limit: NonZeroU16::new(60),
            ruling_at: RulingAt::Third,
        }
    }
}

/// Which repetitions lose. The rest are draws.
///
/// ```
/// assert_eq!("checkban".parse(), Ok(chuhe::RepetitionRule::CheckBan));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RepetitionRule {
    /// `asianrule`: perpetual check and perpetual chase lose, as in the World Xiangqi rules.
    Asian,
    /// `checkban`: only perpetual check loses.
    CheckBan,
    /// `allowall`: every repetition draws.
    AllowAll,
}

impl RepetitionRule {
    /// Every rule, the default first.
    pub(crate) const ALL: [Self; 3] = [Self::Asian, Self::CheckBan, Self::AllowAll];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Asian => "asianrule",
            Self::CheckBan => "checkban",
            Self::AllowAll => "allowall",
        }
    }
}

/// The occurrence of a position at which the arbiter rules.
///
/// ```
/// let mut rules = chuhe::Rules::default();
/// rules.ruling_at = chuhe::RulingAt::Fourth;
/// chuhe::Game::default().set_rules(rules);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RulingAt {
    /// The usual rule.
    Third,
    /// The club rule that a check may be repeated three times and no more.
    Fourth,
}

impl RulingAt {
    pub(crate) const fn occurrences(self) -> usize {
        match self {
            Self::Third => 3,
            Self::Fourth => 4,
        }
    }
}

/// Text that does not name a setting of the rules.
///
/// ```
/// let error = "5".parse::<chuhe::RulingAt>().unwrap_err();
/// assert_eq!(error.to_string(), "the arbiter rules at occurrence 3 or 4");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseRuleError(&'static str);

impl FromStr for RepetitionRule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        match text.to_ascii_lowercase().as_str() {
            // What older GUIs, and those made for Pikafish, call two of the rules.
            "alwaysdraw" => Ok(Self::AllowAll),
            "allowchase" => Ok(Self::CheckBan),
            name => (Self::ALL.into_iter().find(|rule| rule.name() == name))
                .ok_or(ParseRuleError("the repetition rule is asianrule, checkban or allowall")),
        }
    }
}

impl FromStr for RulingAt {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, ParseRuleError> {
        match text {
            "3" => Ok(Self::Third),
            "4" => Ok(Self::Fourth),
            _ => Err(ParseRuleError("the arbiter rules at occurrence 3 or 4")),
        }
    }
}

impl fmt::Display for RepetitionRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for RulingAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.occurrences().fmt(f)
    }
}
