//! Starting an engine: finding out what it speaks, and which options it is to be given.

use std::time::{Duration, Instant};

use super::process::{PipeError, Process, RunControl, printable};
use super::settings::{EngineSpec, Protocol, Unit};
use crate::protocol::{
    ClockUnit, Command, Declaration, Dialect, OptionType, Ranks, Reply, Syntax, option_names,
};
use crate::rules::Rules;

/// How long `uci` may go unanswered before `ucci` is tried as well.
const FIRST_ANSWER: Duration = Duration::from_secs(1);

/// What an engine says of itself.
pub struct Handshake {
    pub dialect: Dialect,
    pub name: Option<String>,
    options: Vec<Declaration>,
}

/// Starts an engine and greets it. With no dialect given, UCI is tried first: its clock is always
/// in milliseconds, and it has a syntax for mates.
pub fn launch(
    spec: &EngineSpec,
    dialect: Option<Dialect>,
    label: &str,
    timeout: Duration,
    control: &RunControl,
) -> Result<(Process, Handshake), String> {
    let spawn = || {
        let spawned = spec.command().and_then(|command| Process::spawn(command, label, control));
        spawned.map_err(|error| error.to_string())
    };
    let mut process = spawn()?;
    let mut greeted = greet(&mut process, dialect, timeout);
    if dialect.is_none() && matches!(greeted, Err(PipeError::Closed)) {
        // ElephantEye exits when its first line is not `ucci`.
        process = spawn()?;
        greeted = greet(&mut process, Some(Dialect::Ucci), timeout);
    }
    match greeted {
        Ok(handshake) => Ok((process, handshake)),
        Err(PipeError::TimedOut) => {
            let words = dialect.map_or("uci or ucci".to_owned(), |dialect| dialect.to_string());
            Err(format!("it does not answer {words} within {timeout:?}"))
        }
        Err(error) => Err(format!("it {}", process.explain(error))),
    }
}

fn greet(
    process: &mut Process,
    dialect: Option<Dialect>,
    timeout: Duration,
) -> Result<Handshake, PipeError> {
    let deadline = Instant::now() + timeout;
    let syntax = Syntax::new(dialect.unwrap_or(Dialect::Uci));
    let hello = |dialect| Command::Hello(dialect).print(syntax) + "\n";
    let mut try_ucci_at = dialect.is_none().then(|| Instant::now() + FIRST_ANSWER.min(timeout / 2));
    let (mut name, mut options) = (None, Vec::new());
    process.send(&hello(syntax.dialect), deadline)?;
    loop {
        let line = match process.line(try_ucci_at.unwrap_or(deadline)) {
            Err(PipeError::TimedOut) if try_ucci_at.take().is_some() => {
                process.send(&hello(Dialect::Ucci), deadline)?;
                continue;
            }
            line => line?,
        };
        match Reply::parse(printable(line).as_bytes(), syntax) {
            Ok(Reply::HelloOk(dialect)) => return Ok(Handshake { dialect, name, options }),
            Ok(Reply::Id { field, text }) if field == "name" => name = Some(text),
            Ok(Reply::Option(option)) => options.push(option),
            _ => continue,
        }
        try_ucci_at = None;
    }
}

impl Protocol {
    pub(super) fn dialect(self) -> Dialect {
        if self == Self::Ucci { Dialect::Ucci } else { Dialect::Uci }
    }
}

impl Handshake {
    pub fn is_chuhe(&self) -> bool {
        self.name.as_ref().is_some_and(|name| name.starts_with("Chuhe "))
    }

    /// The option that goes by a name, whatever its case and spaces, or else by that name in the
    /// other dialect: `Hash` for `hashsize`.
    pub fn option(&self, name: &str) -> Option<&Declaration> {
        let plain = |name: &str| name.replace(' ', "").to_lowercase();
        let mut names = [&name].into_iter().chain(option_names(name)).map(|name| plain(name));
        names.find_map(|name| self.options.iter().find(|option| plain(&option.name) == name))
    }

    /// The engine's own spelling of an option and of a value, if it takes that value.
    fn setting(&self, name: &str, value: &str) -> Option<Command> {
        let option = self.option(name)?;
        let value = match &option.kind {
            OptionType::Combo(choices) => choices.iter().find(|c| c.eq_ignore_ascii_case(value))?,
            _ => value,
        };
        Some(Command::set_option(&option.name, value))
    }

    pub fn protocol(&self) -> Result<Protocol, String> {
        match self.dialect {
            Dialect::Ucci => Ok(Protocol::Ucci),
            Dialect::Uci if self.option("UCI_Variant").is_none() => Ok(Protocol::Uci),
            Dialect::Uci => (self.setting("UCI_Variant", "xiangqi").map(|_| Protocol::Fairy))
                .ok_or_else(|| "its UCI_Variant option does not offer xiangqi".to_owned()),
        }
    }

    pub fn syntax(&self, protocol: Protocol, unit: Option<Unit>) -> Syntax {
        // Old versions of Fairy-Stockfish read milliseconds without saying so.
        let millis = ["usemillisec", "UCI_Variant"].iter().any(|name| self.option(name).is_some());
        let seconds = protocol == Protocol::Ucci && unit.map_or(!millis, |unit| unit == Unit::S);
        Syntax {
            dialect: protocol.dialect(),
            ranks: if protocol == Protocol::Fairy { Ranks::FromOne } else { Ranks::FromZero },
            clock_unit: if seconds { ClockUnit::Seconds } else { ClockUnit::Milliseconds },
        }
    }

    /// The match's own settings, for those that the engine declares, and then the user's.
    pub fn setup(&self, spec: &EngineSpec, syntax: Syntax, rules: Rules) -> Vec<Command> {
        let move_limit = rules.move_limit.map_or(0, |moves| moves.get());
        let standard = [
            ("UCI_Variant", "xiangqi".to_owned()),
            ("usemillisec", (syntax.clock_unit == ClockUnit::Milliseconds).to_string()),
            ("usebook", false.to_string()),
            ("repetition", rules.repetition.to_string()),
            ("movelimit", move_limit.to_string()),
            ("occurrences", rules.ruling_at.to_string()),
        ];
        let chosen = spec.options.iter().map(|(name, value)| {
            self.setting(name, value).unwrap_or_else(|| Command::set_option(name, value))
        });
        (standard.iter().filter_map(|(name, value)| self.setting(name, value)))
            .chain(self.setting("ponder", "true").filter(|_| spec.ponder))
            .chain(chosen)
            .collect()
    }
}
