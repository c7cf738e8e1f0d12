//! Moves that name their target square: ICCS (`h2e2`), XBoard's (`Che2`) and PyChess's (`Che3`).

use super::{MoveTextError, only_legal};
use crate::board::{Kind, Move, PieceSet, Position, Square};

/// The number of Red's back rank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ranks {
    FromZero = 0,
    FromOne = 1,
}

#[derive(Clone, Copy)]
pub struct Algebraic {
    /// The piece's letter, in upper case.
    letter: Option<u8>,
    from_file: Option<u8>,
    from_rank: Option<u8>,
    to_file: u8,
    to_rank: u8,
}

fn file(c: char) -> Option<u8> {
    matches!(c, 'a'..='i' | 'A'..='I').then(|| c.to_ascii_lowercase() as u8 - b'a')
}

/// Takes a rank from the end of a word.
fn take_rank(word: &mut &[char]) -> Option<u8> {
    let (rest, rank) = match *word {
        [rest @ .., '1', '0'] => (rest, 10),
        [rest @ .., digit @ '0'..='9'] => (rest, *digit as u8 - b'0'),
        _ => return None,
    };
    *word = rest;
    Some(rank)
}

impl Algebraic {
    /// Reads a move from narrowed characters, and says how many it takes.
    pub fn scan(text: &[char]) -> Option<(Self, usize)> {
        let len = text.iter().take_while(|&&c| c.is_ascii_alphanumeric() || c == '-').count();
        let mut word = &text[..len];
        let to_rank = take_rank(&mut word)?;
        let (&target, mut word) = word.split_last()?;
        if let [rest @ .., '-' | 'x' | 'X'] = word {
            word = rest;
        }
        let from_rank = take_rank(&mut word);
        // Case tells a piece from a file: C3e3 is a cannon's move, and C3E3 is ICCS.
        let (letter, from_file) = match *word {
            [from] if target.is_ascii_uppercase() && from_rank.is_some() => (None, Some(from)),
            _ if target.is_ascii_uppercase() => return None,
            [] if from_rank.is_none() => (None, None),
            [letter @ 'A'..='Z'] => (Some(letter), None),
            [from] => (None, Some(from)),
            [letter @ 'A'..='Z', from] => (Some(letter), Some(from)),
            _ => return None,
        };
        let is_known = |c| Kind::from_letter(c).is_some() || from_rank.and(file(c)).is_some();
        let from_file = match from_file {
            Some(c) => Some(file(c)?),
            None => None,
        };
        let mv = Self {
            letter: letter.map(|c| c as u8),
            from_file,
            from_rank,
            to_file: file(target)?,
            to_rank,
        };
        letter.is_none_or(is_known).then_some((mv, len))
    }

    pub fn is_coordinates(self) -> bool {
        self.letter.is_none() && self.from_file.is_some() && self.from_rank.is_some()
    }

    /// Whether only a writer who counts ranks from 1 would spell it so.
    pub fn suggests_ranks_from_one(self) -> bool {
        self.to_rank == 10 || self.from_rank == Some(10) || self.letter == Some(b'P')
    }

    /// The legal move that it names if it is ICCS with a capital, as in `H2e2`.
    pub fn as_iccs(self, position: &Position) -> Option<Move> {
        let from_file = file(self.letter?.into()).filter(|_| self.from_file.is_none());
        let text = Self { letter: None, from_file, ..self };
        text.resolve(position, Ranks::FromZero).ok().filter(|_| text.is_coordinates())
    }

    pub fn resolve(self, position: &Position, ranks: Ranks) -> Result<Move, MoveTextError> {
        let square = |file, rank: u8| Square::new(file, rank.checked_sub(ranks as u8)?);
        let to = square(self.to_file, self.to_rank).ok_or(MoveTextError::NoSuchTarget)?;
        let kind = match (self.letter, self.from_file.zip(self.from_rank)) {
            (Some(letter), _) => Kind::from_letter(letter.into()),
            (None, None) => Some(Kind::Soldier),
            (None, Some((file, rank))) => {
                let mv = Move::new(square(file, rank).ok_or(MoveTextError::NoSuchPiece)?, to);
                return Ok(position.check_move(mv).map(|()| mv)?);
            }
        };
        let kind = kind.ok_or(MoveTextError::NoSuchPiece)?;
        let pieces = position.live() & PieceSet::of_kind(position.side_to_move(), kind);
        let named = pieces.map(|id| position.square_of(id)).filter(|from| {
            self.from_file.is_none_or(|file| file == from.file())
                && self.from_rank.is_none_or(|rank| rank == from.rank() + ranks as u8)
        });
        let found = only_legal(position, named.map(|from| Some(Move::new(from, to))));
        match found {
            // As in chess, a bare square is a soldier's step forward if there is one.
            Err(MoveTextError::Ambiguous(..)) if self.letter.or(self.from_file).is_none() => {
                Self { from_file: Some(self.to_file), ..self }.resolve(position, ranks).or(found)
            }
            _ => found,
        }
    }
}
