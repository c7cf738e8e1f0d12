//! One game: its tags, start position, moves, comments, variations and result.

use std::fmt;

use arrayvec::ArrayVec;

use crate::board::{Fen, Move, Position, Side};
use crate::rules::{Game, GameResult};

/// A recorded game. Every move in it, in the main line or in a variation, is legal.
///
/// ```
/// use chuhe::record::{Notation, Record};
///
/// let mut game = chuhe::Game::default();
/// game.play("h2e2".parse()?)?;
/// let mut record = Record::from(&game);
/// record.set_tag("Red", "Chuhe");
/// record.add_comment(1, "the central cannon");
/// assert!(record.to_pgn(Notation::Chinese).contains("1. 炮二平五 {the central cannon} *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) start: Fen,
    /// The main line, then the variations. Lines refer to each other by index, so that nothing
    /// done to a record needs recursion.
    pub(super) lines: Vec<Line>,
    pub(super) result: Option<GameResult>,
}

/// The index of the main line.
pub(super) const MAIN: usize = 0;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Line {
    /// The comment before the first move.
    pub preface: String,
    pub plies: Vec<Ply>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ply {
    pub mv: Move,
    pub marks: ArrayVec<Mark, 4>,
    pub comment: String,
    /// The lines that could replace this move.
    pub variations: Vec<usize>,
}

impl Ply {
    pub fn new(mv: Move) -> Self {
        Self { mv, marks: ArrayVec::new(), comment: String::new(), variations: Vec::new() }
    }
}

/// A judgement on a move, by its number among PGN's annotation glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(pub(super) u8);

impl Mark {
    pub const MISTAKE: Self = Self(2);
    pub const BLUNDER: Self = Self(4);
    pub const INACCURACY: Self = Self(6);
    const SYMBOLS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    pub(super) fn from_symbol(symbol: &str) -> Option<Self> {
        (1..).zip(Self::SYMBOLS).find(|(_, known)| *known == symbol).map(|(n, _)| Self(n))
    }

    pub(super) fn symbol(self) -> Option<&'static str> {
        Self::SYMBOLS.get(usize::from(self.0).checked_sub(1)?).copied()
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symbol() {
            Some(symbol) => f.write_str(symbol),
            None => write!(f, "${}", self.0),
        }
    }
}

impl Record {
    pub(super) fn new(start: Fen) -> Self {
        Self { tags: Vec::new(), start, lines: vec![Line::default()], result: None }
    }

    /// The names and values of the tags, in order. `Game`, `FEN`, `SetUp`, `Result` and `Format`
    /// are not among them: they follow from the rest of the record.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag. Names match in either case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Sets a tag, unless it is one that [`Record::tags`] leaves out. What PGN cannot hold is
    /// replaced: in the name by `_`, and in the value by a space.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        let Some((name, value)) = clean_tag(name, value) else { return };
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            Some((_, old)) => *old = value,
            None => self.tags.push((name, value)),
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start.position
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.lines[MAIN].plies.iter().map(|ply| ply.mv)
    }

    /// The main line as a game, under the default rules.
    pub fn game(&self) -> Game {
        let mut game = Game::from_fen(self.start.clone());
        for mv in self.moves() {
            game.make(mv);
        }
        game
    }

    /// The result, if the record gives one.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Sets or clears the result.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.result = result;
    }

    /// The comment that follows so many plies of the main line; 0 gives the opening comment.
    pub fn comment(&self, plies: usize) -> Option<&str> {
        let main = &self.lines[MAIN];
        let comment = match plies.checked_sub(1) {
            Some(index) => &main.plies.get(index)?.comment,
            None => &main.preface,
        };
        (!comment.is_empty()).then_some(comment)
    }

    /// Adds to the comment that follows so many plies of the main line, or all of a shorter one.
    pub fn add_comment(&mut self, plies: usize, text: &str) {
        let Line { preface, plies: main } = &mut self.lines[MAIN];
        let plies = plies.min(main.len());
        append_comment(main[..plies].last_mut().map_or(preface, |ply| &mut ply.comment), text);
    }

    /// Makes `mark` the judgement on the main line's move of that index.
    pub(crate) fn set_mark(&mut self, index: usize, mark: Mark) {
        let marks = &mut self.lines[MAIN].plies[index].marks;
        marks.retain(|old| old.symbol().is_none());
        marks.truncate(marks.capacity() - 1);
        marks.insert(0, mark);
    }

    /// Offers legal `moves` in place of the main line's move of that index, unless the record does.
    pub(crate) fn add_variation(&mut self, index: usize, moves: &[Move]) {
        let is_same = |&line: &usize| self.lines[line].plies.iter().map(|ply| &ply.mv).eq(moves);
        if moves.is_empty() || self.lines[MAIN].plies[index].variations.iter().any(is_same) {
            return;
        }
        let line = self.lines.len();
        let plies = moves.iter().copied().map(Ply::new).collect();
        self.lines.push(Line { preface: String::new(), plies });
        self.lines[MAIN].plies[index].variations.push(line);
    }

    /// The move number and the mover after so many plies.
    pub(crate) fn turn(&self, plies: usize) -> (usize, Side) {
        let plies = plies + self.start().side_to_move() as usize;
        (usize::from(self.start.move_number) + plies / 2, Side::BOTH[plies % 2])
    }
}

/// The game's moves, with no tags and no result.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut record = Self::new(game.start_fen().clone());
        record.lines[MAIN].plies = game.moves().map(Ply::new).collect();
        record
    }
}

/// A tag as a record holds it, unless the writer derives it.
pub(super) fn clean_tag(name: &str, value: &str) -> Option<(String, String)> {
    let derived = ["", "Game", "FEN", "SetUp", "Result", "Format"];
    (!derived.iter().any(|known| known.eq_ignore_ascii_case(name))).then(|| {
        let value = value.replace(char::is_control, " ");
        (name.replace(|c: char| !c.is_alphanumeric(), "_"), value.trim().to_owned())
    })
}

/// Appends `text` as trimmed lines, free of control characters.
pub(super) fn append_comment(comment: &mut String, text: &str) {
    for line in text.split(['\n', '\r']) {
        let line = line.replace(char::is_control, " ");
        if !comment.is_empty() && !line.trim().is_empty() {
            comment.push('\n');
        }
        comment.push_str(line.trim());
    }
}
