use std::num::NonZeroUsize;

use proptest::prelude::*;

use super::perft::{Perft, PerftError};
use super::perft_suite::{SuiteError, parse_suite};
use super::testing::*;
use super::*;

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<_> = moves.into_iter().collect();
    moves.sort();
    moves
}

fn selected<S: Selection>(position: &Position) -> Vec<Move> {
    let mut list = MoveList::new();
    position.generate::<S>(&position.dangers(position.side_to_move()), &mut list);
    sorted(list.to_vec())
}

/// Holds every fast path to the plain way, in one position.
fn check_everything(position: &Position) {
    let side = position.side_to_move();
    let naive = naive_moves(position);
    let (quiets, captures): (Vec<_>, Vec<_>) =
        naive.iter().partition(|mv| position.is_empty(mv.to()));
    assert_eq!(sorted(position.legal_moves().to_vec()), naive, "{position}");
    assert_eq!(selected::<Captures>(position), captures, "{position}");
    assert_eq!(selected::<Quiets>(position), quiets, "{position}");
    assert_eq!(position.count_legal_moves(), naive.len(), "{position}");
    assert_eq!(position.in_check(), naive_in_check(&position.setup(), side), "{position}");

    let dangers = position.dangers(side);
    for mv in
        position.pieces().flat_map(|(from, _)| Square::all().map(move |to| Move::new(from, to)))
    {
        assert_eq!(position.is_legal(mv, &dangers), naive.contains(&mv), "{position} {mv}");
        assert_eq!(position.check_move(mv).is_ok(), naive.contains(&mv), "{position} {mv}");
    }

    let reread: Position = position.to_string().parse().unwrap();
    assert_eq!((&reread, reread.key()), (position, position.key()));
    assert_eq!(sorted(position.mirrored().legal_moves().iter().map(|mv| mv.mirrored())), naive);
    assert_eq!(position.flipped().count_legal_moves(), naive.len());

    let mut scratch = position.clone();
    for &mv in &naive {
        let undo = scratch.make(mv);
        let checks = naive_in_check(&scratch.setup(), !side);
        assert_eq!(position.gives_check(mv, &position.checks()), checks, "{position} {mv}");
        assert_eq!(scratch.key(), scratch.setup().validate().unwrap().key(), "{position} {mv}");
        scratch.unmake(mv, undo);
        assert_eq!(
            (&scratch, scratch.key(), scratch.live()),
            (position, position.key(), position.live())
        );
    }
    assert_eq!(sorted(scratch.legal_moves().to_vec()), naive, "{position}");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]
    #[test]
    fn crowded_positions_agree_with_the_naive_rules(seed: u64) {
        check_everything(&crowded(seed));
    }

    #[test]
    fn no_text_makes_the_fen_reader_panic(text in "[rnbakcpRNBAKCPeh0-9/ w楚-]{0,80}", seed: u64, at in 0..40_usize) {
        let valid = crowded(seed).to_string();
        let (head, tail) = valid.split_at(at.min(valid.len()));
        let letter: String = text.chars().take(1).collect();
        for text in [&text, &format!("{head}{letter}{tail}"), &format!("{head}{letter}{}", tail.get(1..).unwrap_or(""))] {
            if let Ok(read) = text.parse::<Position>() {
                prop_assert_eq!(sorted(read.legal_moves().to_vec()), naive_moves(&read));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]
    #[test]
    fn random_play_agrees_with_the_naive_rules(seed: u64) {
        let mut position = Position::start();
        for mv in random_line(&position, seed, 120) {
            position.play(mv).unwrap();
            check_everything(&position);
        }
    }
}

#[test]
fn keys_never_change_since_books_store_them() {
    assert_eq!(Position::start().key(), 17_589_649_867_387_046_830);
}

#[test]
fn fen_tails_from_real_clients_are_read() {
    let board = "3k5/9/9/9/9/9/9/9/4H4/2E1K4";
    for (tail, counters) in [
        ("w", (0, 1)),
        ("r", (0, 1)),
        ("w - - 17 40", (17, 40)),
        ("w -- 0 1  -- 0 1", (0, 1)),
        ("w 3 0", (3, 1)),
        ("w - - 99999999999 2", (u16::MAX, 2)),
    ] {
        let fen: Fen = format!("{board} {tail}").parse().unwrap();
        assert_eq!((fen.plies_since_capture, fen.move_number), counters, "{tail}");
        assert_eq!(fen.position.to_string(), "3k5/9/9/9/9/9/9/9/4N4/2B1K4 w");
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("", "the FEN is empty"),
        ("3k5/9/4K4 w", "the board needs 10 ranks and has 3"),
        ("3k6/9/9/9/9/9/9/9/9/4K4 w", "rank 9 needs 9 points and has 10"),
        ("3k5/9/9/9/9/9/9/9/9/4Q4 w", "'Q' is not a piece"),
        (
            "3k5/9/9/9/9/9/9/9/9/4K4",
            "the board must be followed by the side to move: w or r for Red, b for Black",
        ),
        ("9/9/9/9/9/9/9/9/9/4K4 w", "Black has no general"),
        ("3k5/9/9/9/9/9/9/9/9/4KK3 w", "Red has more than 1 general"),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "Red has more than 2 chariots"),
        ("3k5/9/9/9/9/9/9/9/9/K8 w", "a red general can never stand on a0"),
        ("3k5/9/9/1p7/9/9/9/9/9/4K4 w", "a black soldier can never stand on b6"),
        ("3k5/9/9/9/2B6/9/9/9/9/4K4 w", "a red elephant can never stand on c5"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "the generals face each other on an open file"),
        ("3k5/9/9/9/9/9/9/9/9/3RK4 w", "Black is in check, but it is Red's turn"),
    ] {
        assert_eq!(fen.parse::<Position>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn an_illegal_move_is_explained() {
    let start = Position::start().to_string();
    for (fen, text, cause) in [
        (&*start, "e4e5", "there is no piece on e4"),
        (&start, "a9a8", "it is Red's turn, and the piece is a black chariot"),
        (&start, "a0b0", "b0 holds a piece of the same side"),
        (&start, "b0d1", "the horse's leg is blocked on c0"),
        (&start, "a0a5", "a piece stands in the chariot's way"),
        (&start, "b2b7", "the cannon captures over exactly one screen"),
        (&start, "a3b3", "the soldier steps one point forward, or sideways once across the river"),
        ("3k5/9/9/9/9/9/9/9/1N7/2B1K4 w", "c0a2", "the elephant's eye is blocked on b1"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w", "e0d0", "the generals would face each other"),
        ("3k5/9/9/9/4r4/9/9/9/4N4/4K4 w", "e1c2", "the general would be in check"),
    ] {
        assert_eq!(position(fen).play(mv(text)).unwrap_err().to_string(), cause);
    }
}

#[test]
fn threads_and_hash_leave_counts_alone() {
    let perft = Perft::new().threads(NonZeroUsize::new(3).unwrap()).hash(1).unwrap();
    for seed in 0..10 {
        let position = crowded(seed);
        assert_eq!(perft.divide(&position, 4), Perft::new().divide(&position, 4), "{position}");
    }
    assert_eq!(perft.count(&Position::start(), 0), Ok(1));
    assert_eq!(perft.count(&Position::start(), 65), Err(PerftError::TooDeep));
    assert_eq!(
        perft.count(&position("3aka3/9/9/9/9/9/9/9/4A4/3AK4 w"), 64),
        Err(PerftError::Overflow)
    );
    assert!(matches!(Perft::new().hash(usize::MAX), Err(PerftError::OutOfMemory(_))));
}

#[test]
fn a_suite_names_its_bad_line() {
    let fen = "3k5/9/9/9/9/9/9/9/9/4K4 w";
    let cases = parse_suite(&format!("# title\r\n\r\n{fen} ; D1 2 ;d2 3; # why\r\n")).unwrap();
    assert_eq!(
        cases.iter().map(|case| (case.line, case.depth, case.count)).collect::<Vec<_>>(),
        [(3, 1, 2), (3, 2, 3)]
    );
    assert_eq!(parse_suite(&format!("\n{fen}")).err(), Some(SuiteError::NoCount(2)));
    assert_eq!(
        parse_suite(&format!("{fen} ; D1 x")).err(),
        Some(SuiteError::Count(1, "D1 x".into()))
    );
    assert_eq!(parse_suite("9/9 w ; D1 1").err(), Some(SuiteError::Fen(1, FenError::RankCount(2))));
}
