//! The mailbox. Cells, piece list, line words and key change together, and only here.

use std::hash::{Hash, Hasher};

use super::lines::{Axis, Line};
use super::piece_id::IDS;
use super::raiders::raiders_on;
use super::sight::{Cells, Sight};
use super::zobrist::KEYS;
use super::{Move, Piece, PieceId, PieceSet, Side, Square};

/// The pieces and the side to move. Every value is valid: it comes from FEN, a [`Setup`](super::Setup)
/// or legal moves. `Display` gives the board and side fields of FEN; [`Fen`](super::Fen) has the rest.
///
/// ```
/// use chuhe::Position;
///
/// let mut position = Position::start();
/// assert_eq!(position.legal_moves().len(), 44);
/// position.play("h2e2".parse()?)?;
/// assert_eq!(position, "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    cells: Cells,
    /// Where each piece is, or was when it was captured.
    squares: [Square; IDS],
    rank_words: [u16; 16],
    file_words: [u16; 16],
    live: PieceSet,
    /// With any that were captured as raiders, so that a capture need not touch it.
    raiders: PieceSet,
    key: u64,
    side: Side,
}

/// What [`Position::unmake`] needs besides the move.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    pub mover: PieceId,
    pub captured: Option<PieceId>,
    key: u64,
}

impl Position {
    /// The side whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Side {
        self.side
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.id_at(square).map(PieceId::piece)
    }

    /// Every piece with its square, in no particular order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.live.map(|id| (self.square_of(id), id.piece()))
    }

    /// The Zobrist key of the pieces and the side to move.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    pub(crate) fn id_at(&self, square: Square) -> Option<PieceId> {
        self.cells[square.cell()]
    }

    #[inline]
    pub(crate) fn is_empty(&self, square: Square) -> bool {
        self.id_at(square).is_none()
    }

    #[inline]
    pub(crate) fn square_of(&self, id: PieceId) -> Square {
        self.squares[id.index()]
    }

    #[inline]
    pub(crate) fn general(&self, side: Side) -> Square {
        self.square_of(PieceId::new(side, 0))
    }

    /// The pieces on the board.
    #[inline]
    pub(crate) fn live(&self) -> PieceSet {
        self.live
    }

    /// The pieces of `side` that stand where they [might bear on](raiders_on) the other palace.
    #[inline]
    pub(super) fn raiders(&self, side: Side) -> PieceSet {
        self.raiders & self.live & PieceSet::of_side(side)
    }

    /// The occupancy word of the rank or file through `square`.
    #[inline]
    pub(super) fn word(&self, square: Square, axis: Axis) -> u16 {
        match axis {
            Axis::Rank => self.rank_words[usize::from(square.rank())],
            Axis::File => self.file_words[usize::from(square.file())],
        }
    }

    #[inline]
    pub(super) fn line(&self, square: Square, axis: Axis) -> &'static Line {
        self.sight(square, axis).line
    }

    #[inline(always)]
    pub(super) fn sight(&self, from: Square, axis: Axis) -> Sight<'_> {
        self.sight_with(from, axis, self.word(from, axis))
    }

    /// The same, as if only the pieces in `word` were on the line.
    #[inline(always)]
    pub(super) fn sight_with(&self, from: Square, axis: Axis, word: u16) -> Sight<'_> {
        Sight::new(&self.cells, from, axis, word)
    }

    /// Places pieces with no check of the rules; `Setup` does that.
    pub(super) fn from_pieces(pieces: &[(Square, PieceId)], side: Side) -> Self {
        let mut position = Self {
            cells: [None; _],
            squares: [Square::from_cell(0); IDS],
            rank_words: [0; 16],
            file_words: [0; 16],
            live: PieceSet::EMPTY,
            raiders: PieceSet::EMPTY,
            key: [0, KEYS.turn][side],
            side,
        };
        for &(square, id) in pieces {
            position.put(id, square);
            position.live = position.live | PieceSet::of(id);
            position.key ^= KEYS.piece(id, square);
        }
        position
    }

    /// The key that a legal move would lead to.
    #[inline(always)]
    pub(crate) fn key_after(&self, mv: Move) -> u64 {
        let keys = &*KEYS;
        let on = |cell: Option<PieceId>, square| cell.map_or(0, |id| keys.piece(id, square));
        let (mover, victim) = (self.id_at(mv.from()), self.id_at(mv.to()));
        self.key ^ keys.turn ^ on(mover, mv.from()) ^ on(mover, mv.to()) ^ on(victim, mv.to())
    }

    /// Plays a move that the caller knows to be legal.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) -> Undo {
        let (from, to) = (mv.from(), mv.to());
        let mover = self.id_at(from).expect("a legal move starts on a piece");
        let undo = Undo { mover, captured: self.id_at(to), key: self.key };
        let keys = &*KEYS;
        self.key ^= keys.turn ^ keys.piece(mover, from) ^ keys.piece(mover, to);
        if let Some(victim) = undo.captured {
            self.key ^= keys.piece(victim, to);
            self.live = self.live - PieceSet::of(victim);
        }
        self.clear(from);
        self.put(mover, to);
        self.side = !self.side;
        undo
    }

    /// Takes back the last move made.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, mv: Move, undo: Undo) {
        match undo.captured {
            Some(victim) => {
                self.cells[mv.to().cell()] = Some(victim);
                self.live = self.live | PieceSet::of(victim);
            }
            None => self.clear(mv.to()),
        }
        self.put(undo.mover, mv.from());
        self.key = undo.key;
        self.side = !self.side;
    }

    /// Gives the turn away; a second pass takes it back. The side to move must not be in check.
    #[inline]
    pub(crate) fn pass(&mut self) {
        self.key ^= KEYS.turn;
        self.side = !self.side;
    }

    #[inline]
    fn put(&mut self, id: PieceId, square: Square) {
        self.cells[square.cell()] = Some(id);
        self.squares[id.index()] = square;
        self.raiders = (self.raiders - PieceSet::of(id)) | PieceSet::of(id) & raiders_on(square);
        self.rank_words[usize::from(square.rank())] |= Axis::Rank.bit(square);
        self.file_words[usize::from(square.file())] |= Axis::File.bit(square);
    }

    #[inline]
    fn clear(&mut self, square: Square) {
        self.cells[square.cell()] = None;
        self.rank_words[usize::from(square.rank())] ^= Axis::Rank.bit(square);
        self.file_words[usize::from(square.file())] ^= Axis::File.bit(square);
    }
}

/// Like pieces are interchangeable: only the placement and the side to move count.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.side == other.side && Square::all().all(|at| self.piece_at(at) == other.piece_at(at))
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}
