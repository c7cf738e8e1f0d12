//! A game against the engine, typed line by line.

use std::fs;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use super::screen::BoardStyle;
use crate::board::{Move, Side};
use crate::book::opening_name;
use crate::engine::{Conclusion, Engine, Options, Task};
use crate::language::{Language, Phrase, Text, say};
use crate::record::{self, MoveTextError, Notation, Record};
use crate::review::{score_text, winning_chances};
use crate::rules::{Game, GameResult};
use crate::storage::{OutputError, OutputRule};

/// The engine takes a draw from a player who has at least such winning chances, in thousandths.
const WORTH_A_DRAW: u16 = 450;

/// For so long the opening's name stands under the board.
const OPENING_PLIES: usize = 30;

const MAX_LINE: u64 = 4096;

/// What is chosen before the game.
pub struct PlaySettings {
    pub game: Game,
    /// The player's side.
    pub side: Side,
    /// The engine, as the record names it.
    pub opponent: Text,
    /// The search for each of the engine's moves, and for a hint.
    pub task: Task,
    pub notation: Notation,
    pub language: Language,
    pub style: BoardStyle,
    /// What `save` may replace.
    pub outputs: OutputRule,
}

/// A player, the engine and their game.
pub struct TerminalGame<W> {
    settings: PlaySettings,
    engine: Engine,
    /// A resignation or an agreed draw.
    conceded: Option<(GameResult, Text)>,
    /// Where this game was last saved, and as what. Nothing else is replaced.
    saved: Option<(PathBuf, String)>,
    out: W,
}

impl<W: Write> TerminalGame<W> {
    pub fn new(settings: PlaySettings, engine: Engine, out: W) -> Self {
        Self { settings, engine, conceded: None, saved: None, out }
    }

