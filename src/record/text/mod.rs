//! PGN and the looser text formats: WXF files, bare moves, move lines and FEN lines.
//!
//! This file decides line by line where games begin and end; `movetext` reads the moves.

mod draft;
mod list;
mod movetext;
mod numbering;
mod position;
mod replay;
mod stray;
mod title;
mod tokens;
mod words;

use std::collections::HashSet;

pub(crate) use list::read_moves;
pub(super) use words::{result_value, standard_tag_name};

use super::MAX_TAGS;
use super::error::Problem;
use super::lines::LineParser;
use super::notation::{narrow, resembles_move};
use super::reader::Games;
use movetext::Movetext;
use stray::Stray;
use title::Title;
use tokens::{leading_number, starts_at_move_one, starts_with_move};
use words::{Heading, is_space, strip, strip_word, trim};

#[derive(Default)]
pub struct Parser {
    game: Movetext,
    /// The names of the game's tags, in lower case.
    tag_names: HashSet<String>,
    title: Option<Title>,
    above: Above,
    has_games: bool,
    after_blank_line: bool,
    /// Whether the last game was one line, so that the next line should be one too.
    in_list: bool,
    /// The latest line of prose that is markup or data, and so of some format that is not known.
    data_line: Option<usize>,
}

/// Lines that will belong to a game if its moves follow them.
#[derive(Default)]
struct Above {
    /// These become tags if the game has no real ones.
    headings: Vec<Heading>,
    title: Option<Title>,
    fen: Option<String>,
}

impl LineParser for Parser {
    fn feed<'a>(&mut self, line: &'a str, number: usize, games: &mut Games) -> Option<&'a str> {
        let is_resumed = std::mem::replace(&mut self.game.line, number) == number;
        if self.game.in_comment() {
            // One lost brace must not swallow the rest of the file.
            if !line.starts_with("[Event \"") && !line.starts_with("[Game \"") {
                return self.read_moves(line, games);
            }
            self.end_game(games);
        }
        let mut line = trim(line);
        let is_blank = line.is_empty() && !is_resumed;
        while let Some((name, value, rest)) = words::tag(line) {
            self.tag(name, &value, games);
            if rest.is_empty() && !line.trim_end_matches(is_space).ends_with(|c| narrow(c) == ']') {
                self.game.pass_over(&value);
            }
            line = trim(rest);
            if !games.is_empty() {
                return Some(line).filter(|line| !line.is_empty());
            }
        }
        let after_blank_line = std::mem::replace(&mut self.after_blank_line, is_blank);
        if line.is_empty() {
            None
        } else if is_resumed {
            self.read_moves(line, games)
        } else if line.starts_with(['%', '#']) || line.starts_with("//") {
            // Within a game the sign may be a slip. Between games it is how one is left out.
            let is_moves =
                starts_with_move(line.trim_start_matches(['%', '#', '/'])) || resembles_move(line);
            if is_moves && self.is_open() {
                self.game.draft.warn(Stray::new(number, line));
            }
            None
        } else if let Some(rest) = strip_word(line, "start").and_then(|rest| strip(trim(rest), "{"))
        {
            self.end_if_played(games);
            self.adopt_above(true);
            self.read_moves(rest, games)
        } else if self.game_on_one_line(line, games) {
            None
        } else {
            self.heading_or_moves(line, after_blank_line, games)
        }
    }

    fn finish(&mut self, games: &mut Games) {
        self.end_game(games);
        if let Some(stray) = self.game.draft.warnings.drain(..).next() {
            let problem =
                if self.has_games { Problem::MalformedAt } else { Problem::OnlyStrayMoves };
            games.push_back(Err(problem(stray)));
        }
    }
}

impl Parser {
    fn is_open(&self) -> bool {
        !self.tag_names.is_empty() || self.game.draft.fen.is_some() || self.game.has_moves
    }

    fn end_game(&mut self, games: &mut Games) {
        let (is_game, line) = (self.is_open(), self.game.line);
        let mut draft = std::mem::take(&mut self.game).into_draft();
        self.game.line = line;
        if let Some(title) = self.title.take().filter(|_| !self.tag_names.contains("result")) {
            draft.result = draft.result.or(Some(title.result));
            if draft.tags.is_empty() {
                draft.add_tag("Title", &title.text);
            }
        }
        if let Some(line) = self.data_line.filter(|_| self.tag_names.is_empty()) {
            draft.unread_moves.get_or_insert_with(|| {
                format!("line {line}: a position stands in a format that is not known, so its moves cannot be read")
            });
        }
        self.tag_names.clear();
        self.has_games |= is_game;
        if is_game {
            games.push_back(draft.into_record());
        } else {
            // What was passed over above a game is told with it.
            self.game.draft.warnings = draft.warnings;
        }
    }

    fn end_if_played(&mut self, games: &mut Games) {
        if self.game.has_moves || self.game.has_ended {
            self.end_game(games);
        }
    }

    fn tag(&mut self, name: &str, value: &str, games: &mut Games) {
        let key = name.to_lowercase();
        let starts_games = self.after_blank_line || matches!(key.as_str(), "game" | "event");
        if self.in_list || (starts_games && self.tag_names.contains(&key)) {
            self.end_game(games);
        }
        self.end_if_played(games);
        if !self.is_open() {
            self.game.draft.unread_moves = None;
        }
        self.game.forget_prose();
        self.title = std::mem::take(&mut self.above).title.or(self.title.take());
        (self.in_list, self.after_blank_line) = (false, false);
        if key.starts_with("move") {
            self.game.pass_over(value);
        }
        if self.tag_names.len() <= MAX_TAGS {
            self.tag_names.insert(key);
        }
        self.game.draft.add_tag(name, value);
    }

