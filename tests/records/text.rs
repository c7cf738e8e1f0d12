//! PGN and the looser text formats.

use chuhe::record::{Notation, Reader, Record};
use encoding_rs::{BIG5, GBK, WINDOWS_1252};

use super::{NOTATIONS, full_width, movetext, read_all, read_one, utf16};

const OPENING: &str = "1. h2e2 h9g7 2. h0g2";

#[test]
fn the_same_game_reads_the_same_however_it_is_set_out() {
    for text in [
        "1. 炮二平五 马８进７ 2. 马二进三",
        "1.炮二平五马8进72.马二进三",
        "1、炮二平五，马8进7；\n2、马二进三。",
        "炮二平五\n马８进７\n马二进三\n",
        "  1. 炮二平五\n  1. ... 马８进７\n\n  2. 马二进三 *\n=====\n欢迎 2008\n1. 下载 http://a.b/c/",
        "1. 炮二平五* 马８进７\n2. 马二进三\n\nwww.example.org 2024-08-26",
        "炮二平五的变化\n2024 Open, round 3 (A1)\n\n[Event \"x\"]\n1. C2.5 h8+7 2. H2+3",
        "1. 第一局\n[Event \"x\"]\n1. C2=5 N8+7 2. N2+3",
        "着法：1. 炮二平五 马８进７ 2. 马二进三",
        "[event \"x\"] [FEN \"\"] 1.H2-E2 H9-G7 2.H0-G2",
        "[Event \"x\"]\n\nh2e2 h9g7\nh0g2",
        "1. 炮二平五 * 马８进７ *\n2. 马二进三",
        "1. Che2 Hg7 2. Hg2",
        "1) P2-5 M8.7\n2) M2.3",
        "1. Che3 Hg8 2. Hg3",
        "1. h3e3 h10g8 2. h1g3",
        "FORMAT WXF\nRED a;;;\nSTART{\n 1. C2.5 H8+7\n 2. H2+3 }END",
        "h2e2 h9g7 h0g2",
        "position startpos moves h2e2 h9g7 h0g2",
        "FEN: rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r\n1. C2.5 H8+7 2. H2+3",
    ] {
        for text in
            [text, &text.replace('\n', "\r\n"), &text.replace('\n', "\r"), &full_width(text)]
        {
            assert_eq!(read_all(text), [format!("{OPENING} *")], "{text}");
        }
    }
}

#[test]
fn comments_marks_and_variations_are_kept() {
    let text = "{start} 1. h2e2! $14 {a (b)\n\n c} ({why not} 1. c3c4 (1. g3g4?!) g6g5 {d}) \
                h9g7 (1... h7e7 2. h0g2 (2. i0i1)) (b9c7) ; rest\n2. h0g2（红优） 1-0 {end}";
    let record = read_one(text);
    assert_eq!(
        movetext(&record),
        "{start} 1. h2e2! $14 {a (b) c} ({why not} 1. c3c4 g6g5 {d}) (1. g3g4?!) 1... h9g7 {rest} \
         (1... h7e7 2. h0g2 (2. i0i1)) (1... b9c7) 2. h0g2 {红优 end} 1-0"
    );
    assert_eq!((record.comment(0), record.comment(1)), (Some("start"), Some("a (b)\nc")));
    for notation in NOTATIONS {
        assert_eq!(read_one(record.to_pgn(notation)), record);
    }
}

#[test]
fn results_come_from_the_tag_or_else_from_the_end() {
    for (tag, end, result) in [
        ("红胜", "", "1-0"),
        ("紅先負", "*", "0-1"),
        ("和棋", "1-0", "1/2-1/2"),
        ("", "½-½", "1/2-1/2"),
        ("*", "黑胜", "0-1"),
        ("未知", "", "*"),
    ] {
        let text = format!("[Result \"{tag}\"]\n{OPENING} {end}");
        assert_eq!(read_all(text), [format!("{OPENING} {result}")]);
    }
}

#[test]
fn the_start_keeps_its_counters_and_an_unstated_side_is_inferred() {
    let game = |side, moves| read_all(format!("[FEN \"3k5/9/r8/9/9/9/9/8R/9/4K4{side}\"] {moves}"));
    assert_eq!(game(" b - - 7 31", "1. 车１进１ 2. 车一进一"), ["31... a7a6 32. i2i3 *"]);
    assert_eq!(game("", "1. 车１进１"), ["1... a7a6 *"]);
    assert_eq!(game(" -b", "1. i2i3"), ["1. i2i3 *"]);
    assert_eq!(game(" -b", "1. a7a6"), ["1... a7a6 *"]);
    for (before, after) in [("局面：", ""), ("12. ", ""), ("x,\"", "\",y")] {
        let record = read_one(format!("{before}3k5/9/r8/9/9/9/9/8R/9/4K4 b{after}"));
        assert_eq!(record.start().to_string(), "3k5/9/r8/9/9/9/9/8R/9/4K4 b");
    }
    assert!(game(" w", "1. a7a6")[0].contains("it is Red's turn"));
}

