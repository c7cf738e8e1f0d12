//! Holding a book to the engine: search its positions, carry the values back, and weigh each move
//! by the ground that it loses.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::{Book, BookMove, Keys, weight_after_loss};
use crate::board::{Move, Position};
use crate::eval::Network;
use crate::rules::Game;
use crate::search::{Limits, OutOfMemory, Searcher};

const TABLE_MEGABYTES: usize = 4;
/// A move of fewer than one in so many of its position's games is answered, but not played.
const RARE: u64 = 200;

/// How a book is checked. The same values and network always give the same book.
#[derive(Clone, Copy)]
pub struct Check {
    /// For each position.
    pub nodes: u64,
    /// How far a move that is played may score below the best.
    pub margin: u16,
    pub threads: NonZeroUsize,
}

/// A position that the book leads to.
struct Node {
    position: Position,
    /// Each of the book's moves, with the node that it leads to.
    moves: Vec<(BookMove, usize)>,
}

/// The search's own move and score. With no move, the game is lost.
type Verdict = (Option<Move>, i16);

impl Check {
    /// What the start position does not lead to stays as it is. `progress` hears how many
    /// positions have been searched, and of how many.
    pub fn check(
        self,
        book: &Book,
        network: &Arc<Network>,
        progress: impl FnMut(usize, usize),
    ) -> Result<Book, OutOfMemory> {
        let nodes = reachable(book);
        let verdicts = self.search(&nodes, network, progress)?;
        // Until a value has been carried back, as in a cycle, the search's own stands.
        let mut values: Vec<_> = verdicts.iter().map(|&(_, score)| score).collect();
        for (nth, (node, &(best, score))) in nodes.iter().zip(&verdicts).enumerate().rev() {
            let is_in_book = node.moves.iter().any(|(choice, _)| Some(choice.mv) == best);
            let by_move = node.moves.iter().map(|&(_, next)| -values[next]);
            values[nth] = by_move.chain((!is_in_book).then_some(score)).max().unwrap_or(score);
        }
        let inner = nodes.iter().zip(verdicts).filter(|(node, _)| !node.moves.is_empty());
        Ok(book.revised(inner.map(|(node, verdict)| {
            (Keys::of(&node.position), self.reweighed(node, verdict, &values))
        })))
    }

    fn reweighed(self, node: &Node, (best, score): Verdict, values: &[i16]) -> Vec<BookMove> {
        let scored =
            |&(choice, next): &(BookMove, usize)| BookMove { score: Some(-values[next]), ..choice };
        let mut moves: Vec<_> = node.moves.iter().map(scored).collect();
        let bar = moves.iter().filter_map(|choice| choice.score).fold(score, i16::max);
        let all_games: u64 = moves.iter().map(BookMove::games).sum();
        for (choice, &(_, next)) in moves.iter_mut().zip(&node.moves) {
            // A move and its mirror image lead to one node.
            let alike = node.moves.iter().filter(|&&(_, other)| other == next);
            let is_rare = RARE * alike.map(|(it, _)| it.games()).sum::<u64>() < all_games;
            let full = if choice.games() > 0 { choice.half_points() } else { choice.weight };
            let loss = bar.abs_diff(-values[next]).into();
            choice.weight = if is_rare { 0 } else { weight_after_loss(full, loss, self.margin) };
        }
        // Where every move has been dropped the engine's own takes over, unless it was one of them.
        if let Some(mv) = best.filter(|&mv| moves.iter().all(|it| it.weight == 0 && it.mv != mv)) {
            moves.push(BookMove { score: Some(score), ..BookMove::new(mv, 1) });
        }
        moves
    }

    fn search(
        self,
        nodes: &[Node],
        network: &Arc<Network>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Vec<Verdict>, OutOfMemory> {
        let request = &Limits { nodes: Some(self.nodes), ..Limits::default() }.into();
        let mut verdicts = vec![(None, -i16::MAX); nodes.len()];
        let jobs = &Mutex::new(nodes.iter().zip(&mut verdicts));
        thread::scope(|scope| {
            let (sender, searched) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, self.threads.get()) {
                let mut searcher = Searcher::with_table(Arc::clone(network), TABLE_MEGABYTES)?;
                scope.spawn(move || {
                    for (node, verdict) in std::iter::from_fn(|| jobs.lock().ok()?.next()) {
                        searcher.clear();
                        if let Some(report) =
                            searcher.conclude(&Game::new(node.position.clone()), request)
                        {
                            *verdict = (Some(report.best_move()), report.score().to_bits());
                        }
                        let _ = sender.send(());
                    }
                });
            }
            (1..).zip(searched).for_each(|(done, ())| progress(done, nodes.len()));
            Ok(())
        })?;
        Ok(verdicts)
    }
}

/// The nearest to the start first.
fn reachable(book: &Book) -> Vec<Node> {
    let mut nodes = vec![Node { position: Position::start(), moves: Vec::new() }];
    let mut places = HashMap::from([(Keys::of(&Position::start()).shared(), 0)]);
    let mut nth = 0;
    while let Some(position) = nodes.get(nth).map(|node| node.position.clone()) {
        for choice in book.moves(&position) {
            let mut position = position.clone();
            position.make(choice.mv);
            let next = *places.entry(Keys::of(&position).shared()).or_insert_with(|| {
                nodes.push(Node { position, moves: Vec::new() });
                nodes.len() - 1
            });
            nodes[nth].moves.push((choice, next));
        }
        nth += 1;
    }
    nodes
}
