//! The sets of rows that learn from each other, so that even one that is seldom used gets sound weights.

use crate::eval::activity::{self, Group};
use crate::eval::{Shape, features};

/// A sample has dozens of activity rows, each in several families. At full pace their steps add up to noise.
const ACTIVITY_FAMILY_PACE: f32 = 0.1;

pub struct Family {
    pub rows: Vec<usize>,
    /// Its share of the learning rate.
    pub pace: f32,
}

/// All the squares of a piece, one input in all buckets, and one row in all heads.
pub fn of_full_rows(shape: Shape) -> Vec<Family> {
    let in_all_buckets = |row| (row..shape.bias_row()).step_by(features::COUNT);
    let pieces = features::by_piece().map(|rows| rows.flat_map(in_all_buckets).collect());
    let inputs = (0..features::COUNT).map(|row| in_all_buckets(row).collect());
    let in_all_heads = |nth| (0..shape.heads).map(|head| shape.head_row(head) + nth).collect();
    let all = pieces.chain(inputs).chain((0..2 * shape.sums()).map(in_all_heads));
    all.filter(|rows: &Vec<_>| rows.len() > 1).map(|rows| Family { rows, pace: 1.0 }).collect()
}

/// The activity rows of one group, kind and view that agree in one trait.
pub fn of_activity(shape: Shape) -> impl Iterator<Item = Family> {
    let family = move |inputs: &[usize], view| Family {
        rows: inputs.iter().map(|&input| shape.rows() + activity::row(input, view)).collect(),
        pace: ACTIVITY_FAMILY_PACE,
    };
    let sets = activity::GROUPS.into_iter().flat_map(agreeing_inputs);
    sets.flat_map(move |inputs| [false, true].map(|view| family(&inputs, view)))
}

fn agreeing_inputs(group: Group) -> Vec<Vec<usize>> {
    let mut sets = Vec::new();
    for kind in 0..group.kinds {
        let (first, mut place) = (group.of_kind(kind).first, group.cases());
        for &values in group.traits {
            place /= values;
            let having =
                |value| (0..group.cases()).filter(move |case| case / place % values == value);
            sets.extend((0..values).map(|value| having(value).map(|case| first + case).collect()));
        }
    }
    sets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_of_one_kind_agree_in_each_digit_in_turn() {
        let sets = agreeing_inputs(Group { first: 100, kinds: 2, traits: &[2, 3] });
        let first: [&[usize]; 5] =
            [&[100, 101, 102], &[103, 104, 105], &[100, 103], &[101, 104], &[102, 105]];
        assert_eq!(sets[..5], first);
        assert_eq!((sets.len(), &sets[9][..]), (10, &[108, 111][..]));
    }

    #[test]
    fn every_activity_row_has_families_and_none_mixes_the_views() {
        let shape = Shape { activity: true, ..Shape::plain(64) };
        let mut counts = vec![0; activity::ROWS];
        for Family { rows, .. } in of_activity(shape) {
            assert!(rows.iter().all(|row| row % 2 == rows[0] % 2));
            rows.iter().for_each(|row| counts[row - shape.rows()] += 1);
        }
        assert!(counts.iter().all(|&count| count >= 2));
    }
}
