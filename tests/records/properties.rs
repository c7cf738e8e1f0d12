//! What holds for any game and any bytes.

use chuhe::Game;
use chuhe::record::Record;
use chuhe::unstable::fuzz::read_records;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::formats::{DHTML_TREE, dhtml, xqf};
use super::{NOTATIONS, read_one};

/// Starts that soon have like pieces on a file, in every pattern.
pub const STARTS: [&str; 3] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "3k5/9/1PP6/1PP6/1P7/6p2/6pp1/6pp1/9/4K4 b - - 4 9",
    "2bak4/n8/n2a3c1/7c1/2b6/2B6/R6N1/R2A3N1/9/2BA1K3 w",
];

const PIECES_OF_TEXT: [&str; 46] = [
    "[Event \"",
    "\"]",
    "[FEN \"",
    STARTS[1],
    "\n",
    "\r",
    " ",
    "1.",
    "2. ",
    "...",
    "h2e2 ",
    "h9g7 ",
    "炮二平五",
    "马８进７",
    "前兵",
    "C2.5",
    "P+",
    "27=8",
    "3+.4",
    "P2-5",
    "C25 ",
    "|",
    "甲先胜乙",
    ",",
    "Hg7",
    "a10",
    "(",
    ")",
    "{",
    "}",
    "｛",
    ";",
    "1-0",
    "*",
    "$",
    "!?",
    "\\",
    "START{",
    "}END",
    "fen ",
    "moves ",
    "红胜",
    "９",
    "\u{FEFF}",
    "：",
    "-",
];

pub fn random_game(start: &str, picks: &[Index]) -> Game {
    let mut game: Game = start.parse().unwrap();
    for pick in picks {
        let moves = game.position().legal_moves();
        if !moves.is_empty() {
            game.play(*pick.get(&moves)).unwrap();
        }
    }
    game
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_legal_move_reads_back_in_every_notation(start in select(&STARTS[..]), picks: Vec<Index>) {
        let game = random_game(start, &picks);
        let (record, position) = (Record::from(&game), game.position());
        for notation in NOTATIONS {
            prop_assert_eq!(&read_one(record.to_pgn(notation)), &record);
            for &mv in &position.legal_moves() {
                prop_assert_eq!(notation.parse(position, &notation.write(position, mv).unwrap()), Ok(mv));
            }
        }
    }

    #[test]
    fn any_tag_and_comment_leave_the_game_whole(name: String, value: String, comment: String) {
        let mut record = read_one("1. h2e2 h9g7 1-0");
        record.set_tag(&format!("X{name}"), &value);
        record.add_comment(1, &comment);
        let again = read_one(record.to_pgn(NOTATIONS[2]));
        prop_assert_eq!((again.moves().len(), again.tags().count()), (2, 1));
        prop_assert_eq!(again.tags().next().unwrap().1, record.tags().next().unwrap().1);
    }

    #[test]
    fn no_jumble_of_text_panics_or_changes_when_written(
        texts in prop::collection::vec(prop::collection::vec(select(&PIECES_OF_TEXT[..]), 0..24), 40)
    ) {
        for pieces in texts {
            read_records(pieces.concat().as_bytes());
            read_records(format!("1. h2e2 {}", pieces.concat()).as_bytes());
        }
    }

    #[test]
    fn no_damage_to_a_file_panics(noise: Vec<u8>, changes: [(Index, u8); 12]) {
        read_records(&noise);
        let pgn = read_one(xqf(10)).to_pgn(NOTATIONS[2]).into_bytes();
        for mut file in [xqf(10), xqf(18), dhtml(&DHTML_TREE).into_bytes(), pgn] {
            for (at, byte) in changes {
                *at.get_mut(&mut file) = byte;
                read_records(&file);
            }
        }
    }
}
