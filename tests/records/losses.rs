//! Nothing that looks like moves is passed over in silence.

use chuhe::Game;
use chuhe::record::{Notation, Reader, Record};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::properties::{STARTS, random_game};
use super::{NOTATIONS, movetext, read_all, read_one, warnings};

const FEN: &str = "4k4/9/2P3P2/2P3P2/9/9/9/9/9/3K5 w";

#[test]
fn a_semicolon_between_moves_is_punctuation_and_before_prose_a_comment() {
    let whole = ["1. h2e2 h9g7 2. h0g2 i9h9 *"];
    for text in [
        "1. 炮二平五 马８进７; 2. 马二进三 车９平８",
        "炮二平五;马８进７;马二进三;车９平８;",
        "1. h2e2 h9g7 ;\n2. h0g2; i9h9; *",
    ] {
        assert_eq!((read_all(text), warnings(text).len()), (whole.map(String::from).into(), 0));
    }
    let commented = "1. h2e2 h9g7 ; the usual reply to h2e2\n2. h0g2";
    assert_eq!(read_one(commented).comment(2), Some("the usual reply to h2e2"));
    assert!(warnings(commented).is_empty());
    assert!(warnings("1. h2e2 h9g7; 2. h0g2 oops")[0].starts_with("game 1: line 1: \"h0g2\""));
}

#[test]
fn a_bad_move_costs_its_variation_and_never_the_main_line() {
    for (variation, kept) in [
        ("(1... h9h0 {a} 2. h0g2 (2. a0a1))", ""),
        ("(1... h7z7)", ""),
        ("(1... h7e7 2. h2e2 b9c7)", "(1... h7e7) "),
        ("(1... h7e7 2. h2e2 (2. h0g2))", "(1... h7e7 2. h0g2) "),
    ] {
        let text = format!("1. h2e2 h9g7 {variation} (1... b9c7) 2. h0g2");
        assert_eq!(read_all(&text), [format!("1. h2e2 h9g7 {kept}(1... b9c7) 2. h0g2 *")]);
        assert!(matches!(&warnings(&text)[..], [only] if only.contains("variation is cut short")));
    }
}

#[test]
fn moves_outside_a_game_are_warned_of_by_line() {
    for (text, place) in [
        ("1. C2.5 H8+7 1-0\n2. H2+3 R9.8", "line 2: \"H2+3\""),
        ("炮二跳五\n马８进７", "line 1: \"炮二跳五\""),
        ("炮二平五的变化\n1. 炮二平五", "line 1: \"炮二平五\""),
        ("1. 炮二平五 马８进７\n红方：马二进三", "line 2: \"马二进三\""),
        ("1. h2e2 {lost\nh9g7 {kept}", "line 2: \"h9g7\""),
        ("1. C2.5\n2. H2+3 R9+1\n3. R1+1", "line 2: the number 2 does not fit"),
    ] {
        assert!(warnings(text)[0].starts_with(&format!("game 1: {place}")), "{text}");
    }
}

#[test]
fn ordinary_prose_is_neither_a_move_nor_a_warning() {
    for prose in [
        "廖二平 对 王五",
        "马二平 - 车三进",
        "中炮进三兵对屏风马",
        "C25 中炮过河车",
        "第一站2001·8·14（上午）",
        "2024-08-26, round 3, made with v1.2",
        "- 12 -",
    ] {
        let text = format!("{prose}\n1. 炮二平五 马８进７\n{prose}\n1. 马八进七\n{prose}\n");
        assert_eq!(read_all(&text), ["1. h2e2 h9g7 *", "1. b0c2 *"], "{prose}");
        assert_eq!(warnings(&text), [""; 0], "{prose}");
    }
}

#[test]
fn a_fen_among_moves_of_an_unknown_form_is_an_error() {
    for text in [
        format!("<game>\n<start>{FEN}</start>\n<ply x=\"3\" y=\"9\"/>\n</game>"),
        format!("[{{\"fen\": \"{FEN}\", \"moves\": [[3,9,3,8]]}}]"),
        format!("one|{FEN}|3938"),
        format!("[FEN \"{FEN}\"] [Moves \"d0d1 e9f9\"]"),
        format!("one|{FEN}|two|d0d1,e9f9"),
        format!("{FEN}\n39-38 40-50"),
        format!("{FEN}\n(3,9)(3,8) (4,0)(5,0)"),
        format!("[FEN \"{FEN}\"]\n39384050 38374151\n393840503837"),
        format!("\u{1}\u{2}{FEN}\0\0\u{27}\u{26}"),
    ] {
        let games: Vec<_> = Reader::new(text.as_bytes()).collect();
        assert!(matches!(games[..], [Err(_)]), "{text}: {games:?}");
    }
}

#[test]
fn rows_of_a_table_give_their_title_position_and_moves() {
    for row in [
        format!("炮二平五局|{FEN}|d0d1,e9f9"),
        format!("炮二平五局|{FEN} - - 0 1|d0d1 e9f9|a note"),
        format!("title,old_name,hint,fen,moves\n\"炮二平五局\",,\"a, b\",{FEN},\"d0d1,e9f9\""),
        format!("炮二平五局,兵,,{FEN},1,2,\"d0d1,e9f9\""),
        format!("炮二平五局|{}|d0d1,e9f9", FEN.replace('w', "b")),
        format!("炮二平五局\t{FEN}\t帅六进一 将５平６"),
    ] {
        let record = read_one(&row);
        assert_eq!(movetext(&record), "1. d0d1 e9f9 *", "{row}");
        assert_eq!(
            (record.tag("Title"), record.warnings()),
            (Some("炮二平五局"), &[][..]),
            "{row}"
        );
    }
    assert_eq!(read_all(format!("a|{FEN}\nb|{FEN}|\nc|{FEN}|d0d1")), ["*", "*", "1. d0d1 *"]);
}

