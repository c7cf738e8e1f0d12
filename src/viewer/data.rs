//! Games as data in the page, compact enough for tens of thousands. `script/game.js` reads them.
//!
//! Each game is an inert `script` element with two lines of JSON: its row in the list, and the
//! rest, which is parsed only when the game is opened. A move is an index into one table of
//! spellings, so the page's script needs to know no notation.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{ShownGame, ShownMove, ShownReview, SideLine};
use crate::board::{Move, Position};
use crate::engine::Score;
use crate::language::{Phrase, Text};
use crate::record::Notation;
use crate::review::Severity;

/// In the order of the page's menu.
pub const NOTATIONS: [Notation; 4] =
    [Notation::Iccs, Notation::Wxf, Notation::Chinese, Notation::Vietnamese];

#[derive(Default)]
pub struct Encoder {
    /// For each distinct move, its spellings and a comma. They hold no space or comma.
    spellings: String,
    /// A move and its Chinese spelling determine the others.
    indices: HashMap<(Move, String), usize>,
    /// The characters in the list of games, beyond ASCII.
    pub searched: BTreeSet<char>,
}

impl Encoder {
    pub fn game(&mut self, game: &ShownGame) -> String {
        let ShownGame { number, players, title, label, opening, accuracy, notes, pgn, .. } = game;
        let result = game.result.map_or("*".to_owned(), |result| result.to_string());
        let (plies, accuracy) = (game.moves.len(), accuracy.map(|it| Some((100.0 * it?).round())));
        let row = json!([number, players, result, plies, title, label, opening, accuracy]);
        let row = row.to_string();
        self.searched.extend(row.chars().filter(|c| !c.is_ascii()));

        let moves = self.line(&game.start.position, &game.moves);
        let side_line = |SideLine { parent, index, start, preface, moves }: &SideLine| {
            json!([parent, index, preface, self.line(start, moves)])
        };
        let side_lines = game.side_lines.iter().map(side_line).collect();
        let fen = game.start.to_string().into();
        let rest = Value::from(vec![fen, json!(notes), json!(pgn), moves, side_lines]);
        format!("{row}\n{rest}")
    }

    pub fn spellings(&self) -> &str {
        &self.spellings
    }

    /// What the script knows of the page as a whole, once every game is in.
    pub fn shared(
        &self,
        title: &Text,
        shown: Notation,
        entrants: &[String],
        texts: &[(&str, [&str; 2])],
    ) -> Value {
        let pieces = Position::start();
        let glyphs = pieces.pieces().map(|(_, piece)| (piece.letter(), piece.glyph()));
        let marks = Severity::ALL
            .map(|it| json!([it.mark().to_string(), it.text(), (100.0 * it.threshold()).round()]));
        json!({
            "spellings": self.spellings(),
            "glyphs": glyphs.collect::<BTreeMap<_, _>>(),
            "notation": NOTATIONS.iter().position(|&notation| notation == shown),
            "title": title,
            "entrants": entrants,
            "marks": marks,
            "texts": texts.iter().copied().collect::<BTreeMap<_, _>>(),
        })
    }

    fn line(&mut self, start: &Position, moves: &[ShownMove]) -> Value {
        let mut position = start.clone();
        moves.iter().map(|mv| self.ply(&mut position, mv)).collect()
    }

    /// `[move, score, depth, millis, mark, comment, review]`, less any nulls at the end.
    fn ply(&mut self, position: &mut Position, shown: &ShownMove) -> Value {
        let mover = position.side_to_move();
        let review = shown.review.as_ref().map(|review| self.review(position.clone(), review));
        let mut fields: Vec<Value> = vec![
            self.play(position, shown.mv).into(),
            shown.score.map(|score| score_value(score.for_red(mover))).into(),
            shown.depth.into(),
            shown.millis.into(),
            shown.mark.map(|mark| mark.to_string()).into(),
            json!(shown.comment),
            review.into(),
        ];
        while fields.pop_if(|field| field.is_null()).is_some() {}
        fields.into()
    }

    fn review(&mut self, mut position: Position, review: &ShownReview) -> Value {
        let best_score = score_value(review.best_score.for_red(position.side_to_move()));
        let line: Value = review.best_line.iter().map(|&mv| self.play(&mut position, mv)).collect();
        json!({
            "mark": review.mark.map(|mark| mark.to_string()),
            "kind": review.kind,
            "isTurningPoint": review.is_turning_point,
            "chances": review.chances,
            "loss": review.loss,
            "bestScore": best_score,
            "bestLine": line,
        })
    }

    /// Makes a move, and gives the index of its spellings.
    fn play(&mut self, position: &mut Position, mv: Move) -> usize {
        let key = (mv, Notation::Chinese.text(position, mv));
        let next = self.indices.len();
        let index = *self.indices.entry(key).or_insert_with(|| {
            self.spellings += &NOTATIONS.map(|notation| notation.text(position, mv)).join(" ");
            self.spellings.push(',');
            next
        });
        position.make(mv);
        index
    }
}

/// A pair, or one string if it is the same in both languages.
impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.english == self.chinese {
            true => self.english.serialize(serializer),
            false => [&self.english, &self.chinese].serialize(serializer),
        }
    }
}

/// Centipawns, or a mate in moves as text: `-M3`.
pub fn score_value(score: Score) -> Value {
    match score {
        Score::Centipawns(lead) => lead.into(),
        Score::WinIn(plies) => format!("+M{}", plies.div_ceil(2)).into(),
        Score::LossIn(plies) => format!("-M{}", plies.div_ceil(2)).into(),
    }
}
