//! Games as one self-contained page: a list, a board, the moves and an evaluation graph.
//!
//! The caller puts its own summary above them, styled by the classes in `page.css`.

mod data;

use std::io::{self, Write};

use askama::Template;

use crate::board::{Fen, Move};
use crate::engine::Score;
use crate::record::{Mark, Notation};
use crate::rules::GameResult;

#[derive(Template)]
#[template(path = "viewer/page.html", config = "src/askama.toml")]
pub struct Page<'a, S: Template> {
    pub title: &'a str,
    pub subtitle: &'a str,
    /// Being a template, it has escaped its own text.
    pub summary: S,
    /// The one shown at first; the reader can switch.
    pub notation: Notation,
    /// Whether each side scored its own moves, which gives the graph two lines.
    pub scored_by_players: bool,
}

pub struct ShownGame {
    /// Orders the list, and makes the link `#game=N`.
    pub number: u64,
    /// Red, then Black.
    pub players: [String; 2],
    pub result: Option<GameResult>,
    /// A few words for the list, where they can be searched: "checkmate".
    pub label: String,
    /// Lines of text about the game as a whole.
    pub notes: Vec<String>,
    pub start: Fen,
    /// They must be legal.
    pub moves: Vec<ShownMove>,
}

pub struct ShownMove {
    pub mv: Move,
    /// How the game stands after the move, for the side that made it.
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub millis: Option<u32>,
    pub mark: Option<Mark>,
    pub comment: String,
    /// A legal line to have played instead, which the reader can step through.
    pub better: Vec<Move>,
}

impl From<Move> for ShownMove {
    fn from(mv: Move) -> Self {
        let (comment, better) = Default::default();
        Self { mv, score: None, depth: None, millis: None, mark: None, comment, better }
    }
}

impl<S: Template> Page<'_, S> {
    /// Writes the page, holding one game in memory at a time.
    pub fn write(
        &self,
        out: &mut dyn Write,
        games: impl IntoIterator<Item = io::Result<ShownGame>>,
    ) -> io::Result<()> {
        self.write_into(out)?;
        let mut encoder = data::Encoder::default();
        games.into_iter().try_for_each(|game| encoder.write_game(out, &game?))?;
        encoder.finish(out, self.notation, self.scored_by_players)?;
        let (board, graph) = (include_str!("board.js"), include_str!("graph.js"));
        let (replay, list) = (include_str!("replay.js"), include_str!("list.js"));
        writeln!(
            out,
            "<script>\n\"use strict\";\n{board}{graph}{replay}{list}</script></body></html>"
        )
    }
}
