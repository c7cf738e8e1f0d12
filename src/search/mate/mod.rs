//! The mate solver. Three methods take turns, each round with twice the nodes of the last:
//!
//! - checks only, which follows the one long forcing line of a classical problem;
//! - the ordinary search, which finds the quiet moves of real games, and whose mates are then proved;
//! - every move, which is slow, but alone can show that no mate is shorter.

mod prover;

use std::cell::Cell;

use super::clock::Budget;
use super::worker::Stopped;
use super::{Bound, Limits, Line, Report, Request, Searcher, Signals};
use crate::board::Move;
use crate::eval::Score;
use crate::platform::Instant;
use crate::rules::Game;
use prover::{Prover, Width};

/// The longest mate that is looked for.
const MAX_MOVES: u8 = 50;
const FIRST_ROUND_NODES: u64 = 10_000;

/// A mate that is forced against every defence. Stalemate counts, since it wins.
///
/// ```
/// use chuhe::engine::{Engine, Task};
///
/// let mut engine = Engine::new();
/// engine.set_game("4k4/8R/9/9/9/9/9/9/9/R2K5 w".parse()?);
/// let mate = engine.solve(Task::for_nodes(100_000))?.expect("two chariots mate");
/// assert_eq!((mate.moves(), mate.is_shortest), (1, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Mate {
    /// Both sides' moves to the end, against the longest defence.
    pub line: Vec<Move>,
    /// Whether every shorter mate has been ruled out.
    pub is_shortest: bool,
}

impl Mate {
    /// The moves that the winner makes.
    pub fn moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }
}

/// What the solver found, and the ordinary search's view, which has a move even without a mate.
pub struct Solution {
    pub mate: Option<Mate>,
    pub report: Report,
}

impl Searcher {
    /// Looks for the shortest mate until the request's time or nodes run out. With a mate limit, it
    /// ends as soon as it has one that short, or has shown that there is none.
    pub fn solve(
        &mut self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        mut observer: impl FnMut(&Report),
    ) -> Option<Solution> {
        let started = Instant::now();
        let game = &*game.played_on();
        if request.root_moves.is_none() && self.has_table_mate(game, request.limits.mate) {
            let glance = Limits { depth: Some(1), ..Limits::default() }.into();
            let report = self.run(game, &glance, signals, None)?;
            let line = report.lines[0].moves.clone();
            // The line stops short if it leads to a table that is missing.
            if report.score() == Score::win_in(line.len()) {
                observer(&report);
                return Some(Solution { mate: Some(Mate { line, is_shortest: true }), report });
            }
        }
        let asked = request.limits.mate.map(|moves| moves.clamp(1, MAX_MOVES.into()) as u8);
        let budget = Budget::of(request).map(Budget::usual);
        let time_left = || {
            budget
                .filter(|_| !signals.is_pondering())
                .map(|budget| budget.saturating_sub(started.elapsed()))
        };
        let searched = Cell::new(0);
        let must_stop = |proving: u64| {
            let is_spent =
                request.limits.nodes.is_some_and(|limit| proving + searched.get() >= limit);
            is_spent || signals.is_stopped() || time_left().is_some_and(|left| left.is_zero())
        };
        let mut search = |game: &Game, root_moves, mate: u8, nodes: u64| {
            let nodes = Some(
                request
                    .limits
                    .nodes
                    .map_or(nodes, |limit| nodes.min(limit.saturating_sub(searched.get()))),
            );
            let limits = Limits {
                mate: Some(mate.into()),
                nodes,
                move_time: time_left(),
                ..Limits::default()
            };
            let report = self.run(game, &Request { root_moves, ..limits.into() }, signals, None)?;
            searched.set(searched.get() + report.nodes);
            Some(report)
        };

        let mut prover = Prover::new(game, request.root_moves.as_deref(), &must_stop);
        let mut line: Option<Vec<Move>> = None;
        // The most moves that are still of interest, and for each width those known to be too few.
        let mut wanted = asked.unwrap_or(MAX_MOVES);
        let mut too_few = [0; 2];
        let mut nodes = FIRST_ROUND_NODES;
        loop {
            let mut report = search(game, request.root_moves.clone(), wanted.max(1), 2 * nodes)?;
            for width in [Width::Checks, Width::All] {
                // Once there is a mate to beat, ruling out shorter ones deserves an equal share.
                prover.patience = prover.nodes
                    + if width == Width::Checks || line.is_some() { 3 * nodes } else { nodes / 2 };
                let too_few = &mut too_few[width as usize];
                while *too_few < wanted {
                    match prover.prove(width, *too_few + 1) {
                        Ok(true) => wanted = *too_few,
                        Ok(false) => *too_few += 1,
                        Err(Stopped) => break,
                    }
                }
            }
            if let Some(claimed) =
                report.score().mate_moves().filter(|moves| (1..=wanted.into()).contains(moves))
            {
                prover.patience = u64::MAX;
                let mut guide = |at: &Game, moves: u8| {
                    if at.plies() == game.plies() {
                        return Ok(Some(report.best_move()));
                    }
                    let mates = |it: &Report| {
                        it.score()
                            .mate_moves()
                            .is_some_and(|found| (1..=moves.into()).contains(&found))
                    };
                    let advice = search(at, None, moves, 2 * nodes).filter(mates);
                    if must_stop(0) { Err(Stopped) } else { Ok(advice.map(|it| it.best_move())) }
                };
                // A proof that fails here is tried again next round, with what the search has learnt.
                let _ = prover.verify(&mut guide, claimed as u8);
            }

            line = prover.line();
            if let Some(line) = &line {
                wanted = wanted.min((line.len() / 2) as u8);
                report.lines = vec![Line {
                    score: Score::win_in(line.len()),
                    bound: Bound::Exact,
                    moves: line.clone(),
                }];
            }
            (report.nodes, report.elapsed) = (prover.nodes + searched.get(), started.elapsed());
            observer(&report);

            let is_shortest = too_few[Width::All as usize] >= wanted;
            let is_deep_enough = request.limits.depth.is_some_and(|depth| report.depth >= depth);
            if is_shortest
                || is_deep_enough
                || (asked.is_some() && line.is_some())
                || must_stop(prover.nodes)
            {
                return Some(Solution {
                    mate: line.map(|line| Mate { line, is_shortest }),
                    report,
                });
            }
            nodes = nodes.saturating_mul(2).min(1 << 48);
        }
    }
}
