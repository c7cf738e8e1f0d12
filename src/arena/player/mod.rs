//! A running engine, as the referee deals with it.

mod answer;
mod trial_search;

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub use answer::Answer;

use super::handshake::{self, Handshake};
use super::played::Ending;
use super::process::{POLL_INTERVAL, PipeError, Process, RunControl};
use super::settings::{EngineSpec, Protocol, Timeouts};
use crate::board::Move;

use crate::protocol::{Command, Reply, ReplyError, Syntax};
use crate::rules::Rules;

/// How long an engine has to obey `stop` or `quit`.
const GRACE: Duration = Duration::from_secs(1);

/// What a handshake has shown an engine to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub protocol: Protocol,
}

/// All that is needed to start an engine again.
#[derive(Clone)]
pub struct Profile {
    pub identity: Identity,
    /// XiangQi Wizard does not ask, so UCCI engines need not answer.
    answers_isready: bool,
}

/// Misbehaviour that loses a game.
pub struct Fault {
    pub ending: Ending,
    /// What the engine did: "stops answering".
    pub what: String,
}

pub struct Player {
    process: Process,
    scale: f64,
    timeouts: Timeouts,
    pub syntax: Syntax,
    pub profile: Profile,
    /// The reply that it is pondering on.
    pub pondering: Option<Move>,
}

impl Player {
    /// Starts an engine and greets it. Its protocol is detected unless it is `known`.
    pub fn launch(
        spec: &EngineSpec,
        known: Option<&Profile>,
        timeouts: Timeouts,
        control: &RunControl,
    ) -> Result<(Self, Handshake), String> {
        let label = known.map_or(spec.label(), |known| &known.identity.name);
        let failed = |why| format!("cannot start {label}: {why}");
        let protocol = known.map(|known| known.identity.protocol).or(spec.proto);
        let dialect = protocol.map(Protocol::dialect);
        let (process, told) =
            handshake::launch(spec, dialect, label, timeouts.ready, control).map_err(failed)?;
        let protocol = match protocol {
            Some(Protocol::Uci) | None => told.protocol().map_err(failed)?,
            Some(protocol) => protocol,
        };
        let name = spec.name.as_ref().or(told.name.as_ref().filter(|name| !name.is_empty()));
        let name = name.map_or(label, String::as_str).replace(char::is_control, " ");
        let unknown = Profile { identity: Identity { name, protocol }, answers_isready: false };
        let profile = known.cloned().unwrap_or(unknown);
        let (syntax, scale) = (told.syntax(protocol, spec.unit), spec.scale.unwrap_or(1.0));
        Ok((Self { process, scale, timeouts, syntax, profile, pondering: None }, told))
    }

    /// Starts an engine that has passed its trial, and sets its options.
    pub fn start(
        spec: &EngineSpec,
        profile: &Profile,
        rules: Rules,
        timeouts: Timeouts,
        control: &RunControl,
    ) -> Result<Self, String> {
        let (mut player, told) = Self::launch(spec, Some(profile), timeouts, control)?;
        let failed =
            |Fault { what, .. }| format!("cannot start {}: it {what}", profile.identity.name);
        player.prepare(told.setup(spec, player.syntax, rules)).map_err(failed).map(|()| player)
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.prepare(vec![Command::NewGame])
    }

    /// Sends commands, and waits until the engine has dealt with them, if it will say.
    fn prepare(&mut self, mut commands: Vec<Command>) -> Result<(), Fault> {
        let (deadline, asks) = (Instant::now() + self.timeouts.ready, self.profile.answers_isready);
        commands.extend(asks.then_some(Command::IsReady));
        let mut done = self.send(&commands, deadline);
        if asks {
            done = done.and_then(|()| self.skip_to(|reply| *reply == Reply::ReadyOk, deadline));
        }
        done.map_err(|error| self.fault(error))
    }

    /// Sends commands that end in `go` or `ponderhit`, and waits up to `allowance` for the move.
    pub fn think(
        &mut self,
        commands: &[Command],
        allowance: Duration,
        opponent: &mut Self,
    ) -> Result<Answer, Fault> {
        self.pondering = None;
        let text = self.print(commands);
        let asked = Instant::now();
        let deadline = asked + allowance;
        self.process.send(&text, deadline).map_err(|error| self.fault(error))?;
        let mut answer = Answer::default();
        answer.best = loop {
            let mut until = deadline;
            if opponent.pondering.is_some() {
                // A full pipe would halt its search.
                opponent.process.read_ahead();
                until = deadline.min(Instant::now() + POLL_INTERVAL);
            }
            let line = match self.process.line(until) {
                Ok(line) => line,
                Err(PipeError::TimedOut) if until < deadline => continue,
                Err(PipeError::TimedOut) => return Err(self.flag_fall(allowance)),
                Err(error) => return Err(self.fault(error)),
            };
            match Reply::parse(line, self.syntax) {
                Ok(Reply::Info(info)) => answer.take_in(&info, self.scale),
                Ok(Reply::BestMove(best)) => break Some(best),
                Ok(Reply::NoBestMove) => break None,
                Err(ReplyError::BestMove(text)) => {
                    let what = format!("plays an unreadable move, {text:?}");
                    return Err(Fault { ending: Ending::IllegalMove, what });
                }
                _ => {}
            }
        };
        answer.elapsed = self.process.time_since(asked);
        answer.stats.millis = (answer.elapsed.as_secs_f64() * 1e3).round() as u32;
        Ok(answer)
    }

    /// Sends commands that end in `go ponder`. Any fault will show when its move is due.
    pub fn ponder(&mut self, reply: Move, commands: &[Command]) {
        self.pondering = Some(reply);
        let _ = self.send(commands, Instant::now() + GRACE);
    }

    /// Ends the pondering, if any, and discards its result.
    pub fn stop_pondering(&mut self) -> Result<(), Fault> {
        // Some engines end early, and would answer a `stop` with a second result.
        if self.pondering.take().is_some() && self.skip_to(is_move, Instant::now()).is_err() {
            self.stop(self.timeouts.ready).map_err(|error| self.fault(error))?;
            self.prepare(Vec::new())?;
        }
        Ok(())
    }

    fn stop(&mut self, wait: Duration) -> Result<(), PipeError> {
        let deadline = Instant::now() + wait;
        self.send(&[Command::Stop], deadline).and_then(|()| self.skip_to(is_move, deadline))
    }

    /// An engine that is out of time has lost; whether it obeys `stop` shows if it has also hung.
    fn flag_fall(&mut self, allowance: Duration) -> Fault {
        match self.stop(GRACE) {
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

fn is_move(reply: &Reply) -> bool {
    matches!(reply, Reply::BestMove(_) | Reply::NoBestMove)
}
