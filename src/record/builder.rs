//! Grows a record move by move, checking each move and the limits.
//!
//! A bad move in the main line is an error. In a variation it is a warning, and the moves that
//! follow from it are counted and dropped.

use super::error::Problem;
use super::tree::NodeId;
use super::{MAX_NESTING, Mark, MoveTextError, Record};
use crate::board::{Fen, Move, Position, Undo};
use crate::rules::MAX_PLIES;

/// A record and a place in it.
pub struct Builder {
    record: Record,
    position: Position,
    path: Vec<(Place, Undo)>,
    /// The plies past the end of `path` that a bad move has cost.
    lost_plies: usize,
    lost_variations: usize,
    main_line_is_whole: bool,
    /// For depth-first input, the plies before each move whose alternative is still to come.
    forks: Vec<usize>,
}

/// Where a move is in a record.
#[derive(Clone, Copy)]
pub struct Place {
    node: NodeId,
    nesting: usize,
}

/// What comes after a move, in a format that lists its tree depth first.
#[derive(Clone, Copy)]
pub struct Links {
    pub has_reply: bool,
    pub has_alternative: bool,
}

impl Builder {
    /// With no start, the record is a heading.
    pub fn new(start: Option<Fen>) -> Self {
        let has_empty_board = start.is_none();
        let start = start.unwrap_or_else(|| Position::start().into());
        Self {
            position: start.position.clone(),
            record: Record { has_empty_board, ..Record::new(start) },
            path: Vec::new(),
            lost_plies: 0,
            lost_variations: 0,
            main_line_is_whole: false,
            forks: Vec::new(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The plies from the start to the present place.
    pub fn plies(&self) -> usize {
        self.path.len() + self.lost_plies
    }

    pub fn lost_variations(&self) -> usize {
        self.lost_variations
    }

    /// The move that led here, unless it was lost.
    pub fn last(&self) -> Option<Place> {
        self.path.last().map(|&(place, _)| place).filter(|_| self.lost_plies == 0)
    }

    fn node(&self) -> Option<NodeId> {
        self.last().map(|place| place.node)
    }

    /// Adds a move by its squares; `None` is one that is not on the board.
    pub fn play(&mut self, mv: Option<Move>) -> Result<(), Problem> {
        let Some(mv) = mv else {
            return self.add(Err(MoveTextError::NoSuchTarget), "off the board");
        };
        match self.position.check_move(mv) {
            Ok(()) => self.add(Ok(mv), ""),
            Err(why) => self.add(Err(why.into()), &mv.to_string()),
        }
    }

    /// Adds the legal move that `text` names: to the present line, or as a variation if that
    /// already goes on.
    pub fn add(&mut self, mv: Result<Move, MoveTextError>, text: &str) -> Result<(), Problem> {
        if self.plies() == MAX_PLIES {
            return Err(Problem::TooLong);
        }
        if self.record.has_empty_board {
            return Err(Problem::Malformed("bad start position: there are moves, but no pieces"));
        }
        if self.lost_plies > 0 {
            self.lost_plies += 1;
            return Ok(());
        }
        let forks = self.record.tree.main_reply(self.node()).is_some();
        let nesting = self.last().map_or(0, |last| last.nesting) + usize::from(forks);
        match mv {
            Ok(_) if nesting > MAX_NESTING => return Err(Problem::TooDeep),
            Ok(mv) => {
                let node = self.record.tree.add(self.node(), mv);
                self.replay(Some(Place { node, nesting }));
            }
            Err(why) => {
                let plies = self.plies();
                let (number, side) = self.record.turn(plies);
                let text = text.chars().take(24).collect();
                let problem = Problem::Move { plies, number, side, text, why };
                if nesting == 0 && !self.main_line_is_whole {
                    return Err(problem);
                }
                self.record.warn(format_args!("a variation is cut short: {problem}"));
                self.lost_plies = 1;
                self.lost_variations += 1;
            }
        }
        Ok(())
    }

    /// Adds the next move of a tree that is listed depth first, and says whether more must follow.
    pub fn play_linked(
        &mut self,
        mv: Option<Move>,
        comment: &str,
        links: Links,
    ) -> Result<bool, Problem> {
        if links.has_alternative {
            self.forks.push(self.plies());
        }
        self.play(mv)?;
        self.comment(comment);
        let fork = self.forks.pop_if(|_| !links.has_reply).inspect(|&plies| self.rewind(plies));
        Ok(links.has_reply || fork.is_some())
    }

    /// From now on no bad move is the main line's, even at its end.
    pub fn end_main_line(&mut self) {
        self.main_line_is_whole = true;
    }

    /// Goes back until no more than `plies` are played.
    pub fn rewind(&mut self, plies: usize) {
        self.lost_plies = self.lost_plies.min(plies.saturating_sub(self.path.len()));
        for (place, undo) in self.path.drain(plies.min(self.path.len())..).rev() {
            self.position.unmake(self.record.tree.mv(place.node), undo);
        }
    }

    /// Goes forward by a move that [`Self::last`] gave from the present place.
    pub fn replay(&mut self, place: Option<Place>) {
        match place {
            Some(place) => {
                self.path.push((place, self.position.make(self.record.tree.mv(place.node))));
            }
            None => self.lost_plies += 1,
        }
    }

    /// Comments on the last move, or on the start.
    pub fn comment(&mut self, text: &str) {
        if self.lost_plies == 0 {
            self.record.tree.add_comment(self.node(), text);
        }
    }

    /// Comments before the move just added, which begins a variation.
    pub fn preface(&mut self, text: &str) {
        if self.lost_plies == 0 {
            self.record.tree.preface_newest(text);
        }
    }

    pub fn mark(&mut self, mark: Mark) {
        if let Some(node) = self.node() {
            self.record.tree.marks_mut(node).push(mark);
        }
    }

    pub fn warn(&mut self, text: impl std::fmt::Display) {
        self.record.warn(text);
    }

    pub fn finish(self) -> Record {
        self.record
    }
}
