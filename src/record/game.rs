//! One game: its tags, start position, moves, comments, variations and result.

use super::Warning;
use super::tree::{NodeId, Tree};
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
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) start: Fen,
    /// Whether the file gave a board with no pieces.
    pub(super) has_empty_board: bool,
    pub(super) tree: Tree,
    pub(super) result: Option<GameResult>,
    pub(super) warnings: Vec<Warning>,
}

/// The most warnings that one record gives.
pub(super) const MAX_WARNINGS: usize = 20;

impl Record {
    pub(super) fn new(start: Fen) -> Self {
        Self {
            tags: Vec::new(),
            start,
            has_empty_board: false,
            tree: Tree::default(),
            result: None,
            warnings: Vec::new(),
        }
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

    /// Whether it is only a heading in a library: tags and a comment, on an empty board. It is written
    /// with that board, but [`Record::start`] gives the usual one.
    pub fn is_heading(&self) -> bool {
        self.has_empty_board && self.tree.main_line().is_empty()
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.tree.main_line().iter().map(|&node| self.tree.mv(node))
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
        let place = match plies.checked_sub(1) {
            Some(index) => Some(*self.tree.main_line().get(index)?),
            None => None,
        };
        self.tree.comment(place)
    }

    /// Adds to the comment that follows so many plies of the main line, or all of a shorter one.
    pub fn add_comment(&mut self, plies: usize, text: &str) {
        self.tree.add_comment(self.place_after(plies), text);
    }

    /// What was lost or doubtful in reading the record: a variation with an illegal move, or text
    /// that looks like moves and was not read as moves.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn warn(&mut self, text: impl std::fmt::Display) {
        let text = match self.warnings.len() {
            ..MAX_WARNINGS => text.to_string(),
            MAX_WARNINGS => "further warnings are left out".to_owned(),
            _ => return,
        };
        self.warnings.push(Warning::new(text));
    }

    /// Sets each of the tags that has a value.
    pub(super) fn set_tags<'a, T: AsRef<str>>(
        &mut self,
        tags: impl IntoIterator<Item = (&'a str, T)>,
    ) {
        for (name, value) in tags.into_iter().filter(|(_, value)| !value.as_ref().trim().is_empty())
        {
            self.set_tag(name, value.as_ref());
        }
    }

    pub(crate) fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// The last move of so many in the main line, or of all of a shorter one.
    pub(super) fn place_after(&self, plies: usize) -> Option<NodeId> {
        let main = self.tree.main_line();
        main[..plies.min(main.len())].last().copied()
    }

    /// The move number and the mover after so many plies.
    pub(crate) fn turn(&self, plies: usize) -> (usize, Side) {
        let plies = plies + self.start().side_to_move() as usize;
        (usize::from(self.start.move_number) + plies / 2, Side::BOTH[plies % 2])
    }
}

/// Warnings are no part of the game, and are not compared.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        (&self.tags, &self.start, self.is_heading(), self.result, &self.tree)
            == (&other.tags, &other.start, other.is_heading(), other.result, &other.tree)
    }
}

impl Eq for Record {}

/// The game's moves, with no tags and no result.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let mut record = Self::new(game.start_fen().clone());
        record.tree.add_line(None, game.moves());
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
