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
