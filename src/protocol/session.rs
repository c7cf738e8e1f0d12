//! What each command does.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::assignment::{Assignment, Remark};
use super::job::Job;
use super::output::Output;
use super::printer::{Printer, refusal};
use super::settings::Settings;
use super::{
    ClockUnit, Command, CommandError, Dialect, GameLine, Go, Line, Reply, Startup, Syntax,
};
use crate::board::Move;
use crate::engine::bench::Bench;
use crate::engine::{Engine, TableEntry, Task};
use crate::rules::Game;

pub struct Session {
    pub printer: Printer,
    pub engine: Engine,
    pub settings: Settings,
    pub job: Option<Job>,
    start: Settings,
    /// The remarks on the starting values, until these take effect.
    unstarted: Option<Vec<String>>,
    greeted: bool,
    log: Option<PathBuf>,
    /// None after a bad position, so that a stale one is never searched.
    game: Option<Game>,
    banned: Vec<Move>,
}

impl Session {
    pub fn new(Startup { settings, mut remarks }: Startup, output: Output) -> Self {
        let mut session = Self {
            printer: Printer { output, dialect: Dialect::Uci },
            engine: Engine::new(),
            start: settings.clone(),
            settings,
            job: None,
            unstarted: None,
            greeted: false,
            log: None,
            game: Some(Game::default()),
            banned: Vec::new(),
        };
        remarks.extend(session.switch_log().map(refusal));
        session.unstarted = Some(remarks);
        session
    }

    pub fn syntax(&self) -> Syntax {
        let seconds = self.settings.clock_in_seconds;
        let clock_unit = if seconds { ClockUnit::Seconds } else { ClockUnit::Milliseconds };
        Syntax { clock_unit, ..Syntax::new(self.printer.dialect) }
    }

    /// Ends the job, if there is one and `condition` holds of it.
    pub fn finish_job_if(&mut self, condition: impl FnOnce(&Job) -> bool) {
        if let Some(job) = self.job.take_if(|job| condition(job)) {
            job.finish(&mut self.engine);
        }
    }

    /// Breaks at `quit`.
    pub fn obey(&mut self, line: &Line) -> ControlFlow<()> {
        let command = Command::read(line, self.syntax());
        if !matches!(command, Ok(Command::Hello(_) | Command::Quit) | Err(CommandError::Blank)) {
            self.start();
        }
        match command {
            Ok(Command::Hello(dialect)) => self.greet(dialect),
            Ok(Command::IsReady) => {
                self.prepare();
                self.printer.reply(Reply::ReadyOk);
            }
            Ok(Command::SetOption { name, value }) => self.set_option(&name, &value),
            Ok(Command::NewGame) => {
                self.engine.clear();
                self.prepare();
            }
            Ok(Command::Position(game)) => self.set_position(&game),
            Ok(Command::BanMoves(moves)) => {
                self.banned =
                    self.legal_moves_where(|mv| moves.contains(mv) || self.banned.contains(mv));
            }
            Ok(Command::Go(go)) => self.go(&go),
            Ok(Command::PonderHit { draw }) => {
                if draw {
                    self.engine.offer_draw();
                }
                self.engine.ponder_hit();
            }
            Ok(Command::Probe(game)) => self.probe(&game),
            Ok(Command::Bench) => match Bench::run(self.settings.engine.rules) {
                Ok(bench) => self.printer.output.line(&bench.to_string()),
                Err(why) => self.printer.message(why),
            },
            Ok(Command::Diagram) => {
                self.game().into_iter().for_each(|game| self.printer.diagram(game))
            }
            Ok(Command::Eval) => {
                if let Some(position) = self.game().map(Game::position) {
                    self.printer.appraisal(position, &self.engine.appraise(position));
                }
            }
            Ok(Command::Quit) => {
                if self.printer.dialect == Dialect::Ucci {
                    self.printer.reply(Reply::Bye);
                }
                return ControlFlow::Break(());
            }
            // A stop has done its work by now, and any answer could pass for a second result.
            Ok(Command::Stop) | Err(CommandError::Blank) => {}
            Err(error) => self.refuse(&error),
        }
        ControlFlow::Continue(())
    }

    fn greet(&mut self, dialect: Dialect) {
        if self.greeted && dialect != self.printer.dialect {
            return self
                .printer
                .message(format!("the dialect is already {}", self.printer.dialect));
        }
        (self.greeted, self.printer.dialect) = (true, dialect);
        self.printer.handshake(&self.start);
        // XiangQi Wizard's levels send `go depth`, where a UCI script that does so wants a search.
        self.settings.engine.book_without_clock |= dialect == Dialect::Ucci;
        self.start();
    }

