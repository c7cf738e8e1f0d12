use super::report::write_page;
use super::*;
use crate::board::{Position, Side};
use crate::engine::{Engine, Task};
use crate::record::{Notation, Reader};
use crate::review::{Review, Severity};

fn review(text: &str) -> Review {
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    Review::new(record, &mut Engine::new(), &Task::to_depth(6)).unwrap()
}

/// Red could take a chariot, and loses its own instead.
const HANGING: &str = "[Red \"<b>Ann\"] [FEN \"3aka3/9/4b4/r8/9/9/9/R3B4/4A4/3AK4 w\"]
                       1. a2a5 {mine} (1. a2b2) a6a5";

#[test]
fn a_chariot_given_away_is_a_blunder_and_taking_it_is_not() {
    let review = review(HANGING);
    let counts: Vec<_> = review.moves.iter().map(|reviewed| reviewed.severity()).collect();
    assert_eq!(counts, [Some(Severity::Blunder), None]);
    assert_eq!(review.moves[0].better_line()[0].to_string(), "a2a6");
    assert_eq!(Side::BOTH.map(|side| review.side_summary(side).counts), [[0, 0, 1], [0; 3]]);
    assert!(review.summary(Notation::Wxf).contains("worst: 1. R9+3?? (better: R9+4)"));
}

#[test]
fn the_annotated_record_keeps_what_it_had_and_reads_back() {
    let pgn = review(HANGING).annotated("by test").to_pgn(Notation::Iccs);
    for part in
        ["[Review \"by test\"]", "1. A2-A5??", "{mine\n-", "(1. A2-B2)", "1. A2-A6", "Blunder"]
    {
        assert!(pgn.contains(part), "{part} in {pgn}");
    }
    assert_eq!(Reader::new(pgn.as_bytes()).next().unwrap().unwrap().to_pgn(Notation::Iccs), pgn);
}

#[test]
fn names_stay_text_on_the_page() {
    let mut page = Vec::new();
    write_page(&mut page, &[&review(HANGING)], "", Notation::Chinese).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert!(page.contains("Ann") && page.contains("车九进四") && !page.contains("<b>Ann"));
}

#[test]
fn the_end_of_a_game_is_scored_by_the_rules() {
    let mate = review("4k4/8R/9/9/9/9/9/9/9/R2K5 w moves a0a9");
    assert_eq!((mate.moves[0].score, mate.moves[0].loss()), (crate::engine::Score::WinIn(1), 0.0));
    let checks =
        review(&format!("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w {}", "i8i9 e9e8 i9i8 e8e9 ".repeat(2)));
    assert_eq!(checks.moves[7].score, crate::engine::Score::WinIn(1));
    assert!(review("[Event \"no moves\"]").summary(Notation::Wxf).contains("average loss 0.0%"));
}

#[test]
fn the_board_turns_round() {
    let drawn = |bottom| {
        let board = BoardStyle { bottom, letters: true }.draw(&Position::start(), None);
        anstream::adapter::strip_str(&board).to_string().replace(' ', "")
    };
    assert!(drawn(Side::Red).ends_with("0RNBAKABNR\n987654321\nabcdefghi\n"));
    assert!(drawn(Side::Black).ends_with("9rnbakabnr\n987654321\nihgfedcba\n"));
    assert!(drawn(Side::Black).starts_with("123456789\n0RNBAKABNR\n1...+++...\n"));
}
