//! Where self-play games begin: openings, openings at odds, and endings.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::Rng;
use crate::board::{Kind, Piece, Position, Setup, Side, Square};
use crate::rules::Game;
use crate::search::{Limits, Searcher};

/// Enough to see a hanging piece.
const GLANCE_NODES: u64 = 150;
/// The largest score at which an opening is still a contest.
const PLAYABLE: i32 = 450;

/// A start with a legal move: three in four are openings, and a fifth of those are at odds.
pub fn random_start(rng: &mut Rng, searcher: &mut Searcher) -> Position {
    let kind = rng.random_range(0..20);
    loop {
        let start = match kind {
            0..12 => opening(Position::start(), rng, searcher),
            12..15 => at_odds(rng).and_then(|start| opening(start, rng, searcher)),
            _ => ending(rng),
        };
        if let Some(start) = start.filter(|start| start.count_legal_moves() > 0) {
            return start;
        }
    }
}

/// A mix of random and searched moves, which is varied and yet looks like Xiangqi.
fn opening(start: Position, rng: &mut Rng, searcher: &mut Searcher) -> Option<Position> {
    let glance = Limits { soft_nodes: Some(GLANCE_NODES), ..Limits::default() }.into();
    let mut game = Game::new(start);
    for _ in 0..rng.random_range(6..=16) {
        let mv = if rng.random_bool(0.5) {
            *game.position().legal_moves().choose(rng)?
        } else {
            searcher.conclude(&game, &glance)?.best_move()
        };
        game.make(mv);
    }
    let score = searcher.conclude(&game, &glance)?.score();
    (score.centipawns().abs() <= PLAYABLE).then(|| game.position().clone())
}

/// The usual start without a few pieces, to show what each is worth against the others.
fn at_odds(rng: &mut Rng) -> Option<Position> {
    let mut setup = Position::start().setup();
    for _ in 0..rng.random_range(1..=6) {
        setup.set(Position::start().pieces().choose(rng)?.0, None);
    }
    setup.validate().ok()
}

/// A few attackers and any guard, placed at random, to show which endings win and which hold.
fn ending(rng: &mut Rng) -> Option<Position> {
    const ATTACKERS: [Kind; 5] =
        [Kind::Chariot, Kind::Horse, Kind::Cannon, Kind::Soldier, Kind::Soldier];
    let strong = *Side::BOTH.choose(rng)?;
    let strong_count = rng.random_range(1..=4);
    let mut setup = Setup::empty(*Side::BOTH.choose(rng)?);
    for side in Side::BOTH {
        let mut kinds = vec![Kind::General];
        for guard in [Kind::Advisor, Kind::Elephant] {
            kinds.extend(std::iter::repeat_n(guard, rng.random_range(0..=3).min(2)));
        }
        for _ in 0..if side == strong { strong_count } else { rng.random_range(0..=strong_count) } {
            kinds.push(*ATTACKERS.choose(rng)?);
        }
        for piece in kinds.into_iter().map(|kind| Piece { side, kind }) {
            let free =
                Square::all().filter(|&at| piece.can_stand_on(at) && setup.get(at).is_none());
            setup.set(free.choose(rng)?, Some(piece));
        }
    }
    setup.validate().ok()
}
