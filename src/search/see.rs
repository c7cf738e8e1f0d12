//! Static exchange evaluation (SEE): what a move gains once the captures on its square are over.

use arrayvec::ArrayVec;

use crate::board::{Exchange, Kind, Move, PieceId, Position};

/// A rough worth in centipawns, for exchanges and for ordering captures.
#[inline]
pub fn worth(kind: Kind) -> i32 {
    match kind {
        Kind::General => 0,
        Kind::Soldier => 90,
        Kind::Advisor | Kind::Elephant => 140,
        Kind::Horse | Kind::Cannon => 420,
        Kind::Chariot => 900,
    }
}

#[inline]
pub fn worth_on(cell: Option<PieceId>) -> i32 {
    cell.map_or(0, |id| worth(id.kind()))
}

/// What a legal move gains if the sides then take turns to capture on its square, each with its
/// cheapest piece, and each stopping when that suits it.
pub fn see(position: &Position, mv: Move) -> i32 {
    // The swap list: the worth of the piece that each recapture would take.
    let mut victims = ArrayVec::<i32, 32>::new();
    let mut exchange = Exchange::after(position, mv);
    let mut exposed = worth_on(position.id_at(mv.from()));
    while let Some(capturer) = exchange.recapture() {
        victims.push(std::mem::replace(&mut exposed, worth(capturer)));
    }
    // From the last backwards, a recapture is made only if it wins more than the answer to it.
    let answer = victims.iter().rfold(0, |answer, victim| (victim - answer).max(0));
    worth_on(position.id_at(mv.to())) - answer
}

/// Whether [`see`] reaches `threshold`. The two pieces of the move itself often settle that.
#[inline]
pub fn see_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let at_best = worth_on(position.id_at(mv.to()));
    let at_worst = at_best - worth_on(position.id_at(mv.from()));
    at_worst >= threshold || (at_best >= threshold && see(position, mv) >= threshold)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{crowded, mv, naive_reaches, position};
    use crate::board::{Setup, Side, Square};

    /// Every gain that the exchange can have, played out on a board. There is more than one where
    /// it matters which of two equally cheap pieces goes first.
    fn gains(board: &Setup, from: Square, to: Square) -> BTreeSet<i32> {
        let taken = board.get(to).map_or(0, |victim| worth(victim.kind));
        let (board, side) = (played(board, from, to), board.get(from).unwrap().side);
        let price = |at: &Square| match board.get(*at).unwrap().kind {
            Kind::General => i32::MAX,
            kind => worth(kind),
        };
        let mut capturers = attackers(&board, !side, to);
        capturers.retain(|at| {
            price(at) < i32::MAX || attackers(&played(&board, *at, to), side, to).is_empty()
        });
        let Some(cheapest) = capturers.iter().map(price).min() else { return [taken].into() };
        capturers.retain(|at| price(at) == cheapest);
        let answers = capturers.iter().flat_map(|&at| gains(&board, at, to));
        answers.map(|answer| taken - answer.max(0)).collect()
    }

    fn played(board: &Setup, from: Square, to: Square) -> Setup {
        let mut after = board.clone();
        after.set(to, board.get(from));
        after.set(from, None);
        after
    }

    fn attackers(board: &Setup, side: Side, target: Square) -> Vec<Square> {
        let ours = Square::all().filter(|&at| board.get(at).is_some_and(|it| it.side == side));
        ours.filter(|&at| naive_reaches(board, at, target)).collect()
    }

    proptest! {
        #[test]
        fn see_agrees_with_the_exchange_played_out(seed: u64) {
            let position = crowded(seed);
            for &mv in &position.legal_moves() {
                let gain = see(&position, mv);
                let played_out = gains(&position.setup(), mv.from(), mv.to());
                prop_assert!(played_out.contains(&gain), "{position} {mv}: {gain} {played_out:?}");
                prop_assert!(see_at_least(&position, mv, gain));
                prop_assert!(!see_at_least(&position, mv, gain + 1));
            }
        }
    }

    #[test]
    fn exchanges_know_screens_legs_and_facing_generals() {
        for (fen, text, gain) in [
            // A cannon recaptures over a screen.
            ("c2k5/n8/9/p8/9/9/9/9/9/R3K4 w", "a0a6", 90 - 900),
            // The capturing chariot was the cannon's only screen.
            ("3k5/9/9/p8/9/9/9/R8/c8/4K4 w", "a2a6", 90),
            // The horse's leg is blocked.
            ("3k5/1n7/1c7/p8/9/9/9/9/9/R3K4 w", "a0a6", 90),
            ("3k5/1n7/9/p8/9/9/9/9/9/R3K4 w", "a0a6", 90 - 900),
            // The general may not recapture on an open file that the other holds.
            ("4k4/R3a4/9/9/9/9/9/9/9/5K3 w", "a8e8", 140 - 900),
            ("4k4/R3a4/9/9/9/9/9/9/9/4K4 w", "a8e8", 140),
        ] {
            assert_eq!(see(&position(fen), mv(text)), gain, "{fen} {text}");
        }
    }
}
