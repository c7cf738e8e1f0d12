//! What the text of a move says, before a position gives it meaning.

use arrayvec::ArrayVec;

use super::algebraic::{Algebraic, Ranks};
use super::relative::Relative;
use super::{MoveTextError, narrow, symbols, vietnamese};
use crate::board::{Move, Position};

#[derive(Clone, Copy)]
pub enum Spelling {
    Chinese(Relative),
    Lettered(Relative, Dialect),
    /// A text such as `P3.4`, which is one move in WXF and another in Vietnamese.
    Shared {
        wxf: Relative,
        vietnamese: Relative,
    },
    Algebraic(Algebraic),
}

/// The two notations that spell a relative move in letters, some of them the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Wxf,
    Vietnamese,
}

/// Room for the longest move, and what must be seen after it.
type Head = ArrayVec<char, 10>;

fn head(text: &str) -> Head {
    text.chars().map(narrow).take_while(|c| *c != ' ').take(10).collect()
}

impl Spelling {
    /// Reads a move from the start of `text`, and returns what follows.
    pub fn scan(text: &str) -> Option<(Self, &str)> {
        let (spelling, len) = Self::scan_head(&head(text))?;
        let end = text.char_indices().nth(len).map_or(text.len(), |(at, _)| at);
        Some((spelling, &text[end..]))
    }

    fn scan_head(head: &[char]) -> Option<(Self, usize)> {
        Some(match (symbols::scan(head), vietnamese::scan(head)) {
            (Some((wxf, _)), Some((vietnamese, len))) => (Self::Shared { wxf, vietnamese }, len),
            (Some((mv, len)), None) if !head[..len].iter().all(char::is_ascii) => {
                (Self::Chinese(mv), len)
            }
            (Some((mv, len)), None) => (Self::Lettered(mv, Dialect::Wxf), len),
            (None, Some((mv, len))) => (Self::Lettered(mv, Dialect::Vietnamese), len),
            (None, None) => Algebraic::scan(head).map(|(mv, len)| (Self::Algebraic(mv), len))?,
        })
    }

    pub fn resolve(
        self,
        position: &Position,
        ranks: Ranks,
        dialect: Dialect,
    ) -> Result<Move, MoveTextError> {
        match self {
            Self::Shared { vietnamese: mv, .. } if dialect == Dialect::Vietnamese => {
                mv.resolve(position)
            }
            Self::Chinese(mv) | Self::Lettered(mv, _) | Self::Shared { wxf: mv, .. } => {
                mv.resolve(position)
            }
            Self::Algebraic(mv) => mv.resolve(position, ranks),
        }
    }

    /// Whether it gives two squares and nothing else.
    pub fn is_coordinates(self) -> bool {
        matches!(self, Self::Algebraic(text) if text.is_coordinates())
    }

    /// Whether its `text` could hardly be anything but a move, as `A1`, `C25`, `12.3` and `v1.2` could.
    pub fn is_unmistakable(self, text: &str) -> bool {
        self.stands_out(&head(text))
    }

    fn stands_out(self, text: &[char]) -> bool {
        match self {
            Self::Algebraic(_) => self.is_coordinates(),
            _ => !matches!(text, [_, _, _] | ['0'..='9' | 'v' | 'V', '0'..='9', '.', _]),
        }
    }
}

/// Whether the first word of `text` is one slip of the keys away from a move.
pub fn resembles_move(text: &str) -> bool {
    let word = head(text);
    let punctuation = word.iter().position(|c| ",;!?*(){}、".contains(*c));
    is_near_move(&word) || punctuation.is_some_and(|at| is_near_move(&word[..at]))
}

fn is_near_move(word: &[char]) -> bool {
    /// Between them these can fill any place in a move.
    const STAND_INS: [char; 8] = ['C', 'M', 'P', 'c', '1', '2', '+', '.'];
    let has_motion = word.iter().any(|c| "0123456789一二三四五六七八九+-./=进進退平".contains(*c));
    if !(3..=6).contains(&word.len()) || !has_motion {
        return false;
    }
    if matches!(word, ['a'..='z' | 'A'..='Z', '0'..='9', _, .., '0'..='9']) {
        return true;
    }
    let is_move = |at: usize, removed: usize, put: &[char]| {
        let Some(rest) = word.get(at + removed..) else { return false };
        let mended: Head = word[..at].iter().chain(put).chain(rest).copied().collect();
        let scanned = Spelling::scan_head(&mended).filter(|&(_, len)| len == mended.len());
        scanned.is_some_and(|(spelling, _)| spelling.stands_out(&mended))
    };
    (0..=word.len()).any(|at| {
        is_move(at, 1, &[])
            || word.get(at + 1).is_some_and(|&next| is_move(at, 2, &[next, word[at]]))
            || STAND_INS.iter().any(|&c| is_move(at, 0, &[c]) || is_move(at, 1, &[c]))
    })
}
