//! Single moves.

use chuhe::Position;
use chuhe::record::{Notation, parse_move};

use super::{read_all, warnings};

const PAIRS: &str = "3k5/4r4/9/4r4/9/2B3C2/9/3A2C2/9/2BAK4";
const THREE_SOLDIERS: &str = "3k5/9/2P6/2P6/2P3P2/9/9/9/9/4K4 w";
const TWO_FILES: &str = "3k5/9/2P3P2/9/2P1P1P2/9/9/9/9/4K4 w";
const BLACK_SOLDIERS: &str = "3k5/9/9/9/9/1p7/1p7/1p7/1p7/4K4 b";

fn parsed(fen: &str, text: &str) -> String {
    match parse_move(&fen.parse().unwrap(), text) {
        Ok(mv) => mv.to_string(),
        Err(why) => why.to_string(),
    }
}

#[test]
fn standard_spellings_are_written_and_read() {
    let start = Position::start().to_string();
    let red_pairs = "3k5/9/9/9/9/2B3C2/9/3A2C2/4N4/2BAK4 w";
    let black_pairs = format!("{} b", PAIRS.replace("2BAK4", "2BA1K3"));
    for (fen, iccs, wxf, chinese) in [
        (start.as_str(), "b0c2", "H8+7", "马八进七"),
        (&start, "f0e1", "A4+5", "仕四进五"),
        (&start.replace('w', "b"), "h9g7", "H8+7", "马８进７"),
        (&start.replace('w', "b"), "b7b3", "C2+4", "炮２进４"),
        (red_pairs, "g4h4", "C+.2", "前炮平二"),
        (red_pairs, "g2g0", "C--2", "后炮退二"),
        (red_pairs, "c4e2", "E7-5", "相七退五"),
        (&black_pairs, "e6a6", "R+.1", "前车平１"),
        (&black_pairs, "e8e9", "R--1", "后车退１"),
        (THREE_SOLDIERS, "c6b6", "P..8", "中兵平八"),
        (THREE_SOLDIERS, "c5d5", "P-.6", "后兵平六"),
        (THREE_SOLDIERS, "g5g6", "P3+1", "兵三进一"),
        (TWO_FILES, "g7g8", "Pa+1", "一兵进一"),
        (TWO_FILES, "c7b7", "Pc.8", "三兵平八"),
        (TWO_FILES, "e5e6", "P5+1", "兵五进一"),
        (BLACK_SOLDIERS, "b2c2", "Pb.3", "二卒平３"),
    ] {
        let (position, mv) = (fen.parse().unwrap(), iccs.parse().unwrap());
        assert_eq!(Notation::Wxf.write(&position, mv).unwrap(), wxf);
        assert_eq!(Notation::Chinese.write(&position, mv).unwrap(), chinese);
        assert_eq!([parsed(fen, wxf), parsed(fen, chinese)], [iccs; 2]);
    }
}

#[test]
fn other_spellings_are_read() {
    let start = Position::start().to_string();
    for (fen, iccs, spellings) in [
        (start.as_str(), "h0g2", "傌二進三 馬2进3 N2+3 h2+3 Ｈ２＋３ H0-G2 H0g2 Hg2 Nhg2+ H2+3!?"),
        (&start, "c3c4", "c4 Pc4 卒七进一"),
        (THREE_SOLDIERS, "c7c8", "前兵进一 兵七进一 +P+1 P++1 17+1 前七进一 一兵进一 前兵七进一"),
        (THREE_SOLDIERS, "c6d6", "27=6 P==6 Pb=6 中七平六 cd6"),
        (TWO_FILES, "c5b5", "后七平八 后兵平八 27=8"),
    ] {
        spellings.split(' ').for_each(|text| assert_eq!(parsed(fen, text), iccs, "{text}"));
    }
}

#[test]
fn a_refusal_says_why() {
    let start = Position::start().to_string();
    for (fen, text, why) in [
        (start.as_str(), "马二进四", "illegal: the horse's leg is blocked on g0"),
        (&start, "炮三平五", "illegal: the side to move has no such piece there"),
        (&start, "前炮平五", "illegal: the side to move has no such piece there"),
        (&start, "R1-1", "illegal: that piece cannot go there"),
        (&start, "Ce2", "ambiguous: it could be b2e2 or h2e2"),
        (THREE_SOLDIERS, "兵七平八", "ambiguous: it could be c7b7 or c6b6"),
        (&start, "C2.55", "unreadable: moves look like h2e2, C2.5 or 炮二平五"),
    ] {
        assert_eq!(parsed(fen, text), why, "{text}");
    }
}

