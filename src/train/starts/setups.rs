//! Positions that are set up rather than played into.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::board::{Kind, Piece, Position, Setup, Side, Square};
use crate::train::Rng;

/// A position as if one side had given a horse or cannon for two or three guards: the attacks on a
/// general that are hardest to judge.
pub fn after_sacrifice(position: &Position, rng: &mut Rng) -> Option<Position> {
    let (attacker, mut setup) = (*Side::BOTH.choose(rng)?, position.setup());
    let losses = [
        (attacker, [Kind::Horse, Kind::Cannon], 1),
        (!attacker, [Kind::Advisor, Kind::Elephant], rng.random_range(2..=3)),
    ];
    for (side, kinds, count) in losses {
        let pieces =
            position.pieces().filter(|(_, it)| it.side == side && kinds.contains(&it.kind));
        pieces.sample(rng, count).into_iter().for_each(|(square, _)| setup.set(square, None));
    }
    setup.validate().ok()
}

/// The usual start without a few pieces, to show what each is worth against the others.
pub fn at_odds(rng: &mut Rng) -> Option<Position> {
    let mut setup = Position::start().setup();
    for _ in 0..rng.random_range(1..=6) {
        setup.set(Position::start().pieces().choose(rng)?.0, None);
    }
    setup.validate().ok()
}

/// A few attackers and any guard, placed at random, to show which endings win and which hold.
pub fn ending(rng: &mut Rng) -> Option<Position> {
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
