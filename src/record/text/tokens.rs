//! What the start of some movetext is: a number, a move, or nearly one.

use super::words::{self, is_space, strip};
use crate::record::notation::{Spelling, narrow, resembles_move};

pub fn first_word(text: &str) -> String {
    text.chars().take_while(|&c| !is_space(c)).take(24).collect()
}

pub fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | '，' | '、' | '；')
}

/// Reads digits from the start of `text`, and returns what follows.
pub fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
    let digits = text[..text.len() - rest.len()].chars().filter_map(|c| narrow(c).to_digit(10));
    let value =
        digits.fold(0, |sum: usize, digit| sum.saturating_mul(10).saturating_add(digit as _));
    (rest.len() < text.len()).then_some((value, rest))
}

pub fn skip_dots(text: &str) -> &str {
    text.trim_start_matches(|c| is_separator(c) || narrow(c) == '.')
}

/// Skips the parenthesis of a number written `1)`, if a move follows.
pub fn skip_parenthesis(text: &str) -> &str {
    strip(text, ")").filter(|rest| Spelling::scan(skip_dots(rest)).is_some()).unwrap_or(text)
}

/// What follows a move's number, if the text starts with one.
pub fn skip_number(text: &str) -> &str {
    let text = skip_dots(text);
    number(text)
        .filter(|_| Spelling::scan(text).is_none())
        .map_or(text, |(_, rest)| skip_dots(skip_parenthesis(rest)))
}

/// Whether a move comes first, with or without its number.
pub fn starts_with_move(text: &str) -> bool {
    Spelling::scan(skip_number(text)).is_some()
}

pub fn is_like_move(text: &str) -> bool {
    starts_with_move(text) || resembles_move(text) || resembles_move(skip_number(text))
}

/// The number of the move that comes first, if it has one.
pub fn leading_number(line: &str) -> Option<usize> {
    let (number, rest) = number(line).filter(|_| Spelling::scan(line).is_none())?;
    Spelling::scan(skip_dots(skip_parenthesis(rest))).map(|_| number)
}

pub fn starts_at_move_one(line: &str) -> bool {
    leading_number(line) == Some(1)
}

/// Whether there are only moves and their trimmings, up to a result or any bracket or semicolon.
pub fn is_only_moves(mut text: &str) -> bool {
    while let Some((_, rest)) = Spelling::scan(skip_number(text)) {
        text = rest.trim_start_matches(|c| "!?+#*".contains(narrow(c)));
    }
    let rest = skip_dots(text);
    rest.chars().next().is_none_or(|c| "{();$".contains(narrow(c))) || words::result(rest).is_some()
}
