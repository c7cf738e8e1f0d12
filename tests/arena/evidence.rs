//! What does not count: copies of games, and scores that are only bounds.

use serde_json::{Value, json};

use crate::harness::Scratch;
use crate::mock::mock;

#[test]
fn copies_of_a_game_give_no_verdict_and_no_interval() {
    for (openings, why) in [
        ("--plies 0", "openings of 0 plies recur"),
        ("--openings book", "the file's openings recur"),
    ] {
        let scratch = Scratch::new();
        // One position, by two orders of moves.
        scratch.write("book", &"h2e2 h9g7 b0c2\nb0c2 h9g7 h2e2\n".repeat(5));
        let engines = [mock("a", ""), mock("b", "say=resign")];
        let flags = format!("--depth 1 --sprt 0,200 {openings}");
        let ran = scratch.play(&engines, &flags);
        let results = scratch.results("out");
        assert_eq!(results["sprt"]["accepted"], Value::Null);
        assert_eq!(results["pairings"][0]["pentanomial"], json!([0, 0, 0, 0, 1]));
        assert_eq!(results["pairings"][0]["elo_low"], Value::Null);
        let games = results["games"].as_u64().unwrap();
        assert!((52..60).contains(&games) && results["repeated"] == games - 2, "{results}");
        for words in ["games repeat an earlier one", why, "limited by nodes or depth", "given up"] {
            assert!(ran.out.contains(words), "{}", ran.out);
        }
        assert!(scratch.read("out/report.html").contains("games repeat an earlier one"));
        scratch.attempt(&engines, &flags).assert(0, "already complete");
    }
}

#[test]
fn a_bound_does_not_adjudicate() {
    for (red, black, rule) in [
        ("score=900 bound=upperbound", "score=-900 bound=lowerbound", "--resign 600,movecount=2"),
        ("score=900", "ucci only-ucci score=-900 bound=lowerbound", "--resign 600,2"),
        ("bound=lowerbound", "", "--draw 10,1,0"),
    ] {
        let scratch = Scratch::new();
        let flags = format!("--games 1 --plies 0 --depth 1 --maxmoves 5 {rule}");
        scratch.play(&[mock("a", red), mock("b", black)], &flags);
        assert_eq!(scratch.games("out")[0].tag("Termination"), Some("max moves"));
    }
}

#[test]
fn a_comment_has_the_last_exact_score_and_the_nodes() {
    let scratch = Scratch::new();
    let engines = [mock("a", "score=25 bound=lowerbound"), mock("b", "")];
    scratch.play(&engines, "--games 1 --plies 0 --depth 1 --maxmoves 2");
    scratch.chuhe("merge out --out merged").assert(0, "");
    let game = &scratch.games("merged")[0];
    let [red, black] = [1, 2].map(|plies| game.comment(plies).unwrap());
    assert!(red.starts_with("+0.25/7 ") && red.ends_with("s, n=4321"), "{red}");
    assert!(black.ends_with('s'), "{black}");
}
