//! DhtmlXQ, the bracketed text of dpxq.com, alone or inside a web page.

mod fields;

use std::collections::BTreeMap;

use super::error::Problem;
use super::lines::LineParser;
use super::notation::narrow;
use super::reader::Games;
use super::source::CHUNK;
use fields::{Fields, MAIN_LINE};

/// Where a page's script keeps the moves.
const SCRIPT_VARIABLE: &str = "var dhtmlxq_movelist";

/// Whether a file that starts with `head` is DhtmlXQ, or a long page that may come to it.
pub fn is_dhtml(head: &[u8]) -> bool {
    let text: String = String::from_utf8_lossy(head).chars().map(narrow).collect();
    let text = text.to_ascii_lowercase();
    let is_page = text.trim_start().starts_with('<');
    match text.split_once("[dhtmlxq").or_else(|| text.split_once(SCRIPT_VARIABLE)) {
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
    block: Block,
    /// Whether the main line stood in the block, so that a script may give it once more.
    block_has_moves: bool,
    /// Whether the game has any field, even an empty one.
    is_game: bool,
    /// The line that closes a field of moves which nothing opened.
    unopened_moves: Option<usize>,
}

/// Where the text is in relation to the game's `[DhtmlXQ]`. A page may keep the moves in a script,
/// before or after the block that they belong to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Block {
    #[default]
    Before,
    Inside,
    After,
}

enum Marker {
    Open(String),
    Close(String),
    OpenBlock,
    CloseBlock,
}

impl Marker {
    /// Reads what stands between the brackets, in lower case.
    fn new(text: &str) -> Option<Self> {
        let (closes, name) = text.strip_prefix('/').map_or((false, text), |name| (true, name));
        let is_number = |part: &str| part.parse::<usize>().is_ok();
        let field = match name.strip_prefix("dhtmlxq") {
            Some(name) => name.strip_prefix('_').map(str::to_owned),
            None if name.split('_').count() == 3 && name.split('_').all(is_number) => {
                Some(format!("move_{name}"))
            }
            None => return None,
        };
        Some(match field {
            Some(name) if closes => Self::Close(name),
            Some(name) => Self::Open(name),
            None if closes => Self::CloseBlock,
            None => Self::OpenBlock,
        })
    }
}

/// Splits off the text before the next marker, and that marker.
fn split_marker(text: &str) -> Option<(&str, Marker, &str)> {
    text.match_indices(['[', '［']).find_map(|(at, bracket)| {
        let inside = &text[at + bracket.len()..];
        let (len, close) = inside.char_indices().take(48).find(|&(_, c)| narrow(c) == ']')?;
        let name: String = inside[..len].chars().map(|c| narrow(c).to_ascii_lowercase()).collect();
        Some((&text[..at], Marker::new(&name)?, &inside[len + close.len_utf8()..]))
    })
}

/// The moves of a script that gives them with no tags at all.
fn bare_script_moves(text: &str) -> Option<String> {
    let text = text.contains('=').then(|| text.to_ascii_lowercase())?;
    let value = text.split_once(SCRIPT_VARIABLE)?.1.trim_start_matches([' ', '=']);
    let (moves, _) = value.strip_prefix(['\'', '"'])?.split_once(['\'', '"'])?;
    Some(moves.to_owned())
}

impl Parser {
    fn add_field(&mut self, name: String, value: String, games: &mut Games) {
        if !value.trim().is_empty() {
            let is_main_line = MAIN_LINE.contains(&name.as_str());
            let has_moves = MAIN_LINE.iter().any(|name| self.fields.contains_key(*name));
            // Outside a block, only a field that comes again shows where the next game starts.
            let starts_game = self.fields.get(&name).is_some_and(|old| match self.block {
                Block::Inside => is_main_line && *old != value,
                _ => !(is_main_line && self.block_has_moves && *old == value),
            });
            if has_moves && starts_game {
                self.end_game(games);
            }
            if is_main_line {
                self.block_has_moves = self.block == Block::Inside;
            }
            self.fields.insert(name, value);
        }
        self.is_game = true;
    }

    /// Takes the text up to a marker or the end of the line.
    fn text(&mut self, text: &str, games: &mut Games) {
        match &mut self.open {
            Some((_, value)) => value.push_str(text),
            None => {
                if let Some(moves) = bare_script_moves(text) {
                    self.add_field(MAIN_LINE[0].to_owned(), moves, games);
                }
            }
        }
    }

    fn marker(&mut self, marker: Marker, line: usize, games: &mut Games) {
        let open = self.open.take();
        if let Marker::Close(name) = &marker
            && name.starts_with("move")
            && open.as_ref().is_none_or(|(open, _)| open != name)
            // The tree of short tags may stand inside the list's own tags.
            && !(name == MAIN_LINE[0] && self.fields.contains_key(MAIN_LINE[1]))
        {
            self.unopened_moves.get_or_insert(line);
        }
        if let Some((name, value)) = open {
            self.add_field(name, value, games);
        }
        match marker {
            Marker::Open(name) => self.open = Some((name, String::new())),
            Marker::Close(_) => {}
            Marker::OpenBlock => {
                if self.block != Block::Before {
                    self.end_game(games);
                }
                self.block = Block::Inside;
            }
            Marker::CloseBlock => self.block = Block::After,
        }
    }

    fn end_game(&mut self, games: &mut Games) {
        let Self { fields, open, is_game, unopened_moves, .. } = std::mem::take(self);
        let unopened =
            unopened_moves.map(|line| format!("line {line}: DhtmlXQ moves lack their opening tag"));
        if open.is_some() {
            games.push_back(Err(Problem::Malformed("the DhtmlXQ text is cut short")));
        } else if is_game {
            games.push_back(Fields(fields).read().and_then(|mut record| match unopened {
                Some(why) if record.moves().len() == 0 => Err(Problem::MalformedAt(why)),
                _ => {
                    unopened.into_iter().for_each(|why| record.warn(why));
                    Ok(record)
                }
            }));
        }
    }
}

impl LineParser for Parser {
    fn feed<'a>(&mut self, mut line: &'a str, number: usize, games: &mut Games) -> Option<&'a str> {
        while let Some((before, marker, rest)) = split_marker(line) {
            self.text(before, games);
            self.marker(marker, number, games);
            if !games.is_empty() {
                return Some(rest);
            }
            line = rest;
        }
        self.text(line, games);
        self.text("\n", games);
        None
    }

    fn finish(&mut self, games: &mut Games) {
        self.end_game(games);
    }
}
