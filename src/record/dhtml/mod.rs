//! DhtmlXQ, the bracketed text of dpxq.com, alone or inside a web page.

mod fields;

use std::collections::BTreeMap;

use super::error::Problem;
use super::notation::narrow;
use super::reader::{Games, LineParser};
use super::source::CHUNK;
use fields::Fields;

/// Whether a file that starts with `head` is DhtmlXQ, or a long page that may come to it.
pub fn is_dhtml(head: &[u8]) -> bool {
    let text: String = String::from_utf8_lossy(head).chars().map(narrow).collect();
    let text = text.to_ascii_lowercase();
    let is_page = text.trim_start().starts_with('<');
    match text.split_once("[dhtmlxq") {
        Some((before, _)) => {
            is_page || !(before.contains("[event \"") || before.contains("[game \""))
        }
        None => is_page && head.len() >= CHUNK,
    }
}

#[derive(Default)]
pub struct Parser {
    /// The game's fields, by name in lower case.
    fields: BTreeMap<String, String>,
    /// The field being read.
    open: Option<(String, String)>,
    /// Whether a `[DhtmlXQ]` has begun this game.
    in_block: bool,
    /// Whether it has any field, even an empty one.
    is_game: bool,
}

impl Parser {
    fn add_field(&mut self, name: String, value: String, games: &mut Games) {
        if !value.trim().is_empty() {
            // With no blocks, only a field that comes again shows where the next game starts.
            let is_new = |old: &String| !self.in_block || (name == "movelist" && *old != value);
            if self.fields.contains_key("movelist") && self.fields.get(&name).is_some_and(is_new) {
                self.finish(games);
            }
            self.fields.insert(name, value);
        }
        self.is_game = true;
    }
}

/// Splits off the text before the next `[DhtmlXQ…]` or `[/DhtmlXQ…]`, and that marker in lower case.
fn split_marker(text: &str) -> Option<(&str, String, &str)> {
    text.match_indices(['[', '［']).find_map(|(at, bracket)| {
        let inside = &text[at + bracket.len()..];
        let (len, close) = inside.char_indices().take(48).find(|&(_, c)| narrow(c) == ']')?;
        let marker: String =
            inside[..len].chars().map(|c| narrow(c).to_ascii_lowercase()).collect();
        let is_ours = marker.trim_start_matches('/').starts_with("dhtmlxq");
        is_ours.then(|| (&text[..at], marker, &inside[len + close.len_utf8()..]))
    })
}

impl LineParser for Parser {
    fn feed(&mut self, mut line: &str, games: &mut Games) {
        while let Some((before, marker, rest)) = split_marker(line) {
            if let Some((name, value)) = self.open.take() {
                self.add_field(name, value + before, games);
            }
            // A page may keep the moves in a script, before or after the block that they belong to.
            match marker.strip_prefix("dhtmlxq_") {
                Some(name) => self.open = Some((name.to_owned(), String::new())),
                None if marker.starts_with("/dhtmlxq_") => {}
                None if marker.starts_with('/') && !self.fields.contains_key("movelist") => {}
                None => {
                    if self.in_block || marker.starts_with('/') {
                        self.finish(games);
                    }
                    self.in_block = !marker.starts_with('/');
                }
            }
            line = rest;
        }
        if let Some((_, value)) = &mut self.open {
            value.extend([line, "\n"]);
        }
    }

    fn finish(&mut self, games: &mut Games) {
        let fields = Fields(std::mem::take(&mut self.fields));
        let is_game = std::mem::take(&mut self.is_game);
        self.in_block = false;
        if self.open.take().is_some() {
            games.push_back(Err(Problem::Malformed("the DhtmlXQ text is cut short")));
        } else if is_game {
            games.push_back(fields.read());
        }
    }
}
