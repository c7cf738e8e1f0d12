//! The moves of one game, with their numbers, marks, comments and variations.
//!
//! Prose may stand above the moves and below them. Among them it is an error, since skipping a
//! mistyped move would change the game.

use arrayvec::ArrayString;

use super::draft::{Draft, Item};
use super::words::{self, is_space, split_word, strip, strip_word};
use crate::record::Mark;
use crate::record::notation::{Spelling, narrow, resembles_move};

#[derive(Default)]
pub struct Movetext {
    pub draft: Draft,
    pub has_moves: bool,
    /// Whether the closing result has been read.
    pub has_ended: bool,
    ended_with_star: bool,
    /// The latest move number in the main line.
    number: usize,
    open_variations: usize,
    comment: Option<OpenComment>,
    prose: Option<Prose>,
}

struct OpenComment {
    text: String,
    closers: &'static [char],
}

/// A line that is no part of the game, unless more of the game follows it.
struct Prose {
    word: Item,
    /// Whether it stands where a move is due, and so is an error even at the end.
    replaces_move: bool,
}

/// What has been read on the present line.
#[derive(Default)]
struct Seen {
    number: Option<usize>,
    moves: usize,
}

impl Item {
    fn unreadable(text: &str) -> Self {
        Self::Unreadable(split_word(text).0.chars().take(24).collect())
    }
}

fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | '，' | '、' | '；')
}

/// Reads digits from the start of `text`, and returns what follows.
fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
    let digits = text[..text.len() - rest.len()].chars().filter_map(|c| narrow(c).to_digit(10));
    let value =
        digits.fold(0, |sum: usize, digit| sum.saturating_mul(10).saturating_add(digit as _));
    (rest.len() < text.len()).then_some((value, rest))
}

fn skip_dots(text: &str) -> &str {
    text.trim_start_matches(|c| is_separator(c) || narrow(c) == '.')
}

/// Whether a move comes first, with or without its number.
pub fn starts_with_move(text: &str) -> bool {
    let text = skip_dots(text);
    Spelling::scan(text).is_some()
        || number(text).is_some_and(|(_, rest)| Spelling::scan(skip_dots(rest)).is_some())
}

pub fn starts_at_move_one(line: &str) -> bool {
    matches!(number(line), Some((1, rest)) if Spelling::scan(skip_dots(rest)).is_some())
}

impl Movetext {
    pub fn in_comment(&self) -> bool {
        self.comment.is_some()
    }

    pub fn is_past_move_one(&self) -> bool {
        self.has_ended || (self.has_moves && self.number > 1 && self.open_variations == 0)
    }

    /// Takes what prose there has been for a title.
    pub fn forget_prose(&mut self) {
        self.prose.take_if(|_| !self.has_moves);
    }

    pub fn into_draft(mut self) -> Draft {
        self.prose.take_if(|prose| !prose.replaces_move);
        self.condemn_prose();
        if self.in_comment() {
            self.draft.items.push(Item::Malformed("a comment is never closed with }"));
        }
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
                    self.comment = Some(OpenComment { text: String::new(), closers });
                    rest
                }
                '[' if self.has_moves && words::tag(text).is_some() => return Some(text),
                _ if self.has_ended && starts_at_move_one(text) => return Some(text),
                _ if self.has_ended && self.goes_on_with(text) => {
                    self.has_ended = false;
                    text
                }
                _ if self.has_ended => {
                    self.prose = Some(Prose { word: Item::unreadable(text), replaces_move: false });
                    return None;
                }
                ';' => {
                    self.draft.items.push(Item::Comment(rest.to_owned()));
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
            self.draft.items.push(Item::unreadable(unread));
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
        self.draft.items.push(Item::Comment(self.comment.take()?.text + inside));
        Some(rest)
    }

