//! The commands that arrive while the engine is busy, and what they mean for the work in hand.
//!
//! Commands run in the order in which they came, except for the few that concern a running search.

use std::collections::VecDeque;

use super::{Command, Line, MAX_LINE, Syntax};

const MOST_LINES: usize = 4096;

/// What a waiting command means for the work in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CommandKind {
    /// `isready`: answered at once.
    Ping,
    /// It changes nothing, so it need wait only for the commands before it.
    Question,
    /// `ponderhit`: meant for the last search that was asked for.
    PonderHit,
    /// It starts work of its own, so it must not wait behind an endless search.
    Work,
    Stop,
    Quit,
    /// It waits for its turn.
    Change,
}

/// Lines stay unparsed, as what they mean may depend on the commands before them.
#[derive(Default)]
pub struct Backlog {
    lines: VecDeque<(CommandKind, Line)>,
    bytes: usize,
}

impl Backlog {
    pub fn push(&mut self, line: Line, syntax: Syntax) {
        let kind = match Command::read(&line, syntax) {
            Ok(Command::IsReady) => CommandKind::Ping,
            Ok(Command::Probe(_) | Command::Diagram | Command::Eval) => CommandKind::Question,
            Ok(Command::PonderHit { .. }) => CommandKind::PonderHit,
            Ok(Command::Go(_) | Command::Bench) => CommandKind::Work,
            Ok(Command::Stop) => CommandKind::Stop,
            Ok(Command::Quit) => CommandKind::Quit,
            Err(error) if !error.spoils_position() => CommandKind::Question,
            _ => CommandKind::Change,
        };
        self.bytes += line.bytes().len();
        self.lines.push_back((kind, line));
    }

    /// Whether to leave further input unread for now.
    pub fn is_full(&self) -> bool {
        self.lines.len() >= MOST_LINES || self.bytes > 4 * MAX_LINE
    }

    pub fn holds(&self, wanted: CommandKind) -> bool {
        self.lines.iter().any(|&(kind, _)| kind == wanted)
    }

    /// The next line for an idle engine.
    pub fn pop(&mut self) -> Option<Line> {
        self.remove(0)
    }

    /// The next line that need not wait for the work in hand to end.
    pub fn pop_urgent(&mut self) -> Option<Line> {
        let mut behind_work = false;
        for (index, &(kind, _)) in self.lines.iter().enumerate() {
            match kind {
                // The work is about to end, and clients count on its result coming first.
                CommandKind::Stop | CommandKind::Quit => break,
                CommandKind::Ping => return self.remove(index),
                CommandKind::Question if index == 0 => return self.remove(index),
                CommandKind::PonderHit if !behind_work => return self.remove(index),
                CommandKind::Work => behind_work = true,
                _ => {}
            }
        }
        None
    }

    fn remove(&mut self, index: usize) -> Option<Line> {
        let (_, line) = self.lines.remove(index)?;
        self.bytes -= line.bytes().len();
        Some(line)
    }
}
