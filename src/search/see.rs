//! Static exchange evaluation: what a move gains once the captures on its square are played out.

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

/// Whether a legal move gains at least `threshold`, with either side free to stop capturing.
#[inline]
pub fn gains_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let surplus = worth_on(position.id_at(mv.to())) - threshold;
    // What the side about to capture would have to spare if it took the piece and lost nothing.
    let mut spare = worth_on(position.id_at(mv.from())) - surplus;
    if surplus < 0 || spare <= 0 {
        return surplus >= 0;
    }
    let us = position.side_to_move();
    let mut exchange = Exchange::after(position, mv);
    let mut side = !us;
    // The side that cannot usefully capture is the one that loses the argument.
    while let Some(attacker) = exchange.cheapest_attacker(side) {
        exchange.remove(attacker);
        if attacker.kind() == Kind::General {
            return (side == us) == exchange.is_safe_for_general(side);
        }
        spare = worth(attacker.kind()) - spare;
        if spare < i32::from(side == us) {
            return side == us;
        }
        side = !side;
    }
    side != us
}
