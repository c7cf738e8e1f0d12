//! XQF, DhtmlXQ, PFC, MXQ and WXF headings.

use encoding_rs::GBK;

use super::{movetext, read_all, read_one, warnings};

pub const START: [u8; 32] = [
    0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83, //
    9, 19, 29, 39, 49, 59, 69, 79, 89, 17, 77, 6, 26, 46, 66, 86,
];

pub const TREE: &str =
    "{开局} 1. h2e2 {中炮} (1. c3c4) 1... h9g7 (1... h7e7 2. h0g2) (1... b9c7) 0-1";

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
        (("length", "55"), "the DhtmlXQ length is 55 plies, but no moves were found"),
    ] {
        let games = read_all(dhtml(&[field]));
        assert!(games[0].contains(error), "{games:?}");
    }
}

#[test]
fn a_faulty_dhtml_branch_is_a_warning() {
    for (field, warning) in [
        (("move_0_5_1", "7747"), "move_0_5_1 starts outside its parent"),
        (("move_1_1_1", "7747"), "move_1_1_1 has no parent"),
        (("move_0_1_1", "774"), "move_0_1_1 is not four digits a move"),
        (("move_0_1_1", "7748"), "Red's move 1 (h2e1) is illegal"),
        (("move_0_2_1", "7747"), "Black's move 1 (h2e2) is illegal"),
        (("length", "2"), "the move list has 1"),
    ] {
        let text = dhtml(&[("movelist", "7747"), field]);
        assert_eq!(read_all(&text), ["1. h2e2 *"]);
        assert!(warnings(&text)[0].contains(warning), "{:?}", warnings(&text));
    }
}

#[test]
fn a_pages_script_may_hold_the_moves_as_short_tags() {
    let tree =
        "[0_1_0]77477062[/0_1_0][0_2_1]72427967[/0_2_1][1_2_2]1022[/1_2_2][0_1_3]2625[/0_1_3]";
    let script = |moves: &str| format!("<script>var DhtmlXQ_movelist = '{moves}';</script>");
    let block = |moves| dhtml(&[("movelist", moves), DHTML_TREE[1], DHTML_TREE[6], DHTML_TREE[7]]);
    for page in [
        block("") + &script(tree),
        script(tree) + &block(""),
        block("77477062") + &script(tree),
        block("") + &script(&format!("[DhtmlXQ_movelist]{tree}[/DhtmlXQ_movelist]")),
    ] {
        assert_eq!(
            (read_all(page.repeat(2)), warnings(&page).len()),
            (vec![TREE.to_owned(); 2], 0),
            "{page}"
        );
    }
    assert_eq!(read_all(block("") + &script("7747")), ["{开局} 1. h2e2 {中炮} 0-1"]);
    assert!(read_all(block("") + &script("7747[/0_1_0]"))[0].contains("lack their opening tag"));
}

const PFC: &str = r#"<?xml version="1.0"?><n version="2" win="0-1" red="A &amp; B" c="开局"
    m="rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"><n m="h2e2" c="中炮" s="1"><n
    m="h7e7"><n m="h0g2"/></n><n default="true" m="h9g7"/><n m="b9c7"/></n><n m="c3c4"/></n>"#;

#[test]
fn pfc_puts_the_default_reply_in_the_main_line() {
    let record = read_one(PFC);
    assert_eq!((movetext(&record).as_str(), record.tag("Red")), (TREE, Some("A & B")));
    assert!(warnings(PFC.replace("h0g2", "h0g3"))[0].contains("Red's move 2 (h0g3) is illegal"));
    assert!(read_all(PFC.replace("h9g7", "h9"))[0].starts_with("game 1: Black's move 1 (h9)"));
    assert_eq!(read_all(&PFC[..PFC.len() - 4]), ["game 1: bad XML: it is cut short"]);
}

fn mxq(title: &str, moves: &str, encoding: &'static encoding_rs::Encoding) -> Vec<u8> {
    let strings =
        format!("room 02-10-07 {title} 1500 1348 25 3 60 1 2 投子 Moves {moves}Ends CommentsEnd");
    let string =
        |text| [vec![encoding.encode(text).0.len() as u8], encoding.encode(text).0.into()].concat();
    strings.split(' ').flat_map(string).collect()
}

#[test]
fn mxq_takes_players_and_result_from_its_title() {
    let file = mxq("雷神(9弦)-负-a-b(3r)", "7C-4C 7J-6H ", GBK);
    let record = read_one(&file);
    assert_eq!(movetext(&record), "1. h2e2 h9g7 0-1");
    assert_eq!((record.tag("Red"), record.tag("Black")), (Some("雷神(9弦)"), Some("a-b(3r)")));
    assert_eq!(read_all(mxq("雷神(9弦)-勝-昌鎬(9弦)", "", encoding_rs::BIG5)), ["1-0"]);
    assert_eq!(read_all(&file[..file.len() - 20]), ["game 1: the MXQ file is cut short"]);
    assert!(read_all(mxq("a", "7C4C ", GBK))[0].contains("(7C4C) is unreadable"));
}

#[test]
fn headings_become_tags() {
    let wxf = read_one("FORMAT\tWXF\nRED  \tAnn Lee;;;\nRESULT 1-0\n\nSTART{\n1. C2.5 {a}\n}END");
    assert_eq!((wxf.tag("Red"), movetext(&wxf).as_str()), (Some("Ann Lee"), "1. h2e2 {a} 1-0"));
    let pasted = read_one("Red to play\n黑方：甲\n结果: 红胜\n1. 炮二平五");
    assert_eq!(pasted.tags().collect::<Vec<_>>(), [("Black", "甲")]);
    assert_eq!(movetext(&pasted), "1. h2e2 1-0");
}
