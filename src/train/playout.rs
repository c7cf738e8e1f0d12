//! One training game, from its start to its result.

use std::ops::ControlFlow::{self, Break, Continue};

use super::games::MAX_PLIES;
use super::selfplay::SelfPlay;
use super::take_backs::{self, Effort};
use super::training_game::Variation;
use super::{TrainingGame, stream};
use crate::board::{Move, PieceSet, Position, Side};
use crate::endgame::{Prober, Value};
use crate::eval::Score;
use crate::rules::{Game, GameResult};
use crate::search::{Limits, Request, Searcher};

/// A game is drawn once its score has stayed within `DEAD_LEVEL` for `DEAD_PLIES`, with no capture for twice that.
const DEAD_LEVEL: i32 = 20;
const DEAD_PLIES: u16 = 10;
/// A search that is this many times over its nodes is cut off.
const NODE_STRETCH: u64 = 8;

/// The plies for which a game goes on once the endgame tables know its result.
const EXACT_PLIES: usize = 12;
/// What a mate in the tables is worth, less so much for each ply that it is away.
const EXACT_WIN: i32 = 1400;
const EXACT_PLY: i32 = 6;

/// Among brief games, one in so many is played out all the same, which ties the scores to results.
const PLAYED_OUT_EVERY: u32 = 7;
/// The others are left once their plies have added up to so much [`dullness`].
const PATIENCE: u32 = 18;

/// How near a game is to its end, after some ply.
#[derive(Clone, Copy, Default)]
struct Course {
    level_plies: u16,
    boredom: u32,
    /// The tables' result, and the ply at which they first gave it.
    known: Option<(GameResult, usize)>,
}

#[derive(Clone, Copy)]
struct Turn {
    mv: Move,
    score: Score,
    effort: Effort,
    course: Course,
}

struct Playout<'a> {
    game: Game,
    turns: Vec<Turn>,
    variations: Vec<Variation>,
    nodes: u32,
    may_leave: bool,
    most_take_backs: usize,
    searcher: &'a mut Searcher,
    prober: &'a mut Prober,
}

impl SelfPlay {
    /// One game, which depends only on the settings and its number.
    pub(super) fn play(
        &self,
        number: u32,
        searcher: &mut Searcher,
        prober: &mut Prober,
    ) -> TrainingGame {
        searcher.clear();
        let start = self.starts.choose(&mut stream(self.seed, number.into()), searcher);
        let mut playout = Playout {
            game: Game::new(start.clone()),
            turns: Vec::new(),
            variations: Vec::new(),
            nodes: self.nodes,
            may_leave: self.brief && !number.is_multiple_of(PLAYED_OUT_EVERY),
            most_take_backs: if self.take_backs { take_backs::MOST_IN_A_GAME } else { 0 },
            searcher,
            prober,
        };
        let result = playout.finish();
        let variations = playout.variations.into_iter().rev().collect();
        TrainingGame { number, start, plies: plies(&playout.turns), result, variations }
    }
}

