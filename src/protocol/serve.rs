//! The loop that listens to standard input, and decides when each command runs.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::backlog::{Backlog, CommandKind};
use super::session::Session;
use super::{Line, Lines, Startup};

/// Plays the engine's part until `quit`, the end of the input, or the client's leaving.
pub fn serve(startup: Startup) -> io::Result<()> {
    let input = listen()?;
    let mut session = Session::new(startup);
    let mut backlog = Backlog::default();
    let mut input_ended = false;
    while !session.printer.output.is_closed() {
        session.job_done_if(|job| job.is_ending());
        let next = if session.job.is_some() { backlog.pop_urgent() } else { backlog.pop() };
        if let Some(line) = next {
            match session.obey(&line) {
                ControlFlow::Continue(()) => continue,
                ControlFlow::Break(()) => break,
            }
        }
        if session.job.is_none() && input_ended {
            break;
        }

        let is_held = session.engine.is_held();
        let is_deaf = input_ended || backlog.is_full();
        // No word that could end a held search will be heard, or the client has moved on.
        let is_abandoned = is_held && (is_deaf || backlog.holds(CommandKind::Work));
        if session.job_done_if(|job| {
            is_abandoned
                || backlog.holds(CommandKind::Stop)
                || (backlog.holds(CommandKind::Quit) && !job.outlasts_quit())
        }) {
            continue;
        }

        if is_deaf || (session.settings.batch && session.job.is_some() && !is_held) {
            thread::park();
            continue;
        }
        match input.try_recv() {
            Ok(line) => {
                session.printer.output.log_input(line.bytes());
                backlog.push(line, session.syntax());
            }
            Err(TryRecvError::Empty) => thread::park(),
            Err(TryRecvError::Disconnected) => input_ended = true,
        }
    }
    session.job_done_if(|_| true);
    Ok(())
}

/// Reads standard input on a thread of its own, which wakes this one for each line and at the end.
fn listen() -> io::Result<Receiver<Line>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    let session = thread::current();
    thread::Builder::new().spawn(move || {
        let mut lines = Lines::new(io::stdin().lock());
        _ = lines.try_for_each(|line| sender.send(line).map(|()| session.unpark()));
        drop(sender);
        session.unpark();
    })?;
    Ok(receiver)
}
