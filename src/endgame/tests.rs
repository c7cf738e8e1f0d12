//! Tests of the tables, and small tables for other modules' tests.

use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec;
use once_cell::sync::Lazy;
use rand::Rng;
use rand::seq::IteratorRandom;

use super::build::{self, BuildError};
use super::camp::Camps;
use super::check::check;
use super::guide::{Chapters, Guide, Verdict};
use super::index::Placement;
use super::material::{Guards, MaterialError};
use super::value::Turn;
use super::{Material, Prober, Table, Tables, Value};
use crate::board::testing::{position, rng};
use crate::board::{Kind, Position, Side};
use crate::storage::{Format, FormatError};

const TWO: NonZeroUsize = NonZeroUsize::new(2).unwrap();

pub fn material(name: &str) -> Material {
    name.parse().unwrap()
}

/// The tables of some materials, and of all that they need.
pub fn built(names: &[&str]) -> Arc<Tables> {
    let asked: Vec<_> = names.iter().copied().map(material).collect();
    let mut tables = Tables::default();
    for material in build::with_needs(&asked) {
        tables.insert(build::build(material, &tables, TWO, |_| {}).unwrap());
    }
    tables.into()
}

/// A chariot, a horse or a soldier against up to an advisor and an elephant.
pub fn small_tables() -> Arc<Tables> {
    static TABLES: Lazy<Arc<Tables>> = Lazy::new(|| built(&["KRvKAB", "KNvKAB", "KPvKAB"]));
    Arc::clone(&TABLES)
}

/// A random position of a random table, with its value.
fn sample(prober: &mut Prober, rng: &mut impl Rng) -> (Position, Value) {
    let position = prober.tables().materials().choose(rng).unwrap().random_position(rng);
    let value = prober.probe(&position).unwrap();
    (position, value)
}

fn longest_mate(tables: &Arc<Tables>, name: &str) -> Option<u16> {
    check(tables, material(name), NonZeroU64::MIN, TWO).unwrap().longest_mate
}

#[test]
fn materials_are_read_as_people_spell_them() {
    for spelling in ["KRPABvKAAB", "kbaprvkaba", " KAABvKRPAB ", "KRPAEVKAAE"] {
        assert_eq!(material(spelling).to_string(), "KRPABvKAAB");
    }
    for (spelling, error) in [
        ("KRKA", MaterialError::Spelling),
        ("RvK", MaterialError::Spelling),
        ("KQvK", MaterialError::Spelling),
        ("KRvKAAA", MaterialError::TooMany(Kind::Advisor)),
        ("KRvKP", MaterialError::Armed),
        ("KAvK", MaterialError::Unarmed),
        ("KRRNNPvK", MaterialError::TooLarge),
    ] {
        assert_eq!(spelling.parse::<Material>(), Err(error), "{spelling}");
    }
}

#[test]
fn camps_are_as_many_as_the_rules_allow() {
    let counts: Vec<_> = Guards::all().map(|guards| Camps::with(guards).all.len()).collect();
    assert_eq!(counts, [9, 62, 183, 40, 275, 810, 70, 480, 1410]);
    assert_eq!(material("KRAABBvKAABB").entries(), 714 * 90 * 1410);
}

#[test]
fn a_position_is_found_at_its_index() {
    let rng = &mut rng(1);
    for material in ["KRAABBvKAABB", "KPPPvKAB", "KNNCPBvKA", "KRRCCvK"].map(material) {
        for _ in 0..500 {
            let position = material.random_position(rng);
            let (found, attacker) = Material::of(&position).unwrap();
            let turn = Turn::of(&position, attacker);
            let index = found.index(&Placement::of(&position, attacker));
            let stored = material.placement(index).position(attacker, turn).unwrap();
            assert!(stored == position || stored == position.mirrored(), "{position}");
        }
    }
}

#[test]
fn each_table_is_planned_after_those_that_it_needs() {
    let plan = build::with_needs(&[material("KNPAvKAABB")]);
    assert_eq!(plan.len(), 3 * 9);
    for (nth, material) in plan.iter().enumerate() {
        assert!(material.successors().all(|next| plan[..nth].contains(&next)), "{material}");
    }
    assert_eq!(build::with_needs(&build::one_attacker_set()).len(), 4 * 9 * 9);
    let alone = build::build(material("KRvKA"), &Tables::default(), TWO, |_| {});
    assert_eq!(alone.err(), Some(BuildError::Needs(material("KRvK"))));
}

/// The lengths are those that Nguyen Hong Pham's Felicity tables give.
#[test]
fn tables_are_proved_and_have_the_published_longest_mates() {
    let tables = built(&["KRvKAB", "KNvKAB", "KPvKBB", "KCAvKB", "KPPvKA", "KCCvK", "KNPvK"]);
    for (name, plies) in [
        ("KRvKAB", 15),
        ("KNvKA", 37),
        ("KNvKAB", 43),
        ("KPvK", 19),
        ("KCAvKB", 29),
        ("KPPvKA", 35),
        ("KCCvK", 13),
        ("KNPvK", 13),
    ] {
        assert_eq!(longest_mate(&tables, name), Some(plies), "{name}");
    }
    assert_eq!(longest_mate(&tables, "KPvKBB"), None);
}

