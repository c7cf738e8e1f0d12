//! Engines that misbehave.

use serde_json::json;

use crate::harness::Scratch;
use crate::mock::mock;

/// Each fault comes at a process's second move, so it comes twice only if the engine is restarted.
#[track_caller]
fn loses_both_games(habits: &str, flags: &str, ending: &str, words: &str) {
    let scratch = Scratch::new();
    let engines = [mock("good", "") + ",depth=1", mock("bad", habits)];
    let ran = scratch.play(&engines, &format!("--games 2 --plies 0 {flags}"));
    let results = scratch.results("out");
    assert_eq!(results["pairings"][0]["wins"], 2);
    assert_eq!(results["engines"][0]["faults"], json!({}));
    assert_eq!(results["engines"][1]["faults"], json!({ ending: 2 }));
    for (game, (loser, plies)) in scratch.games("out").iter().zip([("Black", 3), ("Red", 2)]) {
        assert_eq!(game.moves().len(), plies);
        assert_eq!(game.tag("Termination").unwrap(), ending.replace('_', " "));
        let cause = format!("{loser} {words}");
        assert!(game.comment(plies).unwrap().contains(&cause), "{:?}", game.comment(plies));
        ran.assert(0, &cause);
    }
}

#[test]
fn a_crash_loses() {
    let status = if cfg!(windows) { "code" } else { "status" };
    let words = format!("exits (exit {status}: 3) after printing \"out of memory\"");
    loses_both_games("fault=crash", "--depth 1", "crash", &words);
}

#[test]
fn a_crash_is_seen_though_a_helper_holds_the_pipe() {
    loses_both_games("fault=crash family", "--depth 1", "crash", "exits (exit");
}

#[test]
fn a_hang_loses_on_a_clock() {
    loses_both_games("fault=hang", "--tc 1", "hang", "stops answering");
}

#[test]
fn a_hang_loses_with_no_clock() {
    loses_both_games("fault=hang", "--nodes 9 --timeout 1", "hang", "stops answering");
}

#[test]
fn overstepping_the_clock_loses() {
    loses_both_games("fault=slow", "--tc 1", "time", "loses on time");
}

#[test]
fn overstepping_a_fixed_time_loses() {
    let words = "loses on time: no move within 900 ms";
    loses_both_games("fault=slow", "--movetime 700 --margin 200", "time", words);
}

#[test]
fn a_flood_loses() {
    loses_both_games("fault=flood", "--depth 1", "flood", "prints over 16 MiB");
    loses_both_games("fault=endless-line", "--depth 1", "flood", "prints a line of over 1 MiB");
}

#[test]
fn an_illegal_move_loses() {
    for (text, words) in [
        ("a0i9", "plays an illegal move, a0i9"),
        ("z}\"9", "plays an unreadable move"),
        ("(none)", "gives no move"),
    ] {
        loses_both_games(&format!("fault={text}"), "--depth 1", "illegal_move", words);
    }
}

#[test]
fn an_engine_that_cannot_start_stops_the_run_before_game_1() {
    for (engine, flags, message) in [
        ("./missing".to_owned(), "", "cannot start ./missing: there is no such file"),
        (mock("x", "") + ",dir=nowhere", "", "cannot start x: there is no folder nowhere"),
        (mock("x", "broken"), "", "7) after printing \"the network file is missing\""),
        (mock("x", "mute"), "--startup 1", "it does not answer uci or ucci within 1s"),
        (mock("x", "variant=shogi"), "", "does not offer xiangqi"),
        (mock("x", "no-network"), "", "It said:\n  ERROR: the network was not loaded"),
        (mock("x", "") + ",option.Refused=1", "", "It said:\n  No such option: Refused"),
        ("self,option.evalfile=typo.net".to_owned(), "", "refuses an option"),
        ("self,proto=ucci,option.evalfile=typo.net".to_owned(), "", "typo.net"),
        ("self,option.bookfiles=typo.book,option.usebook=true".to_owned(), "", "typo.book"),
        ("self,option.Hash=lots".to_owned(), "", "refuses an option"),
    ] {
        let scratch = Scratch::new();
        scratch.attempt(&[engine, mock("good", "")], flags).assert(2, message);
        assert!(!scratch.path("out").exists());
    }
}
