//! The endings that theory calls drawn, though one side is well ahead.
//!
//! The network overrates them, since in the quick games that it learns from the defender often slips.
//! Material alone is a guess, so the search asks here only where `endgame` has no answer.

use crate::board::Kind::{self, Advisor, Cannon, Chariot, Elephant, Horse, Soldier};
use crate::board::{PieceId, PieceSet, Position, Side};

/// Whether the other side has enough to hold a draw against `side`, once its pieces are in order.
#[inline]
pub fn is_fortress_against(position: &Position, side: Side) -> bool {
    let mut attackers = position.live() & PieceSet::attackers(side);
    let (first, second) = (attackers.next(), attackers.next());
    attackers.is_empty() && holds(position, side, [first, second].map(|id| id.map(PieceId::kind)))
}

/// The `attackers` come in the order horse, chariot, cannon, soldier.
fn holds(position: &Position, side: Side, attackers: [Option<Kind>; 2]) -> bool {
    let count = |set| (position.live() & set).count();
    let defenders = |kind| count(PieceSet::of_kind(!side, kind));
    let has = |kind| defenders(kind) > 0;
    let guards = defenders(Advisor) + defenders(Elephant);
    let majors = count(PieceSet::majors(!side));
    match attackers {
        [None, _] => true,
        [Some(Soldier), None] => guards + majors >= 1,
        [Some(Horse), None] => has(Elephant) || guards >= 2 || majors >= 1,
        [Some(Cannon), None] => {
            let lacks_screen = count(PieceSet::of_kind(side, Advisor)) == 0;
            lacks_screen || (has(Elephant) && guards >= 2) || majors >= 1
        }
        [Some(Chariot), None] => {
            guards + majors >= 4
                || has(Chariot)
                || (has(Cannon) && defenders(Advisor) == 2)
                || (has(Horse) && defenders(Elephant) == 2)
        }
        [Some(Soldier), Some(Soldier)] => guards + majors >= 3,
        [Some(Horse), Some(Soldier)] => guards + majors >= 4,
        [Some(Cannon), Some(Soldier)] => majors >= 1 && guards >= 3,
        [Some(Chariot), Some(Soldier)] => has(Chariot) && guards >= 3 && defenders(Advisor) == 2,
        [Some(Chariot), _] | [_, Some(Chariot)] => has(Chariot) && guards == 4,
        _ => has(Cannon) && guards == 4,
    }
}
