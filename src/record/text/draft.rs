//! A game as its text gives it.
//!
//! Text may leave open who starts, how ranks are numbered and which notation it is in, and only
//! the whole game tells. So it is gathered first, and `replay` tries each reading after.

use super::stray::Stray;
use super::words;
use crate::record::game::{MAX_WARNINGS, clean_tag};
use crate::record::notation::{Dialect, Spelling};
use crate::record::{MAX_TAGS, Mark};
use crate::rules::GameResult;

#[derive(Default)]
pub struct Draft {
    pub tags: Vec<(String, String)>,
    pub fen: Option<String>,
    /// Whether the FEN comes from a table, where it often names the wrong side to move.
    pub doubts_side: bool,
    pub result: Option<GameResult>,
    pub clues: Clues,
    /// What makes the game unreadable, once its items have been replayed.
    pub fault: Option<&'static str>,
    pub warnings: Vec<String>,
    /// Why the text is an error if it proves to have no moves.
    pub unread_moves: Option<String>,
    /// The items are packed, since one can be as short as a byte of the file.
    items: Vec<Item>,
    /// The text of each item that has one, ended by a zero.
    texts: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Move,
    /// What stands where a move should.
    Unreadable,
    Comment,
    Mark(Mark),
    Open,
    Close,
}

/// What the spellings of the moves show.
#[derive(Default)]
pub struct Clues {
    pub ranks_from_one: bool,
    pub names_pieces: bool,
    pub has_coordinates: bool,
    pub has_wxf: bool,
    pub has_vietnamese: bool,
    /// Whether a move could be either.
    pub has_shared: bool,
    /// What the `Format` tag says.
    pub declared: Option<Dialect>,
}

impl Draft {
    pub fn add_tag(&mut self, name: &str, value: &str) {
        let name = words::standard_tag_name(name);
        match name.as_str() {
            "FEN" if !value.trim().is_empty() => self.fen = Some(value.to_owned()),
            "Result" => self.result = words::result_value(value),
            "Format" if words::strip_word(value, "wxf").is_some() => {
                self.clues.declared = Some(Dialect::Wxf)
            }
            "Format" if words::strip(value, "vi").is_some() => {
                self.clues.declared = Some(Dialect::Vietnamese)
            }
            _ if self.tags.len() > MAX_TAGS => {}
            _ => self.tags.extend(clean_tag(&name, value)),
        }
    }

    pub fn push(&mut self, item: Item) {
        self.items.push(item);
    }

    pub fn push_text(&mut self, item: Item, text: &str) {
        self.items.push(item);
        for (nth, part) in text.split('\0').enumerate() {
            self.texts.extend([if nth > 0 { " " } else { "" }, part]);
        }
        self.texts.push('\0');
    }

    pub fn push_move(&mut self, spelling: Spelling, text: &str) {
        let clues = &mut self.clues;
        match spelling {
            Spelling::Chinese(_) => {}
            Spelling::Lettered(_, Dialect::Wxf) => clues.has_wxf = true,
            Spelling::Lettered(_, Dialect::Vietnamese) => clues.has_vietnamese = true,
            Spelling::Shared { .. } => clues.has_shared = true,
            Spelling::Algebraic(mv) => {
                clues.ranks_from_one |= mv.suggests_ranks_from_one();
                clues.names_pieces |= !mv.is_coordinates();
                clues.has_coordinates |= mv.is_coordinates();
            }
        }
        self.push_text(Item::Move, text);
    }

    /// Each item and its text.
    pub fn items(&self) -> impl Iterator<Item = (Item, &str)> {
        let mut texts = self.texts.split('\0');
        self.items.iter().map(move |&item| match item {
            Item::Move | Item::Unreadable | Item::Comment => {
                (item, texts.next().unwrap_or_default())
            }
            _ => (item, ""),
        })
    }

    /// Takes back the only item, if that is a move and not in ICCS.
    pub fn take_lone_move(&mut self) -> Option<String> {
        let text = self.texts.strip_suffix('\0').filter(|_| self.items == [Item::Move])?.to_owned();
        Spelling::scan(&text).filter(|(spelling, _)| !spelling.is_coordinates())?;
        (self.items, self.texts) = Default::default();
        self.clues = Clues { declared: self.clues.declared, ..Clues::default() };
        Some(text)
    }

    pub fn warn(&mut self, text: impl ToString) {
        if self.warnings.len() <= MAX_WARNINGS {
            self.warnings.push(text.to_string());
        }
    }

    /// Warns of anything like a move in text that is being passed over.
    pub fn pass_over(&mut self, line: usize, text: &str) {
        let has_enough = self.warnings.len() > MAX_WARNINGS && self.unread_moves.is_some();
        if let Some(stray) = (!has_enough).then(|| Stray::find(line, text)).flatten() {
            if stray.is_run {
                self.unread_moves.get_or_insert_with(|| stray.to_string());
            }
            self.warn(stray);
        }
    }
}
