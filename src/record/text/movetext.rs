//! The moves of one game, with their numbers, marks, comments and variations.
//!
//! Prose may stand above the moves and below them, with a warning if it looks like moves. Among
//! them it is an error, since skipping a mistyped move would change the game.

use super::draft::{Draft, Item};
use super::numbering::Numbering;
use super::stray::Stray;
use super::tokens::{
    first_word, is_like_move, is_only_moves, is_separator, number, skip_dots, skip_number,
    skip_parenthesis, starts_at_move_one, starts_with_move,
};
use super::words::{self, is_space, split_word, strip, strip_word};
use crate::record::Mark;
use crate::record::notation::{Spelling, narrow, resembles_move};

#[derive(Default)]
pub struct Movetext {
    pub draft: Draft,
    /// The number in its file of the line being read.
    pub line: usize,
    pub has_moves: bool,
    /// Whether the closing result has been read.
    pub has_ended: bool,
    ended_with_star: bool,
    numbering: Numbering,
    open_variations: usize,
    comment: Option<OpenComment>,
    prose: Option<Prose>,
}

struct OpenComment {
    text: String,
    closers: &'static [char],
    line: usize,
}

/// A line that is no part of the game, unless more of the game follows it.
struct Prose {
    word: String,
    /// Whether it stands where a move is due, and so is an error even at the end.
    replaces_move: bool,
}

/// What has been read on the present line.
#[derive(Default)]
struct Seen {
    number: Option<usize>,
    moves: usize,
}

impl Movetext {
    pub fn in_comment(&self) -> bool {
        self.comment.is_some()
    }

    pub fn in_variation(&self) -> bool {
        self.open_variations > 0
    }

    /// Whether a move of that number would be the next.
    pub fn goes_on_at(&self, number: Option<usize>) -> bool {
        !self.has_ended
            && number.is_some_and(|n| n == self.numbering.latest || self.numbering.is_due(n))
    }

    pub fn is_past_move_one(&self) -> bool {
        let is_past = self.numbering.latest > 1 || self.numbering.plies > 1;
        self.has_ended || (is_past && self.open_variations == 0)
    }

    /// Takes what prose there has been for a title.
    pub fn forget_prose(&mut self) {
        if !self.has_moves {
            self.prose = None;
        }
    }

    /// Warns of anything like a move in text that is not read.
    pub fn pass_over(&mut self, text: &str) {
        self.draft.pass_over(self.line, text);
    }

    pub fn into_draft(mut self) -> Draft {
        self.prose.take_if(|prose| !prose.replaces_move);
        self.condemn_prose();
        if self.in_comment() {
            self.draft.fault = Some("a comment is never closed with }");
        }
        self.numbering.complaint().into_iter().for_each(|why| self.draft.warn(why));
        self.draft
    }

