//! Games as data in the page, compact enough for tens of thousands.
//!
//! Each game is an inert `script` element with two lines of JSON: its row in the list, and the
//! rest, which is parsed only when the game is opened. A move is an index into one table of
//! spellings, so the page's script needs to know no notation.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use serde_json::{Value, json};

use super::{ShownGame, ShownMove};
use crate::board::{Move, Position};
use crate::engine::Score;
use crate::record::Notation;

/// In the order of the page's menu.
const NOTATIONS: [Notation; 3] = [Notation::Iccs, Notation::Wxf, Notation::Chinese];

#[derive(Default)]
pub struct Encoder {
    /// For each distinct move, its three spellings and a comma. They hold no space or comma.
    spellings: String,
    /// A move and its Chinese spelling determine the others.
    indices: HashMap<(Move, String), usize>,
}

impl Encoder {
    pub fn write_game(&mut self, out: &mut dyn Write, game: &ShownGame) -> io::Result<()> {
        let mut position = game.start.position.clone();
        let moves: Vec<_> = game.moves.iter().map(|mv| self.ply(&mut position, mv)).collect();
        let result = game.result.map_or("*".to_owned(), |result| result.to_string());
        let row = json!([game.number, game.players, result, game.label, moves.len()]);
        let rest =
            Value::from(vec![game.start.to_string().into(), json!(game.notes), moves.into()]);
        write_script(out, "class=\"game\"", &format!("{row}\n{rest}"))
    }

    pub fn finish(
        self,
        out: &mut dyn Write,
        first: Notation,
        scored_by_players: bool,
    ) -> io::Result<()> {
        let pieces = Position::start();
        let glyphs = pieces.pieces().map(|(_, piece)| (piece.letter(), piece.glyph()));
        let shared = json!({
            "spellings": self.spellings,
            "glyphs": glyphs.collect::<BTreeMap<_, _>>(),
            "notation": NOTATIONS.iter().position(|&notation| notation == first),
            "scoredByPlayers": scored_by_players,
        });
        write_script(out, "id=\"shared\"", &shared.to_string())
    }

    /// `[move, score, depth, millis, mark, comment, better]`, less any nulls at the end.
    fn ply(&mut self, position: &mut Position, shown: &ShownMove) -> Value {
        let (mover, mut aside) = (position.side_to_move(), position.clone());
        let better: Vec<_> = shown.better.iter().map(|&mv| self.play(&mut aside, mv)).collect();
        let mut fields: Vec<Value> = vec![
            self.play(position, shown.mv).into(),
            shown.score.map(|score| score_value(score.for_red(mover))).into(),
            shown.depth.into(),
            shown.millis.into(),
            shown.mark.map(|mark| mark.to_string()).into(),
            Some(shown.comment.as_str()).filter(|comment| !comment.is_empty()).into(),
            Some(better).filter(|line| !line.is_empty()).into(),
        ];
        while fields.pop_if(|field| field.is_null()).is_some() {}
        fields.into()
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

/// Centipawns, or a mate in moves as text: `-M3`.
fn score_value(score: Score) -> Value {
    match score {
        Score::Centipawns(lead) => lead.into(),
        Score::WinIn(plies) => format!("+M{}", plies.div_ceil(2)).into(),
        Score::LossIn(plies) => format!("-M{}", plies.div_ceil(2)).into(),
    }
}

/// Without a `<`, no text can end the element early.
fn write_script(out: &mut dyn Write, attribute: &str, json: &str) -> io::Result<()> {
    let json = json.replace('<', "\\u003c");
    writeln!(out, "<script type=\"text/plain\" {attribute}>{json}</script>")
}
