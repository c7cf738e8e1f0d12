//! `chuhe analyze`: its folder, resuming, and JSON.

use serde_json::{Value, json};

use crate::harness::Scratch;

const GAMES: [&str; 3] = ["h2e2 h9g7 h0g2\n", "b0c2 b9c7\n", "c3c4 g6g5\n"];

fn review_files(scratch: &Scratch, folder: &str) -> [String; 3] {
    ["games.pgn", "report.html", "reviews.txt"]
        .map(|name| scratch.read(&format!("{folder}/{name}")))
}

#[test]
fn a_review_of_other_games_is_not_replaced() {
    let scratch = Scratch::new();
    scratch.write("a", "[Red \"Ann\"]\n\n1. h2e2 h9g7 *");
    scratch.chuhe("analyze a --depth 2 --notation iccs --out r").assert(0, "");
    let first = review_files(&scratch, "r");
    assert!(first[0].contains("1. H2-E2"), "{}", first[0]);
    for other in ["b0c2", "[Red \"Bob\"]\n\n1. h2e2 h9g7 *", "[Red \"Ann\"]\n\n1. h2e2 h9g7 h0g2 *"]
    {
        scratch.write("b", other);
        scratch.chuhe("analyze b --depth 2 --out r").assert(2, "games.pgn already exists");
        assert_eq!(review_files(&scratch, "r"), first);
    }
    // The first release kept no journal.
    std::fs::remove_file(scratch.path("r/reviews.txt")).unwrap();
    scratch.chuhe("analyze a b --depth 3 --out r").assert(0, "Reviewing 5 moves");
    scratch.chuhe("analyze a b --depth 2 --out r").assert(0, "Reviewing 5 moves");
    scratch.chuhe("analyze b --depth 2 --out r --force").assert(0, "");
    assert_eq!(scratch.games("r").len(), 1);
}

#[test]
fn a_review_resumes_to_the_same_files_even_after_damage() {
    let scratch = Scratch::new();
    scratch.write("all", &GAMES.concat());
    scratch.write("some", GAMES[1]);
    scratch.chuhe("analyze all --depth 3 --out whole").assert(0, "");
    scratch.chuhe("analyze some --depth 3 --out r").assert(0, "");
    scratch
        .chuhe("analyze all --depth 3 --out r")
        .assert(0, "after 1 of 3 games\nReviewing 5 moves");
    assert_eq!(review_files(&scratch, "r"), review_files(&scratch, "whole"));

    let [pgn, _, journal] = review_files(&scratch, "r");
    let damaged = journal.replacen("b9c7", "b9a7", 1) + "\0\0\0";
    scratch.write("r/reviews.txt", &damaged);
    scratch.write("r/games.pgn", &format!("{}\0\0\0", &pgn[..pgn.rfind("1...").unwrap()]));
    scratch.chuhe("analyze all --depth 3 --out r").assert(0, "are damaged and dropped");
    assert_eq!(scratch.read("r/reviews.txt.damaged"), damaged);
    assert_eq!(review_files(&scratch, "r"), review_files(&scratch, "whole"));
}

#[test]
fn a_game_may_be_typed() {
    let scratch = Scratch::new();
    scratch.chuhe("analyze --depth 1 --out r").assert(2, "--moves");
    for said in ["Reviewing 2 moves", "Resuming"] {
        scratch
            .chuhe("analyze --moves 炮二平五 H8+7 --depth 1 --notation vietnamese --out r")
            .assert(0, said);
    }
    assert!(scratch.read("r/games.pgn").contains("1. P2-5"));
}

#[test]
fn json_is_a_line_for_each_game_and_needs_no_folder() {
    let scratch = Scratch::new();
    let hanging = "3aka3/9/4b4/r8/9/9/9/R3B4/4A4/3AK4 w moves a2a5 a6a5";
    scratch.write("a", &format!("{hanging}\n1-0 4k4/8R/9/9/9/9/9/9/9/R2K5 w moves a0a9"));
    let out = scratch.chuhe("analyze a --depth 6 --json").out;
    let games: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let blunder = &games[0]["moves"][0];
    assert_eq!(
        [&blunder["move"], &blunder["best_line"][0], &blunder["severity"]],
        ["a2a5", "a2a6", "blunder"]
    );
    assert!(blunder["score"]["centipawns"].as_i64().is_none_or(|score| score < -300));
    assert_eq!([&games[0]["red"]["blunders"], &games[0]["black"]["blunders"]], [1, 0]);
    assert_eq!(
        (&games[1]["result"], &games[1]["moves"][0]["score"]),
        (&json!("1-0"), &json!({ "win_in": 1 }))
    );
    assert_eq!(scratch.chuhe("analyze a --depth 6 --json --out r").out, out);
}

#[test]
#[cfg(unix)]
fn finished_games_outlast_any_signal() {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use crate::harness::{CHUHE, Ran, wait_until};
    use crate::signals::signal_group;

    for (signal, status) in [("KILL", None), ("INT", Some(1)), ("HUP", Some(0))] {
        let scratch = Scratch::new();
        let long = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 b0c2 c9e7\n";
        scratch.write("games", &format!("b0c2\n{long}"));
        let command = "analyze games --time 0.2 --out r";
        let mut nohup = scratch.command("nohup");
        nohup.arg(CHUHE).args(command.split(' ')).process_group(0);
        let run = nohup.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("a game is saved", || scratch.path("r/games.pgn").exists());
        signal_group(&run, "STOP");
        scratch.chuhe(command).assert(2, "another run is using it");
        signal_group(&run, signal);
        if status.is_some() {
            signal_group(&run, "CONT");
        }
        assert_eq!(Ran::from(run.wait_with_output().unwrap()).status, status);
        let done = if signal == "HUP" { 2 } else { 1 };
        assert_eq!(scratch.games("r").len(), done);
        scratch.chuhe(command).assert(0, &format!("Resuming after {done} of 2 games"));
        assert_eq!(scratch.games("r").len(), 2);
    }
}
