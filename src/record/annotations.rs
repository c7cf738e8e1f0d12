//! All that a record says about each move, and taking some of it away again.

use super::tree::{NodeId, Tree};
use super::{Mark, Record, Variation};
use crate::board::Move;

/// A move of some line, with what the record adds to it.
pub(crate) struct AnnotatedMove<'a> {
    pub mv: Move,
    /// Such as `!` or `?!`.
    pub judgement: Option<Mark>,
    pub comment: Option<&'a str>,
    /// The lines that could replace it.
    pub variations: Vec<Variation<'a>>,
}

impl<'a> AnnotatedMove<'a> {
    fn new(tree: &'a Tree, node: NodeId, has_variations: bool) -> Self {
        Self {
            mv: tree.mv(node),
            judgement: tree.marks(node).judgement(),
            comment: tree.comment(Some(node)),
            variations: Variation::replacing(tree, has_variations.then_some(node)).collect(),
        }
    }
}

impl<'a> Variation<'a> {
    pub(crate) fn annotated_moves(self) -> impl Iterator<Item = AnnotatedMove<'a>> {
        let line = self.tree.line(self.first);
        line.map(move |node| AnnotatedMove::new(self.tree, node, node != self.first))
    }
}

/// An `index` is that of a move in the main line.
impl Record {
    pub(crate) fn annotated_move(&self, index: usize) -> AnnotatedMove<'_> {
        AnnotatedMove::new(&self.tree, self.tree.main_line()[index], true)
    }

    pub(crate) fn set_judgement(&mut self, index: usize, mark: Option<Mark>) {
        self.tree.marks_mut(self.tree.main_line()[index]).judge(mark);
    }

    /// Offers legal `moves` in place of a move, with a comment after the last.
    pub(crate) fn add_variation(&mut self, index: usize, moves: &[Move], comment: &str) {
        let end = self.tree.add_line(self.place_after(index), moves.iter().copied());
        self.tree.add_comment(end, comment);
    }

    pub(crate) fn remove_variation(&mut self, index: usize, nth: usize) {
        self.tree.remove_alternative(self.place_after(index), nth);
    }

    /// Takes some lines out of the comment that follows so many plies.
    pub(crate) fn take_comment_lines(
        &mut self,
        plies: usize,
        is_taken: impl Fn(&str) -> bool,
    ) -> Vec<String> {
        let place = self.place_after(plies);
        let comment = self.tree.take_comment(place);
        let (taken, kept): (Vec<_>, Vec<_>) = comment.lines().partition(|line| is_taken(line));
        self.tree.add_comment(place, &kept.join("\n"));
        taken.into_iter().map(str::to_owned).collect()
    }
}
