//! The subcommands, as a user runs them.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

struct Folder(TempDir);

struct Ran {
    status: i32,
    bytes: Vec<u8>,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs a command line, in which `_` is a space within an argument.
    fn run(&self, arguments: &str, input: &str) -> Ran {
        let typed = self.0.path().join("typed");
        fs::write(&typed, input).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_chuhe"))
            .args(arguments.split(' ').map(|argument| argument.replace('_', " ")))
            .current_dir(self.0.path())
            .stdin(fs::File::open(typed).unwrap())
            .output()
            .unwrap();
        let [out, err] =
            [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b).into());
        Ran { status: output.status.code().unwrap(), bytes: output.stdout, out, err }
    }
}

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
const MATE_IN_ONE: &str = "4k4/8R/9/9/9/9/9/9/9/R2K5 w";

#[test]
fn convert_passes_over_a_faulty_game_and_says_so() {
    let folder = Folder::with(&[("a.txt", "1-0 h2e2\nh2e2 h9h0\n0-1 b0c2 b9c7")]);
    let ran = folder.run("convert a.txt --to moves", "");
    assert_eq!(ran.out, format!("1-0 fen {START} moves h2e2\n0-1 fen {START} moves b0c2 b9c7\n"));
    assert!(ran.err.starts_with("error: a.txt: game 2: Black's move 1 (h9h0) is illegal"));
    assert_eq!(ran.status, 1);
    let again = folder.run("convert - --to moves", &ran.out);
    assert_eq!((again.status, again.out), (0, ran.out));
}

#[test]
fn unusable_input_is_status_two() {
    let long = "h2e2\n".to_owned() + &"a0a1 a9a8 a1a0 a8a9 ".repeat(5001);
    let folder = Folder::with(&[("empty", ""), ("good", "h2e2"), ("long", &long)]);
    for (file, cause) in [("missing", "cannot read"), ("empty", "no game"), ("long", "game 2")] {
        let ran = folder.run(&format!("convert {file} good"), "");
        assert!(ran.err.starts_with(&format!("error: {file}: {cause}")), "{}", ran.err);
        assert!(ran.status == 2 && ran.out.contains("1. H2-E2"));
    }
}

#[test]
fn convert_writes_gbk() {
    let ran = Folder::with(&[]).run("convert - --notation chinese --encoding gbk", "h2e2");
    assert!(ran.bytes.ends_with(b"1. \xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5 *\n\n"));
}

#[test]
fn gbk_output_balances_a_character_that_ends_in_a_brace() {
    let ran = Folder::with(&[]).run("convert - --encoding gbk", "[Red \"皗\"] 1. h2e2 {皗 皚}");
    let text = encoding_rs::GBK.decode(&ran.bytes).0;
    assert!(text.contains("\"皗\"") && text.contains("{皗) (皚}"), "{text}");
}

#[test]
fn convert_warns_and_takes_the_encoding_that_it_is_given() {
    let folder = Folder::with(&[("a.pgn", "1. h2e2 (1. h2h8)")]);
    let ran = folder.run("convert a.pgn --to moves --notation vietnamese", "");
    assert!(ran.err.starts_with("warning: a.pgn: game 1: a variation is cut short"));
    assert!(ran.status == 0 && ran.out.ends_with("moves P2-5\n"));
    fs::write(folder.0.path().join("b"), b"[Red \"M\xFCller\"] 1. h2e2").unwrap();
    assert!(folder.run("convert b --input-encoding latin1", "").out.contains("Müller"));
    assert_eq!(folder.run("convert b --input-encoding morse", "").status, 2);
}

#[test]
fn judge_takes_any_notation_and_prints_json() {
    let folder = Folder::with(&[]);
    let ran = folder.run("judge --moves 1._炮二平五 H8+7 2. M2.3 I9h9 --json", "");
    let ruling: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&ruling["result"], &ruling["plies"]), (&"*".into(), &4.into()), "{}", ran.err);
    assert!(ruling["reason"].is_null() && ruling.get("file").is_none());
    let chase = "3k5/9/1c7/9/9/9/9/9/9/R3K4 w moves a0b0 b7a7 b0a0 a7b7 a0b0 b7a7 b0a0 a7b7";
    let ran = folder.run("judge - --json --explain --notation wxf", &format!("h2e9\n{chase}"));
    let ruling: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&ruling["game"], &ruling["reason"]), (&2.into(), &"perpetual_chase".into()));
    assert_eq!((&ruling["cycle"][1], ran.status), (&"2. Black C2.1: idle".into(), 1));
}

#[test]
fn solve_gives_a_line_for_each_problem_from_its_first_position() {
    let problem = "4k4/8R/9/p8/9/9/9/9/9/1R1K5 w";
    let folder = Folder::with(&[("book", &format!("one|{problem}|b0b9\ntwo|{problem}\n"))]);
    let ran = folder.run("solve book --time 60 --notation chinese", "");
    assert_eq!(ran.out, "mate 1 车八进九\n".repeat(2));
    let ran = folder.run("solve - --time 60 --json", problem);
    let expected = serde_json::json!({
        "file": "-", "game": 1, "fen": format!("{problem} - - 0 1"),
        "mate": 1, "moves": ["b0b9"], "shortest": true,
    });
    assert_eq!(serde_json::from_str::<serde_json::Value>(&ran.out).unwrap(), expected);
}

