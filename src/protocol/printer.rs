//! How the engine's events and views become lines.

use std::fmt::Display;

use super::output::Output;
use super::settings::{Setting, Settings};
use super::{BestMove, Dialect, Info, Reply, Syntax};
use crate::board::{Move, Position, Square};
use crate::engine::{Appraisal, Decision, Event, Progress};
use crate::rules::Game;

pub fn refusal(why: impl Display) -> String {
    format!("error: {why}")
}

#[derive(Clone)]
pub struct Printer {
    pub output: Output,
    pub dialect: Dialect,
}

impl Printer {
    pub fn reply(&self, reply: Reply) {
        self.output.line(&reply.print(Syntax::new(self.dialect)));
    }

    pub fn message(&self, text: impl ToString) {
        self.reply(Reply::Message(text.to_string()));
    }

    /// Says that an option has not been taken, in a way that a match runner can tell from chatter.
    pub fn refusal(&self, why: impl Display) {
        self.message(refusal(why));
    }

    pub fn handshake(&self, start: &Settings) {
        let name = concat!("Chuhe ", env!("CARGO_PKG_VERSION"));
        for (field, text) in [("name", name), ("author", "the Chuhe project")] {
            self.reply(Reply::Id { field: field.into(), text: text.into() });
        }
        let options = Setting::all().filter_map(|setting| setting.declaration(self.dialect, start));
        options.for_each(|option| self.reply(Reply::Option(option)));
        self.reply(Reply::HelloOk(self.dialect));
    }

    pub fn event(&self, event: Event, shows_odds: bool) {
        match event {
            Event::Refused(refusal) => self.refusal(refusal),
            Event::Progress(progress) => self.progress(progress, shows_odds),
            // With a depth in front, cchess would take it for a line with a variation.
            Event::CurrentMove { mv, number } => self.reply(Reply::Info(Info {
                currmove: Some(mv),
                currmovenumber: Some(number),
                ..Info::default()
            })),
            Event::Finished(None) => self.reply(Reply::NoBestMove),
            Event::Finished(Some(Decision { mv, ponder, draw, resign })) => {
                self.reply(Reply::BestMove(BestMove { mv, ponder, draw, resign }));
            }
        }
    }

    fn progress(&self, progress: Progress, shows_odds: bool) {
        let numbered = self.dialect == Dialect::Uci || progress.lines.len() > 1;
        let speed = progress.nodes as f64 / progress.elapsed.as_secs_f64().max(1e-6);
        for (number, line) in (1..).zip(progress.lines) {
            self.reply(Reply::Info(Info {
                depth: Some(progress.depth),
                seldepth: Some(progress.selective_depth),
                multipv: numbered.then_some(number),
                score: Some(line.score),
                bound: line.bound,
                odds: shows_odds.then_some(line.odds),
                time: Some(progress.elapsed),
                nodes: Some(progress.nodes),
                nps: Some(speed as u64),
                hashfull: Some(progress.table_use),
                tbhits: Some(progress.endgame_hits).filter(|&hits| hits > 0),
                pv: line.moves,
                ..Info::default()
            }));
        }
    }

    pub fn perft(&self, division: &[(Move, u64)], total: u64) {
        division.iter().for_each(|(mv, count)| self.output.line(&format!("{mv}: {count}")));
        self.output.line(&format!("Nodes searched: {total}"));
    }

    pub fn diagram(&self, game: &Game) {
        game.position().diagram().iter().for_each(|line| self.output.line(line));
        self.output.line(&format!("Fen: {}", game.fen()));
        self.output.line(&format!("Key: {:016X}", game.position().key()));
    }

    pub fn appraisal(&self, position: &Position, appraisal: &Appraisal) {
        let cell = |square: Square| {
            let letter = position.piece_at(square).map_or('.', |piece| piece.letter());
            let worth = appraisal.pieces.iter().find(|&&(at, _)| at == square);
            worth.map_or(letter.into(), |(_, worth)| format!("{letter}{worth:+}"))
        };
        let row = |label: String, cells: Vec<String>| {
            let line = cells.iter().fold(label, |line, cell| format!("{line} {cell:<6}"));
            self.output.line(line.trim_end());
        };
        for rank in (0..Square::RANKS).rev() {
            row(
                format!("{rank} "),
                Square::all().filter(|at| at.rank() == rank).map(cell).collect(),
            );
        }
        row("  ".into(), ('a'..='i').map(String::from).collect());
        let (score, side) = (appraisal.score, position.side_to_move());
        self.output
            .line(&format!("Score: {score:+} for {side}, the side to move; a horse is about 400"));
    }
}
