//! Static exchange evaluation (SEE): what a move gains once the captures on its square are over.

use crate::board::{Exchange, Kind, Move, PieceId, Position};

/// A rough worth in centipawns, for exchanges and for ordering captures.
#[inline]
pub fn worth(kind: Kind) -> i32 {
    match kind {
        Kind::General => 0,
        Kind::Soldier => 90,
        Kind::Advisor | Kind::Elephant => 170,
        Kind::Horse | Kind::Cannon => 420,
        Kind::Chariot => 900,
    }
}

#[inline]
pub fn worth_on(cell: Option<PieceId>) -> i32 {
    cell.map_or(0, |id| worth(id.kind()))
}

/// Whether a legal move gains `threshold` if the sides then take turns to capture on its square,
/// each with its cheapest piece, and each stopping when that suits it.
#[inline]
pub fn see_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let surplus = worth_on(position.id_at(mv.to())) - threshold;
    let exposed = worth_on(position.id_at(mv.from()));
    // The two pieces of the move itself often settle it.
    surplus >= exposed || (surplus >= 0 && survives_exchange(position, mv, exposed - surplus - 1))
}

/// Whether the mover has the last word. A side that recaptures is `ahead` of what it needs by so
/// much, and has won at once if that covers the piece that it has exposed.
fn survives_exchange(position: &Position, mv: Move, mut ahead: i32) -> bool {
    let (mut exchange, mut survives) =
        (Exchange::after(position, position.side_to_move(), mv), true);
    while let Some(capturer) = exchange.recapture() {
        survives = !survives;
        ahead = worth(capturer) - ahead - 1;
        if ahead < 0 {
            break;
        }
    }
    survives
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{attackers, crowded, mv, played, position};
    use crate::board::{Setup, Square};

    /// The highest threshold that a move reaches.
    fn see(position: &Position, mv: Move) -> i32 {
        let thresholds: Vec<_> = (-1000..1000).collect();
        thresholds[thresholds.partition_point(|&it| see_at_least(position, mv, it)) - 1]
    }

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

    proptest! {
        #[test]
        fn see_agrees_with_the_exchange_played_out(seed: u64) {
            let position = crowded(seed);
            for &mv in &position.legal_moves() {
                let gain = see(&position, mv);
                let played_out = gains(&position.setup(), mv.from(), mv.to());
                prop_assert!(played_out.contains(&gain), "{position} {mv}: {gain} {played_out:?}");
                for threshold in (-1000..1000).step_by(70) {
                    prop_assert_eq!(see_at_least(&position, mv, threshold), gain >= threshold);
                }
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
            ("4k4/R3a4/9/9/9/9/9/9/9/5K3 w", "a8e8", 170 - 900),
            ("4k4/R3a4/9/9/9/9/9/9/9/4K4 w", "a8e8", 170),
        ] {
            assert_eq!(see(&position(fen), mv(text)), gain, "{fen} {text}");
        }
    }
}
