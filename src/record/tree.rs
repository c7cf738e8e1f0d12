//! The moves of a record and their comments, as a tree.
//!
//! Nodes are small and refer to each other by index, so that a record takes memory in proportion
//! to its text, and nothing done to it needs recursion. A place in the tree is the move that led
//! there, and `None` at the start.

use std::iter::successors;
use std::num::NonZeroU32;

use super::mark::Marks;
use crate::board::Move;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    /// The `last_reply` of the start.
    last_opening: Option<NodeId>,
    main_line: Vec<NodeId>,
    opening_comment: String,
    comments: Vec<String>,
    /// The comments that stand before the first move of a variation, in the order of the nodes.
    prefaces: Vec<(NodeId, Box<str>)>,
}

/// An index that leaves room for `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(NonZeroU32);

pub type NodeId = Id;

impl Id {
    fn new(index: usize) -> Self {
        let id = u32::try_from(index + 1).ok().and_then(NonZeroU32::new);
        Self(id.expect("a record has fewer than four billion moves"))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The replies to a move form a ring, so the last leads to the first and another is added at once.
#[derive(Clone, Debug)]
struct Node {
    mv: Move,
    marks: Marks,
    comment: Option<Id>,
    last_reply: Option<NodeId>,
    next_alternative: NodeId,
}

/// One step through the tree, in the order that PGN is written.
#[derive(Clone, Copy)]
pub enum Step {
    Move(NodeId),
    /// A variation that starts with this move replaces the last move.
    Open(NodeId),
    Close,
}

impl Tree {
    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn mv(&self, id: NodeId) -> Move {
        self.node(id).mv
    }

    pub fn marks(&self, id: NodeId) -> Marks {
        self.node(id).marks
    }

    pub fn marks_mut(&mut self, id: NodeId) -> &mut Marks {
        &mut self.nodes[id.index()].marks
    }

    pub fn main_line(&self) -> &[NodeId] {
        &self.main_line
    }

    /// The move with which the line goes on from `place`.
    pub fn main_reply(&self, place: Option<NodeId>) -> Option<NodeId> {
        let last = place.map_or(self.last_opening, |id| self.node(id).last_reply)?;
        Some(self.node(last).next_alternative)
    }

    /// The first moves of the variations that could replace a main reply.
    pub fn alternatives(&self, main: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(main), move |&id| self.alternative_after(id, main)).skip(1)
    }

    fn alternative_after(&self, id: NodeId, main: NodeId) -> Option<NodeId> {
        Some(self.node(id).next_alternative).filter(|&next| next != main)
    }

    /// The line that starts with a move.
    pub fn line(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(first), |&id| self.main_reply(Some(id)))
    }

    /// Adds a move at `place`: to its line, or as a variation if that already goes on.
    pub fn add(&mut self, place: Option<NodeId>, mv: Move) -> NodeId {
        let id = Id::new(self.nodes.len());
        let next_alternative = match self.last_reply_mut(place).replace(id) {
            Some(last) => std::mem::replace(&mut self.nodes[last.index()].next_alternative, id),
            None => id,
        };
        let marks = Marks::default();
        self.nodes.push(Node { mv, marks, comment: None, last_reply: None, next_alternative });
        if place == self.main_line.last().copied() {
            self.main_line.push(id);
        }
        id
    }

    /// Adds moves one after another, and gives the place that they lead to.
    pub fn add_line(
        &mut self,
        place: Option<NodeId>,
        moves: impl IntoIterator<Item = Move>,
    ) -> Option<NodeId> {
        moves.into_iter().fold(place, |place, mv| Some(self.add(place, mv)))
    }

    /// Unlinks one of the variations that could replace the main reply at `place`.
    pub fn remove_alternative(&mut self, place: Option<NodeId>, nth: usize) {
        let Some(main) = self.main_reply(place) else { return };
        let ring: Vec<_> = [main].into_iter().chain(self.alternatives(main)).collect();
        let (before, removed) = (ring[nth], ring[nth + 1]);
        self.nodes[before.index()].next_alternative = self.node(removed).next_alternative;
        let last_reply = self.last_reply_mut(place);
        if *last_reply == Some(removed) {
            *last_reply = Some(before);
        }
    }