#[test]
fn games_are_told_apart() {
    let text = "[Event \"a\"]\n\n[Event \"b\"]\n1. h2e2\n[Red \"c\"]\n1. b2e2 1-0 [Red \"d\"] 1. a0a1 *\n\
                1. h2e2 h9g7\n2. h0g2\n1. c3c4 0-1\n\n# lines\n1/2-1/2 g3g4\nb0c2\n\
                3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1 ; dm 1 ; id \"e\"\n\
                1-0 fen 3k5/9/9/9/9/9/9/9/R8/4K4 w - - 3 9 moves a1d1\n* startpos moves";
    let expected = "*|1. h2e2 *|1. b2e2 1-0|1. a0a1 *|1. h2e2 h9g7 2. h0g2 *|1. c3c4 0-1|\
                    1. g3g4 1/2-1/2|1. b0c2 *|*|9. a1d1 1-0|*";
    assert_eq!(read_all(text).join("|"), expected);
    assert_eq!(Reader::new(text.as_bytes()).nth(8).unwrap().unwrap().tag("Event"), Some("e"));
}

#[test]
fn a_faulty_game_is_reported_and_the_next_comes_through() {
    for (moves, error) in [
        (
            "1. h2e2 马８进６",
            "Black's move 1 (马８进６) is illegal: the horse's leg is blocked on g9",
        ),
        ("1. h3e3", "Red's move 1 (h3e3) is illegal: there is no piece on h3"),
        ("1. Ce2", "Red's move 1 (Ce2) is ambiguous"),
        ("1. h2e2 h9z7 1-0", "Black's move 1 (h9z7) is unreadable"),
        ("1. 炮二平五\n马８跳７", "Black's move 1 (马８跳７) is unreadable"),
        ("1. h2e2 h9g7\n2. oops", "Red's move 2 (oops) is unreadable"),
        ("1. h2e2 h9g7\n2. oops 1-0", "Red's move 2 (oops) is unreadable"),
        ("1. oops h9g7\n2. h0g2", "Red's move 1 (oops) is unreadable"),
        ("1. oops oops\n2. h0g2", "Red's move 1 (oops) is unreadable"),
        ("1. h2e2 h9g7\noops oops\n3. h0g2", "Red's move 2 (oops) is unreadable"),
        ("1. C2.5 -- 2. H2+3", "Black's move 1 (--) is unreadable"),
        ("1. h2e2 (1. b2e2", "a variation is never closed"),
        ("1. h2e2 ) h9g7", "a ) closes no variation"),
        ("1. h2e2 {lost", "a comment is never closed"),
        ("[FEN \"9/9 w\"]", "bad start position: the board needs 10 ranks"),
    ] {
        let games = read_all(format!("[Event \"a\"]\n{moves}\n\n[Event \"b\"]\n1. b0c2 *"));
        assert!(games[0].starts_with(&format!("game 1: {error}")), "{games:?}");
        assert_eq!(games[1..], ["1. b0c2 *"]);
    }
}

#[test]
fn no_faulty_move_line_is_passed_over() {
    for line in
        ["z2e2 h9g7 h0g2", "1-0 oops", "h2e2 oops", "fen 9/9 w", "h2e9", "j2e2", "oops h9g7"]
    {
        let games = read_all(format!("h2e2\n{line}\nb2e2"));
        assert!(games.len() == 3 && games[1].starts_with("game 2: "), "{line}: {games:?}");
    }
    for text in ["", "\n\n", "Nothing to see here.", "\0\0\0\u{1}"] {
        assert!(matches!(&read_all(text)[..], [only] if only.starts_with("no game was found")));
    }
}

#[test]
fn the_encoding_is_told_from_the_text() {
    // In Big5, 州 ends in the byte of `{`, and 許 and 功 in that of a backslash.
    let text = "[Event \"廣州成功\"]\n[Red \"許\"]\n1. 炮二平五 {州} 馬８進７\n";
    let files = [
        text.as_bytes().to_vec(),
        BIG5.encode(text).0.into_owned(),
        GBK.encode(text).0.into_owned(),
        format!("\u{FEFF}{text}").into_bytes(),
        utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
    ];
    let expected = read_one(text);
    assert_eq!(expected.tag("event"), Some("廣州成功"));
    files.iter().for_each(|file| assert_eq!(read_one(file), expected));
    let late = ["1. h2e2 *\n".repeat(10_000).as_bytes(), &files[1]].concat();
    assert_eq!(Reader::new(&late[..]).last().unwrap().unwrap(), expected);
    let unmarked = utf16(text, u16::to_be_bytes);
    let mut named = Reader::new(&unmarked[..]).with_charset("utf-16be".parse().unwrap());
    assert_eq!(named.next().unwrap().unwrap(), expected);
}

