//! A move as its player sees it: piece, which one, direction, number. Chinese notation, WXF and
//! Vietnamese notation are spellings of this.

use arrayvec::ArrayVec;

use super::{MoveTextError, only_legal};
use crate::board::{Kind, Move, PieceSet, Position, Side, Square};

#[derive(Clone, Copy)]
pub struct Relative {
    pub kind: Kind,
    /// The piece's file, from 1 at the mover's right.
    pub file: Option<u8>,
    pub place: Option<Place>,
    pub direction: Direction,
    /// The target file, or for a move along a file the distance.
    pub number: u8,
}

/// Which of the like pieces that share a file.
#[derive(Clone, Copy)]
pub enum Place {
    Front,
    Middle,
    Rear,
    /// From 1, front to rear. With no file given it runs on through every shared file, from the
    /// mover's right.
    Nth(u8),
    /// WXF's `+` and `-`. Among four or five soldiers they are the second from each end.
    NearFront,
    NearRear,
    /// WXF's plain form: any piece that can make the move, or the middle one if several can.
    Unmarked,
    /// WXF's `33`: the third soldier of file 3, or its middle one when two files are shared.
    NthOrMiddle(u8),
}

#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Back,
    Sideways,
}

/// The mover's pieces of one kind, from the right-hand file and front to rear.
struct Group {
    side: Side,
    squares: ArrayVec<Square, 5>,
}

impl Group {
    fn new(position: &Position, kind: Kind) -> Self {
        let side = position.side_to_move();
        let ids = position.live() & PieceSet::of_kind(side, kind);
        let mut squares: ArrayVec<_, 5> = ids.map(|id| position.square_of(id)).collect();
        squares.sort_by_key(|&at| (file_number(at, side), at.seen_by(!side).rank()));
        Self { side, squares }
    }

    fn files(&self) -> impl Iterator<Item = &[Square]> {
        self.squares.chunk_by(|a, b| a.file() == b.file())
    }

    fn shared_files(&self) -> impl Iterator<Item = &[Square]> {
        self.files().filter(|file| file.len() > 1)
    }

    fn select(&self, file: Option<u8>, place: Option<Place>) -> ArrayVec<Square, 5> {
        let is_named = |at: &Square| file.is_none_or(|file| file == file_number(*at, self.side));
        let shared = self.shared_files().filter(|squares| is_named(&squares[0]));
        match place {
            None | Some(Place::Unmarked) => self.squares.iter().copied().filter(is_named).collect(),
            Some(Place::NearFront) => shared.map(|file| file[file.len() / 4]).collect(),
            Some(Place::NearRear) => {
                shared.map(|file| file[file.len() - 1 - file.len() / 4]).collect()
            }
            Some(Place::NthOrMiddle(n)) => {
                let mut named = self.select(file, Some(Place::Nth(n)));
                if named.is_empty() || self.shared_files().count() > 1 {
                    let middle = self.select(file, Some(Place::Middle)).pop();
                    named.extend(middle.filter(|middle| named.first() != Some(middle)));
                }
                named
            }
            Some(Place::Front) => shared.map(|file| file[0]).collect(),
            Some(Place::Rear) => shared.map(|file| file[file.len() - 1]).collect(),
            Some(Place::Middle) => {
                shared.filter(|file| file.len() % 2 == 1).map(|file| file[file.len() / 2]).collect()
            }
            Some(Place::Nth(n)) => {
                shared.flatten().nth(usize::from(n) - 1).into_iter().copied().collect()
            }
        }
    }

    /// The standard name for the piece on `square`, if it shares its file.
    fn place_of(&self, square: Square) -> Option<Place> {
        let index = self.shared_files().flatten().position(|&at| at == square)?;
        Some(match (self.shared_files().flatten().count(), index) {
            (2 | 3, 0) => Place::Front,
            (3, 1) => Place::Middle,
            (2 | 3, _) => Place::Rear,
            _ => Place::Nth(index as u8 + 1),
        })
    }
}

fn file_number(square: Square, side: Side) -> u8 {
    [Square::FILES - square.file(), square.file() + 1][side]
}

fn moves_diagonally(kind: Kind) -> bool {
    matches!(kind, Kind::Advisor | Kind::Elephant | Kind::Horse)
}

impl Relative {
    /// The standard description of a legal move.
    pub fn of(position: &Position, mv: Move) -> Self {
        let (from, to, side) = (mv.from(), mv.to(), position.side_to_move());
        let kind = position.piece_at(from).expect("a legal move starts on a piece").kind;
        let place = match kind {
            // Of two on a file, only one can go in a given direction.
            Kind::Advisor | Kind::Elephant => None,
            _ => Group::new(position, kind).place_of(from),
        };
        let advance = (to.rank() as i8 - from.rank() as i8) * side.forward();
        let names_file = advance == 0 || moves_diagonally(kind);
        Self {
            kind,
            file: place.is_none().then(|| file_number(from, side)),
            place,
            direction: match advance {
                1.. => Direction::Forward,
                0 => Direction::Sideways,
                _ => Direction::Back,
            },
            number: if names_file { file_number(to, side) } else { advance.unsigned_abs() },
        }
    }

    pub fn resolve(self, position: &Position) -> Result<Move, MoveTextError> {
        let side = position.side_to_move();
        let pieces = Group::new(position, self.kind).select(self.file, self.place);
        let moves = pieces.iter().map(|&from| Some(Move::new(from, self.target(from, side)?)));
        match (only_legal(position, moves), self.place) {
            (found @ Err(MoveTextError::Ambiguous(..)), Some(Place::Unmarked)) => {
                Self { place: Some(Place::Middle), ..self }.resolve(position).or(found)
            }
            (found, _) => found,
        }
    }

    /// Whether a soldier or an elephant could ever move so. Other pieces are not looked at.
    pub fn has_possible_shape(self) -> bool {
        match (self.kind, self.direction) {
            (Kind::Soldier, Direction::Sideways) => {
                self.file.is_none_or(|file| file.abs_diff(self.number) == 1)
            }
            (Kind::Soldier, Direction::Back) | (Kind::Elephant, Direction::Sideways) => false,
            _ => true,
        }
    }

    fn target(self, from: Square, side: Side) -> Option<Square> {
        let files = (file_number(from, side) as i8 - self.number as i8) * side.forward();
        let sense = match self.direction {
            Direction::Forward => side.forward(),
            Direction::Back => -side.forward(),
            Direction::Sideways => return from.offset(files, 0),
        };
        match (self.kind, files.abs()) {
            (Kind::Advisor, 1) | (Kind::Horse, 2) => from.offset(files, sense),
            (Kind::Elephant, 2) | (Kind::Horse, 1) => from.offset(files, 2 * sense),
            (kind, _) if moves_diagonally(kind) => None,
            _ => from.offset(0, self.number as i8 * sense),
        }
    }
}
