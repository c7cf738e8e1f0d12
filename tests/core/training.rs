use crate::{chuhe, finish, program};

#[test]
fn a_network_is_played_for_trained_loaded_and_played_with() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| finish(program().current_dir(&folder).args(line.split(' ')));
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
    alone("train first.games second.games --init first.net --epochs 1 --out second.net").success();

    // The built-in network has seen a thousand times the games, so a tie would mean that the file was ignored.
    let out = run("match cmd=self,name=built-in cmd=self,name=novice,option.evalfile=second.net --games 6 --nodes 2000 --out match").success();
    assert!(out.contains("built-in vs novice: +6 =0 -0"), "{out}");

    let fit = run("calibrate first.games second.games").success();
    assert!(fit.starts_with("slope: [") && fit.contains("\n   0+ "), "{fit}");

    run("calibrate first.net").assert_refused("first.net: it is not a Chuhe training games file");
    run("train first.net --out third.net")
        .assert_refused("first.net: it is not a Chuhe training games file");
    run("train first.games --width 33 --out third.net").assert_refused("multiple of 32");
    run("selfplay --evalfile first.games --out third.games")
        .assert_refused("it is not a Chuhe network file");
}

#[test]
fn a_bad_shard_is_refused() {
    chuhe(&["selfplay", "--shard", "3/2", "--out", "unwritten"]).assert_refused("I from 1 to N");
}
