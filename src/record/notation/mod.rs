//! Single moves as text: Chinese, WXF, Vietnamese, ICCS and algebraic.

mod algebraic;
mod relative;
mod spelling;
mod symbols;
mod vietnamese;

use std::fmt::{self, Write};

pub(super) use algebraic::Ranks;
use relative::Relative;
pub(super) use spelling::{Dialect, Spelling, resembles_move};
pub(super) use symbols::narrow;

use crate::board::{IllegalMove, Move, Position};
use crate::language::{Phrase, Text, say};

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
    /// `P2-5`.
    Vietnamese,
}

impl Notation {
    /// The text of a move, if it is legal in `position`.
    pub fn write(self, position: &Position, mv: Move) -> Result<String, IllegalMove> {
        position.check_move(mv)?;
        Ok(self.text(position, mv))
    }

    /// Like [`parse_move`], but a text that WXF and Vietnamese notation share is Vietnamese if
    /// this notation is.
    ///
    /// ```
    /// use chuhe::{Position, record::Notation};
    ///
    /// assert_eq!(Notation::Vietnamese.parse(&Position::start(), "P2.1")?.to_string(), "h2h3");
    /// # Ok::<(), chuhe::record::MoveTextError>(())
    /// ```
    pub fn parse(self, position: &Position, text: &str) -> Result<Move, MoveTextError> {
        let text: String = text.split_whitespace().collect();
        let is_mark = |c| "+#!?".contains(narrow(c));
        let scanned = Spelling::scan(&text).filter(|(_, rest)| rest.chars().all(is_mark));
        let (spelling, _) = scanned.ok_or(MoveTextError::Unreadable)?;
        let dialect = match spelling {
            Spelling::Shared { wxf, .. } if !wxf.has_possible_shape() => Dialect::Vietnamese,
            _ if self == Self::Vietnamese => Dialect::Vietnamese,
            _ => Dialect::Wxf,
        };
        spelling.resolve(position, Ranks::FromZero, dialect).or_else(|why| match spelling {
            Spelling::Algebraic(text) => text.as_iccs(position).ok_or(why),
            _ => Err(why),
        })
    }

    /// The text of a move that the caller knows to be legal.
    pub(crate) fn text(self, position: &Position, mv: Move) -> String {
        let mut text = String::new();
        self.append(position, mv, &mut text);
        text
    }

    /// The texts of legal moves that follow one another from `position`.
    pub(crate) fn line(
        self,
        position: &Position,
        moves: impl IntoIterator<Item = Move>,
    ) -> Vec<String> {
        let mut position = position.clone();
        let play = |mv| {
            let text = self.text(&position, mv);
            position.make(mv);
            text
        };
        moves.into_iter().map(play).collect()
    }

    pub(super) fn append(self, position: &Position, mv: Move, out: &mut String) {
        let side = position.side_to_move();
        match self {
            Self::Iccs => drop(write!(out, "{mv}")),
            Self::Wxf => out.extend(symbols::wxf(Relative::of(position, mv))),
            Self::Chinese => out.extend(symbols::chinese(Relative::of(position, mv), side)),
            Self::Vietnamese => vietnamese::append(Relative::of(position, mv), out),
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
            Self::Vietnamese => "Vietnamese",
        }
    }
}

/// Why text does not name one legal move.
///
/// ```
/// use chuhe::{Position, record::{MoveTextError, parse_move}};
///
/// assert_eq!(parse_move(&Position::start(), "C3.5"), Err(MoveTextError::NoSuchPiece));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveTextError {
    /// It is in no known notation.
    Unreadable,
    /// The side to move has no such piece.
    NoSuchPiece,
    /// The piece would leave the board, or has no move of that shape.
    NoSuchTarget,
    /// It names a move that breaks the rules.
    Illegal(#[from] IllegalMove),
    /// It fits these two legal moves, and perhaps more.
    Ambiguous(Move, Move),
}

impl Phrase for MoveTextError {
    fn text(&self) -> Text {
        match self {
            Self::Unreadable => say::unreadable(),
            Self::NoSuchPiece => say::illegal(say::no_such_piece()),
            Self::NoSuchTarget => say::illegal(say::no_such_target()),
            Self::Illegal(why) => say::illegal(why),
            Self::Ambiguous(first, second) => say::ambiguous(first, second),
        }
    }
}

impl fmt::Display for MoveTextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text().english)
    }
}

/// Finds the legal move that `text` names in Chinese, WXF, Vietnamese, ICCS or XBoard's algebraic
/// notation. A text that could be WXF or Vietnamese, such as `P3.4`, is WXF.
///
/// ```
/// use chuhe::{Position, record::parse_move};
///
/// for text in ["炮二平五", "C2=5", "P2-5", "H2-E2", "Che2"] {
///     assert_eq!(parse_move(&Position::start(), text)?.to_string(), "h2e2");
/// }
/// # Ok::<(), chuhe::record::MoveTextError>(())
/// ```
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveTextError> {
    Notation::Wxf.parse(position, text)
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
