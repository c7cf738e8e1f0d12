use crate::chuhe;

fn suite(path: &str, options: &[&str]) -> String {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    chuhe(&[&["perft", "--suite", &path], options].concat()).success()
}

#[test]
fn the_projects_counts_match() {
    assert_eq!(suite("perft-data/traps.epd", &[]), "288 of 288 counts match\n");
    assert_eq!(suite("perft-data/published.epd", &["--max-depth", "4"]), "44 of 44 counts match\n");
}

#[test]
#[ignore = "needs ../shared/cases/perft-published.epd, and counts to depth 6"]
fn every_published_count_matches() {
    for path in ["perft-data/published.epd", "../shared/cases/perft-published.epd"] {
        assert_eq!(suite(path, &["--threads", "2", "--hash", "128"]), "61 of 61 counts match\n");
    }
}

#[test]
fn divide_lists_each_move_and_the_total() {
    let out = chuhe(&["perft", "2", "--divide", "--fen", "3k5/9/9/9/9/9/9/9/9/4K4 w"]).success();
    assert_eq!(out, "e0e1: 1\ne0f0: 2\nNodes searched: 3\n");
    let after_a_move =
        ["--fen", "4k4/9/9/9/9/9/9/9/9/3K5 b", "--moves", "K5+1", "--notation", "wxf"];
    let out = chuhe(&[&["perft", "1", "--divide"][..], &after_a_move].concat()).success();
    assert_eq!(out, "K6+1: 1\nNodes searched: 1\n");
}

#[test]
fn a_wrong_count_fails_and_bad_input_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("suite.epd");
    std::fs::write(&path, "\u{feff}3k5/9/9/9/9/9/9/9/9/4K4 w ; D1 2 ; D2 4\r\n").unwrap();
    let run = chuhe(&["perft", "--suite", path.to_str().unwrap()]);
    assert_eq!(run.status, 1);
    assert!(
        run.out.ends_with("depth 2: expected 4, counted 3\n1 of 2 counts match\n"),
        "{}",
        run.out
    );

    chuhe(&["perft", "--suite", "no such file"]).assert_refused("no such file");
    chuhe(&["perft", "1", "--fen", "9/9/9/9/9/9/9/9/9/4K4 w"])
        .assert_refused("Black has no general");
    chuhe(&["perft", "99"]).assert_refused("depth 64 at most");
}
