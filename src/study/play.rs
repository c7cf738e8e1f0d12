//! A game against the engine, typed line by line.

use std::fs;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use super::screen::BoardStyle;
use crate::board::{Move, Side};
use crate::engine::{Engine, Options, Task};
use crate::record::{self, MoveTextError, Notation, Record};
use crate::rules::{Game, GameResult};
use crate::storage::{OutputError, OutputRule};

const HELP: &str = "\
Type a move as h2e2 (from, to), C2.5 or 炮二平五, or one of:
  hint         suggest a move
  undo         take back your last move
  moves        list the game so far
  board        draw the board again
  flip         turn the board round
  save [FILE]  save the game as PGN
  resign       give the game up
  new          start again
  quit         leave";

const MAX_LINE: u64 = 4096;

/// What is chosen before the game.
pub struct PlaySettings {
    pub game: Game,
    /// The player's side.
    pub side: Side,
    /// The engine, as the record names it.
    pub opponent: String,
    /// The search for each of the engine's moves, and for a hint.
    pub task: Task,
    pub notation: Notation,
    pub style: BoardStyle,
    /// What `save` may replace.
    pub outputs: OutputRule,
}

/// A player, the engine and their game.
pub struct TerminalGame<W> {
    settings: PlaySettings,
    engine: Engine,
    has_resigned: bool,
    /// Where this game was last saved, and as what. Nothing else is replaced.
    saved: Option<(PathBuf, String)>,
    out: W,
}

impl<W: Write> TerminalGame<W> {
    pub fn new(settings: PlaySettings, engine: Engine, out: W) -> Self {
        Self { settings, engine, has_resigned: false, saved: None, out }
    }