    fn read_token<'a>(&mut self, text: &'a str, seen: &mut Seen) -> Option<&'a str> {
        if let Some((spelling, rest)) = Spelling::scan(text) {
            self.prose.take_if(|prose| !self.has_moves && !prose.replaces_move);
            self.condemn_prose();
            let spelt = ArrayString::from(&text[..text.len() - rest.len()]).unwrap_or_default();
            self.draft.items.push(Item::Move(spelling, spelt));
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
        if let Some((number, rest)) = number(text) {
            seen.number = Some(number);
            if self.open_variations == 0 && Spelling::scan(skip_dots(rest)).is_some() {
                self.number = number;
            }
            return Some(rest);
        }
        self.read_punctuation(text)
    }

    fn read_punctuation<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let mut chars = text.chars();
        let (first, rest) = (narrow(chars.next()?), chars.as_str());
        let items = &mut self.draft.items;
        match first {
            '(' if self.has_moves => return Some(self.open_parenthesis(rest)),
            ')' if self.has_moves => {
                self.open_variations = self.open_variations.saturating_sub(1);
                items.push(Item::Close);
            }
            '!' | '?' => {
                let rest = text.trim_start_matches(|c| matches!(narrow(c), '!' | '?'));
                let symbol = text[..text.len() - rest.len()].chars().map(narrow).take(2);
                items.extend(Mark::from_symbol(&symbol.collect::<String>()).map(Item::Mark));
                return Some(rest);
            }
            '$' => {
                let (glyph, rest) = number(rest)?;
                items.extend(u8::try_from(glyph).map(|glyph| Item::Mark(Mark(glyph))));
                return Some(rest);
            }
            '}' => {
                let rest = strip_word(rest, "end")?;
                self.has_ended = true;
                return Some(rest);
            }
            // A null move would hand the turn over unseen.
            '-' if strip(rest, "-").is_some_and(starts_with_move) => return None,
            '.' | '+' | '#' | '=' | '-' | '/' | '±' | '∓' | '∞' => {}
            _ => return None,
        }
        Some(rest)
    }

    /// Opens a variation, unless the parentheses hold a remark such as （红胜）.
    fn open_parenthesis<'a>(&mut self, text: &'a str) -> &'a str {
        let end = text.find(|c| matches!(narrow(c), '(' | ')' | '{'));
        let (inside, rest) = text.split_at(end.unwrap_or(text.len()));
        let is_move = |word| starts_with_move(word) || resembles_move(word);
        match strip(rest, ")").filter(|_| !inside.split(is_space).any(is_move)) {
            Some(rest) => {
                self.draft.items.push(Item::Comment(inside.to_owned()));
                rest
            }
            None => {
                self.open_variations += 1;
                self.draft.items.push(Item::Open);
                text
            }
        }
    }

    /// Deals with a word that is no token, and returns what is still to be read on the line.
    fn refuse<'a>(&mut self, text: &'a str, seen: &Seen) -> Option<&'a str> {
        let (word, rest) = split_word(text);
        let is_title = seen.moves == 1
            && seen.number.is_none()
            && matches!(self.draft.items[..], [Item::Move(first, _)] if !first.is_coordinates());
        if is_title {
            self.draft.items.clear();
            self.has_moves = false;
        } else if seen.moves > 0 {
            self.draft.items.push(Item::unreadable(word));
            return Some(rest);
        } else if self.prose.as_ref().is_none_or(|prose| !self.has_moves && !prose.replaces_move) {
            let is_due = seen.number == Some(self.number.saturating_add(1));
            let replaces_move = is_due || (self.has_moves && resembles_move(word));
            self.prose = Some(Prose { word: Item::unreadable(word), replaces_move });
        }
        if seen.moves == 0 && starts_with_move(rest) && (self.has_moves || seen.number.is_some()) {
            self.condemn_prose();
            return Some(rest);
        }
        // A label may lead the first move, as in 着法：1. 炮二平五.
        let after_label = text.split_once([':', '：']).map_or(rest, |(_, rest)| rest);
        Some(words::trim(after_label)).filter(|rest| !self.has_moves && starts_at_move_one(rest))
    }

    fn condemn_prose(&mut self) {
        self.draft.items.extend(self.prose.take().map(|prose| prose.word));
    }
}