#[test]
fn a_line_of_moves_below_a_fen_is_its_own_game_unless_it_fits_only_that() {
    assert_eq!(read_all(format!("{FEN}\nd0d1 e9f9\nd1d2")), ["1. d0d1 e9f9 2. d1d2 *"]);
    assert_eq!(read_all(format!("{FEN}\nh2e2")), ["*", "1. h2e2 *"]);
    let fits_both = "3k5/9/9/9/9/9/9/9/9/4K4 w\ne0e1";
    assert_eq!(read_all(fits_both), ["*", "1. e0e1 *"]);
    assert!(warnings(fits_both)[0].contains("line 2: these moves are read as a new game"));
}

#[test]
fn a_labelled_position_below_a_game_starts_the_next_if_moves_follow() {
    let first = "1. h2e2 h9g7\n2. h0g2";
    assert_eq!(read_all(format!("{first}\nFinal position: {FEN}")).len(), 1);
    assert_eq!(read_all(format!("{first}\n局面：{FEN}\n1. 帅六进一"))[1], "1. d0d1 *");
}

#[test]
fn a_title_gives_the_result_of_the_game_below_it() {
    let titles = [
        ("甲 红先胜 乙", "1-0"),
        ("廖二平红先负吉林陶汉明", "0-1"),
        ("马二平 先和 乙", "1/2-1/2"),
        ("2. 甲先勝乙", "1-0"),
        ("第３局（黑先胜）", "0-1"),
        ("甲 负 乙", "0-1"),
        ("甲 后胜 乙", "0-1"),
        ("首先和大家见面，请看：", "*"),
        ("标题：甲 先负 乙", "0-1"),
    ];
    let text = titles.map(|(title, _)| format!("{title}\n1. 炮二平五 马８进７\n")).concat();
    assert_eq!(read_all(text), titles.map(|(_, result)| format!("1. h2e2 h9g7 {result}")));
    let closed =
        "甲 先胜 乙\n1. 炮二平五 马８进７\n和棋\n1. 马八进七 马８进７\n至此，红胜。\n1. 兵七进一";
    assert_eq!(read_all(closed), ["1. h2e2 h9g7 1/2-1/2", "1. b0c2 h9g7 *", "1. c3c4 *"]);
    assert_eq!(read_one("甲  先胜  乙\n炮二平五").tag("Title"), Some("甲 先胜 乙"));
    assert_eq!(read_all("甲 先胜 乙\n[Result \"0-1\"]\n1. h2e2"), ["1. h2e2 0-1"]);
}

/// The text above the moves, and the moves, in one of the ways that people set them out.
fn set_out(game: &Game, notation: Notation, layout: usize) -> (String, String) {
    let record = Record::from(game);
    let pgn = record.to_pgn(notation);
    let (tags, numbered) = pgn.split_once("\n\n").unwrap();
    let is_move = |word: &&str| !word.ends_with(['.', '*']);
    let bare: Vec<_> = numbered.split_whitespace().filter(is_move).collect();
    match layout {
        0 => (format!("{tags}\n\n"), numbered.to_owned()),
        1 => (format!("{tags}\n"), bare.join("\n")),
        2 => (format!("甲 先胜 乙\n{}\n", game.start()), numbered.replace('*', "")),
        3 => (format!("title|{}|", game.start()), bare.join(",")),
        _ => (format!("1-0 fen {} moves ", game.start()), bare.join(" ")),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A slip may spell another legal move, which nothing can tell, but never loses one.
    #[test]
    fn no_slip_of_the_keys_loses_a_move_in_silence(
        start in select(&STARTS[..]),
        picks in prop::collection::vec(any::<Index>(), 1..12),
        notation in select(&NOTATIONS[..]),
        layout in 0..5_usize,
        slips: [(Index, Index, bool); 32],
    ) {
        const KEYS: [&str; 24] = [
            "", "", "", " ", ",", "z", "Q", "0", "7", "跳", "五", ".", "-", "+", "/", ";", "{", "}", "(",
            ")", "#", "*", "[", ":",
        ];
        let game = random_game(start, &picks);
        let (above, moves) = set_out(&game, notation, layout);
        prop_assert_eq!(read_one(format!("{above}{moves}")).moves().len(), game.plies());
        for (at, key, replaces) in slips {
            let places: Vec<_> = moves.char_indices().collect();
            let (at, c) = *at.get(&places);
            let rest = &moves[at + if replaces { c.len_utf8() } else { 0 }..];
            let text = format!("{above}{}{}{rest}", &moves[..at], key.get(&KEYS));
            let games: Vec<_> = Reader::new(text.as_bytes()).collect();
            let is_told = games.iter().any(|game| !game.as_ref().is_ok_and(|game| game.warnings().is_empty()));
            let is_whole = matches!(&games[..], [Ok(only)] if only.moves().len() == game.plies());
            prop_assert!(is_told || is_whole, "{:?}", text);
        }
    }
}
