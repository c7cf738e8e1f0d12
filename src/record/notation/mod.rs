//! Single moves as text: Chinese, WXF, ICCS and algebraic.

mod algebraic;
mod relative;
mod symbols;

use std::fmt::Write;

use arrayvec::ArrayVec;

pub(super) use algebraic::{Algebraic, Ranks};
use relative::Relative;
pub(super) use symbols::{narrow, resembles_move};

use crate::board::{IllegalMove, Move, Position, Side};

/// A way to write moves.
///
/// ```
/// use chuhe::{Position, record::Notation};
///
/// let (start, mv) = (Position::start(), "h2e2".parse()?);
/// assert_eq!(Notation::Wxf.write(&start, mv)?, "C2.5");
/// assert_eq!(Notation::Chinese.write(&start, mv)?, "炮二平五");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Two squares: `h2e2`, and in PGN `H2-E2`.
    Iccs,
    /// The World Xiangqi Federation's: `C2.5`.
    Wxf,
    /// In simplified characters: `炮二平五`.
    Chinese,
}

impl Notation {
    /// The text of a move, if it is legal in `position`.
    pub fn write(self, position: &Position, mv: Move) -> Result<String, IllegalMove> {
        position.check_move(mv)?;
        Ok(self.text(position, mv))
    }

    /// The text of a move that the caller knows to be legal.
    pub(crate) fn text(self, position: &Position, mv: Move) -> String {
        let mut text = String::new();
        self.append(position, mv, &mut text);
        text
    }

    pub(super) fn append(self, position: &Position, mv: Move, out: &mut String) {
        let side = position.side_to_move();
        match self {
            Self::Iccs => drop(write!(out, "{mv}")),
            Self::Wxf => out.extend(symbols::wxf(Relative::of(position, mv))),
            Self::Chinese => out.extend(symbols::chinese(Relative::of(position, mv), side)),
        }
    }

    /// ElephantEye's reader, and so XiangQi Wizard's, takes ICCS only as `H2-E2`.
    pub(super) fn append_for_pgn(self, position: &Position, mv: Move, out: &mut String) {
        match self {
            Self::Iccs => {
                let start = out.len();
                let _ = write!(out, "{}-{}", mv.from(), mv.to());
                out[start..].make_ascii_uppercase();
            }
            _ => self.append(position, mv, out),
        }
    }

    pub(super) fn format_tag(self) -> &'static str {
        match self {
            Self::Iccs => "ICCS",
            Self::Wxf => "WXF",
            Self::Chinese => "Chinese",
        }
    }
}

/// Why text does not name one legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveTextError {
    /// It is in no known notation.
    #[error("unreadable: moves look like h2e2, C2.5 or 炮二平五")]
    Unreadable,
    /// The side to move has no such piece.
    #[error("illegal: the side to move has no such piece there")]
    NoSuchPiece,
    /// The piece would leave the board, or has no move of that shape.
    #[error("illegal: that piece cannot go there")]
    NoSuchTarget,
    /// It names a move that breaks the rules.
    #[error("illegal: {0}")]
    Illegal(#[from] IllegalMove),
    /// It fits these two legal moves, and perhaps more.
    #[error("ambiguous: it could be {0} or {1}")]
    Ambiguous(Move, Move),
}

/// Finds the legal move that `text` names in Chinese, WXF, ICCS or XBoard's algebraic notation.
///
/// ```
/// use chuhe::{Position, record::parse_move};
///
/// for text in ["炮二平五", "C2=5", "H2-E2", "Che2"] {
///     assert_eq!(parse_move(&Position::start(), text)?.to_string(), "h2e2");
/// }
/// # Ok::<(), chuhe::record::MoveTextError>(())
/// ```
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveTextError> {
    let text: String = text.split_whitespace().collect();
    match Spelling::scan(&text) {
        Some((spelling, rest)) if rest.chars().all(|c| "+#!?".contains(narrow(c))) => {
            spelling.resolve(position, Ranks::FromZero).or_else(|why| match spelling {
                Spelling::Algebraic(text) => text.as_iccs(position).ok_or(why),
                _ => Err(why),
            })
        }
        _ => Err(MoveTextError::Unreadable),
    }
}

/// What the text of a move says, before a position gives it meaning.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    /// Chinese or WXF, with the side that its numerals or letter case suggest.
    Relative(Relative, Side),
    Algebraic(Algebraic),
}

impl Spelling {
    /// Reads a move from the start of `text`, and returns what follows.
    pub fn scan(text: &str) -> Option<(Self, &str)> {
        let head: ArrayVec<char, 10> =
            text.chars().map(narrow).take_while(|c| *c != ' ').take(10).collect();
        let algebraic = || Algebraic::scan(&head).map(|(text, len)| (Self::Algebraic(text), len));
        let (spelling, len) = symbols::scan(&head).or_else(algebraic)?;
        let end = text.char_indices().nth(len).map_or(text.len(), |(at, _)| at);
        Some((spelling, &text[end..]))
    }

    pub fn resolve(self, position: &Position, ranks: Ranks) -> Result<Move, MoveTextError> {
        match self {
            Self::Relative(text, _) => text.resolve(position),
            Self::Algebraic(text) => text.resolve(position, ranks),
        }
    }

    /// Whether it gives two squares and nothing else.
    pub fn is_coordinates(self) -> bool {
        matches!(self, Self::Algebraic(text) if text.is_coordinates())
    }
}

/// The one legal move among those that the pieces named would make, or the best reason for none.
fn only_legal(
    position: &Position,
    candidates: impl Iterator<Item = Option<Move>>,
) -> Result<Move, MoveTextError> {
    use MoveTextError::{Ambiguous, Illegal, NoSuchPiece, NoSuchTarget};
    let mut found = Err(NoSuchPiece);
    for candidate in candidates {
        let checked = candidate
            .ok_or(NoSuchTarget)
            .and_then(|mv| Ok(position.check_move(mv).map(|()| mv)?));
        found = match (found, checked) {
            (Ok(first), Ok(second)) => return Err(Ambiguous(first, second)),
            (Err(NoSuchPiece | NoSuchTarget | Illegal(IllegalMove::WrongShape(_))), _)
            | (_, Ok(_)) => checked,
            _ => found,
        };
    }
    found
}
