//! Text that looks like moves and was not read as moves.

use std::fmt;

use super::tokens::first_word;
use super::words::{is_space, result, trim};
use crate::record::notation::{Spelling, narrow, resembles_move};

/// The weight of what could only be a move. What might be something else weighs half.
const MOVE: usize = 2;

/// The first such text on a line.
pub struct Stray {
    line: usize,
    word: String,
    /// Whether the line has two moves or more, as a title that names an opening hardly does.
    pub is_run: bool,
}

impl Stray {
    pub fn new(line: usize, text: &str) -> Self {
        Self { line, word: first_word(trim(text)), is_run: false }
    }

    pub fn find(line: usize, text: &str) -> Option<Self> {
        let text = text.trim_matches(is_space);
        let mut suspects = suspects(text);
        let (first, second) = (suspects.next(), suspects.next());
        let is_run = second.is_some() || first.is_some_and(|(_, weight)| weight > MOVE);
        let at = first.filter(|&(_, weight)| is_run || weight == MOVE).map(|(at, _)| at);
        let at = at.or_else(|| is_broken_move(text).then_some(0))?;
        Some(Self { is_run, ..Self::new(line, &text[at..]) })
    }
}

impl fmt::Display for Stray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, word) = (self.line, self.word.escape_debug());
        write!(f, "line {line}: \"{word}\" looks like a move, but is not read as one")
    }
}

/// The first thing that might be a move, for text in which moves are to be expected.
pub fn first_suspect(line: usize, text: &str) -> Option<Stray> {
    suspects(text).next().map(|(at, _)| Stray::new(line, &text[at..]))
}

/// Where each thing that may be a move starts, and its weight.
fn suspects(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let (mut previous, mut resume) = (' ', 0);
    text.char_indices().filter_map(move |(at, c)| {
        let (before, c) = (std::mem::replace(&mut previous, narrow(c)), narrow(c));
        if at < resume || c == ' ' {
            return None;
        }
        let here = &text[at..];
        let in_word = c.is_ascii() && before.is_ascii_alphabetic();
        let is_numbered = || {
            let before = text[..at].trim_end_matches(is_space);
            let dotted = before.strip_suffix(|c| matches!(narrow(c), '.' | '、'));
            dotted.is_some_and(|text| text.ends_with(|c| narrow(c).is_ascii_digit()))
        };
        let starts_word = before == ' ' || (!c.is_ascii_digit() && !before.is_alphanumeric());
        let weight = match Spelling::scan(here) {
            scanned
                if in_word && !scanned.is_some_and(|(spelling, _)| spelling.is_coordinates()) =>
            {
                0
            }
            Some((spelling, rest))
                if spelling.is_unmistakable(&here[..here.len() - rest.len()]) =>
            {
                resume = text.len() - rest.len();
                MOVE
            }
            scanned if starts_word && (scanned.is_some() || resembles_move(here)) => {
                // Too much else is short: a name such as 马二平, a label such as A1.
                let len = here.chars().take_while(|&c| !is_space(c)).take(4).count();
                let is_short = len < if scanned.is_some() { 3 } else { 4 };
                if is_numbered() { MOVE } else { usize::from(!is_short) * MOVE / 2 }
            }
            _ if before.is_ascii_digit() || "-./:".contains(before) => 0,
            _ => coded_moves(here) * MOVE / 2,
        };
        Some((at, weight)).filter(|_| weight > 0)
    })
}

/// How many moves the first word would be in the codes of other formats: `7747`, `77-47`, `7C-4C`,
/// `77477062…`, `h2e2h9g7`.
fn coded_moves(text: &str) -> usize {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
    let is_square = |pair: &[u8]| matches!(pair, [b'0'..=b'8', b'0'..=b'9' | b'A'..=b'J'] | [b'a'..=b'i', b'0'..=b'9']);
    let word = &text.as_bytes()[..text.bytes().take(16).take_while(is_part).count()];
    match word {
        [b'1', b'9', _, _] | [b'2', b'0', _, _] => 0,
        [_, _, b'-', _, _] => usize::from(is_square(&word[..2]) && is_square(&word[3..])),
        // Eight digits are more likely a date.
        [b'0'..=b'9', ..] if word.len() == 8 => 0,
        _ if word.len().is_multiple_of(4) && word.chunks(2).all(is_square) => word.len() / 4,
        _ => 0,
    }
}

/// Whether a line is only a move with a slip or a space in it, and perhaps a number and a result.
fn is_broken_move(line: &str) -> bool {
    let is_trimming = |word: &&str| {
        let number = word.trim_end_matches('.');
        (number != *word && number.parse::<usize>().is_ok()) || result(word).is_some()
    };
    let words = line.split(is_space).filter(|word| !is_trimming(word));
    let squeezed: String = words.flat_map(str::chars).take(9).collect();
    let is_whole = |(_, rest): (_, &str)| rest.is_empty() && squeezed.chars().count() > 2;
    Spelling::scan(&squeezed).is_some_and(is_whole) || resembles_move(&squeezed)
}

/// Whether the text is a program's and not a person's: `<Move …>`, `"moves":`, control codes.
pub fn is_markup(text: &str) -> bool {
    let is_sign = |at: &[u8]| matches!(at, [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'?'] | [b'"', b':'] | [0..=8, _] | [_, 0..=8]);
    text.as_bytes().windows(2).any(is_sign)
}

/// Whether the text is markup, or could be moves as a list of numbers: `(7,7) (4,7) …`.
pub fn is_data(text: &str) -> bool {
    let is_pair = |at: &&[u8]| matches!(at, [b'0'..=b'9', b',', b'0'..=b'9' | b' ']);
    is_markup(text) || text.as_bytes().windows(3).filter(is_pair).count() > 2
}
