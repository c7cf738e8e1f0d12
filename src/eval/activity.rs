//! Inputs that say more than piece and square: mobility, threats, and what stands on the lines of
//! chariots, cannons and generals.
//!
//! Almost any move changes some, so they are found afresh for each score, and only the first
//! [`UNITS`] of the hidden layer see them. None tells left from right.

use arrayvec::ArrayVec;

use super::LANES;
use crate::board::{Classes, Direction, Kind, PieceSet, Position, Side, Square};

pub const BLOCKS: usize = 2;
pub const UNITS: usize = BLOCKS * LANES;

const RANKS: usize = Square::RANKS as usize;
/// A chariot or cannon has up to 8 moves along its rank, as a horse has in all.
const MOBILITIES: usize = 9 * RANKS;
/// The attacks that are told apart: by chariots, by cannons, by horses, and by all the rest.
const ATTACKERS: usize = 4;

/// A general tells apart its own pieces, and enemy chariots, cannons, generals and others.
const GENERAL_SIGHTS: usize = 6;
static SEEN_BY_GENERAL: Classes = Classes::new(GENERAL_SIGHTS, [1; 7], [4, 5, 5, 5, 2, 3, 5]);
/// A chariot or cannon tells all apart but its own minor pieces, and the enemy's guards.
const SLIDER_SIGHTS: usize = 11;
static SEEN_BY_SLIDER: Classes =
    Classes::new(SLIDER_SIGHTS, [1, 1, 1, 2, 3, 4, 1], [5, 6, 6, 7, 8, 9, 10]);

// Where each group of inputs begins. The first is the chariot's and the cannon's mobility.
const HORSE_MOBILITY: usize = 2 * MOBILITIES;
const SLIDERS_FILE: usize = HORSE_MOBILITY + MOBILITIES;
const GENERALS_FILE: usize = SLIDERS_FILE + 2 * SLIDER_SIGHTS.pow(2);
const GENERALS_RANK: usize = GENERALS_FILE + GENERAL_SIGHTS.pow(3);
const THREATS: usize = GENERALS_RANK + GENERAL_SIGHTS.pow(3);

/// Each input has two rows: as the piece's owner sees it, and then as the other side does.
pub const ROWS: usize = 2 * (THREATS + (Kind::COUNT << (ATTACKERS + 1)));

/// Twelve mobilities, the lines of eight sliders and two generals, and any piece may be attacked.
pub type Rows = ArrayVec<u16, { 12 + 8 + 6 + 32 }>;

/// The row for the same input as the other side sees it.
#[inline]
pub fn other_view(row: u16) -> u16 {
    row ^ 1
}

/// Adds the rows of a position, as the side to move sees it. Only the `live` pieces have any.
#[inline(always)]
pub fn add_rows(position: &Position, live: PieceSet, rows: &mut Rows) {
    let mut add = |owner: Side, input: usize| {
        rows.push((2 * input + usize::from(owner != position.side_to_move())) as u16);
    };
    let (mut attacked, mut protected) = ([PieceSet::EMPTY; ATTACKERS], PieceSet::EMPTY);
    for side in Side::BOTH {
        let squares =
            |kind| (live & PieceSet::of_kind(side, kind)).map(|id| position.square_of(id));
        let mut reach = |attacker: usize, reached: PieceSet| {
            attacked[attacker] = attacked[attacker] | reached & PieceSet::of_side(!side);
            protected = protected | reached & PieceSet::of_side(side);
        };
        for (nth, kind) in [Kind::Chariot, Kind::Cannon].into_iter().enumerate() {
            for from in squares(kind) {
                let ([sideways, lengthways], reached) = position.slider_reach(kind, from);
                add(side, nth * MOBILITIES + sideways * RANKS + lengthways);
                reach(nth, reached);
                let ahead =
                    position.line_of_sight::<2>(side, from, Direction::Ahead, &SEEN_BY_SLIDER);
                add(side, SLIDERS_FILE + nth * SLIDER_SIGHTS.pow(2) + ahead);
            }
        }
        for from in squares(Kind::Horse) {
            let (moves, reached) = position.horse_reach(side, from);
            add(side, HORSE_MOBILITY + moves * RANKS + usize::from(from.seen_by(side).rank()));
            reach(2, reached);
        }
        reach(3, position.minor_reach(side));

        let general = position.general(side);
        let line =
            |direction| position.line_of_sight::<3>(side, general, direction, &SEEN_BY_GENERAL);
        add(side, GENERALS_FILE + line(Direction::Ahead));
        add(side, GENERALS_RANK + line(Direction::Left));
        add(side, GENERALS_RANK + line(Direction::Right));
    }
    for victim in attacked.into_iter().fold(PieceSet::EMPTY, |all, set| all | set) & live {
        let plight = attacked.into_iter().chain([protected]);
        let input = plight.fold(victim.kind() as usize, |input, set| {
            input << 1 | usize::from(set.contains(victim))
        });
        add(victim.side(), THREATS + input);
    }
}
