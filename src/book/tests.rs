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
    assert_eq!(listed(&book, ""), "h2e2 3, e3e4 1");
    let central = book.choices(&Position::start())[0];
    assert_eq!([central.wins, central.draws, central.losses], [1, 1, 1]);
    assert_eq!(listed(&build("1-0 h2e2\n1-0 h2e2\n* b2e2", 1, 3), ""), "h2e2 4, b2e2 1");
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
fn a_version_1_book_loads_with_its_flanks_sharing_and_is_written_back_whole() {
    let book = Book::from_bytes(include_bytes!("version-1.book")).unwrap();
    assert_eq!(listed(&book, ""), "h2e2 2, b2e2 2, e3e4 1");
    assert_eq!(listed(&book, "b2e2"), "b9c7 4, b7e7 1");
    assert_eq!(Book::from_bytes(&book.to_bytes()).unwrap(), book);
}

#[test]
fn the_built_in_book_opens_as_masters_do_and_answers_their_first_moves() {
    let (book, start) = (Book::built_in(), Position::start());
    assert!(book.to_bytes().len() < 1_000_000);
    let all_games: u64 = book.moves(&start).iter().map(BookMove::games).sum();
    let games = |mv| book.moves(&start).iter().find(|it| it.mv == mv).map_or(0, BookMove::games);
    for BookMove { mv, .. } in book.choices(&start) {
        assert!(200 * (games(mv) + games(mv.mirrored())) >= all_games, "{mv}");
    }
    let answered = book.moves(&start).into_iter().map(|it| it.mv).filter(|&mv| games(mv) > 0);
    assert!(answered.clone().count() >= 16);
    for mv in answered.chain(["h2g2", "a3a4"].map(|rare| rare.parse().unwrap())) {
        assert_ne!(listed(&book, &mv.to_string()), "", "{mv}");
    }
    assert!(
        is_main_line(&start, "h2e2".parse().unwrap())
            && !is_main_line(&start, "h2i2".parse().unwrap())
    );

    let first_moves = picks(&Library(vec![book]), &Game::default(), None, Randomness::default());
    let count = |mv: &str| first_moves.iter().filter(|picked| *picked == mv).count();
    for [usual, other] in [["h2e2", "b2e2"], ["c3c4", "g3g4"], ["g0e2", "c0e2"]] {
        assert!(count(usual) > 3 * count(other), "{usual}");
    }
}

#[test]
fn playing_both_sides_the_built_in_book_lasts_a_median_of_16_plies() {
    let (library, mut rng) =
        (Library(vec![Book::built_in()]), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut plies: Vec<_> = (0..401)
        .map(|_| {
            let mut game = Game::default();
            while let Some(mv) = library.choose(&game, None, Randomness::default(), &mut rng) {
                game.make(mv);
            }
            game.plies()
        })
        .collect();
    plies.sort_unstable();
    assert!(plies[200] >= 16, "{}", plies[200]);
}

fn checked(book: &Book, threads: usize) -> Book {
    let check = Check { nodes: 3000, margin: 150, threads: threads.try_into().unwrap() };
    check.check(book, &Network::embedded(), |_, _| {}).unwrap()
}

#[test]
fn a_check_drops_a_popular_blunder_and_a_rare_move_and_fills_the_gap() {
    // Black's h7h2 gives a cannon for nothing, and h3e3 one for a soldier.
    let lines =
        [("h2e2 h9g7", 100), ("h2e2 b9c7", 1), ("h2e2 h7h2", 150), ("c3c4 h7h3 b0c2 h3e3", 50)];
    let games = lines.map(|(line, count)| format!("* {line}\n").repeat(count)).concat();
    let book = checked(&build(&games, 9, 1), 2);
    assert_eq!(book, checked(&build(&games, 9, 1), 1));
    assert_eq!(Book::from_bytes(&book.to_bytes()).unwrap(), book);

    let replies = book.moves(after("h2e2").position());
    let reply = |text: &str| *replies.iter().find(|it| it.mv.to_string() == text).unwrap();
    assert!(reply("h9g7").weight > 0 && reply("h9g7").games() == 100);
    assert!(reply("b9c7").weight == 0 && reply("b9c7").score > Some(-150));
    assert!(reply("h7h2").weight == 0 && reply("h7h2").score < Some(-200));
    let instead = listed(&book, "c3c4 h7h3 b0c2");
    assert!(instead.ends_with(" 1") && !instead.contains("h3e3"), "{instead}");
}

#[test]
fn an_extension_goes_on_where_the_lines_end_and_answers_moves_that_it_does_not_play() {
    let book = build("* h2e2 h9g7", 9, 1);
    let growth = Growth { positions: 8, nodes: 2000, width: 3.try_into().unwrap(), margin: 100 };
    let grown = growth.grow(&book, Network::embedded(), drop).unwrap();
    assert_eq!([listed(&grown, ""), listed(&grown, "h2e2")], ["h2e2 1", "h9g7 1"]);
    assert_ne!(listed(&grown, "h2e2 h9g7"), "");
    assert!(grown.moves(after("h2e2").position()).len() > 1);
}

#[test]
fn openings_are_named_whatever_the_order_and_the_flank() {
    for (moves, name) in [
        ("h2e2", "中炮局"),
        ("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 a3a4 a6a5", "中炮对屏风马"),
        ("c3c4 g6g5 h2e2 b9c7 h0g2 h9g7", "中炮对屏风马"),
        ("h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 c3c4 h7i7 h6g6", "中炮过河车对屏风马平炮兑车"),
        ("h2e2 b9c7 h0g2 h7f7 i0h0 h9g7", "中炮对反宫马"),
        ("h2e2 h7e7", "顺炮"),
        ("h2e2 h7e7 h0g2 h9g7 i0h0 i9i8", "顺炮直车对横车"),
        ("h2e2 b7e7", "列炮"),
        ("c3c4 b7c7", "仙人指路对卒底炮"),
        ("g0e2 a6a5 h0g2", "飞相局"),
        ("g0e2 g9e7", "顺相局"),
        ("h2d2", "过宫炮"),
        ("h2f2", "仕角炮"),
    ] {
        let mut mirrored = Game::default();
        after(moves).moves().for_each(|mv| mirrored.make(mv.mirrored()));
        assert_eq!(
            [after(moves), mirrored].map(|game| opening_name(&game).unwrap().chinese),
            [name; 2]
        );
    }
    let ending = "3k5/9/9/9/9/9/9/4C4/9/4K4 w".parse().unwrap();
    assert_eq!([after(""), after("e0e1"), ending].map(|game| opening_name(&game)), [None; 3]);
}

#[test]
#[ignore = "needs ../shared/cases/master-games.txt"]
fn masters_play_every_named_opening_and_hardly_any_other() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/master-games.txt");
    let games = Reader::open(path).unwrap();
    let named: Vec<_> = games.map(|record| opening_name(&record.unwrap().game())).collect();
    assert!(named.iter().filter(|name| name.is_none()).count() < named.len() / 200);
    let names = names::OPENINGS.iter().map(|opening| opening.name);
    let unmet: Vec<_> = names.filter(|&name| !named.contains(&Some(name))).collect();
    assert_eq!(unmet, []);
}

#[test]
fn growth_is_repeatable_and_keeps_to_its_size() {
    let growth = Growth { positions: 6, nodes: 2000, width: 3.try_into().unwrap(), margin: 500 };
    let grow = || growth.grow(&Book::EMPTY, Network::embedded(), drop).unwrap();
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
