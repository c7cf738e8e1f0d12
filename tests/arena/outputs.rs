//! What an output may replace, and what a closed one must not hide.

use std::fs;

use crate::harness::{CHUHE, Ran, Scratch};

const MINE: &str = "[Red \"Me\"]\n\n1. h2e2 h9g7 1-0\n";
const MATCH: &str = "match self self --games 1 --depth 1 --maxmoves 2";

#[test]
fn no_command_replaces_an_input_or_a_strangers_file_unless_forced() {
    for (command, message) in [
        ("book build games.pgn --out my.net".to_owned(), "my.net already exists"),
        ("book build games.pgn --out ./games.pgn".to_owned(), "is an input file"),
        ("book grow --positions 1 --nodes 9 --out my.net".to_owned(), "my.net already exists"),
        (format!("{MATCH} --out o --openings games.pgn --log games.pgn"), "is an input file"),
        (format!("{MATCH} --out o --log my.net"), "my.net already exists"),
        (format!("{MATCH} --out . --openings games.pgn"), "is an input file"),
        ("analyze games.pgn --depth 1 --out .".to_owned(), "is an input file"),
        ("analyze other --depth 1 --out .".to_owned(), "games.pgn already exists"),
    ] {
        let scratch = Scratch::new();
        let files = ["games.pgn", "my.net", "other"];
        files.iter().for_each(|name| scratch.write(name, MINE));
        let is_untouched = || files.iter().all(|name| scratch.read(name) == MINE);
        scratch.chuhe(&command).assert(2, message);
        assert!(
            is_untouched() && fs::read_dir(scratch.path("")).unwrap().count() == 3,
            "{command}"
        );
        scratch.chuhe(&format!("{command} --force")).assert(0, "");
        assert!(!is_untouched(), "{command}");
    }
}

#[test]
fn a_book_replaces_a_book_and_a_log_grows_in_the_new_folder() {
    let scratch = Scratch::new();
    scratch.write("mine.pgn", MINE);
    for runs in 1..=2 {
        scratch.chuhe("book build mine.pgn --out my.book").assert(0, "");
        scratch.chuhe(&format!("{MATCH} --out new --log new/x.log")).assert(0, "");
        assert_eq!(scratch.read("new/x.log").matches("> uciok").count(), 2 + 2 * runs);
    }
}

#[test]
fn a_failure_is_not_hidden_by_a_closed_pipe() {
    let scratch = Scratch::new();
    let suite = "3k5/9/9/9/9/9/9/9/9/4K4 w ; D1 2 ; D2 ";
    scratch.write("right", &format!("{suite}3"));
    scratch.write("wrong", &format!("{suite}4"));
    scratch.write("faulty", "h2e2\nh2e2 h9h0\n");
    for (command, status) in [
        ("perft --suite right", 0),
        ("perft --suite wrong", 1),
        ("book build faulty --out book", 1),
        ("analyze faulty --depth 1 --out review", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = scratch.command(CHUHE).args(command.split(' ')).stdout(writer).output();
        Ran::from(ran.unwrap()).assert(status, "");
    }
}
