use super::report::write_page;
use super::*;
use crate::board::{Position, Side};
use crate::engine::{Engine, Task};
use crate::record::{Notation, Reader};
use crate::review::Review;

#[test]
fn names_stay_text_on_the_page() {
    let text = r#"[Red "<b>Ann"] 1. h2e2 {<b>Ann} ({<b>Ann} 1. b0c2)"#;
    let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
    let review = Review::new(record, &mut Engine::new(), &Task::to_depth(2)).unwrap();
    let mut page = Vec::new();
    write_page(&mut page, &[&review], Default::default(), Notation::Chinese).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert!(page.contains("Ann") && page.contains("马八进七") && !page.contains("<b>Ann"));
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
