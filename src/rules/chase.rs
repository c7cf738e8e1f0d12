//! Threats to capture, and the moves that chase a piece with them.

use arrayvec::ArrayVec;

use crate::board::{Captures, Kind, Move, MoveList, PieceId, PieceSet, Position, Side};

/// One piece chasing another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chase {
    pub attacker: PieceId,
    pub victim: PieceId,
    /// False if the attacker could already capture, and the move only undermined the victim.
    pub direct: bool,
}

/// Horses attack eight points at most, and the other eight pieces that can chase four each.
pub(super) type Chases = ArrayVec<Chase, 48>;

/// The chases of any of `victims` by a move that does not check: the threats that stand after it,
/// did not stand before it, and do not stand after the reply.
pub(super) fn chases(before: &Position, mv: Move, reply: Move, victims: PieceSet) -> Chases {
    let chaser = before.side_to_move();
    let mut after = before.clone();
    after.make(mv);
    let mut answered = after.clone();
    answered.make(reply);

    let mut found = Chases::new();
    for (attacker, victim) in captures_of(&after, chaser) {
        if victims.contains(victim)
            && !threatens(&answered, attacker, victim)
            && threatens(&after, attacker, victim)
            && !threatens(before, attacker, victim)
        {
            found.push(Chase { attacker, victim, direct: !can_capture(before, attacker, victim) });
        }
    }
    found
}

/// The captures that the side that has just moved would have if it could move again.
fn captures_of(position: &Position, side: Side) -> impl Iterator<Item = (PieceId, PieceId)> {
    let mut again = position.clone();
    again.pass();
    let mut captures = MoveList::new();
    again.generate::<Captures>(&again.dangers(side), &mut captures);
    (0..captures.len()).filter_map(move |nth| {
        position.id_at(captures[nth].from()).zip(position.id_at(captures[nth].to()))
    })
}

fn can_capture(position: &Position, attacker: PieceId, victim: PieceId) -> bool {
    position.could_move(position.square_of(attacker), position.square_of(victim))
}

/// Whether `attacker` threatens `victim` in the sense of the rules, whoever is to move.
fn threatens(position: &Position, attacker: PieceId, victim: PieceId) -> bool {
    let exempt_attacker = matches!(attacker.kind(), Kind::General | Kind::Soldier);
    let exempt_victim = match victim.kind() {
        Kind::General => true,
        Kind::Soldier => !position.square_of(victim).is_across_river(victim.side()),
        _ => false,
    };
    if exempt_attacker || exempt_victim || !can_capture(position, attacker, victim) {
        return false;
    }
    if attacker.kind() == victim.kind() {
        let offers_exchange = can_capture(position, victim, attacker);
        return !offers_exchange && !is_protected(position, attacker, victim);
    }
    // A chariot is worth more than any other attacker, so protection does not help it.
    victim.kind() == Kind::Chariot || !is_protected(position, attacker, victim)
}

/// Whether the victim's side could legally recapture, on the board as the capture leaves it.
fn is_protected(position: &Position, attacker: PieceId, victim: PieceId) -> bool {
    let target = position.square_of(victim);
    let mut captured = position.clone();
    captured.make(Move::new(position.square_of(attacker), target));
    let mut defenders = captured.live() & PieceSet::of_side(victim.side());
    defenders.any(|defender| captured.could_move(captured.square_of(defender), target))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{mv, position};

    #[test]
    fn each_condition_of_a_threat_counts() {
        #[rustfmt::skip]
        let cases = [
            (true, "a loose cannon", "3k5/9/c8/9/9/9/9/9/9/R3K4 w", "a0a7"),
            (false, "the attacker is pinned", "3k5/9/4r4/9/9/9/9/c3R4/9/4K4 w", "e2a2"),
            (false, "the generals pin it", "4k4/9/9/9/9/9/2c6/4N4/9/4K4 w", "e2c3"),
            (false, "a general attacks", "3k5/9/9/9/9/9/9/9/4c4/4K4 w", "e0e1"),
            (false, "a soldier attacks", "3k5/9/c8/P8/9/9/9/9/9/4K4 w", "a6a7"),
            (false, "a soldier at home", "3k5/9/9/p8/9/9/9/9/9/R3K4 w", "a0a6"),
            (true, "a soldier over the river", "3k5/9/9/9/9/p8/9/9/9/R3K4 w", "a0a4"),
            (true, "an advisor", "3k5/9/R4a3/9/9/9/9/9/9/4K4 w", "a7f7"),
            (true, "an elephant", "3k5/9/b8/9/9/9/9/9/9/R3K4 w", "a0a7"),
            (false, "chariots offer an exchange", "3k5/9/r8/9/9/9/9/9/9/R3K4 w", "a0a7"),
            (true, "the other chariot is pinned", "3k5/9/R2r5/9/9/9/9/9/3R5/4K4 w", "a7d7"),
            (false, "horses offer an exchange", "3k5/9/9/3n5/9/2N6/9/9/9/4K4 w", "c4d6"),
            (true, "the other's leg is blocked", "3k5/9/9/3n5/3P5/2N6/9/9/9/4K4 w", "c4d6"),
            (false, "a protected cannon", "3k5/9/c2r5/9/9/9/9/9/9/R3K4 w", "a0a7"),
            (true, "its protector is pinned", "3k5/9/c2r5/9/9/9/9/9/3R5/R3K4 w", "a0a7"),
            (false, "the general protects", "4k4/R3a4/9/9/9/9/9/9/9/5K3 w", "a8e8"),
            (true, "it would face the other", "4k4/R3a4/9/9/9/9/9/9/9/4K4 w", "a8e8"),
            (true, "the protector's screen leaves", "3k5/9/n8/9/9/9/R8/c8/9/4K4 w", "a3a7"),
            (true, "a horse on a protected chariot", "3k5/9/9/3r4r/9/2N6/9/9/9/4K4 w", "c4d6"),
            (true, "an elephant on one", "r2k5/9/9/9/9/9/9/r8/9/2B1K4 w", "c0a2"),
            (false, "an elephant on a protected horse", "r2k5/9/9/9/9/9/9/n8/9/2B1K4 w", "c0a2"),
        ];
        for (is_threat, what, fen, capture) in cases {
            let (position, capture) = (position(fen), mv(capture));
            let [attacker, victim] = [capture.from(), capture.to()].map(|at| position.id_at(at));
            assert_eq!(
                threatens(&position, attacker.unwrap(), victim.unwrap()),
                is_threat,
                "{what}"
            );
        }
    }
}