    fn last_reply_mut(&mut self, place: Option<NodeId>) -> &mut Option<NodeId> {
        match place {
            Some(place) => &mut self.nodes[place.index()].last_reply,
            None => &mut self.last_opening,
        }
    }

    pub fn take_comment(&mut self, place: Option<NodeId>) -> String {
        match place.map(|id| self.node(id).comment) {
            Some(Some(comment)) => std::mem::take(&mut self.comments[comment.index()]),
            Some(None) => String::new(),
            None => std::mem::take(&mut self.opening_comment),
        }
    }

    pub fn comment(&self, place: Option<NodeId>) -> Option<&str> {
        let comment = match place {
            Some(id) => &self.comments[self.node(id).comment?.index()],
            None => &self.opening_comment,
        };
        (!comment.is_empty()).then_some(comment)
    }

    pub fn add_comment(&mut self, place: Option<NodeId>, text: &str) {
        let Some(id) = place else { return append_comment(&mut self.opening_comment, text) };
        if !text.is_empty() {
            let comment = *self.nodes[id.index()].comment.get_or_insert_with(|| {
                self.comments.push(String::new());
                Id::new(self.comments.len() - 1)
            });
            append_comment(&mut self.comments[comment.index()], text);
        }
    }

    pub fn preface(&self, first: NodeId) -> Option<&str> {
        let index = self.prefaces.binary_search_by_key(&first, |&(id, _)| id).ok()?;
        Some(&*self.prefaces[index].1).filter(|text| !text.is_empty())
    }

    /// Comments before the move that was added last, which has no such comment yet.
    pub fn preface_newest(&mut self, text: &str) {
        let mut preface = String::new();
        append_comment(&mut preface, text);
        self.prefaces.push((Id::new(self.nodes.len() - 1), preface.into()));
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        enum Task {
            Give(Step),
            Replies(Option<NodeId>),
            Alternatives { after: NodeId, main: NodeId },
        }
        let mut tasks = vec![Task::Replies(None)];
        std::iter::from_fn(move || {
            loop {
                match tasks.pop()? {
                    Task::Give(step) => return Some(step),
                    Task::Replies(place) => {
                        let Some(main) = self.main_reply(place) else { continue };
                        tasks.push(Task::Replies(Some(main)));
                        tasks.push(Task::Alternatives { after: main, main });
                        return Some(Step::Move(main));
                    }
                    Task::Alternatives { after, main } => {
                        let Some(first) = self.alternative_after(after, main) else { continue };
                        tasks.extend([
                            Task::Alternatives { after: first, main },
                            Task::Give(Step::Close),
                            Task::Replies(Some(first)),
                            Task::Give(Step::Move(first)),
                        ]);
                        return Some(Step::Open(first));
                    }
                }
            }
        })
    }

    /// What each step holds, with no trace of the order in which the tree grew.
    fn contents(&self) -> impl Iterator<Item = Content<'_>> {
        self.steps().map(|step| match step {
            Step::Move(id) => Content::Move(self.mv(id), self.marks(id), self.comment(Some(id))),
            Step::Open(first) => Content::Open(self.preface(first)),
            Step::Close => Content::Close,
        })
    }
}

#[derive(PartialEq)]
enum Content<'a> {
    Move(Move, Marks, Option<&'a str>),
    Open(Option<&'a str>),
    Close,
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.opening_comment == other.opening_comment && self.contents().eq(other.contents())
    }
}

/// Appends `text` as trimmed lines, free of control characters.
fn append_comment(comment: &mut String, text: &str) {
    for line in text.split(['\n', '\r']) {
        let line = line.replace(char::is_control, " ");
        if !comment.is_empty() && !line.trim().is_empty() {
            comment.push('\n');
        }
        comment.push_str(line.trim());
    }
}
