//! A record's variations, read and added.

use std::fmt;

use super::Record;
use super::tree::{NodeId, Tree};
use crate::board::Move;
use crate::rules::{Game, PlayError};

/// A line of play that a record offers in place of a move.
///
/// ```
/// use chuhe::record::Reader;
///
/// let text = "1. h2e2 h9g7 (1... h7e7 {the same cannon} 2. h0g2 (2. i0i1)) 2. h0g2";
/// let record = Reader::new(text.as_bytes()).next().unwrap()?;
/// let variation = record.variations(1).next().unwrap();
/// assert_eq!(variation.moves().collect::<Vec<_>>(), ["h7e7".parse()?, "h0g2".parse()?]);
/// assert_eq!(variation.comment(1), Some("the same cannon"));
/// assert_eq!(variation.variations(1).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Variation<'a> {
    pub(super) tree: &'a Tree,
    pub(super) first: NodeId,
}

impl<'a> Variation<'a> {
    pub(super) fn replacing(tree: &'a Tree, main: Option<NodeId>) -> impl Iterator<Item = Self> {
        main.into_iter()
            .flat_map(|main| tree.alternatives(main))
            .map(move |first| Self { tree, first })
    }

    /// Its moves, of which there is at least one.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.tree.line(self.first).map(|node| self.tree.mv(node))
    }

    /// The comment that follows so many of its plies; 0 gives the one before its first move.
    pub fn comment(self, plies: usize) -> Option<&'a str> {
        match plies.checked_sub(1) {
            Some(index) => self.tree.comment(Some(self.tree.line(self.first).nth(index)?)),
            None => self.tree.preface(self.first),
        }
    }

    /// The variations that could replace its move of that index. Its first move has none: they
    /// stand beside this variation, in the line that it leaves.
    pub fn variations(self, index: usize) -> impl Iterator<Item = Variation<'a>> {
        Self::replacing(self.tree, self.tree.line(self.first).nth(index).filter(|_| index > 0))
    }
}

impl fmt::Debug for Variation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.moves()).finish()
    }
}

impl Record {
    /// The variations that could replace the main line's move of that index, from 0.
    pub fn variations(&self, index: usize) -> impl Iterator<Item = Variation<'_>> {
        Variation::replacing(&self.tree, self.tree.main_line().get(index).copied())
    }

    /// Adds a line of play from the start position, and a comment, if not empty, on its last move.
    ///
    /// From where it leaves the moves that the record has, it becomes a variation; past the end of
    /// a line, it continues that line. If a move is illegal the record is unchanged.
    ///
    /// ```
    /// use chuhe::record::{Notation, Record};
    ///
    /// let [cannon, horse, same] = ["h2e2", "h9g7", "h7e7"].map(|mv| mv.parse().unwrap());
    /// let mut record = Record::from(&chuhe::Game::default());
    /// record.add_line(&[cannon, horse], "")?;
    /// record.add_line(&[cannon, same], "sharper")?;
    /// assert!(record.to_pgn(Notation::Wxf).contains("1. C2.5 H8+7 (1... C8.5 {sharper}) *"));
    /// # Ok::<(), chuhe::PlayError>(())
    /// ```
    pub fn add_line(&mut self, moves: &[Move], comment: &str) -> Result<(), PlayError> {
        let mut game = Game::from_fen(self.start.clone());
        moves.iter().try_for_each(|&mv| game.play(mv))?;
        let tree = &mut self.tree;
        let end = moves.iter().fold(None, |place, &mv| {
            let replies = tree.main_reply(place).into_iter();
            let known = replies
                .flat_map(|main| [main].into_iter().chain(tree.alternatives(main)))
                .find(|&reply| tree.mv(reply) == mv);
            Some(known.unwrap_or_else(|| tree.add(place, mv)))
        });
        tree.add_comment(end, comment);
        Ok(())
    }
}
