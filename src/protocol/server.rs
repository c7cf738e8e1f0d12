//! The engine's side of a dialogue, wherever its lines come from: when each command runs.

use std::ops::ControlFlow;
use std::sync::mpsc::TryRecvError;

use super::backlog::{Backlog, CommandKind};
use super::job::Job;
use super::output::{Output, WriteLine};
use super::session::Session;
use super::{Line, Startup};

pub struct Server {
    session: Session,
    backlog: Backlog,
    input_ended: bool,
}

impl Server {
    pub fn new(startup: Startup, write: WriteLine) -> Self {
        let session = Session::new(startup, Output::new(write));
        Self { session, backlog: Backlog::default(), input_ended: false }
    }

    /// Does all that can be done before another line comes or the job in hand ends. It breaks at
    /// `quit`, the end of the input, or the client's leaving.
    pub fn advance(
        &mut self,
        mut receive: impl FnMut() -> Result<Line, TryRecvError>,
    ) -> ControlFlow<()> {
        let Self { session, backlog, input_ended } = self;
        while !session.printer.output.is_closed() {
            session.finish_job_if(Job::is_ending);
            let next = match &session.job {
                Some(job) if job.is_stopped() => return ControlFlow::Continue(()),
                Some(_) => backlog.pop_urgent(),
                None => backlog.pop(),
            };
            if let Some(line) = next {
                match session.obey(&line) {
                    ControlFlow::Continue(()) => continue,
                    ControlFlow::Break(()) => break,
                }
            }
            if session.job.is_none() && *input_ended {
                break;
            }

            let is_held = session.engine.is_held();
            let is_deaf = *input_ended || backlog.is_full();
            // No word that could end a held search will be heard, or the client has moved on.
            let is_abandoned = is_held && (is_deaf || backlog.holds(CommandKind::Work));
            if let Some(job) = &mut session.job
                && (is_abandoned
                    || backlog.holds(CommandKind::Stop)
                    || (backlog.holds(CommandKind::Quit) && !job.outlasts_quit()))
            {
                job.stop(&session.engine);
                continue;
            }

            if is_deaf || (session.settings.batch && session.job.is_some() && !is_held) {
                return ControlFlow::Continue(());
            }
            match receive() {
                Ok(line) => {
                    session.printer.output.log_input(line.bytes());
                    backlog.push(line, session.syntax());
                }
                Err(TryRecvError::Empty) => return ControlFlow::Continue(()),
                Err(TryRecvError::Disconnected) => *input_ended = true,
            }
        }
        session.finish_job_if(|_| true);
        ControlFlow::Break(())
    }
}
