//! Grows a record move by move, checking each move and the limits.

use super::error::Problem;
use super::tree::{Line, MAIN, Mark, Ply, append_comment};
use super::{MAX_NESTING, MoveTextError, Record};
use crate::board::{Fen, FenError, Move, Piece, Position, Setup, Side, Square, Undo};
use crate::rules::MAX_PLIES;

/// A record and a place in it.
pub struct Builder {
    record: Record,
    position: Position,
    path: Vec<(Place, Undo)>,
}

/// Where a move is in a record.
#[derive(Clone, Copy)]
pub struct Place {
    line: usize,
    index: usize,
    nesting: usize,
}

impl Builder {
    pub fn new(start: Fen) -> Self {
        Self { position: start.position.clone(), record: Record::new(start), path: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The plies from the start to the present place.
    pub fn plies(&self) -> usize {
        self.path.len()
    }

    /// The move that led here.
    pub fn last(&self) -> Option<Place> {
        self.path.last().map(|&(place, _)| place)
    }

    /// Adds a move if it is legal.
    pub fn play(&mut self, mv: Move) -> Result<(), Problem> {
        self.position.check_move(mv).map_err(|why| self.refuse(&mv.to_string(), why.into()))?;
        self.add(mv)
    }

    /// Adds a legal move: to the present line, or as a variation if that already goes on.
    pub fn add(&mut self, mv: Move) -> Result<(), Problem> {
        if self.plies() == MAX_PLIES {
            return Err(Problem::TooLong);
        }
        let first = Place { line: MAIN, index: 0, nesting: 0 };
        let mut place = self.last().map_or(first, |last| Place { index: last.index + 1, ..last });
        let lines = &mut self.record.lines;
        let new_line = lines.len();
        if let Some(replaced) = lines[place.line].plies.get_mut(place.index) {
            if place.nesting == MAX_NESTING {
                return Err(Problem::TooDeep);
            }
            replaced.variations.push(new_line);
            lines.push(Line::default());
            place = Place { line: new_line, index: 0, nesting: place.nesting + 1 };
        }
        lines[place.line].plies.push(Ply::new(mv));
        self.replay(place);
        Ok(())
    }

    /// The error for a move that cannot be played here.
    pub fn refuse(&self, text: &str, why: MoveTextError) -> Problem {
        let (number, side) = self.record.turn(self.plies());
        Problem::Move { number, side, text: text.to_owned(), why }
    }

    /// Goes back until no more than `plies` are played.
    pub fn rewind(&mut self, plies: usize) {
        for (place, undo) in self.path.drain(plies.min(self.path.len())..).rev() {
            self.position.unmake(self.record.lines[place.line].plies[place.index].mv, undo);
        }
    }

    /// Goes forward by a move that was added at the present place.
    pub fn replay(&mut self, place: Place) {
        let undo = self.position.make(self.record.lines[place.line].plies[place.index].mv);
        self.path.push((place, undo));
    }

    /// Comments on the last move, or on the start.
    pub fn comment(&mut self, text: &str) {
        match self.last_ply() {
            Some(ply) => append_comment(&mut ply.comment, text),
            None => self.preface(text),
        }
    }

    /// Comments before the first move of the present line.
    pub fn preface(&mut self, text: &str) {
        let line = self.last().map_or(MAIN, |place| place.line);
        append_comment(&mut self.record.lines[line].preface, text);
    }

    pub fn mark(&mut self, mark: Mark) {
        if let Some(ply) = self.last_ply().filter(|ply| !ply.marks.is_full()) {
            ply.marks.push(mark);
        }
    }

    fn last_ply(&mut self) -> Option<&mut Ply> {
        self.last().map(|place| &mut self.record.lines[place.line].plies[place.index])
    }

    pub fn finish(self) -> Record {
        self.record
    }
}

/// The start position from where each of the 32 pieces stands, in the order that XQF and DhtmlXQ
/// share. Their word on whose turn it is counts for less than the first move and than a check.
pub fn start_from_squares(
    squares: [Option<Square>; 32],
    first_move: Option<Move>,
    side: Side,
) -> Result<Fen, Problem> {
    let pieces = "RNBAKABNRCCPPPPPrnbakabnrccppppp".chars().map(Piece::from_letter);
    let mut setup = Setup::empty(side);
    for (square, piece) in squares.into_iter().zip(pieces) {
        if let Some(square) = square {
            setup.set(square, piece);
        }
    }
    match first_move.and_then(|mv| setup.get(mv.from())) {
        Some(mover) => setup.side_to_move = mover.side,
        None if setup.validate().is_err() => setup.side_to_move = !side,
        None => {}
    }
    Ok(setup.validate().map_err(FenError::from)?.into())
}
