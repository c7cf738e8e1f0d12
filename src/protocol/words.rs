//! A line as words: taking one apart, and putting one together.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use super::Syntax;
use crate::board::Move;

/// The words of a line that are not yet read. They stay bytes, as a path need not be UTF-8.
#[derive(Clone, Copy)]
pub struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line))
    }

    /// All that is left, with its inner spacing.
    pub fn rest(self) -> &'a [u8] {
        self.0.trim_ascii()
    }

    pub fn text(self) -> String {
        String::from_utf8_lossy(self.rest()).into_owned()
    }

    /// Reads the next word only if `parse` makes something of it.
    pub fn next_if<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let parsed = parse(&ahead.next()?)?;
        *self = ahead;
        Some(parsed)
    }

    /// Reads the next word only if it is `keyword`.
    pub fn eat(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    /// Reads up to the first of `keywords`, or to the end.
    pub fn until(&mut self, keywords: &[&str]) -> Self {
        let start = self.0;
        let is_keyword = |word: &str| keywords.iter().any(|key| key.eq_ignore_ascii_case(word));
        while self.next_if(|word| (!is_keyword(word)).then_some(())).is_some() {}
        Self(&start[..start.len() - self.0.len()])
    }

    /// Reads a number if one is next. A fraction is dropped, and one out of range is clamped.
    pub fn integer(&mut self) -> Option<i64> {
        self.next_if(|word| {
            let real = || word.parse::<f64>().ok().filter(|_| word.ends_with(char::is_numeric));
            word.parse().ok().or_else(|| Some(real()? as i64))
        })
    }

    /// [`Words::integer`], with zero for a negative number, such as a clock that has run out.
    pub fn natural(&mut self) -> Option<u64> {
        self.integer().map(|number| number.max(0).unsigned_abs())
    }

    pub fn small_natural(&mut self) -> Option<u32> {
        self.natural().map(|count| count.try_into().unwrap_or(u32::MAX))
    }

    pub fn next_move(&mut self, syntax: Syntax) -> Option<Move> {
        self.next_if(|word| syntax.parse_move(word))
    }

    /// Reads moves until a word is not one.
    pub fn moves(&mut self, syntax: Syntax) -> Vec<Move> {
        std::iter::from_fn(|| self.next_move(syntax)).collect()
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.0.trim_ascii_start();
        let end = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        let (word, rest) = rest.split_at(end);
        self.0 = rest;
        (!word.is_empty()).then(|| String::from_utf8_lossy(word))
    }
}

/// A line being written, with single spaces between its words.
pub struct Sentence(String);

impl Sentence {
    pub fn new(first: impl Display) -> Self {
        Self(first.to_string())
    }

    pub fn word(mut self, word: impl Display) -> Self {
        write!(self.0, " {word}").expect("a string takes any text");
        self
    }

    pub fn flag(self, word: &str, present: bool) -> Self {
        if present { self.word(word) } else { self }
    }

    /// A key and its value, if there is a value.
    pub fn field(self, key: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.word(key).word(value),
            None => self,
        }
    }

    /// A key and its moves, if there are any.
    pub fn moves(self, key: &str, moves: &[Move], syntax: Syntax) -> Self {
        let keyed = self.flag(key, !moves.is_empty());
        moves.iter().fold(keyed, |line, &mv| line.word(syntax.move_text(mv)))
    }

    /// The finished line. No text within it can start another.
    pub fn end(self) -> String {
        self.0.replace(char::is_control, " ").trim().to_owned()
    }
}

/// The start of a word that may be very long, for quoting in an error.
pub fn excerpt(word: &str) -> String {
    const LENGTH: usize = 24;
    match word.char_indices().nth(LENGTH) {
        Some((cut, _)) => format!("{}...", &word[..cut]),
        None => word.to_owned(),
    }
}