impl Playout<'_> {
    /// A game that is left unfinished has no result.
    fn finish(&mut self) -> Option<GameResult> {
        let mut effort = Effort::default();
        loop {
            let (ply, mover) = (self.turns.len(), self.game.position().side_to_move());
            let (outlook, result) = match self.think(effort) {
                Continue(turn) => {
                    self.game.make(turn.mv);
                    self.turns.push(turn);
                    (turn.score.expected_result(), None)
                }
                Break(result) => (f32::from(result?.half_points(mover)) / 2.0, result),
            };
            effort = match self.blunder(ply, outlook) {
                Some((branch, redoubled)) => {
                    self.take_back(branch, result);
                    redoubled
                }
                None if result.is_some() => return result,
                None => Effort::default(),
            };
        }
    }

    /// The next turn, or else how the game ends.
    fn think(&mut self, effort: Effort) -> ControlFlow<Option<GameResult>, Turn> {
        let (game, ply) = (&self.game, self.turns.len());
        let mover = game.position().side_to_move();
        let Course { level_plies, boredom, known } =
            self.turns.last().map_or_else(Course::default, |turn| turn.course);
        let exact = self.prober.probe(game.position()).map(|value| exact_outlook(value, mover));
        let known = known.or(exact.map(|(result, _)| (result, ply)));
        // A slip of the search must not change what the tables have taught.
        if let Some((result, since)) = known
            && (ply == since + EXACT_PLIES || exact.is_none_or(|(now, _)| now != result))
        {
            return Break(Some(result));
        }
        if let Some(outcome) = game.outcome() {
            return Break(Some(outcome.result));
        }
        let is_dead = level_plies >= DEAD_PLIES && game.move_clock() >= 2 * DEAD_PLIES;
        if is_dead || ply == MAX_PLIES {
            return Break(Some(known.map_or(GameResult::Draw, |(result, _)| result)));
        }
        if self.may_leave && boredom >= PATIENCE {
            return Break(known.map(|(result, _)| result));
        }

        let nodes = effort.nodes(self.nodes);
        let limits = Limits {
            soft_nodes: Some(nodes),
            nodes: Some(NODE_STRETCH * nodes),
            ..Limits::default()
        };
        let request = Request { raw_scores: true, ..limits.into() };
        let report =
            self.searcher.conclude(game, &request).expect("a game that goes on has a move");
        let score = exact.map_or(report.score(), |(_, score)| score);
        if score.is_decisive() {
            return Break(Some(GameResult::loss_for(if score.is_loss() { mover } else { !mover })));
        }
        let course = Course {
            level_plies: if score.centipawns().abs() <= DEAD_LEVEL { level_plies + 1 } else { 0 },
            boredom: boredom + dullness(game.position(), score),
            known,
        };
        Continue(Turn { mv: report.best_move(), score, effort, course })
    }

    /// The ply of the latest blunder that the `outlook` at `ply` shows up, and the effort for another
    /// try. Where the tables gave the score, no search would change it.
    fn blunder(&self, ply: usize, outlook: f32) -> Option<(usize, Effort)> {
        if self.variations.len() == self.most_take_backs {
            return None;
        }
        let hopes = self.turns[..ply].iter().rev().map(|turn| turn.score.expected_result());
        take_backs::regretted(outlook, hopes).find_map(|ago| {
            let Turn { effort, course, .. } = self.turns[ply - ago];
            Some((ply - ago, effort.redoubled().filter(|_| course.known.is_none())?))
        })
    }

    /// Makes a variation of the turns from `branch` on, which may have come to a `result`.
    fn take_back(&mut self, branch: usize, result: Option<GameResult>) {
        let plies = plies(&self.turns.split_off(branch));
        plies.iter().for_each(|_| _ = self.game.undo());
        self.variations.push(Variation { branch: branch as u16, plies, result });
    }
}

fn plies(turns: &[Turn]) -> Vec<(Move, Score)> {
    turns.iter().map(|turn| (turn.mv, turn.score)).collect()
}

/// Open middlegames are a third of a whole game's plies and hold two thirds of the network's error.
/// Endings teach less, and games that are decided least.
fn dullness(position: &Position, score: Score) -> u32 {
    const DECIDED: i32 = 550;
    const ENDING_MAJORS: usize = 4;
    let majors = position.live() & PieceSet::ALL_MAJORS;
    3 * u32::from(score.centipawns().abs() >= DECIDED) + u32::from(majors.count() <= ENDING_MAJORS)
}

/// The result that a table gives, and a score that says as much to the network.
fn exact_outlook(value: Value, mover: Side) -> (GameResult, Score) {
    let lead = |plies: i32| Score::estimate((EXACT_WIN - EXACT_PLY * plies).max(EXACT_WIN / 2));
    match value {
        Value::Win(plies) => (GameResult::loss_for(!mover), lead(plies.into())),
        Value::Draw => (GameResult::Draw, Score::DRAW),
        Value::Loss(plies) => (GameResult::loss_for(mover), -lead(plies.into())),
    }
}
