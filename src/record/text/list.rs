//! Games on one line: `[RESULT] [POSITION] [moves] M...`.

use super::Parser;
use super::movetext::Movetext;
use super::position::Start;
use super::stray::{self, Stray};
use super::title::Title;
use super::tokens::starts_with_move;
use super::words::{self, is_space, split_word, strip_word, trim};
use crate::board::{Fen, Move};
use crate::language::{Phrase, Text, say};
use crate::record::Record;
use crate::record::error::Problem;
use crate::record::notation::{Spelling, resembles_move};
use crate::record::reader::Games;

/// The game that `text` gives from `start`: moves in any notation, with or without numbers.
pub(crate) fn read_moves(start: &Fen, text: &str) -> Result<Record, Text> {
    // Here H2e2 is ICCS, as it is to an engine, and not a horse's move.
    let plain = |word: &str| word.parse::<Move>().map_or(word.to_owned(), |mv| mv.to_string());
    let text = text.split_whitespace().map(plain).collect::<Vec<_>>().join(" ");
    read_line(Some(start.to_string()), &text).map_err(|problem| match problem {
        Problem::Move { plies, text, why, .. } => say::bad_move(plies + 1, text, why),
        problem => problem.to_string().text(),
    })
}

fn read_line(fen: Option<String>, text: &str) -> Result<Record, Problem> {
    let mut game = Movetext::default();
    (game.line, game.draft.fen) = (1, fen);
    game.read_all(text);
    game.into_draft().into_record()
}

impl Parser {
    /// Reads the line if it is a whole game, or names the position of the one in hand.
    pub(super) fn game_on_one_line(&mut self, line: &str, games: &mut Games) -> bool {
        let (result, rest) = words::result(line).unwrap_or((None, line));
        let has_result = rest.len() < line.len();
        let is_in_game =
            !self.game.has_ended && (self.game.has_moves || !self.tag_names.is_empty());
        let start = match Start::find(rest) {
            Some(start) if self.is_remark(&start) => {
                self.above.fen = start.fen.map(str::to_owned);
                self.game.pass_over(start.after);
                return true;
            }
            Some(start) => start,
            None if !is_in_game && self.is_list_of_moves(rest, has_result) => {
                Start { before: "", fen: None, after: strip_word(rest, "position").unwrap_or(rest) }
            }
            None => return false,
        };
        let is_heading = is_in_game && !self.game.has_moves;
        if !is_heading {
            self.end_game(games);
            self.in_list = true;
        }
        self.title = self.above.title.take().or(self.title.take());
        self.above.fen = None;
        let draft = &mut self.game.draft;
        draft.fen = start.fen.map(str::to_owned);
        draft.doubts_side = start.is_row();
        draft.result = result.or(draft.result);
        start.name().into_iter().for_each(|name| draft.add_tag("Event", name));
        match start.title() {
            Some(title) => draft.add_tag("Title", title),
            None if !start.before.is_empty() && self.title.is_none() => {
                self.title = Title::read(start.before)
            }
            None => {}
        }
        if !start.is_row()
            || Stray::find(self.game.line, start.before).is_some_and(|stray| stray.is_run)
        {
            self.game.pass_over(start.before);
        }
        if stray::is_markup(start.before) {
            self.data_line = Some(self.game.line);
        }
        match start.moves() {
            Some((moves, fields)) => self.read_listed_moves(moves, fields),
            // The moves may be on the next lines.
            None => self.pass_over_tail(&start),
        }
        if self.game.has_moves && !is_heading && !self.game.in_comment() {
            self.end_game(games);
        }
        true
    }

    /// Whether a FEN is only mentioned below a game, so that it starts another only if moves follow.
    fn is_remark(&self, start: &Start) -> bool {
        self.game.has_moves
            && !start.before.is_empty()
            && !start.is_row()
            && start.moves().is_none()
    }

    fn read_listed_moves(&mut self, moves: &str, fields: &str) {
        self.game.read_all(moves);
        self.game.pass_over(fields);
        let result =
            fields.split(words::is_delimiter).find_map(|field| words::result(trim(field))?.0);
        self.game.draft.result = self.game.draft.result.or(result);
    }

    /// What follows a position on its line may be a title, but must not be moves in some other form.
    fn pass_over_tail(&mut self, start: &Start) {
        let line = self.game.line;
        if start.is_epd() {
            return;
        }
        let tail = start.after.trim_start_matches(|c| is_space(c) || words::is_delimiter(c));
        if let Some(stray) = Stray::find(line, tail).or_else(|| stray::first_suspect(line, tail)) {
            self.game.draft.unread_moves.get_or_insert(stray.to_string());
            self.game.draft.warn(stray);
        } else if stray::is_data(start.after) {
            self.data_line = Some(line);
        }
    }

    /// Whether the line is a game from the usual start, and not the moves of a FEN above it.
    fn is_list_of_moves(&mut self, text: &str, has_result: bool) -> bool {
        let text = strip_word(text, "position").unwrap_or(text);
        let fen = self.game.draft.fen.clone().filter(|_| !self.game.has_ended);
        if strip_word(text, "moves").is_some() {
            return fen.is_none();
        }
        let is_list = is_moves(text, has_result, self.in_list, self.game.has_ended);
        if !is_list || fen.is_none() || read_line(fen, text).is_err() {
            return is_list;
        }
        let stands_alone = has_result || read_line(None, text).is_ok();
        if stands_alone {
            let line = self.game.line;
            self.game.draft.warn(format_args!(
                "line {line}: these moves are read as a new game, though they fit the FEN above; \
                 the word moves before them would join the two"
            ));
        }
        stands_alone
    }
}

/// Whether the text is ICCS moves with no numbers, even if some are mistyped. Less will do
/// `in_list`, after another such line, and more is needed `after_game`.
fn is_moves(text: &str, has_result: bool, in_list: bool, after_game: bool) -> bool {
    let is_iccs = |word| Spelling::scan(word).is_some_and(|(text, _)| text.is_coordinates());
    let (first, _) = split_word(text);
    let is_mistyped = || {
        let moves = text.split(is_space).filter(|word| is_iccs(word)).count();
        let is_evident = if in_list {
            moves > 0 || has_result || (first.is_ascii() && resembles_move(first))
        } else {
            moves > 1 && !after_game
        };
        is_evident && first.starts_with(char::is_alphanumeric)
    };
    is_iccs(first) || if starts_with_move(text) { has_result } else { is_mistyped() }
}
