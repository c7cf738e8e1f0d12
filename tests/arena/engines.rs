//! Engines as they really are, and the ways of running them.

use serde_json::json;

use crate::harness::Scratch;
use crate::mock::mock;

const QUICK: &str = "--games 2 --plies 0 --maxmoves 4 --log log";

fn count(sent: &[String], start: &str) -> usize {
    sent.iter().filter(|line| line.starts_with(start)).count()
}

#[test]
fn a_ucci_engine_may_ignore_isready_and_talk_in_gbk() {
    let scratch = Scratch::new();
    let engines = [mock("a", "ucci only-ucci never-ready gbk"), mock("b", "gbk")];
    scratch.play(&engines, &format!("{QUICK} --depth 1"));
    assert_eq!(scratch.results("out")["endings"], json!({ "max_moves": 2 }));
    assert_eq!(count(&scratch.sent_to("a"), "isready"), 1);
    assert!(scratch.read("log").contains("> info message 正在思考"));
}

#[test]
fn several_limits_for_a_ucci_engine_come_with_a_caveat() {
    let caveat = "b speaks UCCI, whose go takes one limit: it may obey only its time";
    for (limits, caveats) in [("--tc 60 --depth 3", json!([caveat])), ("--tc 60", json!([]))] {
        let scratch = Scratch::new();
        let engines = [mock("a", ""), mock("b", "ucci only-ucci greedy")];
        let ran = scratch.play(&engines, &format!("{QUICK} {limits}"));
        assert_eq!(scratch.results("out")["caveats"], caveats);
        for text in [ran.out, ran.errors, scratch.read("out/report.html")] {
            assert_eq!(text.contains(caveat), limits.contains("depth"));
        }
        // The clock comes first, so that obeying only one limit never loses on time.
        assert_eq!(count(&scratch.sent_to("b"), "go time "), 8);
    }
}

#[test]
fn an_option_gets_a_warning_only_if_it_may_not_work() {
    for (options, warning) in [
        ("option.skill=3,option.showwdl=true,option.giveup=false", None),
        ("proto=ucci,option.Skill Level=3,option.UCI_ShowWDL=true", None),
        ("option.skil=3", Some("declares no option skil")),
        ("option.skill=99", Some("Skill Level is from 0 to 20, not 99")),
    ] {
        let engines = [format!("self,{options}"), mock("b", "")];
        let errors = Scratch::new().play(&engines, "--games 1 --depth 1 --maxmoves 5").errors;
        assert_eq!(errors.contains("warning"), warning.is_some(), "{errors}");
        assert!(errors.contains(warning.unwrap_or_default()), "{errors}");
    }
}

#[test]
fn pondering_leaves_the_games_as_they_were() {
    let scratch = Scratch::new();
    let flags = "--games 2 --tc 600 --maxmoves 10";
    scratch.play(&[mock("hit", ""), mock("miss", "")], &format!("{flags} --out plain"));
    let engines = [mock("hit", "guess=0"), mock("miss", "guess=1 ucci only-ucci")];
    scratch.play(&engines, &format!("{flags} --ponder --log log"));
    assert_eq!(scratch.essence("out"), scratch.essence("plain"));
    let counts =
        |name| ["go ponder", "ponderhit", "stop"].map(|it| count(&scratch.sent_to(name), it));
    // Each makes six moves a game, and its last pondering is stopped.
    assert_eq!((counts("hit"), counts("miss")), ([12, 10, 2], [12, 0, 12]));
}

#[test]
fn a_pondering_engine_is_not_held_up_by_its_own_output() {
    let scratch = Scratch::new();
    let engines = [mock("a", "guess=0 chatty") + ",ponder=on", mock("b", "patient")];
    scratch.play(&engines, "--games 1 --plies 0 --maxmoves 2 --depth 1 --timeout 60");
    assert_eq!(scratch.results("out")["endings"], json!({ "max_moves": 1 }));
}

#[test]
fn chuhe_ponders_in_both_dialects() {
    let scratch = Scratch::new();
    let engines = ["self,name=a", "self,name=b,proto=ucci"].map(String::from);
    scratch.play(&engines, "--games 2 --depth 4 --maxmoves 15 --ponder --log log");
    assert_eq!(scratch.results("out")["endings"], json!({ "max_moves": 2 }));
    assert!(["a", "b"].iter().all(|name| count(&scratch.sent_to(name), "ponderhit") > 0));
}

#[test]
fn an_engine_is_restarted_for_each_game_only_if_asked() {
    let scratch = Scratch::new();
    scratch.play(&[mock("a", "") + ",restart=on", mock("b", "")], "--rounds 2 --depth 1 --log log");
    // One more process is the trial's.
    assert_eq!(["a", "b"].map(|name| count(&scratch.sent_to(name), "quit")), [5, 2]);
}

#[test]
fn play_starts_at_the_opening_asked_for() {
    let scratch = Scratch::new();
    scratch.write("book", "a3a4\nc3c4\ne3e4\n");
    let flags = "--games 4 --depth 1 --maxmoves 1 --openings book --first-opening 3";
    scratch.play(&[mock("a", ""), mock("b", "")], flags);
    let games = scratch.games("out");
    let firsts: Vec<_> =
        games.iter().map(|game| game.moves().next().unwrap().to_string()).collect();
    assert_eq!(firsts, ["e3e4", "e3e4", "a3a4", "a3a4"]);
    assert!(scratch.read("out/games.pgn").contains("1. E3-E4 {book}"));
}
