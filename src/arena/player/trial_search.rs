//! A first, short search, which shows whether an engine can play at all.

use std::time::Instant;

use super::{GRACE, Player};
use crate::arena::process::{PipeError, printable};
use crate::board::Move;
use crate::protocol::{Command, GameLine, Go, Reply, ReplyError};
use crate::rules::Game;

/// The most lines to keep of what an engine says in its trial.
const MOST_REMARKS: usize = 200;

impl Player {
    /// Sends `setup`, and has the engine find a legal first move. `remarks` gets its free text.
    ///
    /// An `isready` goes before the search, so that an engine that ignores it costs no waiting.
    pub fn try_out(
        &mut self,
        setup: Vec<Command>,
        remarks: &mut Vec<String>,
    ) -> Result<(), String> {
        let game = Game::default();
        let go = Command::Go(Box::new(Go { depth: Some(1), ..Go::default() }));
        let search = [Command::IsReady, Command::Position(GameLine::whole(&game)), go];
        let best = self.trial_move(&[&setup[..], &search].concat(), remarks);
        remarks.extend(self.process.last_error_line());
        let what = match best {
            Ok(Some(mv)) if game.position().check_move(mv).is_ok() => return Ok(()),
            Ok(_) => "gives no legal move".to_owned(),
            Err(error) => self.process.explain(error),
        };
        Err(format!("in a trial search it {what}"))
    }

    fn trial_move(
        &mut self,
        commands: &[Command],
        remarks: &mut Vec<String>,
    ) -> Result<Option<Move>, PipeError> {
        let deadline = Instant::now() + self.timeouts.ready;
        // Not every engine heeds a depth.
        let mut stop_at = Some(Instant::now() + GRACE.min(self.timeouts.ready / 2));
        self.send(commands, deadline)?;
        loop {
            let line = match self.process.line(stop_at.unwrap_or(deadline)) {
                Err(PipeError::TimedOut) if stop_at.take().is_some() => {
                    self.send(&[Command::Stop], deadline)?;
                    continue;
                }
                line => line?,
            };
            let text = printable(line);
            match Reply::parse(text.as_bytes(), self.syntax) {
                Ok(Reply::ReadyOk) => self.profile.answers_isready = true,
                Ok(Reply::BestMove(best)) => return Ok(Some(best.mv)),
                Ok(Reply::NoBestMove) | Err(ReplyError::BestMove(_)) => return Ok(None),
                _ if remarks.len() == MOST_REMARKS => {}
                Ok(Reply::Message(message)) => remarks.push(message),
                Err(ReplyError::Unknown) => remarks.push(text),
                Ok(_) => {}
            }
        }
    }
}
