use std::path::PathBuf;

use proptest::prelude::*;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Randomness::{Huge, Large, Medium, Small, Tiny};
use super::*;
use crate::eval::Network;
use crate::record::Reader;
use crate::rules::Game;

fn build(lines: &str, plies: usize, min_games: u32) -> Book {
    let mut builder = Builder::new(plies);
    Reader::new(lines.as_bytes()).for_each(|record| builder.add(&record.unwrap()));
    builder.finish(min_games)
}

fn after(moves: &str) -> Game {
    let mut game = Game::default();
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

fn listed(book: &Book, moves: &str) -> String {
    let choices = book.choices(after(moves).position());
    choices.iter().map(|c| format!("{} {}", c.mv, c.weight)).collect::<Vec<_>>().join(", ")
}

fn library(files: &[&[u8]]) -> (Library, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<PathBuf> = (0..files.len()).map(|n| folder.path().join(n.to_string())).collect();
    paths.iter().zip(files).for_each(|(path, bytes)| std::fs::write(path, bytes).unwrap());
    let (books, errors) = Book::load_all(&paths);
    let library = Library(books);
    (library, errors.iter().map(ToString::to_string).collect())
}

fn picks(library: &Library, game: &Game, allowed: Option<&[Move]>, how: Randomness) -> Vec<String> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let picks = (0..1000).filter_map(|_| library.choose(game, allowed, how, &mut rng));
    picks.map(|mv| mv.to_string()).collect()
}

const GAMES: &str = "0-1 h2e2 h9g7\n0-1 b2e2 b9c7\n1/2-1/2 h2e2 h7e7\n1-0 h2e2 a6a5\n* e3e4";

#[test]
fn weights_follow_results_and_mirrors_merge() {
    let book = build(GAMES, 40, 1);
    assert_eq!(listed(&book, "h2e2"), "h9g7 4, h7e7 1");
    assert_eq!(listed(&book, "b2e2"), "b9c7 4, b7e7 1");
    assert_eq!(listed(&book, ""), "h2e2 2, b2e2 2, e3e4 1");
    assert_eq!((book.position_count(), book.move_count()), (2, 4));
    assert_eq!(listed(&build(GAMES, 40, 2), "h2e2"), "h9g7 4");
    assert_eq!(listed(&build(GAMES, 1, 1), "h2e2"), "");
}

#[test]
fn a_file_gives_the_book_back_and_any_damage_is_found() {
    let book = build(GAMES, 40, 1);
    let bytes = book.to_bytes();
    assert_eq!(Book::from_bytes(&bytes).unwrap(), book);
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(Book::from_bytes(&damaged).is_err(), "byte {at} changed");
        assert!(Book::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
    }
}

#[test]
fn elephant_eye_books_are_read_with_mirrors_and_checked_for_legality() {
    assert_eq!(elephant_eye::key(&Position::start()), 0x0526_56D5);
    let key = elephant_eye::key(after("h2e2").position()).to_le_bytes();
    // h9g7 with weight 300, and a0a1, which is not Black's to play.
    let bytes = [key, [0x3A, 0x59, 44, 1], key, [0xC3, 0xB3, 9, 0]].concat();
    let book = Book::from_bytes(&bytes).unwrap();
    assert_eq!(listed(&book, "h2e2"), "h9g7 300");
    assert_eq!(listed(&book, "b2e2"), "b9c7 300");
}

#[test]
fn randomness_spreads_the_choice() {
    let (library, _) = library(&[&build(GAMES, 40, 1).to_bytes()]);
    let strays =
        |how| picks(&library, &after("h2e2"), None, how).iter().filter(|mv| *mv == "h7e7").count();
    let counts = [Randomness::None, Tiny, Small, Medium, Large, Huge].map(strays);
    assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
    assert_eq!(counts[0], 0);
    assert!((160..240).contains(&counts[3]), "{counts:?}");
}

#[test]
fn later_books_answer_when_earlier_ones_are_damaged_silent_or_banned() {
    let [first, second] = ["* h2e2 h9g7", "* h2e2 h7e7 h0g2"].map(|g| build(g, 9, 1).to_bytes());
    let (library, errors) = library(&[&first[..20], &first, &second]);
    assert!(matches!(&errors[..], [only] if only.ends_with("damaged or cut short")), "{errors:?}");
    let pick = |moves, allowed| picks(&library, &after(moves), allowed, Huge).pop();
    let [cannon, soldier] = ["h7e7", "a6a5"].map(|mv| [mv.parse().unwrap()]);
    assert_eq!(pick("h2e2", None).unwrap(), "h9g7");
    assert_eq!(pick("h2e2 h7e7", None).unwrap(), "h0g2");
    assert_eq!(pick("h2e2", Some(&cannon)).unwrap(), "h7e7");
    assert_eq!(pick("h2e2", Some(&soldier)), None);
}

#[test]
fn a_book_never_repeats_a_position() {
    let (library, _) = library(&[&build("* a0a1 a9a8 a1a0 a8a9", 9, 1).to_bytes()]);
    assert!(!picks(&library, &after("a0a1 a9a8"), None, Randomness::None).is_empty());
    assert!(picks(&library, &after("a0a1 a9a8 a1a0"), None, Randomness::None).is_empty());
}

#[test]
fn the_built_in_book_varies_the_opening() {
    let mut first_moves =
        picks(&Library(vec![Book::built_in()]), &Game::default(), None, Randomness::default());
    first_moves.sort();
    first_moves.dedup();
    assert!(first_moves.len() >= 3, "{first_moves:?}");
}

#[test]
fn growth_is_repeatable_and_keeps_to_its_size() {
    let growth = Growth { positions: 6, nodes: 2000, width: 3.try_into().unwrap(), margin: 500 };
    let grow = || growth.grow(Network::embedded(), drop).unwrap();
    let book = grow();
    assert_eq!(book, grow());
    assert_eq!(book.position_count(), 6);
    let first = book.choices(&Position::start())[0].mv;
    assert_ne!(listed(&book, &first.to_string()), "");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_records_under_the_start_key_give_only_legal_moves(records: Vec<[u8; 4]>) {
        let on_board = |cell: u8| 0x33 + cell % 10 * 16 + cell / 10 % 9;
        let record = |&[from, to, low, high]: &[u8; 4]| {
            [0xD5, 0x56, 0x26, 0x05, on_board(from), on_board(to), low, high]
        };
        crate::unstable::fuzz::read_book(&records.iter().flat_map(record).collect::<Vec<_>>());
        crate::unstable::fuzz::read_book(records.as_flattened());
    }
}