    /// Plays until `quit` or the end of the input.
    pub fn run(mut self, mut input: impl BufRead) -> io::Result<()> {
        self.tell(say::you_play_against(self.settings.side, &self.settings.opponent))?;
        self.tell(say::play_help())?;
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
                "help" | "?" | "帮助" => self.tell(say::play_help())?,
                "hint" | "提示" => self.hint()?,
                "score" | "形势" => self.score()?,
                "undo" | "悔棋" => self.undo()?,
                "moves" | "棋谱" => self.list_moves()?,
                "board" | "棋盘" => self.show()?,
                "flip" | "翻转" => {
                    self.settings.style.bottom = !self.settings.style.bottom;
                    self.show()?;
                }
                "fen" | "局面" => self.tell(self.game().fen().to_string())?,
                "save" | "保存" => self.save(rest.trim().trim_matches('"'))?,
                "draw" | "提和" | "求和" => self.offer_draw()?,
                "resign" | "认输" => {
                    let side = self.settings.side;
                    self.concede(GameResult::loss_for(side), say::resigns(side))?;
                }
                "new" | "新局" => self.start_again()?,
                _ => self.take_move(line)?,
            }
        }
    }

    fn game(&self) -> &Game {
        &self.settings.game
    }

    fn tell(&mut self, words: impl Phrase) -> io::Result<()> {
        writeln!(self.out, "{}", &words.text()[self.settings.language])
    }

    /// The result and the reason for it, if the game is over.
    fn ending(&self) -> Option<(GameResult, Text)> {
        let ruling = self.game().outcome().map(|outcome| (outcome.result, outcome.text()));
        ruling.or_else(|| self.conceded.clone())
    }

    fn concede(&mut self, result: GameResult, reason: Text) -> io::Result<()> {
        if self.ending().is_none() {
            self.conceded = Some((result, reason));
        }
        self.announce()
    }

    fn take_move(&mut self, text: &str) -> io::Result<()> {
        match self.settings.notation.parse(self.game().position(), text) {
            Err(MoveTextError::Unreadable) => self.tell(say::not_a_command()),
            _ if self.ending().is_some() => self.announce(),
            Err(why) => self.tell(say::that_move_is(why)),
            Ok(mv) => {
                self.make(say::you_play, mv)?;
                self.go_on()
            }
        }
    }

    fn make(&mut self, who_plays: fn(String) -> Text, mv: Move) -> io::Result<()> {
        self.tell(who_plays(self.name(mv)))?;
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
            let mv = self.search()?.decision.mv;
            self.make(say::chuhe_plays, mv)?;
        }
        self.show()
    }

    fn search(&mut self) -> io::Result<Conclusion> {
        self.engine.set_game(self.settings.game.clone());
        self.engine.search(self.settings.task.clone()).map_err(io::Error::other)
    }

    fn show(&mut self) -> io::Result<()> {
        let board =
            self.settings.style.draw(self.game().position(), self.game().moves().next_back());
        writeln!(self.out, "\n{board}")?;
        if let Some(name) =
            opening_name(self.game()).filter(|_| self.game().plies() <= OPENING_PLIES)
        {
            self.tell(say::opening(name))?;
        }
        self.announce()
    }

    fn announce(&mut self) -> io::Result<()> {
        let Some((result, reason)) = self.ending() else {
            let turn = say::turn(self.game().fen().move_number, self.settings.side);
            let in_check = self.game().position().in_check();
            return self.tell(if in_check { say::turn_in_check(turn) } else { turn });
        };
        let verdicts = [say::chuhe_wins, say::a_draw, say::you_win];
        let verdict = verdicts[usize::from(result.half_points(self.settings.side))]();
        self.tell(say::game_over(verdict, result.to_string(), reason))
    }

    fn hint(&mut self) -> io::Result<()> {
        let Some(advice) = self.advice()? else { return self.announce() };
        self.tell(say::try_move(self.name(advice.decision.mv)))
    }

    fn score(&mut self) -> io::Result<()> {
        let Some(advice) = self.advice()? else { return self.announce() };
        let chances = winning_chances(self.game().position(), advice.score());
        self.tell(say::standing(score_text(advice.score(), self.settings.side), (chances + 5) / 10))
    }

    fn offer_draw(&mut self) -> io::Result<()> {
        let Some(advice) = self.advice()? else { return self.announce() };
        match winning_chances(self.game().position(), advice.score()) {
            WORTH_A_DRAW.. => self.concede(GameResult::Draw, say::agreed()),
            _ => self.tell(say::draw_declined()),
        }
    }

    /// A search for the player at full strength, whatever the level, unless the game is over.
    fn advice(&mut self) -> io::Result<Option<Conclusion>> {
        if self.ending().is_some() {
            return Ok(None);
        }
        let opponent = self.engine.options().clone();
        let adviser = Options { rules: opponent.rules, use_book: false, ..Options::default() };
        // Neither asks for anything that the engine does not already have.
        _ = self.engine.set_options(adviser);
        let found = self.search();
        _ = self.engine.set_options(opponent);
        found.map(Some)
    }

    fn undo(&mut self) -> io::Result<()> {
        if self.conceded.take().is_some() {
            return self.show();
        }
        let is_players_turn = self.game().position().side_to_move() == self.settings.side;
        let plies = if is_players_turn { 2 } else { 1 };
        if self.game().plies() < plies {
            return self.tell(say::nothing_to_undo());
        }
        for _ in 0..plies {
            self.settings.game.undo();
        }
        self.show()
    }

    fn start_again(&mut self) -> io::Result<()> {
        while self.settings.game.undo().is_some() {}
        (self.conceded, self.saved) = (None, None);
        self.engine.clear();
        self.go_on()
    }

    fn record(&self) -> Record {
        let PlaySettings { game, side, opponent, language, .. } = &self.settings;
        let mut record = Record::from(game);
        for seat in Side::BOTH {
            let name = if seat == *side { &say::player() } else { opponent };
            record.set_tag(&seat.to_string(), &name[*language]);
        }
        if let Some((result, reason)) = self.ending() {
            record.set_result(Some(result));
            record.add_comment(game.plies(), &reason[*language]);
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
                self.tell(say::saved(name))
            }
            Err(OutputError::Foreign(_) | OutputError::Input(_)) => {
                self.tell(say::already_exists(name))
            }
            Err(why) => self.tell(say::not_saved(why.to_string())),
        }
    }
}

fn unused_name() -> PathBuf {
    let mut names = (1u64..).map(|number| PathBuf::from(format!("game-{number}.pgn")));
    names.find(|name| !name.exists()).expect("the names are endless")
}