#[test]
fn the_further_wxf_spellings_are_read() {
    let start = Position::start().to_string();
    let pairs = "3k5/9/9/9/9/6C2/9/6C2/9/4K4 w";
    let five = "2P2k3/2P6/2P6/2P6/2P6/9/9/9/9/4K4 w";
    let three_and_two = "3k5/9/2P3P2/2P3P2/2P6/9/9/9/9/4K4 w";
    for (fen, iccs, spellings) in [
        (start.as_str(), "h2e2", "C25 c25"),
        (pairs, "g4e4", "fC=5 FC.5 fC5 Cf.5 +C5"),
        (pairs, "g2g3", "rC+1 bC+1 rc+1 RC+1"),
        (THREE_SOLDIERS, "c6d6", "P7.6 P76 27.6 77.6"),
        (THREE_SOLDIERS, "c7c8", "P7+1"),
        (five, "c9b9", "++.8 Pa.8 前兵平八"),
        (five, "c8b8", "P+.8"),
        (five, "c7b7", "P7.8"),
        (five, "c6b6", "P-.8"),
        (five, "c5b5", "--.8"),
        (BLACK_SOLDIERS, "b3c3", "P-.3"),
        (TWO_FILES, "g7f7", "3+.4 13.4"),
        (TWO_FILES, "c5d5", "7-.6 27.6"),
        (three_and_two, "c6d6", "77.6"),
    ] {
        spellings.split(' ').for_each(|text| assert_eq!(parsed(fen, text), iccs, "{text}"));
    }
    let mirrored = "3k5/9/2P3P2/2P3P2/6P2/9/9/9/9/4K4 w";
    assert_eq!(parsed(mirrored, "33.4"), "ambiguous: it could be g5f5 or g6f6");
    for (moves, read) in
        [("27.8 K4+1", "1. c5b5 d9d8 *"), ("12.3+.4", "1. g7f7 *"), ("1.27.8", "1. c5b5 *")]
    {
        assert_eq!(read_all(format!("[FEN \"{TWO_FILES}\"]\n{moves}")), [read]);
    }
}

#[test]
fn vietnamese_is_written_and_read() {
    let start = Position::start().to_string();
    for (fen, iccs, written, others) in [
        (start.as_str(), "h2e2", "P2-5", "p2–5"),
        (&start, "b0c2", "M8.7", "m8.7"),
        (&start, "e0e1", "Tg5.1", "TG5.1"),
        (&start, "g0e2", "T3.5", "V3.5"),
        (&start, "c3c4", "B7.1", "C7.1"),
        ("3k5/9/9/9/9/6C2/9/6C2/9/4K4 w", "g2g0", "Ps/2", "P3/2"),
        (THREE_SOLDIERS, "c6b6", "Bg-8", "Bg7-8"),
        (TWO_FILES, "c7b7", "Bc-8", "Bt7-8 B7t-8"),
    ] {
        let (position, mv) = (fen.parse().unwrap(), iccs.parse().unwrap());
        assert_eq!(Notation::Vietnamese.write(&position, mv).unwrap(), written);
        for text in others.split(' ').chain([written]) {
            assert_eq!(Notation::Vietnamese.parse(&position, text), Ok(mv), "{text}");
        }
    }
}

#[test]
fn a_game_is_in_wxf_or_in_vietnamese_and_a_doubt_is_told() {
    assert_eq!(read_all("1. P2-5 P8-5 2. B7.1"), ["1. h2e2 h7e7 2. c3c4 *"]);
    assert!(read_all("1. H2+3 P8-5")[0].contains("(P8-5) is illegal"));
    // The soldier on e5 can go to f5, and the cannon on e0 to e4.
    let game = |tag, moves| format!("[FEN \"3k5/9/9/9/4P4/9/9/9/5K3/4C4 w\"]{tag}\n1. {moves}");
    for (text, first, warning_count) in [
        (game("", "P5.4"), "1. e5f5", 1),
        (game("[Format \"WXF\"]", "P5.4"), "1. e5f5", 0),
        (game("", "P5.4 K4+1"), "1. e5f5", 0),
        (game("[Format \"Vietnamese\"]", "P5.4"), "1. e0e4", 0),
        (game("", "P5.4 Tg4.1"), "1. e0e4", 0),
    ] {
        assert!(read_all(&text)[0].starts_with(first), "{text}");
        assert_eq!(warnings(&text).len(), warning_count, "{text}");
    }
    assert!(warnings(game("", "P5.4"))[0].contains("gives e5f5, but Vietnamese gives e0e4"));
}