    fn adopt_above(&mut self, is_wxf: bool) {
        let Above { headings, title, fen } = std::mem::take(&mut self.above);
        self.title = title.or(self.title.take());
        self.game.draft.fen = fen.or(self.game.draft.fen.take());
        if is_wxf || self.tag_names.is_empty() {
            for heading in headings.into_iter().filter(|heading| is_wxf || heading.has_colon) {
                self.tag_names.insert(standard_tag_name(&heading.name).to_lowercase());
                self.game.draft.add_tag(&heading.name, &heading.value);
            }
            self.in_list = false;
        }
    }

    fn heading_or_moves<'a>(
        &mut self,
        line: &'a str,
        after_blank_line: bool,
        games: &mut Games,
    ) -> Option<&'a str> {
        if !starts_with_move(line) {
            if let Some(heading) = words::heading(line) {
                self.heading(heading, after_blank_line);
                return None;
            }
            if stray::is_data(line) && !line.contains('{') && !line.starts_with(';') {
                self.data_line = Some(self.game.line);
            }
            let (prose, moves) = split_at_move_one(line);
            let is_title = self.take_title(prose, after_blank_line);
            if is_title || (!moves.is_empty() && !self.game.has_moves) {
                self.game.pass_over(prose);
                return self.moves(moves, games);
            }
        } else if let Some(name) = after_opening_code(line) {
            self.take_title(name, after_blank_line);
            self.game.pass_over(name);
            return None;
        }
        self.moves(strip_word(line, "moves").unwrap_or(line), games)
    }

    fn heading(&mut self, heading: Heading, after_blank_line: bool) {
        let name = standard_tag_name(&heading.name);
        let names_opening = heading.has_colon && matches!(name.as_str(), "Opening" | "Variation");
        if !names_opening && !matches!(name.as_str(), "ECCO" | "FEN" | "Date") {
            self.game.pass_over(&heading.value);
        }
        if matches!(name.as_str(), "Title" | "Event" | "Game") {
            self.take_title(&heading.value, true);
        }
        let closes_game =
            self.game.has_moves && !after_blank_line && self.above.headings.is_empty();
        if name == "Result" && closes_game && self.game.draft.result.is_none() {
            self.game.draft.result = result_value(&heading.value);
        } else if self.above.headings.len() <= MAX_TAGS {
            self.above.headings.push(heading);
        }
    }

    /// Keeps the line for the game below it, if it is a title with a result.
    fn take_title(&mut self, line: &str, after_blank_line: bool) -> bool {
        let is_movetext = line.contains('{') || line.starts_with(';') || self.game.in_variation();
        let Some(title) = (!line.is_ascii() && !is_movetext).then(|| Title::read(line)).flatten()
        else {
            return false;
        };
        // A result below a game's moves is that game's own, unless the layout says otherwise.
        let is_for_next_game = if title.leads_with_result {
            self.title.as_ref().is_some_and(|last| last.leads_with_result)
                || (after_blank_line && (self.game.has_ended || self.title.is_some()))
        } else {
            !title.could_be_remark || after_blank_line || self.title.is_some()
        };
        if self.game.has_moves && !is_for_next_game {
            return false;
        }
        let is_own = title.leads_with_result
            && self.is_open()
            && !self.game.has_moves
            && self.title.is_none();
        *if is_own { &mut self.title } else { &mut self.above.title } = Some(title);
        true
    }

    fn moves<'a>(&mut self, line: &'a str, games: &mut Games) -> Option<&'a str> {
        let is_introduced = self.above.title.is_some() || self.above.fen.is_some();
        let number = leading_number(line);
        if number == Some(1) || (is_introduced && number.is_none() && starts_with_move(line)) {
            if self.game.is_past_move_one() || (is_introduced && self.game.has_moves) {
                self.end_game(games);
            }
            self.game.forget_prose();
            self.adopt_above(false);
        } else if number.is_some() && is_introduced {
            // From a position the first number can be any; a game that goes on has the next one.
            if self.above.fen.is_some() && !self.game.goes_on_at(number) {
                self.end_if_played(games);
            }
            if self.game.has_moves {
                self.above = Above::default()
            } else {
                self.adopt_above(false)
            }
        }
        self.read_moves(line, games)
    }

    /// Reads movetext, and hands back the next game if that starts on the same line.
    fn read_moves<'a>(&mut self, line: &'a str, games: &mut Games) -> Option<&'a str> {
        self.game.read(line).inspect(|_| self.end_game(games))
    }
}

/// Splits a line of prose from the moves that follow on it, if any do.
fn split_at_move_one(line: &str) -> (&str, &str) {
    let prose = line.split(|c| "{(;".contains(c)).next().unwrap_or(line);
    let is_first = |&at: &usize| {
        !prose[..at].ends_with(|c| narrow(c).is_ascii_alphanumeric() || narrow(c) == '.')
            && starts_at_move_one(&line[at..])
            && line[at..].chars().nth(1).is_some_and(|c| matches!(narrow(c), '.' | '、'))
    };
    line.split_at(
        prose.match_indices(['1', '１']).map(|(at, _)| at).find(is_first).unwrap_or(line.len()),
    )
}

/// The name of an opening after its code, in a line such as `C25 中炮过河车`. The code is also a move.
fn after_opening_code(line: &str) -> Option<&str> {
    let name = strip(line, "c")?.trim_start_matches(|c| narrow(c).is_ascii_digit());
    let is_prose = trim(name).chars().take(4).filter(|c| c.is_alphabetic()).count() == 4;
    (name.starts_with(is_space)
        && is_prose
        && !starts_with_move(name)
        && words::result(trim(name)).is_none())
    .then_some(name)
}
