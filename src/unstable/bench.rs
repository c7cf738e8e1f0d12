//! Entry points into `board`, `eval` and `search`, for the benchmarks.

use crate::board::{Move, Position};
use crate::eval::{Evaluator, Network};

/// The positions of `chuhe bench`, one FEN a line.
pub const POSITIONS: &str = crate::engine::bench::POSITIONS;

/// Makes and unmakes each of some legal moves.
pub fn make_and_unmake(position: &mut Position, moves: &[Move]) -> u64 {
    moves.iter().fold(0, |keys, &mv| {
        let undo = position.make(mv);
        let key = position.key();
        position.unmake(mv, undo);
        keys ^ key
    })
}

/// Gives a function that scores the position after each of some legal moves, as a search does.
pub fn evaluation_of_children() -> impl FnMut(&mut Position, &[Move]) -> i32 {
    let mut evaluator = Evaluator::new(Network::embedded());
    move |position, moves| {
        evaluator.reset(position);
        let score = |&mv: &Move| {
            let undo = position.make(mv);
            evaluator.push(mv, undo);
            let score = evaluator.evaluate(position).score;
            evaluator.pop();
            position.unmake(mv, undo);
            score.centipawns()
        };
        moves.iter().map(score).sum()
    }
}

/// Gives a function that searches a position afresh for so many nodes.
pub fn fresh_search() -> impl FnMut(&Position, u64) -> Option<Move> {
    use crate::search::{Limits, Searcher};
    let mut searcher = Searcher::with_table(Network::embedded(), 1).expect("a megabyte is free");
    move |position, nodes| {
        searcher.clear();
        let request = Limits { nodes: Some(nodes), ..Limits::default() }.into();
        Some(searcher.conclude(&crate::Game::new(position.clone()), &request)?.best_move())
    }
}