    /// Reads a line. If another game starts within it, returns that part.
    pub fn read<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let mut seen = Seen::default();
        let mut text = line;
        loop {
            text = self.read_comment(text)?.trim_start_matches(is_separator);
            let mut rest = text.chars();
            let first = rest.next()?;
            let rest = rest.as_str();
            text = match narrow(first) {
                '{' if !self.has_ended || self.prose.is_none() => {
                    let closers: &[char] = if first == '{' { &['}'] } else { &['}', '｝'] };
                    self.comment =
                        Some(OpenComment { text: String::new(), closers, line: self.line });
                    rest
                }
                '[' if self.has_moves && words::tag(text).is_some() => return Some(text),
                _ if self.has_ended && starts_at_move_one(text) => return Some(text),
                _ if self.has_ended && self.goes_on_with(text) => {
                    self.has_ended = false;
                    text
                }
                _ if self.has_ended => {
                    self.prose = Some(Prose { word: first_word(text), replaces_move: false });
                    self.pass_over(text);
                    return None;
                }
                // Typed between moves it is punctuation, and otherwise PGN's comment to the line's end.
                ';' if seen.moves > 0
                    && is_only_moves(rest)
                    && !rest.trim_start().starts_with(['(', ';']) =>
                {
                    rest
                }
                ';' => {
                    if is_like_move(rest) || resembles_move(text) {
                        self.draft.warn(Stray::new(self.line, skip_number(rest)));
                    }
                    self.draft.push_text(Item::Comment, rest);
                    return None;
                }
                _ => self.read_token(text, &mut seen).or_else(|| self.refuse(text, &seen))?,
            };
        }
    }

    /// Whether what seemed to be the closing `*` was only a star on a move.
    fn goes_on_with(&self, text: &str) -> bool {
        self.ended_with_star && self.prose.is_none() && starts_with_move(text)
    }

    /// Reads a line that holds all of a game's moves and no prose.
    pub fn read_all(&mut self, line: &str) {
        self.has_moves = true;
        if let Some(unread) = self.read(line) {
            self.draft.push_text(Item::Unreadable, &first_word(unread));
        }
        if !self.has_ended {
            self.condemn_prose();
        }
    }

    /// Reads on in an open comment, and returns what follows it on the line.
    fn read_comment<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let Some(comment) = &mut self.comment else { return Some(text) };
        let Some((inside, rest)) = text.split_once(comment.closers) else {
            comment.text.extend([text, "\n"]);
            return None;
        };
        let comment = self.comment.take()?;
        let text = comment.text + inside;
        // A comment that has lost its brace runs on to the end of the next.
        if let Some((swallowed, _)) = text.rsplit_once('{') {
            (comment.line..)
                .zip(swallowed.lines())
                .for_each(|(n, line)| self.draft.pass_over(n, line));
        }
        self.draft.push_text(Item::Comment, &text);
        Some(rest)
    }

    fn read_token<'a>(&mut self, text: &'a str, seen: &mut Seen) -> Option<&'a str> {
        if let Some((spelling, rest)) = Spelling::scan(text) {
            self.prose.take_if(|prose| !self.has_moves && !prose.replaces_move);
            self.condemn_prose();
            self.draft.push_move(spelling, &text[..text.len() - rest.len()]);
            if self.open_variations == 0 {
                self.numbering.count_move(self.line, self.draft.fen.is_some());
            }
            self.has_moves = true;
            seen.moves += 1;
            // XQStudio stars a move that has a comment.
            return Some(strip(rest, "*").unwrap_or(rest));
        }
        if let Some((result, rest)) = words::result(text) {
            if self.open_variations == 0 {
                self.draft.result = self.draft.result.or(result);
                self.ended_with_star = result.is_none();
                // Above the moves, only PGN's own figures close a game; 红胜 is a heading there.
                self.has_ended = self.has_moves || text.starts_with(['0', '1', '*']);
            }
            return Some(rest);
        }
        match number(text) {
            Some((number, rest)) => self.read_number(text, number, rest, seen),
            None => self.read_punctuation(text),
        }
    }

    /// Reads a move's number. What is left of a damaged move must not pass for one.
    fn read_number<'a>(
        &mut self,
        text: &str,
        number: usize,
        rest: &'a str,
        seen: &mut Seen,
    ) -> Option<&'a str> {
        let rest = if self.in_variation() { rest } else { skip_parenthesis(rest) };
        let after_dots = skip_dots(rest);
        let touching = rest.trim_start_matches(|c| narrow(c) == '.');
        let is_dotted = touching.len() < rest.len() || rest.starts_with('、');
        let goes_on =
            touching.starts_with(|c| narrow(c).is_ascii_digit() || "+-=/".contains(narrow(c)));
        let leads = Spelling::scan(after_dots).is_some() || words::result(touching).is_some();
        if !leads && (goes_on || !(is_dotted || self.numbering.is_due(number))) {
            let is_among_moves = seen.moves > 0 || seen.number.is_some();
            if resembles_move(text) || (!is_among_moves && (goes_on || number >= 100)) {
                return None;
            } else if is_among_moves {
                self.draft.warn(Stray::new(self.line, text));
            }
            return Some(touching.trim_start_matches(|c| narrow(c).is_ascii_digit()));
        }
        seen.number = Some(number);
        if self.open_variations == 0 {
            let dots = &rest[..rest.len() - after_dots.len()];
            let has_ellipsis = dots.contains('…') || dots.matches(|c| narrow(c) == '.').count() > 1;
            self.numbering.label(number, has_ellipsis);
        }
        Some(rest)
    }

    fn read_punctuation<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let mut chars = text.chars();
        let (first, rest) = (narrow(chars.next()?), chars.as_str());
        let mut mark = |mark: Option<Mark>| {
            mark.into_iter().for_each(|mark| self.draft.push(Item::Mark(mark)))
        };
        match first {
            '!' | '?' => {
                let rest = text.trim_start_matches(|c| matches!(narrow(c), '!' | '?'));
                let symbol = text[..text.len() - rest.len()].chars().map(narrow).take(2);
                mark(Mark::from_symbol(&symbol.collect::<String>()));
                return Some(rest);
            }
            '$' => {
                let (glyph, rest) = number(rest)?;
                mark(Mark::from_number(glyph));
                return Some(rest);
            }
            '(' if self.has_moves => return Some(self.open_parenthesis(rest)),
            ')' if self.has_moves => {
                self.open_variations = self.open_variations.saturating_sub(1);
                self.draft.push(Item::Close);
            }
            '}' => {
                let rest = strip_word(rest, "end")?;
                self.has_ended = true;
                return Some(rest);
            }
            // A null move would hand the turn over unseen.
            '-' if strip(rest, "-")
                .is_some_and(|rest| rest.starts_with(is_space) && starts_with_move(rest)) =>
            {
                return None;
            }
            '+' | '-' | '=' if resembles_move(text) && !starts_with_move(rest) => return None,
            '.' | '+' | '#' | '=' | '-' | '/' | '±' | '∓' | '∞' => {}
            _ => return None,
        }
        Some(rest)
    }

    /// Opens a variation, unless the parentheses hold a remark such as （红胜）.
    fn open_parenthesis<'a>(&mut self, text: &'a str) -> &'a str {
        let end = text.find(|c| matches!(narrow(c), '(' | ')' | '{'));
        let (inside, rest) = text.split_at(end.unwrap_or(text.len()));
        match strip(rest, ")").filter(|_| !inside.split(is_space).any(is_like_move)) {
            Some(rest) => {
                self.draft.push_text(Item::Comment, inside);
                rest
            }
            None => {
                self.open_variations += 1;
                self.draft.push(Item::Open);
                text
            }
        }
    }

    /// Deals with a word that is no token, and returns what is still to be read on the line.
    fn refuse<'a>(&mut self, text: &'a str, seen: &Seen) -> Option<&'a str> {
        if self.open_variations > 0 {
            // The word must not take the variation's closing parenthesis with it.
            let ends_word = |c| is_space(c) || "(){".contains(narrow(c));
            let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
            let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
            self.draft.push_text(Item::Unreadable, &first_word(word));
            return Some(rest);
        }
        let (word, rest) = split_word(text);
        let starts_title = seen.moves == 1 && seen.number.is_none();
        if let Some(mv) = starts_title.then(|| self.draft.take_lone_move()).flatten() {
            self.draft.warn(Stray::new(self.line, &mv));
            (self.has_moves, self.numbering) = Default::default();
        } else if seen.moves > 0 {
            self.draft.push_text(Item::Unreadable, &first_word(word));
            return Some(rest);
        } else if self.prose.as_ref().is_none_or(|prose| !self.has_moves && !prose.replaces_move) {
            let is_due = seen.number.is_some_and(|number| self.numbering.is_due(number));
            // A name can resemble a move, but more prose follows a name.
            let is_slip = self.has_moves && resembles_move(word) && is_only_moves(rest);
            self.prose = Some(Prose { word: first_word(word), replaces_move: is_due || is_slip });
        }
        if seen.moves == 0 && starts_with_move(rest) && (self.has_moves || seen.number.is_some()) {
            self.prose.get_or_insert(Prose { word: first_word(word), replaces_move: true });
            self.condemn_prose();
            return Some(rest);
        }
        // A label may lead the first move, as in 着法：1. 炮二平五.
        let after_label = words::trim(text.split_once([':', '：']).map_or(rest, |(_, rest)| rest));
        let moves = Some(after_label).filter(|rest| !self.has_moves && starts_at_move_one(rest));
        let numbered = if seen.number.is_some() { "1. " } else { "" };
        self.pass_over(&[numbered, &text[..text.len() - moves.map_or(0, str::len)]].concat());
        moves
    }

    fn condemn_prose(&mut self) {
        if let Some(prose) = self.prose.take() {
            self.draft.push_text(Item::Unreadable, &prose.word);
        }
    }
}
