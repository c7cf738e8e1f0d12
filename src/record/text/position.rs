//! A line that names a position: `[position] (startpos | [fen] FEN)`, EPD, or a row of a table such
//! as `title|FEN|moves`.

use super::tokens::starts_with_move;
use super::words::{self, is_delimiter, is_space, split_word, strip, strip_word, trim};
use crate::record::notation::narrow;

/// A line that names a position.
pub struct Start<'a> {
    /// What stands before a FEN that is among other words.
    pub before: &'a str,
    /// `None` is the usual start.
    pub fen: Option<&'a str>,
    pub after: &'a str,
}

impl<'a> Start<'a> {
    pub fn find(line: &'a str) -> Option<Self> {
        let line = strip_word(line, "position").unwrap_or(line);
        let labelled = strip_word(line, "fen").map(|rest| strip(trim(rest), ":").unwrap_or(rest));
        let start = |fen, after| Self { before: "", fen, after };
        if let Some((fen, after)) = words::fen(labelled.unwrap_or(line)) {
            return Some(start(Some(fen), after));
        }
        Self::among_words(line)
            .or_else(|| {
                let is_meant = |text: &&str| trim(text).starts_with(|c| !is_delimiter(c));
                labelled.filter(is_meant).map(|fen| start(Some(fen), ""))
            })
            .or_else(|| strip_word(line, "startpos").map(|after| start(None, after)))
    }

    /// Passing over a FEN as prose would lose a position, or play its moves from the wrong one.
    fn among_words(line: &'a str) -> Option<Self> {
        let from_fen = line.contains('/').then(|| words::find_fen(line))??;
        let (fen, after) = words::fen(from_fen)?;
        let start = Self { before: &line[..line.len() - from_fen.len()], fen: Some(fen), after };
        let is_comment = start.before.contains('{') || line.starts_with(';');
        (start.is_row() && !line.starts_with(['{', ';']) || !is_comment && !starts_with_move(line))
            .then_some(start)
    }

    /// Whether it is a row of a table.
    pub fn is_row(&self) -> bool {
        let before = self.before.trim_end_matches([' ', '"']);
        before.ends_with(['|', '｜', '\t', ','])
            || (before.ends_with(';') && !starts_with_move(before))
    }

    /// The first field of a row.
    pub fn title(&self) -> Option<&'a str> {
        let before = self.before.trim_end_matches([' ', '"']);
        let delimiter = before.chars().last().filter(|_| self.is_row())?;
        let title = match trim(before).strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => before.split(delimiter).next(),
        };
        title.filter(|title| !trim(title).is_empty())
    }

    /// The moves, and the fields after them. A position alone has none.
    pub fn moves(&self) -> Option<(&'a str, &'a str)> {
        if let Some(moves) = strip_word(self.after, "moves") {
            return Some((strip(moves, ":").unwrap_or(moves), ""));
        }
        let mut field = self.after.trim_start_matches(|c| is_space(c) || is_delimiter(c));
        // A table may have counts in the fields between.
        while let Some((count, rest)) = field.split_once([',', '|', '\t'])
            && count.parse::<u8>().is_ok()
        {
            field = rest.trim_start_matches(|c| is_space(c) || is_delimiter(c));
        }
        let opening = &self.after[..self.after.len() - field.len()];
        let closer = opening.chars().map(narrow).rfind(|c| matches!(c, '|' | '"'));
        let (moves, rest) =
            field.split_at(field.find(|c| Some(narrow(c)) == closer).unwrap_or(field.len()));
        let is_moves = self.fen.is_none() || (!self.is_epd() && starts_with_move(moves));
        is_moves.then_some((moves, rest))
    }

    /// Whether EPD's operations follow the position.
    pub fn is_epd(&self) -> bool {
        let (opcode, operand) =
            split_word(self.after.trim_start_matches(|c| is_space(c) || c == ';'));
        let is_numbered =
            |letter| strip(opcode, letter).is_some_and(|depth| depth.parse::<u8>().is_ok());
        ["acd", "am", "bm", "ce", "dm", "fmvn", "hmvc", "id", "pv"].contains(&opcode)
            || (is_numbered("d") && !starts_with_move(operand))
            || (is_numbered("c") && trim(operand).starts_with('"'))
    }

    /// EPD's `id`.
    pub fn name(&self) -> Option<&'a str> {
        Some(self.after.split_once("id \"")?.1.split_once('"')?.0)
    }
}