#[test]
fn a_closed_output_does_not_hide_a_faulty_game() {
    let folder = Folder::with(&[("games", &("h2e2\n".repeat(500) + "h2e9\n"))]);
    for subcommand in ["convert", "judge"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
        command.arg(subcommand).arg(folder.0.path().join("games")).stdout(writer);
        assert_eq!(command.output().unwrap().status.code(), Some(1));
    }
}

#[test]
fn judge_rules_on_each_game_of_a_file() {
    let ran = Folder::with(&[]).run("judge -", &format!("h2e2\n{MATE_IN_ONE} moves a0a9"));
    assert_eq!(ran.out, "* The game goes on, with Black to move\n1-0 Black is checkmated\n");
}

#[test]
fn a_book_is_built_and_shown() {
    let folder = Folder::with(&[("games", "0-1 h2e2 h9g7\n* b2e2 b7e7")]);
    assert_eq!(folder.run("book build games --out b", "").out, "b: 3 moves in 2 positions\n");
    assert_eq!(
        folder.run("book show b --moves C2.5", "").out,
        "h9g7        2  66.7%  H8+7  马８进７  games 1 (+1 =0 -0)\n\
         h7e7        1  33.3%  C8.5  炮８平５  games 1 (+0 =1 -0)\n"
    );
    assert_eq!(folder.run("book check b --nodes 999 --extend 2 --out c", "").status, 0);
    assert!(folder.run("book show c --moves C2.5", "").out.contains("(+1 =0 -0)  score "));
    assert_eq!(folder.run("book check b --out b", "").status, 2);
    assert_eq!(folder.run("book show games", "").status, 2);
    assert_eq!(folder.run("book build games --out ./games", "").status, 2);
    assert!(folder.read("games").starts_with("0-1"));
}

#[test]
fn analyze_writes_its_files_and_replaces_only_its_own() {
    let folder = Folder::with(&[("games.pgn", "1. h2e2 h9g7"), ("other", "b0c2")]);
    for _ in 0..2 {
        let ran = folder.run("analyze games.pgn --out review --nodes 2000", "");
        assert!(ran.status == 0 && ran.out.contains("Black: average loss"), "{}", ran.err);
    }
    assert!(folder.read("review/games.pgn").contains("1. 炮二平五"));
    assert!(folder.read("review/report.html").contains("马８进７"));
    for (arguments, cause) in [
        ("review/games.pgn --out review", "is an input file"),
        ("games.pgn --out .", "is an input file"),
        ("other --out .", "already exists"),
    ] {
        let ran = folder.run(&format!("analyze {arguments}"), "");
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
    }
    assert_eq!(folder.read("games.pgn"), "1. h2e2 h9g7");
}

#[test]
fn play_explains_takes_back_and_saves() {
    let folder = Folder::with(&[("mine", "precious")]);
    let typed =
        "undo\nh0f1\nhello\n炮二平五\nundo\nH2+3\nsave mine\nsave\nresign\nsave\nquit\nh2e2\n";
    let ran = folder.run("play --lang en --nodes 500 --notation wxf", typed);
    for said in [
        "no move to take back",
        "the horse's leg is blocked on g0",
        "neither a move nor a command",
        "You play C2.5 (h2e2).\nChuhe plays",
        "mine already exists",
        "Chuhe wins, 0-1. Red resigns.",
    ] {
        assert!(ran.out.contains(said), "{said} in {}", ran.out);
    }
    assert!(ran.status == 0 && !ran.out.contains('\x1B'));
    assert_eq!(folder.read("mine"), "precious");
    let saved = super::read_one(folder.read("game-1.pgn"));
    assert_eq!((saved.moves().len(), saved.moves().next()), (2, "h0g2".parse().ok()));
    assert_eq!(saved.result(), Some(chuhe::GameResult::BlackWins));
    assert_eq!(saved.tag("Black"), Some("Chuhe (level 5)"));
    assert_eq!(folder.run("play --level 21", "").status, 2);
    assert!(folder.run("play --lang en game-1.pgn", "").out.contains("Move 2, Red to play."));
}

#[test]
fn play_hints_and_ends_at_mate() {
    let play =
        format!("play --lang en --level 20 --depth 3 --fen {}", MATE_IN_ONE.replace(' ', "_"));
    let ran = Folder::with(&[]).run(&format!("{play} --notation iccs"), "hint\na0a9\n");
    assert!(ran.out.contains("> Try ") && ran.out.contains("You win, 1-0. Black is checkmated."));
    let ran = Folder::with(&[]).run(&format!("{play} --side black"), "");
    assert!(ran.out.contains("Chuhe wins, 1-0."), "{}", ran.out);
}
