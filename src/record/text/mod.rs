//! PGN and the looser text formats: WXF files, bare moves, move lines and FEN lines.
//!
//! This file decides line by line where games begin and end; `movetext` reads the moves.

mod draft;
mod movetext;
mod words;

use std::collections::HashSet;

pub(super) use words::result_value;

use super::notation::{Spelling, resembles_move};
use super::reader::{Games, LineParser};
use movetext::Movetext;
use words::{Heading, split_word, strip, strip_word, trim};

#[derive(Default)]
pub struct Parser {
    game: Movetext,
    /// The names of the game's tags, in lower case.
    tag_names: HashSet<String>,
    after_blank_line: bool,
    /// Lines above the moves that will be tags if the game has no real ones.
    headings: Vec<Heading>,
    /// Whether the last game was one line, so that the next line should be one too.
    in_list: bool,
}

impl LineParser for Parser {
    fn feed(&mut self, line: &str, games: &mut Games) {
        if self.game.in_comment() {
            // One lost brace must not swallow the rest of the file.
            if !line.starts_with("[Event \"") && !line.starts_with("[Game \"") {
                return self.read_moves(line, games);
            }
            self.finish(games);
        }
        let mut line = trim(line);
        let is_blank = line.is_empty();
        while let Some((name, value, rest)) = words::tag(line) {
            self.tag(name, &value, games);
            line = trim(rest);
        }
        self.after_blank_line = is_blank;
        if line.is_empty() || line.starts_with(['%', '#']) || line.starts_with("//") {
            return;
        }
        if let Some(rest) = strip_word(line, "start").and_then(|rest| strip(trim(rest), "{")) {
            self.finish_if_played(games);
            self.adopt_headings(true);
            self.read_moves(rest, games);
        } else if !self.game_on_one_line(line, games) {
            self.headings_or_moves(line, games);
        }
    }

    fn finish(&mut self, games: &mut Games) {
        let is_game = self.is_open();
        let game = std::mem::take(&mut self.game);
        self.tag_names.clear();
        if is_game {
            games.push_back(game.into_draft().into_record());
        }
    }
}

impl Parser {
    fn is_open(&self) -> bool {
        !self.tag_names.is_empty() || self.game.draft.fen.is_some() || self.game.has_moves
    }

    fn finish_if_played(&mut self, games: &mut Games) {
        if self.game.has_moves || self.game.has_ended {
            self.finish(games);
        }
    }

    fn tag(&mut self, name: &str, value: &str, games: &mut Games) {
        let key = name.to_lowercase();
        let starts_games = self.after_blank_line || matches!(key.as_str(), "game" | "event");
        if self.in_list || (starts_games && self.tag_names.contains(&key)) {
            self.finish(games);
        }
        self.finish_if_played(games);
        self.game.forget_prose();
        self.headings.clear();
        (self.in_list, self.after_blank_line) = (false, false);
        self.tag_names.insert(key);
        self.game.draft.add_tag(name, value);
    }

    fn adopt_headings(&mut self, is_wxf: bool) {
        for heading in self.headings.drain(..).filter(|heading| is_wxf || heading.has_colon) {
            self.tag_names.insert(heading.name.to_lowercase());
            self.game.draft.add_tag(&heading.name, &heading.value);
        }
        self.in_list = false;
    }

    fn headings_or_moves(&mut self, line: &str, games: &mut Games) {
        if let Some(heading) = words::heading(line) {
            return self.headings.push(heading);
        }
        if movetext::starts_at_move_one(line) {
            if self.game.is_past_move_one() {
                self.finish(games);
            }
            self.game.forget_prose();
            if self.tag_names.is_empty() {
                self.adopt_headings(false);
            }
        }
        self.read_moves(strip_word(line, "moves").unwrap_or(line), games);
    }

    /// Reads movetext, after which the next game may start on the same line.
    fn read_moves(&mut self, mut line: &str, games: &mut Games) {
        while let Some(mut rest) = self.game.read(line) {
            self.finish(games);
            while let Some((name, value, after)) = words::tag(rest) {
                self.tag(name, &value, games);
                rest = after;
            }
            line = rest;
        }
    }

    /// Reads `[RESULT] [position] [startpos | [fen] FEN] [moves] M...`, if that is what it is.
    fn game_on_one_line(&mut self, line: &str, games: &mut Games) -> bool {
        let (result, rest) = words::result(line).unwrap_or((None, line));
        let has_result = rest.len() < line.len();
        let rest = strip_word(rest, "position").unwrap_or(rest);
        let labelled = strip_word(rest, "fen").map(|rest| strip(trim(rest), ":").unwrap_or(rest));
        // Passing over a FEN as prose would lose a position, or play its moves from the wrong one.
        let is_between_games =
            !self.game.has_moves && self.tag_names.is_empty() && !line.starts_with(['{', ';']);
        let among_words = || {
            let is_prose = is_between_games && !movetext::starts_with_move(rest);
            is_prose.then(|| words::find_fen(rest)).flatten().and_then(words::fen)
        };
        let (fen, after_start) = match words::fen(labelled.unwrap_or(rest)).or_else(among_words) {
            Some((fen, rest)) => (Some(fen), Some(rest)),
            None if labelled.is_some_and(|text| !trim(text).is_empty()) => (labelled, Some("")),
            None => (None, strip_word(rest, "startpos")),
        };
        let is_in_game =
            !self.game.has_ended && (self.game.has_moves || !self.tag_names.is_empty());
        let rest = match after_start {
            Some(rest) => rest,
            None if !is_in_game && self.is_list_of_moves(rest, has_result) => rest,
            None => return false,
        };
        let is_heading = is_in_game && !self.game.has_moves;
        if !is_heading {
            self.finish(games);
            self.in_list = true;
        }
        let draft = &mut self.game.draft;
        draft.fen = fen.map(str::to_owned);
        draft.result = result.or(draft.result);
        let moves = strip_word(rest, "moves");
        if fen.is_some() && moves.is_none() && !movetext::starts_with_move(rest) {
            // EPD operations follow, if anything. The moves may be on the next lines.
            if let Some((name, _)) = rest.split_once("id \"").and_then(|id| id.1.split_once('"')) {
                draft.add_tag("Event", name);
            }
            return true;
        }
        self.game.read_all(moves.unwrap_or(rest));
        if !is_heading && !self.game.in_comment() {
            self.finish(games);
        }
        true
    }

    /// Whether the text is ICCS moves with no numbers, even if some are mistyped.
    fn is_list_of_moves(&self, text: &str, has_result: bool) -> bool {
        let is_iccs = |word| Spelling::scan(word).is_some_and(|(text, _)| text.is_coordinates());
        let (first, _) = split_word(text);
        if strip_word(text, "moves").is_some() {
            return self.game.draft.fen.is_none() || self.game.has_ended;
        }
        let is_mistyped = || {
            let moves = text.split(words::is_space).filter(|word| is_iccs(word)).count();
            let is_evident = if self.in_list {
                moves > 0 || has_result || resembles_move(first)
            } else {
                moves > 1 && !self.game.has_ended
            };
            is_evident
                && first.starts_with(char::is_alphanumeric)
                && !movetext::starts_with_move(text)
        };
        is_iccs(first) || (has_result && movetext::starts_with_move(text)) || is_mistyped()
    }
}
