//! Whole games through other people's clients.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::client::*;

/// Debian keeps XBoard and the engines in its games folder.
fn with_games_on_path(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("PATH", format!("{}:/usr/games", env::var("PATH").unwrap()));
    command
}

/// Plays Fairy-Stockfish through UCI2WB, whose `-x` is UCCI and `-c` is UCI.
fn play_in_xboard(dialect: &str, chuhe_is_red: bool) {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(binary(), folder.path().join("chuhe")).unwrap();
    let chuhe = format!("uci2wb {dialect} ./chuhe");
    // XBoard restarts its first engine and resends its options, which puts Fairy-Stockfish back
    // into plain UCI. So Chuhe is the first with either colour.
    let output = with_games_on_path("timeout")
        .args(["300", "xvfb-run", "-a", "xboard", "-variant", "xiangqi", "-fcp", &chuhe])
        .args(["-scp", "uci2wb -var xiangqi -x fairy-stockfish"])
        .args(["-firstPlaysBlack", &(!chuhe_is_red).to_string()])
        .args("-mg 1 -tc 0:10 -inc 0 -xponder -xanimate -sgf game.pgn".split(' '))
        .args("-autoCallFlag true -popupExitMessage false -saveSettingsOnExit false".split(' '))
        .current_dir(&folder)
        .env("HOME", folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");

    let pgn = fs::read_to_string(folder.path().join("game.pgn")).unwrap();
    println!("{pgn}");
    assert!(pgn.contains(if chuhe_is_red { "[White \"Chuhe" } else { "[Black \"Chuhe" }));
    assert!(pgn.contains(" 8.") && !pgn.contains("[Result \"*\"]"));
    let ending = pgn[pgn.rfind('{').unwrap()..].to_lowercase();
    for mishap in ["illegal", "invalid", "forfeit", "false", "time", "exit"] {
        assert!(!ending.contains(mishap), "{ending}");
    }
}

#[test]
#[ignore = "needs xboard, uci2wb, xvfb and fairy-stockfish"]
fn xboard_plays_it_as_red_in_ucci() {
    play_in_xboard("-x", true);
}

#[test]
#[ignore = "needs xboard, uci2wb, xvfb and fairy-stockfish"]
fn xboard_plays_it_as_black_in_uci() {
    play_in_xboard("-c", false);
}

#[test]
#[ignore = "needs a Python with cchess 1.25.5, named by CHUHE_PYTHON"]
fn cchess_drives_it_in_both_dialects() {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/protocol/drive_cchess.py");
    let python = env::var_os("CHUHE_PYTHON").unwrap_or("python3".into());
    let output = Command::new(python).arg(script).arg(binary()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().count(), 2, "{printed}");
    for moves in printed.lines() {
        assert!(game(ENDING, moves).position().legal_moves().is_empty(), "{moves}");
    }
}

/// The position from which `drive_cchess.py` plays to mate.
const ENDING: &str = "3aka3/9/9/9/9/9/9/9/9/R2K4R w";
