//! The network that training starts from when there is no other: material and placement, written
//! by hand into the weights.

use crate::board::{Kind, PieceSet, Side, Square};
use crate::eval::features::{self, View};
use crate::eval::network::{HIDDEN_ONE, OUTPUT_ONE};
use crate::eval::{LANES, Network, Score, Shape};

const MIDDLE: i16 = 128;
const OUTPUT_WEIGHT: i16 = 127;

/// A hidden unit is at `MIDDLE + x` for one side and `MIDDLE - x` for the other. The difference
/// of their squares is `4 * MIDDLE * x`, so the output is simply a sum over the pieces.
pub fn network() -> Network {
    let full_scale = f64::from(HIDDEN_ONE).powi(2) * f64::from(OUTPUT_ONE);
    let step = 4.0 * f64::from(MIDDLE * OUTPUT_WEIGHT) * f64::from(Score::PER_LOGIT) / full_scale;

    let mut rows = vec![[0; LANES]; features::COUNT];
    for id in PieceSet::of_side(Side::Red) {
        for square in Square::all().filter(|&square| id.piece().can_stand_on(square)) {
            let steps = (f64::from(worth(id.kind(), square)) / step).round() as i16;
            let shares: [i16; LANES] =
                std::array::from_fn(|unit| (steps + unit as i16).div_euclid(LANES as i16));
            let row = |side| View::plain(side).feature(id, square);
            rows[usize::from(row(Side::Red))] = shares;
            rows[usize::from(row(Side::Black))] = shares.map(|share| -share);
        }
    }
    rows.extend([[MIDDLE; LANES], [OUTPUT_WEIGHT; LANES], [-OUTPUT_WEIGHT; LANES]]);
    Network::from_weights(Shape::plain(LANES), &[rows.as_flattened(), &[0]].concat())
        .expect("the weights are in range")
}

/// The centipawns that a red piece is worth on a square.
pub(super) fn worth(kind: Kind, square: Square) -> i16 {
    let centrality = 4 - (i16::from(square.file()) - 4).abs();
    let rank = i16::from(square.rank());
    match kind {
        Kind::General => 8 * centrality - 30 * rank,
        Kind::Advisor | Kind::Elephant => 130 + 5 * centrality,
        Kind::Horse => 360 + 10 * centrality.min(3) + 10 * rank.min(7),
        Kind::Chariot => 870 + 12 * centrality.min(3) + 8 * rank.min(4),
        Kind::Cannon => 420 + 20 * i16::from(centrality == 4),
        Kind::Soldier if rank < 5 => 30 + 5 * centrality + 5 * rank,
        Kind::Soldier if rank < 9 => 110 + centrality * (4 * rank - 12),
        Kind::Soldier => 50 + 5 * centrality,
    }
}
