//! What an engine says to a client.

use super::info::{parse_score, score_text};
use super::words::{Sentence, Words, excerpt};
use super::{Declaration, Dialect, Info, Syntax};
use crate::board::Move;
use crate::engine::TableEntry;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// `id name Chuhe`: the field is `name`, `author`, `version` and so on.
    Id {
        field: String,
        text: String,
    },
    Option(Declaration),
    /// `ucciok` or `uciok`.
    HelloOk(Dialect),
    ReadyOk,
    Info(Info),
    /// `info message` or `info string`.
    Message(String),
    BestMove(BestMove),
    /// `nobestmove` or `bestmove (none)`.
    NoBestMove,
    PopHash(TableEntry),
    Bye,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestMove {
    pub mv: Move,
    pub ponder: Option<Move>,
    /// Offers a draw, or accepts one. Only UCCI can say so.
    pub draw: bool,
    /// Only UCCI can say so.
    pub resign: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplyError {
    /// A banner, a blank line or debugging output, which a client skips.
    #[error("the line is not a reply")]
    Unknown,
    /// The search has ended all the same.
    #[error("the best move ({0}) is unreadable")]
    BestMove(String),
}

impl Reply {
    /// Reads a reply of either dialect. Only a bare score depends on which.
    pub fn parse(line: &[u8], syntax: Syntax) -> Result<Self, ReplyError> {
        let mut words = Words::new(line);
        Ok(match &*words.next().unwrap_or_default() {
            "id" => Self::Id { field: words.next().unwrap_or_default().into(), text: words.text() },
            "option" => Self::Option(Declaration::parse(words).ok_or(ReplyError::Unknown)?),
            "ucciok" => Self::HelloOk(Dialect::Ucci),
            "uciok" => Self::HelloOk(Dialect::Uci),
            "readyok" => Self::ReadyOk,
            "info" if words.eat("string") || words.eat("message") => Self::Message(words.text()),
            "info" => Self::Info(Info::parse(words, syntax)),
            "bestmove" => parse_best_move(words, syntax)?,
            "nobestmove" => Self::NoBestMove,
            "pophash" => Self::PopHash(parse_pop_hash(words, syntax)),
            "bye" => Self::Bye,
            _ => return Err(ReplyError::Unknown),
        })
    }

    /// The reply as one line of ASCII, without its ending.
    pub fn print(&self, syntax: Syntax) -> String {
        let ucci = syntax.dialect == Dialect::Ucci;
        let line = Sentence::new;
        let move_text = |mv| syntax.move_text(mv);
        let bound = |(score, depth)| format!("{} depth {depth}", score_text(score, Dialect::Ucci));
        let text = match self {
            Self::Id { field, text } => line("id").word(field).word(text),
            Self::Option(declaration) => declaration.print(syntax.dialect),
            Self::HelloOk(dialect) => Sentence::new(format_args!("{dialect}ok")),
            Self::ReadyOk => line("readyok"),
            Self::Info(info) => info.print(syntax),
            Self::Message(text) => {
                line(if ucci { "info message" } else { "info string" }).word(harmless(text))
            }
            Self::BestMove(best) => (line("bestmove").word(move_text(best.mv)))
                .field("ponder", best.ponder.map(move_text))
                .flag("draw", ucci && best.draw)
                .flag("resign", ucci && best.resign),
            Self::NoBestMove => line(if ucci { "nobestmove" } else { "bestmove (none)" }),
            Self::PopHash(entry) => (line("pophash").field("bestmove", entry.best.map(move_text)))
                .field("lowerbound", entry.lower.map(bound))
                .field("upperbound", entry.upper.map(bound)),
            Self::Bye => line("bye"),
        };
        text.end().replace(|c: char| !c.is_ascii(), "?")
    }
}

fn parse_best_move(mut words: Words, syntax: Syntax) -> Result<Reply, ReplyError> {
    let Some(mv) = words.next_move(syntax) else {
        return match &*words.next().unwrap_or_default() {
            "(none)" | "none" | "0000" | "null" | "resign" => Ok(Reply::NoBestMove),
            word => Err(ReplyError::BestMove(excerpt(word))),
        };
    };
    let mut best = BestMove { mv, ponder: None, draw: false, resign: false };
    while let Some(word) = words.next() {
        match &*word {
            "ponder" => best.ponder = words.next_move(syntax),
            "draw" => best.draw = true,
            "resign" => best.resign = true,
            _ => {}
        }
    }
    Ok(Reply::BestMove(best))
}

fn parse_pop_hash(mut words: Words, syntax: Syntax) -> TableEntry {
    let bound = |words: &mut Words| {
        let score = parse_score(words, Dialect::Ucci)?;
        words.eat("depth");
        Some((score, words.small_natural()?))
    };
    let mut entry = TableEntry::default();
    while let Some(word) = words.next() {
        match &*word {
            "bestmove" => entry.best = words.next_move(syntax),
            "lowerbound" => entry.lower = bound(&mut words),
            "upperbound" => entry.upper = bound(&mut words),
            _ => {}
        }
    }
    entry
}

/// A message may quote the user, and some clients act on a keyword wherever it stands in a line,
/// or drop a long line. So the keywords go in capitals, and a long message loses its middle.
fn harmless(message: &str) -> String {
    const HALF: usize = 250;
    let letters: Vec<char> = message.chars().collect();
    let short = match letters.len().checked_sub(2 * HALF) {
        Some(excess @ 1..) => {
            letters[..HALF].iter().chain(&['.'; 3]).chain(&letters[HALF + excess..]).collect()
        }
        _ => message.to_owned(),
    };
    let keywords = ["draw", "resign", "bestmove", "nps"];
    keywords.iter().fold(short, |text, keyword| text.replace(keyword, &keyword.to_uppercase()))
}
