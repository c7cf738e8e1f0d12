//! Records as PGN and as move lines.

use std::fmt::Write;

use super::start::EMPTY_BOARD;
use super::tree::{NodeId, Step};
use super::{Notation, Record};
use crate::board::{Fen, Move, Position, Side, Undo};

const COLUMNS: usize = 80;

/// ElephantEye's reader takes all that follows 255 bytes of a tag for movetext, later tags too. So a
/// long tag comes last, with no bracket. The margin is for GBK, which can be longer than UTF-8.
const LONGEST_TAG: usize = 200;

impl Record {
    /// The record as PGN. It ends in a blank line, so that games can follow each other in a file.
    pub fn to_pgn(&self, notation: Notation) -> String {
        let (result, fen) = (self.result_text(), self.fen_text());
        let is_set_up = self.is_heading() || self.start != Fen::from(Position::start());
        let tags = [("Game", "Chinese Chess")].into_iter().chain(self.tags());
        let tags =
            tags.chain([("Result", &result[..])]).chain(is_set_up.then_some(("FEN", &fen[..])));
        let (mut out, mut long) = (String::new(), String::new());
        for (name, value) in tags.chain([("Format", notation.format_tag())]) {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"");
            let line = format!("[{name} \"{value}\"]\n");
            if line.len() > LONGEST_TAG {
                long.extend(line.chars().map(widen))
            } else {
                out += &line
            }
        }
        out += &long;
        self.append_movetext(out + "\n", notation) + "\n\n"
    }

    /// What follows the tags in PGN.
    pub(crate) fn movetext(&self, notation: Notation) -> String {
        self.append_movetext(String::new(), notation)
    }

    fn append_movetext(&self, out: String, notation: Notation) -> String {
        let mut text = Movetext {
            record: self,
            notation,
            out,
            column: 0,
            interrupted: true,
            position: self.start().clone(),
            path: Vec::new(),
        };
        text.write_tree();
        text.word(&self.result_text());
        text.out
    }

    /// The main line as `RESULT fen FEN moves M...`, with no line end.
    pub(crate) fn to_move_line(&self, notation: Notation) -> String {
        let mut line = format!("{} fen {} moves", self.result_text(), self.fen_text());
        let mut position = self.start().clone();
        for mv in self.moves() {
            line.push(' ');
            notation.append(&position, mv, &mut line);
            position.make(mv);
        }
        line
    }

    fn fen_text(&self) -> String {
        if self.is_heading() { format!("{EMPTY_BOARD} w - - 0 1") } else { self.start.to_string() }
    }

    pub(crate) fn result_text(&self) -> String {
        self.result.map_or("*".to_owned(), |result| result.to_string())
    }
}

struct Movetext<'a> {
    record: &'a Record,
    notation: Notation,
    out: String,
    column: usize,
    /// Whether something stands between the next move and the last, so that it needs its number.
    interrupted: bool,
    position: Position,
    path: Vec<(Move, Undo)>,
}

impl Movetext<'_> {
    fn write_tree(&mut self) {
        let tree = &self.record.tree;
        self.comment(tree.comment(None));
        // For each open variation, the move that it replaces and the plies before that.
        let mut replaced = Vec::new();
        for step in tree.steps() {
            match step {
                Step::Move(node) => self.ply(node),
                Step::Open(first) => {
                    let plies = self.path.len() - 1;
                    replaced.push((self.path[plies].0, plies));
                    self.rewind(plies);
                    self.word("(");
                    self.comment(tree.preface(first));
                }
                Step::Close => {
                    let (mv, plies) = replaced.pop().expect("a variation is open");
                    self.rewind(plies);
                    self.path.push((mv, self.position.make(mv)));
                    self.out.push(')');
                    self.column += 1;
                }
            }
        }
    }

    fn rewind(&mut self, plies: usize) {
        for (mv, undo) in self.path.drain(plies..).rev() {
            self.position.unmake(mv, undo);
        }
        self.interrupted = true;
    }

    fn ply(&mut self, node: NodeId) {
        let tree = &self.record.tree;
        let mv = tree.mv(node);
        let mut text = String::with_capacity(24);
        let _ = match self.record.turn(self.path.len()) {
            (number, Side::Red) => write!(text, "{number}. "),
            (number, Side::Black) if self.interrupted => write!(text, "{number}... "),
            _ => Ok(()),
        };
        self.notation.append_for_pgn(&self.position, mv, &mut text);
        for (nth, mark) in tree.marks(node).iter().enumerate() {
            let touches = nth == 0 && mark.symbol().is_some();
            let _ = write!(text, "{}{mark}", if touches { "" } else { " " });
        }
        self.word(&text);
        self.interrupted = false;
        self.comment(tree.comment(Some(node)));
        self.path.push((mv, self.position.make(mv)));
    }

    fn comment(&mut self, text: Option<&str>) {
        if let Some(text) = text {
            // A `[` that starts a line would pass for a tag.
            let text = widen_lone_brackets(text).replace("\n[", "\n [");
            self.word(&format!("{{{text}}}"));
            self.interrupted = true;
        }
    }

    /// Writes text that is not to be broken, on a new line if this one is full.
    fn word(&mut self, text: &str) {
        let width = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum::<usize>();
        if self.column > 0 && !self.out.ends_with('(') {
            let is_full = self.column + 1 + width > COLUMNS;
            self.out.push(if is_full { '\n' } else { ' ' });
            self.column = if is_full { 0 } else { self.column + 1 };
        }
        self.out.push_str(text);
        self.column += width;
    }
}

/// PGN has no escapes in comments, and ElephantEye's reader counts parentheses as it does braces.
fn widen_lone_brackets(comment: &str) -> String {
    let forwards = widen_unopened(comment.chars(), '(', ')');
    widen_unopened(forwards.chars().rev(), ')', '(').chars().rev().collect()
}

/// Widens every brace, and each `closer` that no `opener` has come before.
fn widen_unopened(text: impl Iterator<Item = char>, opener: char, closer: char) -> String {
    let mut depth = 0_usize;
    let widen_lone = |c| {
        let is_lone = matches!(c, '{' | '}') || (c == closer && depth == 0);
        depth = (depth + usize::from(c == opener)).saturating_sub(usize::from(c == closer));
        if is_lone { widen(c) } else { c }
    };
    text.map(widen_lone).collect()
}

fn widen(c: char) -> char {
    match c {
        '(' => '（',
        ')' => '）',
        '{' => '｛',
        '}' => '｝',
        _ => c,
    }
}