    /// Plays until `quit` or the end of the input.
    pub fn run(mut self, mut input: impl BufRead) -> io::Result<()> {
        let PlaySettings { side, opponent, .. } = &self.settings;
        writeln!(self.out, "You play {side} against {opponent}.\n{HELP}")?;
        self.go_on()?;
        loop {
            write!(self.out, "> ")?;
            self.out.flush()?;
            let mut bytes = Vec::new();
            if input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? == 0 {
                return writeln!(self.out);
            }
            if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            let line = record::decode(&bytes);
            let line = line.trim_start_matches('\u{FEFF}').trim();
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            match word.to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" | "退出" => return Ok(()),
                "help" | "?" | "帮助" => writeln!(self.out, "{HELP}")?,
                "hint" | "提示" => self.hint()?,
                "undo" | "悔棋" => self.undo()?,
                "moves" => self.list_moves()?,
                "board" => self.show()?,
                "flip" => {
                    self.settings.style.bottom = !self.settings.style.bottom;
                    self.show()?;
                }
                "save" | "保存" => self.save(rest.trim().trim_matches('"'))?,
                "resign" | "认输" => {
                    self.has_resigned |= self.ending().is_none();
                    self.announce()?;
                }
                "new" => self.start_again()?,
                _ => self.take_move(line)?,
            }
        }
    }

    fn game(&self) -> &Game {
        &self.settings.game
    }

    /// The result and the reason for it, if the game is over.
    fn ending(&self) -> Option<(GameResult, String)> {
        let side = self.settings.side;
        if self.has_resigned {
            return Some((GameResult::loss_for(side), format!("{side} resigns")));
        }
        self.game().outcome().map(|outcome| (outcome.result, outcome.explanation()))
    }

    fn take_move(&mut self, text: &str) -> io::Result<()> {
        match self.settings.notation.parse(self.game().position(), text) {
            Err(MoveTextError::Unreadable) => {
                writeln!(self.out, "That is neither a move nor a command; help lists them.")
            }
            _ if self.ending().is_some() => self.announce(),
            Err(why) => writeln!(self.out, "That move is {why}."),
            Ok(mv) => {
                self.make("You play", mv)?;
                self.go_on()
            }
        }
    }

    fn make(&mut self, who_plays: &str, mv: Move) -> io::Result<()> {
        writeln!(self.out, "{who_plays} {}.", self.name(mv))?;
        self.settings.game.play(mv).map_err(io::Error::other)
    }

    fn name(&self, mv: Move) -> String {
        match self.settings.notation {
            Notation::Iccs => mv.to_string(),
            notation => format!("{} ({mv})", notation.text(self.game().position(), mv)),
        }
    }

    /// Lets the engine move if it is its turn, and shows where the game stands.
    fn go_on(&mut self) -> io::Result<()> {
        if self.game().position().side_to_move() != self.settings.side && self.ending().is_none() {
            self.out.flush()?;
            let mv = self.search()?;
            self.make("Chuhe plays", mv)?;
        }
        self.show()
    }

    fn search(&mut self) -> io::Result<Move> {
        self.engine.set_game(self.settings.game.clone());
        let conclusion =
            self.engine.search(self.settings.task.clone()).map_err(io::Error::other)?;
        Ok(conclusion.decision.mv)
    }

    fn show(&mut self) -> io::Result<()> {
        let board =
            self.settings.style.draw(self.game().position(), self.game().moves().next_back());
        writeln!(self.out, "\n{board}")?;
        self.announce()
    }

    fn announce(&mut self) -> io::Result<()> {
        let Some((result, reason)) = self.ending() else {
            let check = if self.game().position().in_check() { "Check! " } else { "" };
            let number = self.game().fen().move_number;
            return writeln!(self.out, "{check}Move {number}, {} to play.", self.settings.side);
        };
        let verdict = ["Chuhe wins", "A draw", "You win"];
        let verdict = verdict[usize::from(result.half_points(self.settings.side))];
        writeln!(self.out, "{verdict}, {result}. {reason}. Type save, undo, new or quit.")
    }

    /// Suggests a move at full strength, whatever the level.
    fn hint(&mut self) -> io::Result<()> {
        if self.ending().is_some() {
            return self.announce();
        }
        let opponent = self.engine.options().clone();
        let adviser = Options { rules: opponent.rules, use_book: false, ..Options::default() };
        // Neither asks for anything that the engine does not already have.
        _ = self.engine.set_options(adviser);
        let found = self.search();
        _ = self.engine.set_options(opponent);
        writeln!(self.out, "Try {}.", self.name(found?))
    }

    fn undo(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.has_resigned) {
            return self.show();
        }
        let is_players_turn = self.game().position().side_to_move() == self.settings.side;
        let plies = if is_players_turn { 2 } else { 1 };
        if self.game().plies() < plies {
            return writeln!(self.out, "You have no move to take back.");
        }
        for _ in 0..plies {
            self.settings.game.undo();
        }
        self.show()
    }

    fn start_again(&mut self) -> io::Result<()> {
        while self.settings.game.undo().is_some() {}
        (self.has_resigned, self.saved) = (false, None);
        self.engine.clear();
        self.go_on()
    }

    fn record(&self) -> Record {
        let PlaySettings { game, side, opponent, .. } = &self.settings;
        let mut record = Record::from(game);
        for seat in Side::BOTH {
            record.set_tag(&seat.to_string(), if seat == *side { "Player" } else { opponent });
        }
        if let Some((result, reason)) = self.ending() {
            record.set_result(Some(result));
            record.add_comment(game.plies(), &reason);
        }
        record
    }

    fn list_moves(&mut self) -> io::Result<()> {
        let text = self.record().movetext(self.settings.notation);
        writeln!(self.out, "{text}")
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        let path = match (name, &self.saved) {
            ("", Some((path, _))) => path.clone(),
            ("", None) => unused_name(),
            _ => name.into(),
        };
        let is_own = |path: &_| {
            self.saved
                .as_ref()
                .is_some_and(|(_, last)| fs::read(path).is_ok_and(|it| it == last.as_bytes()))
        };
        let (name, text) =
            (path.display().to_string(), self.record().to_pgn(self.settings.notation));
        let written = self.settings.outputs.claim(&path, is_own).and_then(|output| {
            let written = output.replace(|file| file.write_all(text.as_bytes()));
            written.map_err(|why| OutputError::Io(path.clone(), why))
        });
        match written {
            Ok(()) => {
                self.saved = Some((path, text));
                writeln!(self.out, "Saved as {name}.")
            }
            Err(OutputError::Foreign(_) | OutputError::Input(_)) => {
                writeln!(self.out, "{name} already exists: choose another name.")
            }
            Err(why) => writeln!(self.out, "Not saved: {why}."),
        }
    }
}

fn unused_name() -> PathBuf {
    let mut names = (1u64..).map(|number| PathBuf::from(format!("game-{number}.pgn")));
    names.find(|name| !name.exists()).expect("the names are endless")
}
