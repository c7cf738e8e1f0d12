use std::fs;

use crate::{chuhe, run_in, version_1};

#[test]
fn a_network_is_played_for_trained_loaded_and_played_with() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(&folder, line);
    // Games are filed in the order that they end, so only one thread gives the same novice each time.
    let alone = |line: &str| run(&format!("{line} --threads 1"));

    assert!(
        alone("selfplay --bootstrap --games 120 --nodes 30 --out first.games")
            .success()
            .starts_with("120 games")
    );
    let summary =
        alone("train first.games --width 32 --epochs 4 --batch 256 --out first.net").success();
    assert!(summary.contains("held-out loss"), "{summary}");
    assert!(!folder.path().join("first.net.checkpoint").exists());

    alone("selfplay --evalfile first.net --games 2 --nodes 30 --out second.games").success();
    run("selfplay --games 2 --nodes 30 --out second.games").assert_refused("another network");
    alone("train first.games second.games --init first.net --epochs 1 --width 64 --activity --heads 2 --out second.net").success();
    run("train first.games --init second.net --width 96 --heads 1 --out third.net")
        .assert_refused("does not fit into");

    // The built-in network has seen a thousand times the games, so a tie would mean that the file was ignored.
    let out = run("match cmd=self,name=built-in cmd=self,name=novice,option.evalfile=second.net --games 6 --nodes 2000 --out match").success();
    assert!((4..=6).any(|wins| out.contains(&format!("built-in vs novice: +{wins} "))), "{out}");

    let fit = run("calibrate first.games second.games").success();
    assert!(fit.starts_with("slope: [") && fit.contains("\n   0+ "), "{fit}");

    run("calibrate first.net").assert_refused("first.net: it is not a Chuhe training games file");
    run("train first.net --out third.net")
        .assert_refused("first.net: it is not a Chuhe training games file");
    run("train first.games --anchor 0.5 --out third.net").assert_refused("--init");
    run("train first.games --ending-anchor 1 --out third.net").assert_refused("--init");
    run("train first.games --width 33 --out third.net").assert_refused("multiple of 32");
    run("selfplay --evalfile first.games --out third.games")
        .assert_refused("it is not a Chuhe network file");
}

#[test]
fn a_bad_shard_is_refused() {
    chuhe(&["selfplay", "--shard", "3/2", "--out", "unwritten"]).assert_refused("I from 1 to N");
}

#[test]
fn no_output_replaces_an_input_or_a_stranger_unless_forced() {
    let folder = version_1::folder();
    fs::write(folder.path().join("mine.pgn"), "1. h2e2 h9g7").unwrap();
    let contents =
        || ["mine.pgn", "1.games", "1.net"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = contents();
    for line in [
        "train 1.games --out mine.pgn",
        "train 1.games --out 1.games",
        "train 1.games --init 1.net --out 1.net",
        "selfplay --games 1 --out mine.pgn",
        "selfplay --games 1 --revisit 1.games --out 1.games",
    ] {
        run_in(&folder, line).assert_refused("--force");
    }
    run_in(&folder, "train 1.games --out 2.net").assert_refused("other settings");
    assert!(contents() == before);
    run_in(&folder, "train 1.games --width 32 --out 2.net --force").success();
    run_in(&folder, "train 1.games --width 32 --out mine.pgn --force").success();
    assert!(contents()[0].starts_with(b"CHUHENET"));
}

#[test]
fn damaged_games_give_up_the_good_ones_and_say_so() {
    let folder = tempfile::tempdir().unwrap();
    let (play, path) = (
        "selfplay --bootstrap --games 8 --nodes 20 --threads 1 --out a.games",
        folder.path().join("a.games"),
    );
    let whole = run_in(&folder, play).success();
    let mut bytes = fs::read(&path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    bytes.extend([0; 4096]);
    fs::write(&path, &bytes).unwrap();
    for line in ["train a.games --width 32 --epochs 1 --out a.net", "calibrate a.games", play] {
        let run = run_in(&folder, line);
        assert!(
            run.err.contains("warning: a.games: ") && run.err.contains("damaged bytes"),
            "{}",
            run.err
        );
        run.success();
    }
    assert_eq!(run_in(&folder, play).success(), whole);
    assert!(fs::read(&path).unwrap().starts_with(&bytes));
}

#[test]
fn bad_starts_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.txt"), "1-0 h2e2 h2e2").unwrap();
    run_in(&folder, "selfplay --starts bad.txt --out a").assert_refused("bad.txt");
    run_in(&folder, "selfplay --tables . --out a").assert_refused("holds no endgame table");
}
