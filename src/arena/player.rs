//! A running engine, as the referee deals with it.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::handshake::launch;
use super::played::{Ending, MoveStats};
use super::process::{PipeError, Process, RunControl};
use super::settings::{EngineSpec, Protocol, Timeouts};
use crate::engine::Score;
use crate::protocol::{BestMove, ClockUnit, Command, Dialect, Reply, ReplyError, Syntax};
use crate::rules::Rules;

/// How long an engine has to obey `stop` or `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// What starting an engine has shown it to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub protocol: Protocol,
}

/// Misbehaviour that loses a game.
pub struct Fault {
    pub ending: Ending,
    /// What the engine did: "stops answering".
    pub what: String,
}

pub struct Player {
    process: Process,
    syntax: Syntax,
    scale: f64,
    pub identity: Identity,
    /// What the user should know about how it has been set up.
    pub warnings: Vec<String>,
}

impl Player {
    /// Starts an engine and sets its options. Its protocol is detected unless it is `known`.
    pub fn start(
        spec: &EngineSpec,
        known: Option<&Identity>,
        rules: Rules,
        timeouts: Timeouts,
        control: &RunControl,
    ) -> Result<Self, String> {
        let label = known.map(|known| &known.name).or(spec.name.as_ref()).unwrap_or(&spec.cmd);
        let failed = |why| format!("cannot start {label}: {why}");
        let protocol = known.map(|known| known.protocol).or(spec.proto);
        let dialect = protocol.map(Protocol::dialect);
        let (process, told) =
            launch(spec, dialect, label, timeouts.ready, control).map_err(failed)?;
        let protocol = match protocol {
            Some(Protocol::Uci) | None => told.protocol().map_err(failed)?,
            Some(protocol) => protocol,
        };
        let syntax = told.syntax(protocol, spec.unit);
        let name = spec.name.as_ref().or(told.name.as_ref().filter(|name| !name.is_empty()));
        let name = name.unwrap_or(label).replace(char::is_control, " ");
        let undeclared = spec.options.iter().filter(|(option, _)| told.option(option).is_none());
        let mut warnings: Vec<_> =
            undeclared.map(|(option, _)| format!("{name} declares no option {option}")).collect();
        if syntax.clock_unit == ClockUnit::Seconds && spec.limits.is_timed() {
            warnings.push(format!("{name} is told its time in whole seconds, rounded down"));
        }
        let (identity, scale) = (Identity { name, protocol }, spec.scale.unwrap_or(1.0));
        let mut player = Self { process, syntax, scale, identity, warnings };
        let ready = player.prepare(told.setup(spec, syntax, rules), timeouts);
        ready.map(|()| player).map_err(|fault| failed(format!("it {}", fault.what)))
    }

    pub fn dialect(&self) -> Dialect {
        self.syntax.dialect
    }

    pub fn new_game(&mut self, timeouts: Timeouts) -> Result<(), Fault> {
        self.prepare(vec![Command::NewGame], timeouts)
    }

    /// Sends commands, and waits until the engine has dealt with them.
    fn prepare(&mut self, mut commands: Vec<Command>, timeouts: Timeouts) -> Result<(), Fault> {
        commands.push(Command::IsReady);
        let deadline = Instant::now() + timeouts.ready;
        (self.send(&commands, deadline))
            .and_then(|()| self.skip_to(|reply| *reply == Reply::ReadyOk, deadline))
            .map_err(|error| self.fault(error))
    }

    /// Sends commands that end in `go`, and waits up to `allowance` for the move, if it has one.
    pub fn think(
        &mut self,
        commands: &[Command],
        allowance: Duration,
    ) -> Result<(Option<BestMove>, MoveStats, Duration), Fault> {
        let text = self.print(commands);
        let asked = Instant::now();
        let deadline = asked + allowance;
        self.process.send(&text, deadline).map_err(|error| self.fault(error))?;
        let mut stats = MoveStats::default();
        let best = loop {
            let line = match self.process.line(deadline) {
                Ok(line) if str::from_utf8(line).is_ok() => line,
                Ok(_) => {
                    let what = "prints bytes that are not UTF-8".to_owned();
                    return Err(Fault { ending: Ending::InvalidOutput, what });
                }
                Err(PipeError::TimedOut) => return Err(self.flag_fall(allowance)),
                Err(error) => return Err(self.fault(error)),
            };
            match Reply::parse(line, self.syntax) {
                // After a score, a depth with none of its own has only been begun.
                Ok(Reply::Info(info))
                    if info.multipv.is_none_or(|rank| rank <= 1)
                        && (info.score.is_some() || stats.score.is_none()) =>
                {
                    stats.score = info.score.map(|score| self.scaled(score));
                    stats.depth = info.depth.or(stats.depth);
                }
                Ok(Reply::BestMove(best)) => break Some(best),
                Ok(Reply::NoBestMove) => break None,
                Err(ReplyError::BestMove(text)) => {
                    let what = format!("plays an unreadable move, {text:?}");
                    return Err(Fault { ending: Ending::IllegalMove, what });
                }
                _ => {}
            }
        };
        let elapsed = self.process.time_since(asked);
        stats.millis = (elapsed.as_secs_f64() * 1e3).round() as u32;
        Ok((best, stats, elapsed))
    }

    fn scaled(&self, score: Score) -> Score {
        match score {
            Score::Centipawns(score) => Score::Centipawns((f64::from(score) * self.scale) as i32),
            mate => mate,
        }
    }

    /// An engine that is out of time has lost; whether it obeys `stop` shows if it has also hung.
    fn flag_fall(&mut self, allowance: Duration) -> Fault {
        let deadline = Instant::now() + GRACE;
        let is_move = |reply: &Reply| matches!(reply, Reply::BestMove(_) | Reply::NoBestMove);
        match self.send(&[Command::Stop], deadline).and_then(|()| self.skip_to(is_move, deadline)) {
            Ok(()) => {
                let what = format!("loses on time: no move within {} ms", allowance.as_millis());
                Fault { ending: Ending::Time, what }
            }
            Err(error) => self.fault(error),
        }
    }

    /// Gives the engine a moment to exit by itself.
    pub fn quit(mut self) {
        let deadline = Instant::now() + GRACE;
        let _ =
            self.send(&[Command::Quit], deadline).and_then(|()| self.skip_to(|_| false, deadline));
    }

    fn print(&self, commands: &[Command]) -> String {
        commands.iter().map(|command| command.print(self.syntax) + "\n").collect()
    }

    fn send(&mut self, commands: &[Command], deadline: Instant) -> Result<(), PipeError> {
        self.process.send(&self.print(commands), deadline)
    }

    fn skip_to(&mut self, wanted: fn(&Reply) -> bool, deadline: Instant) -> Result<(), PipeError> {
        while !Reply::parse(self.process.line(deadline)?, self.syntax).is_ok_and(|r| wanted(&r)) {}
        Ok(())
    }

    fn fault(&mut self, error: PipeError) -> Fault {
        let ending = match error {
            PipeError::TimedOut | PipeError::Stopped => Ending::Hang,
            PipeError::Closed => Ending::Crash,
            PipeError::LongLine | PipeError::LongAnswer => Ending::Flood,
        };
        Fault { ending, what: self.process.explain(error) }
    }
}
