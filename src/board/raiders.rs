//! Raiders: the pieces that might bear on the other side's palace, other than along a file.
//!
//! Most positions have none, and then a general need look only along the files.

use super::{CELLS, Kind, PieceSet, Side, Square};

/// The pieces that are raiders on `square`: a chariot or cannon on a rank of the other side's palace,
/// a soldier within a step of that palace, and a horse within a leap.
#[inline]
pub(super) fn raiders_on(square: Square) -> PieceSet {
    static RAIDERS: [PieceSet; CELLS] = {
        let (mut raiders, mut index) = ([PieceSet::EMPTY; CELLS], 0);
        while let Some(square) = Square::from_index(index) {
            let side = if square.is_across_river(Side::Red) { Side::Red } else { Side::Black };
            let ranks_away = 7_u8.saturating_sub(square.seen_by(side).rank());
            let files_away = square.file().abs_diff(Square::CENTRE_FILE).saturating_sub(1);
            let set = &mut raiders[square.cell()];
            if ranks_away == 0 {
                *set = PieceSet::sliders(side);
            }
            if ranks_away + files_away <= 1 {
                *set = set.union(PieceSet::of_kind(side, Kind::Soldier));
            }
            if ranks_away + files_away <= 3 && ranks_away <= 2 && files_away <= 2 {
                *set = set.union(PieceSet::of_kind(side, Kind::Horse));
            }
            index += 1;
        }
        raiders
    };
    RAIDERS[square.cell()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_is_a_raider_just_where_it_could_reach_the_palace() {
        for (side, palace_ranks) in [(Side::Red, 7..10), (Side::Black, 0..3)] {
            let palace =
                || palace_ranks.clone().flat_map(|rank| (3..6).map(move |file| (file, rank)));
            for square in Square::all() {
                let gaps = || {
                    palace().map(|(f, r)| [square.file().abs_diff(f), square.rank().abs_diff(r)])
                };
                let is_raider =
                    |kind| !(raiders_on(square) & PieceSet::of_kind(side, kind)).is_empty();
                let is_level = palace_ranks.contains(&square.rank());
                assert_eq!([Kind::Chariot, Kind::Cannon].map(is_raider), [is_level; 2], "{square}");
                assert_eq!(is_raider(Kind::Soldier), gaps().any(|[f, r]| f + r <= 1), "{square}");
                let is_within_a_leap = gaps().any(|[f, r]| f + r <= 3 && f.max(r) <= 2);
                assert_eq!(is_raider(Kind::Horse), is_within_a_leap, "{square}");
            }
        }
    }
}