    /// Puts the starting values into effect, which may take too long to come before the handshake.
    fn start(&mut self) {
        let Some(remarks) = self.unstarted.take() else { return };
        remarks.iter().for_each(|remark| self.printer.message(remark));
        self.enforce_settings();
        self.start = self.settings.clone();
    }

    fn prepare(&mut self) {
        self.engine.prepare().into_iter().for_each(|refusal| self.printer.refusal(refusal));
        self.settings.engine = self.engine.options().clone();
    }

    /// Clients send options that were never declared, so an unknown one is no error.
    fn set_option(&mut self, name: &str, value: &[u8]) {
        let Some(assignment) = Assignment::new(name, value) else { return };
        match assignment.apply(&mut self.settings, &self.start, Path::new("")) {
            Ok(()) => {}
            Err(remark @ Remark::Adjusted { .. }) => self.printer.message(remark),
            Err(remark @ Remark::Refused { .. }) => self.printer.refusal(remark),
        }
        self.enforce_settings();
    }

    /// Makes the engine and the log follow the settings, and the settings follow what is refused.
    fn enforce_settings(&mut self) {
        for refusal in self.engine.set_options(self.settings.engine.clone()) {
            self.printer.refusal(refusal);
        }
        self.settings.engine = self.engine.options().clone();
        self.switch_log().into_iter().for_each(|refusal| self.printer.refusal(refusal));
        if std::mem::take(&mut self.settings.clear_table) {
            self.engine.clear();
        }
    }

    /// Returns the reason, if it cannot.
    fn switch_log(&mut self) -> Option<String> {
        if self.settings.log == self.log {
            return None;
        }
        let Err(why) = self.printer.output.log_to(self.settings.log.as_deref()) else {
            self.log.clone_from(&self.settings.log);
            return None;
        };
        let refused = std::mem::replace(&mut self.settings.log, self.log.clone())?;
        Some(format!("cannot log to {}: {why}", refused.display()))
    }

    fn set_position(&mut self, line: &GameLine) {
        self.banned.clear();
        match line.replay() {
            Ok(game) => self.game = Some(game),
            Err(why) => self.refuse(&CommandError::Position(why.into())),
        }
    }

    fn refuse(&mut self, error: &CommandError) {
        self.printer.message(error);
        if error.spoils_position() {
            self.game = None;
        } else if let CommandError::Probe(_) = error {
            self.printer.reply(Reply::PopHash(TableEntry::default()));
        }
    }

    /// The game, or a message that there is none.
    fn game(&self) -> Option<&Game> {
        if self.game.is_none() {
            self.printer.message("there is no position: the last one was refused");
        }
        self.game.as_ref()
    }

    fn probe(&mut self, line: &GameLine) {
        match line.replay() {
            Ok(game) => {
                self.printer.reply(Reply::PopHash(self.engine.probe(game).unwrap_or_default()))
            }
            Err(why) => self.refuse(&CommandError::Probe(why.into())),
        }
    }

    fn go(&mut self, go: &Go) {
        let printer = self.printer.clone();
        let started = if let Some(depth) = go.perft {
            let Some(game) = self.game() else { return };
            Job::count(game.position().clone(), depth, printer)
        } else {
            let game = self.game.clone().unwrap_or_default();
            let task = self.task(go, &game);
            self.engine.set_game(game);
            let started = Job::search(&mut self.engine, task, printer, self.settings.shows_odds);
            self.settings.engine = self.engine.options().clone();
            started
        };
        self.job = started
            .inspect_err(|why| {
                self.printer.message(format!("cannot start a thread: {why}"));
                self.printer.reply(Reply::NoBestMove);
            })
            .ok();
    }

    fn task(&self, go: &Go, game: &Game) -> Task {
        let mut moves = self.legal_moves_where(|mv| !self.banned.contains(mv));
        match &go.searchmoves {
            Some(asked) if moves.iter().any(|mv| asked.contains(mv)) => {
                moves.retain(|mv| asked.contains(mv));
            }
            Some(_) if !moves.is_empty() => {
                self.printer.message("none of the searchmoves can be played")
            }
            _ => {}
        }
        let is_narrowed = moves.len() < game.position().legal_moves().len();
        Task {
            depth: go.depth,
            nodes: go.nodes,
            mate: go.mate,
            move_time: go.movetime,
            clock: go.clocks.own(game.position().side_to_move()),
            infinite: go.infinite,
            ponder: go.ponder,
            draw_offered: go.draw,
            moves: is_narrowed.then_some(moves),
        }
    }

    /// There are none after a bad position.
    fn legal_moves_where(&self, wanted: impl Fn(&Move) -> bool) -> Vec<Move> {
        let legal = self.game.iter().flat_map(|game| game.position().legal_moves().to_vec());
        legal.filter(wanted).collect()
    }
}