#[test]
fn a_name_or_one_move_shows_the_encoding() {
    for (encoding, name) in
        [(GBK, "胡荣华"), (GBK, "吕钦"), (BIG5, "吳貴臨"), (WINDOWS_1252, "José")]
    {
        let text = format!("[White \"{name}\"]\n1. h2e2");
        assert_eq!(read_one(encoding.encode(&text).0).tag("Red"), Some(name));
    }
    for (encoding, text) in [(GBK, "马八进七"), (BIG5, "馬八進七")] {
        assert_eq!(read_all(encoding.encode(text).0), ["1. b0c2 *"]);
    }
}

#[test]
fn files_of_two_encodings_joined_are_not_misread_in_silence() {
    let game = "[Red \"甲\"]\n1. 炮二平五 *\n";
    let joined = [game.repeat(5000).as_bytes(), &GBK.encode(game).0].concat();
    assert!(read_all(joined)[5000].contains("is unreadable"));
    let joined = [game.repeat(5000).as_bytes(), &GBK.encode("[Red \"甲\"]\n1. h2e2").0].concat();
    assert!(super::warnings(joined)[0].contains("line 10001: some bytes are not text"));
}

#[test]
fn a_reader_is_send_if_its_input_is_and_need_not_be() {
    struct Local(std::rc::Rc<()>);
    impl std::io::Read for Local {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Ok(std::rc::Rc::weak_count(&self.0))
        }
    }
    let mut local: Reader<'static> = Reader::new(Local(().into()));
    assert!(local.next().unwrap().is_err());
    let file =
        Reader::from_path(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/seeds/records/gbk.pgn"));
    assert_eq!(std::thread::spawn(|| file.unwrap().flatten().count()).join().unwrap(), 1);
}

#[test]
fn lines_added_to_a_record_nest_as_variations() {
    let line = |text: &str| text.split(' ').map(|mv| mv.parse().unwrap()).collect::<Vec<_>>();
    let mut record = read_one("1. h2e2 h9g7");
    for moves in ["h2e2 h7e7 h0g2", "h2e2 h7e7 i0i1", "h2e2 h9g7 h0g2", "c3c4", "h2e2 h7e7"] {
        record.add_line(&line(moves), "").unwrap();
    }
    assert!(record.add_line(&line("b2e2 b2e2"), "lost").is_err());
    assert_eq!(record, read_one("1. h2e2 (1. c3c4) h9g7 (1... h7e7 2. h0g2 (2. i0i1)) 2. h0g2"));
    assert_ne!(record, read_one("1. h2e2 (1. c3c4) h9g7 (1... h7e7 2. h0g2) 2. h0g2"));
    assert_eq!([0, 1, 2, 3].map(|index| record.variations(index).count()), [1, 1, 0, 0]);
    let nested = record.variations(1).flat_map(|variation| variation.variations(1));
    assert_eq!(nested.flat_map(|variation| variation.moves()).collect::<Vec<_>>(), line("i0i1"));
}

#[test]
fn users_text_stays_text() {
    let mut record: Record =
        read_one("[Site \"C:\\games\\\"]\n[Round \"the \"last\" (1)\"]\n1. h2e2");
    assert_eq!(record.tag("Site"), Some("C:\\games\\"));
    assert_eq!(record.tag("Round"), Some("the \"last\" (1)"));
    record.set_tag("Red] [", "x\"]\n[FEN \"9\\");
    record.set_tag("Black", "x\"]");
    record.add_comment(1, "a\n[Event \"b\"]");
    assert_eq!(read_one(record.to_pgn(Notation::Wxf)), record);
    record.add_comment(1, "} h9g7 {");
    assert_eq!(read_one(record.to_pgn(Notation::Wxf)).moves().len(), 1);
}

#[test]
fn pgn_is_written_as_elephanteye_needs_it() {
    let long =
        read_one(format!("[Event \"(a){}(\"] 1. h2e2", "x".repeat(300))).to_pgn(Notation::Iccs);
    assert!(long.contains("[Format \"ICCS\"]\n[Event \"（a）x") && long.contains("x（\"]"));
    let pgn = read_one("1. h2e2 {1) good (a (b)) :( } h9g7").to_pgn(Notation::Iccs);
    assert!(pgn.ends_with("[Format \"ICCS\"]\n\n1. H2-E2 {1） good (a (b)) :（} 1... H9-G7 *\n\n"));
}