#[test]
fn the_attackers_guards_block_and_screen() {
    let names = ["KRBvKA", "KNBvKA", "KCABvK"];
    let tables = built(&names);
    for name in names {
        assert!(longest_mate(&tables, name).is_some(), "{name}");
    }
}

#[test]
fn the_line_mates_in_as_many_plies_as_the_value_says() {
    let (mut prober, rng) = (Prober::new(small_tables()), &mut rng(2));
    let mut mates = 0;
    for _ in 0..200 {
        let (mut position, value) = sample(&mut prober, rng);
        assert_eq!(prober.probe(&position.flipped().mirrored()), Some(value));
        let line = prober.mating_line(&position);
        assert_eq!(line.len(), value.plies().map_or(0, usize::from));
        line.into_iter().for_each(|mv| position.play(mv).unwrap());
        assert_eq!(position.legal_moves().is_empty(), value != Value::Draw);
        mates += usize::from(value != Value::Draw);
    }
    assert!((50..150).contains(&mates), "{mates}");
}

#[test]
fn only_positions_with_a_table_or_no_arms_have_values() {
    let mut prober = Prober::new(small_tables());
    let mut probe = |fen| prober.probe(&position(fen));
    assert_eq!(probe("3k5/9/9/9/9/9/9/9/R8/4K4 w"), Some(Value::Win(1)));
    assert_eq!(probe("3k5/9/9/9/9/9/9/9/9/3AK4 w"), Some(Value::Draw));
    assert_eq!(probe("3k5/9/9/9/9/9/9/9/R8/4KA3 w"), None);
    assert_eq!(probe("3k5/9/9/p8/9/9/9/9/R8/4K4 w"), None);
}

#[test]
fn the_check_finds_one_wrong_entry() {
    let (mut tables, name) = (Tables::clone(&small_tables()), material("KRvK"));
    let mut halves = Turn::BOTH.map(|turn| tables.get(name).unwrap().unpack(turn, 0).unwrap());
    let victim = Placement::of(&position("3k5/9/9/9/9/9/9/9/R8/4K4 w"), Side::Red);
    halves[0][name.index(&victim) as usize] += 1;
    tables.insert(build::table_of(name, halves.map(|half| compress_to_vec(&half, 1)).into()));
    assert!(check(&tables.into(), name, NonZeroU64::MIN, TWO).is_err());
}

#[test]
fn a_damaged_file_is_refused_or_has_no_values() {
    let file = small_tables().get(material("KPvK")).unwrap().bytes().to_vec();
    let body = Table::FORMAT.unseal(&file).unwrap();
    let mate = position("3k5/9/4P4/9/9/9/9/9/9/4K4 w");
    for at in Format::HEADER_LEN..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 0x10;
        assert_eq!(Table::from_bytes(damaged).err(), Some(FormatError::Damaged));
    }
    for len in 0..body.len() {
        assert!(Table::from_bytes(Table::FORMAT.seal(&body[..len])).is_err());
    }
    let mut tables = Tables::default();
    tables.insert(build::table_of(material("KPvK"), vec![b"rubbish".to_vec(), Vec::new()]));
    assert_eq!(Prober::new(tables.into()).probe(&mate), None);
}

#[test]
fn a_guide_agrees_with_its_tables_and_the_built_in_one_with_both() {
    let tables = built(&["KRvKAB", "KNvKAB", "KCAvKBB", "KPPvKA", "KCPvKB"]);
    let file = build::condense(&tables).unwrap();
    let chapters = Chapters::read(&file).unwrap();
    let (mut fresh, mut built_in) = (Guide::new(&chapters), Guide::built_in());
    let (mut prober, rng) = (Prober::new(tables), &mut rng(3));
    for _ in 0..5000 {
        let (position, value) = sample(&mut prober, rng);
        let attacker = Material::of(&position).unwrap().1;
        let verdict = if value == Value::Draw { Verdict::Drawn } else { Verdict::WonBy(attacker) };
        assert_eq!(
            [fresh.verdict(&position), built_in.verdict(&position)],
            [Some(verdict); 2],
            "{position}"
        );
    }
}

#[test]
fn the_built_in_guide_knows_all_of_its_endings() {
    let (mut guide, rng) = (Guide::built_in(), &mut rng(4));
    for material in build::with_needs(&build::guide_set()) {
        for _ in 0..4 {
            assert!(guide.verdict(&material.random_position(rng)).is_some(), "{material}");
        }
    }
}

#[test]
fn the_guide_overlooks_the_attackers_guards_unless_he_has_a_cannon() {
    let verdict = |fen| Guide::built_in().verdict(&position(fen));
    assert_eq!(verdict("2bak4/4a4/4b4/9/9/9/9/R3B4/4A4/2BK1A3 w"), Some(Verdict::Drawn));
    assert_eq!(verdict("3ak4/4a4/4b4/9/9/9/9/R3B4/4A4/2BK1A3 b"), Some(Verdict::WonBy(Side::Red)));
    assert_eq!(verdict("4k4/9/9/9/9/9/9/C3B4/9/2BK5 w"), Some(Verdict::Drawn));
    assert_eq!(verdict("4k4/9/9/9/9/9/9/C3B4/4A4/2BK5 w"), Some(Verdict::WonBy(Side::Red)));
    assert_eq!(verdict("2bak4/4a4/4b4/9/4P4/9/9/C3B4/4A4/2BK1A3 w"), None);
}
