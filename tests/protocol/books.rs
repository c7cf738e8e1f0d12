//! When the engine plays from a book.

use std::collections::HashSet;
use std::fs;

use crate::client::*;

/// No search would choose these.
const FAVOURITE: &str = "e0e1";
const OTHER: &str = "a0a2";

#[test]
fn a_book_file_serves_play_but_not_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let games = [FAVOURITE, FAVOURITE, FAVOURITE, FAVOURITE, OTHER, OTHER, OTHER];
    let lines = games.map(|mv| format!("1-0 fen {START} moves {mv} h9g7\n")).concat();
    fs::write(folder.path().join("games.txt"), lines).unwrap();
    let build = ["book", "build", "games.txt", "--out", "开局 库.book"];
    assert!(chuhe().args(build).current_dir(&folder).output().unwrap().status.success());

    let mut engine = Client::spawn(chuhe().current_dir(&folder));
    engine.greet("ucci");
    let books = encoding_rs::GBK.encode("setoption bookfiles missing.book; 开局 库.book;").0;
    assert_says(&engine.ask(books), "missing.book");
    for (lines, is_from_book) in [
        ("setoption randomness none\ngo depth 3", true),
        ("go time 1000", true),
        ("go ponder time 1000\nponderhit", true),
        ("go infinite depth 3\nstop", false),
        ("go mate 1 depth 3", false),
        ("setoption multipv 2\ngo depth 3", false),
        ("setoption multipv 1\nsetoption name OwnBook value false\ngo depth 3", false),
    ] {
        let search = engine.search(lines);
        assert_eq!(search.best() == FAVOURITE, is_from_book, "{lines}");
        assert!(search.last_info().contains(" score "));
    }
    let search = engine.search(format!("setoption usebook on\nbanmoves {FAVOURITE}\ngo depth 3"));
    assert!([OTHER, "i0i2"].contains(&search.best()), "{search:?}");
}

#[test]
fn the_built_in_book_serves_play_but_not_a_uci_script() {
    let variety = |engine: &mut Client, lines: &str| {
        let lines = format!("setoption name Hash value 1\nucinewgame\n{lines}");
        (0..40).map(|_| engine.search(&lines).best().to_owned()).collect::<HashSet<_>>().len()
    };
    let [ucci, uci] = &mut ["ucci", "uci"].map(|dialect| {
        let mut engine = Client::spawn(&mut chuhe());
        engine.greet(dialect);
        engine
    });
    assert!(variety(ucci, "go time 9999999") > 1 && variety(ucci, "go depth 2") > 1);
    assert_eq!(variety(ucci, "setoption randomness none\ngo time 9999999"), 1);
    assert!(variety(uci, "go wtime 9999999 btime 9999999") > 1);
    assert_eq!(variety(uci, "go depth 2"), 1);
    assert!(variety(uci, "setoption name OwnBook value true\ngo depth 2") > 1);
}
