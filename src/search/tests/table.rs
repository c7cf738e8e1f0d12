use super::*;
use crate::search::entry::{AGES, Entry};
use crate::search::transposition_table::TranspositionTable;

#[test]
fn the_table_keeps_entries_and_counts_mates_from_the_root() {
    let table = TranspositionTable::new(1, || {}).unwrap();
    let entry = |plies| Entry {
        mv: Some(mv("h2e2")),
        score: Some((Score::loss_in(plies), Bound::Upper)),
        depth: 9,
        was_pv: true,
    };
    table.store(u64::MAX, 3, entry(8));
    assert_eq!(table.probe(u64::MAX, 5), Some(entry(10)));
    assert_eq!(table.probe(u64::MAX - 1, 5), None);
}

#[test]
fn a_table_that_cannot_be_had_leaves_the_old_one() {
    let mut searcher = searcher();
    let report = searcher.conclude(&Game::default(), &to_depth(3)).unwrap();
    assert_eq!(searcher.resize_table(usize::MAX), Err(OutOfMemory(usize::MAX)));
    assert_eq!(searcher.prober()(&Game::default()).unwrap().mv, Some(report.best_move()));
}

fn bounded(depth: u8, bound: Bound) -> Entry {
    Entry { mv: None, score: Some((Score::DRAW, bound)), depth, was_pv: false }
}

/// A table whose first bucket, which all small keys share, is full with keys 1 to 4.
fn filled(depths: [u8; 4]) -> TranspositionTable {
    let table = TranspositionTable::new(1, || {}).unwrap();
    (1..).zip(depths).for_each(|(key, depth)| table.store(key, 0, bounded(depth, Bound::Lower)));
    table
}

fn keys_in(table: &TranspositionTable) -> Vec<u64> {
    (1..10).filter(|&key| table.probe(key, 0).is_some()).collect()
}

#[test]
fn a_new_position_replaces_the_shallowest() {
    let table = filled([9, 3, 7, 5]);
    assert_eq!(keys_in(&table), [1, 2, 3, 4]);
    table.store(5, 0, bounded(6, Bound::Lower));
    table.store(6, 0, bounded(1, Bound::Lower));
    assert_eq!(keys_in(&table), [1, 3, 5, 6]);
}

#[test]
fn an_old_entry_gives_way_to_a_shallower_one_also_when_the_age_wraps() {
    let table = filled([0; 4]);
    for _ in 0..AGES {
        table.store(1, 0, bounded(9, Bound::Exact));
        (0..3).for_each(|_| table.start_search());
        assert_eq!(table.usage(), 0);
        (2..=4).for_each(|key| table.store(key, 0, bounded(5, Bound::Exact)));
        assert_eq!(table.usage(), 3);
        table.store(5, 0, bounded(1, Bound::Exact));
        assert_eq!(keys_in(&table), [2, 3, 4, 5]);
    }
}

#[test]
fn a_much_deeper_entry_outlasts_a_bound_from_the_same_search_only() {
    let depth_after = |searches: u8, newer: Entry| {
        let table = filled([10; 4]);
        (0..searches).for_each(|_| table.start_search());
        table.store(1, 0, newer);
        table.probe(1, 0).unwrap().depth
    };
    assert_eq!(depth_after(0, bounded(6, Bound::Upper)), 10);
    assert_eq!(depth_after(0, bounded(7, Bound::Upper)), 7);
    assert_eq!(depth_after(0, bounded(2, Bound::Exact)), 2);
    assert_eq!(depth_after(1, bounded(2, Bound::Upper)), 2);
}

#[test]
fn an_entry_with_no_move_keeps_the_old_one() {
    let table = filled([1; 4]);
    table.store(1, 0, Entry { mv: Some(mv("h2e2")), ..bounded(2, Bound::Lower) });
    table.store(1, 0, bounded(3, Bound::Upper));
    assert_eq!(table.probe(1, 0), Some(Entry { mv: Some(mv("h2e2")), ..bounded(3, Bound::Upper) }));
}
