//! XQF, DhtmlXQ and WXF headings.

use encoding_rs::GBK;

use super::{movetext, read_all, read_one};

const START: [u8; 32] = [
    0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83, //
    9, 19, 29, 39, 49, 59, 69, 79, 89, 17, 77, 6, 26, 46, 66, 86,
];

const TREE: &str = "{开局} 1. h2e2 {中炮} (1. c3c4) 1... h9g7 (1... h7e7 2. h0g2) (1... b9c7) 0-1";

/// `TREE` as an XQF file.
pub fn xqf(version: u8) -> Vec<u8> {
    let mut file = vec![0; 1024];
    file[..4].copy_from_slice(&[b'X', b'Q', version, 0xF0]);
    file[8..16].copy_from_slice(&[1, 2, 4, 8, 0x30, 1, 2, 0xCD]);
    file[51] = 2;
    file[304..309].copy_from_slice(&[4, 0xC2, 0xC0, 0xC7, 0xD5]);
    // The keys and masks that those bytes give.
    let (pieces, from, to, length, masks) = match version {
        ..=10 => (0, 0, 0, 0, [0; 4]),
        _ => (19, 111, 205, 0x3001 + 767, [0x31, 2, 4, 0xC8]),
    };
    for n in 0..32 {
        file[16 + n] = START[if version >= 12 { (n + 20) % 32 } else { n }] + pieces;
    }
    for (squares, follower, alternative, comment) in [
        ([0, 0], true, false, "开局"),
        ([72, 42], true, true, "中炮"),
        ([79, 67], false, true, ""),
        ([77, 47], true, true, ""),
        ([70, 62], false, false, ""),
        ([19, 27], false, false, ""),
        ([23, 24], false, false, ""),
    ] {
        let comment = GBK.encode(comment).0;
        let flags = match version {
            ..=10 => u8::from(follower) * 0xF0 + u8::from(alternative) * 0x0F,
            _ => {
                u8::from(follower) << 7
                    | u8::from(alternative) << 6
                    | u8::from(!comment.is_empty()) << 5
            }
        };
        file.extend([squares[0] + 24 + from, u8::wrapping_add(squares[1] + 32, to), flags, 0]);
        if version <= 10 || !comment.is_empty() {
            file.extend((comment.len() as u32 + length).to_le_bytes());
            file.extend(comment.iter());
        }
    }
    for (n, byte) in file.iter_mut().enumerate().skip(1024) {
        *byte = byte.wrapping_add(b"[(C) Copyright Mr. Dong Shiwei.]"[n % 32] & masks[n % 4]);
    }
    file
}

#[test]
fn xqf_of_every_version_gives_the_same_tree() {
    for version in [10, 11, 12, 18] {
        let record = read_one(xqf(version));
        assert_eq!(movetext(&record), TREE, "version {version}");
        assert_eq!(record.tag("Red"), Some("吕钦"));
    }
}

#[test]
fn xqf_cut_short_is_an_error_unless_only_the_moves_are_missing() {
    let file = xqf(18);
    assert_eq!(read_all(&file[..1036]), ["{开局} 0-1"]);
    for len in [100, 1030, 1038, file.len() - 4] {
        assert_eq!(read_all(&file[..len]), ["game 1: the XQF file is damaged or cut short"]);
    }
}

pub fn dhtml(fields: &[(&str, &str)]) -> String {
    let field = |(name, value): &(_, _)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]\n");
    format!("[DhtmlXQ]{}[/DhtmlXQ]", fields.iter().map(field).collect::<String>())
}

pub const DHTML_TREE: [(&str, &str); 8] = [
    ("red", "A &amp; B"),
    ("result", "黑胜"),
    ("movelist", "77477062"),
    ("move_0_2_1", "72427967"),
    ("move_1_2_2", "1022"),
    ("move_0_1_3", "2625"),
    ("comment0", "开局"),
    ("comment1", "中炮"),
];

#[test]
fn dhtml_is_found_in_a_page_with_its_branches() {
    let game = dhtml(&DHTML_TREE);
    let page = format!("<html><style>h1 {{ a: b }}</style>{game}<p>1. h2e2</p>{game}</html>");
    assert_eq!(read_all(GBK.encode(&page).0), [TREE; 2]);
    assert_eq!(read_one(game.to_lowercase()).tag("Red"), Some("a & b"));
}

#[test]
fn dhtml_fields_outside_a_block_join_their_game() {
    let block = dhtml(&[("result", "W"), ("movelist", "")]);
    let moves = "var list = '[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]';";
    let bare = format!("[DhtmlXQ_result]W[/DhtmlXQ_result]{moves}");
    for game in [format!("{moves}{block}"), format!("{block}{moves}"), bare] {
        assert_eq!(read_all(game.repeat(2)), ["1. h2e2 1-0"; 2], "{game}");
    }
    assert_eq!(read_all(block.repeat(2)), ["1-0"; 2]);
}

#[test]
fn dhtml_takes_the_turn_from_the_first_move() {
    let binit = format!("{0}49{1}00{2}30{1}", "99".repeat(4), "99".repeat(11), "99".repeat(3));
    let record = read_one(dhtml(&[("binit", &binit), ("movelist", "0001"), ("comment1", "a||b")]));
    assert_eq!(record.start().to_string(), "r2k5/9/9/9/9/9/9/9/9/4K4 b");
    assert_eq!(record.comment(1), Some("a\nb"));
}

#[test]
fn faulty_dhtml_is_reported() {
    for (field, error) in [
        (("movelist", "774770"), "four digits a move"),
        (("movelist", "77477747"), "Black's move 1 (h2e2) is illegal"),
        (("binit", "12"), "64 digits"),
        (("move_0_5_1", "7747"), "starts outside its parent"),
        (("move_1_1_1", "7747"), "has no parent"),
    ] {
        let games = read_all(dhtml(&[field]));
        assert!(games[0].contains(error), "{games:?}");
    }
}

#[test]
fn headings_become_tags() {
    let wxf = read_one("FORMAT\tWXF\nRED  \tAnn Lee;;;\nRESULT 1-0\n\nSTART{\n1. C2.5 {a}\n}END");
    assert_eq!((wxf.tag("Red"), movetext(&wxf).as_str()), (Some("Ann Lee"), "1. h2e2 {a} 1-0"));
    let pasted = read_one("Red to play\n黑方：甲\n结果: 红胜\n1. 炮二平五");
    assert_eq!(pasted.tags().collect::<Vec<_>>(), [("Black", "甲")]);
    assert_eq!(movetext(&pasted), "1. h2e2 1-0");
}
