//! Ctrl-C, a hard kill and a full disk.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::harness::{CHUHE, Ran, Scratch, wait_until};
use crate::mock::mock;

const FLAGS: &str = "--games 30 --depth 1 --maxmoves 8 --concurrency 2";

/// Starts a run in a process group of its own, as a shell does.
fn start(scratch: &Scratch, engines: &[String]) -> Child {
    let mut command = scratch.tournament(engines, FLAGS);
    command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn signal_group(run: &Child, signal: &str) {
    let kill = format!("kill -s {signal} -- -{}", run.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A process that is dead but not yet reaped does not count.
fn is_running(pid: &str) -> bool {
    let ps = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
    !matches!(ps.stdout.trim_ascii(), [] | [b'Z', ..])
}

fn assert_no_engine_is_left(scratch: &Scratch) {
    let pids = scratch.read("pids");
    assert!(pids.lines().count() >= 4);
    wait_until("every engine is gone", || !pids.lines().any(is_running));
}

/// Resumes, and checks that what had finished stays and that each game is there once.
fn assert_resumes(scratch: &Scratch, engines: &[String]) {
    let journal = scratch.read("out/journal.txt");
    let kept = &journal[..journal.rfind('\n').unwrap()];
    scratch.attempt(engines, FLAGS).assert(0, "Resuming out after");
    assert!(scratch.read("out/journal.txt").starts_with(kept));
    assert!(scratch.essence("out").iter().map(|game| game.0).eq(1..=30));
    assert_eq!(scratch.results("out")["endings"], serde_json::json!({ "max_moves": 30 }));
}

#[test]
fn a_signalled_run_loses_nothing_and_resumes() {
    for (signal, status) in [("INT", Some(1)), ("TERM", Some(1)), ("KILL", None)] {
        let scratch = Scratch::new();
        // The mock waits at its twentieth search while the file `hold` exists.
        let engines = [mock("a", "family hold=20"), mock("b", "")];
        scratch.write("hold", "");
        let run = start(&scratch, &engines);
        wait_until("games finish", || scratch.read("out/games.pgn").matches("[Game ").count() >= 4);
        scratch.attempt(&engines, FLAGS).assert(2, "another run is using it");
        signal_group(&run, signal);
        let ran = Ran::from(run.wait_with_output().unwrap());
        assert_eq!(ran.status, status);
        if status.is_some() {
            ran.assert(1, "interrupted; the same command resumes");
            assert_eq!(scratch.results("out")["games"], scratch.games("out").len());
            assert!(scratch.read("out/report.html").contains("of 30 games so far"));
        }
        assert_no_engine_is_left(&scratch);
        std::fs::remove_file(scratch.path("hold")).unwrap();
        assert_resumes(&scratch, &engines);
    }
}

#[test]
fn a_hangup_ends_a_run_unless_it_is_under_nohup() {
    for (wrapper, status) in [("nohup", 0), ("env", 1)] {
        let scratch = Scratch::new();
        scratch.write("hold", "");
        let engines = [mock("a", "hold=2"), mock("b", "")];
        let mut command = scratch.command(wrapper);
        command.arg(CHUHE).args(scratch.tournament(&engines, FLAGS).get_args()).process_group(0);
        // The tests may themselves be running under nohup.
        let hangups_work =
            !Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap().success();
        let run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("the engine thinks", || scratch.path("held").exists());
        signal_group(&run, "HUP");
        std::fs::remove_file(scratch.path("hold")).unwrap();
        Ran::from(run.wait_with_output().unwrap())
            .assert(if hangups_work { status } else { 0 }, "");
    }
}

#[test]
fn a_file_that_changes_in_mid_run_is_not_played_with() {
    let scratch = Scratch::new();
    scratch.write("hold", "");
    scratch.write("a.net", "first");
    let engines = [mock("a", "hold=2") + ",restart=on,option.EvalFile=a.net", mock("b", "")];
    let mut command = scratch.tournament(&engines, "--games 4 --depth 1 --maxmoves 8");
    let run = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the engine thinks", || scratch.path("held").exists());
    scratch.write("a.net", "second");
    std::fs::remove_file(scratch.path("hold")).unwrap();
    Ran::from(run.wait_with_output().unwrap()).assert(1, "a.net has changed since the run began");
    assert_eq!(scratch.games("out").len(), 1);
}

#[test]
fn a_suspended_run_charges_no_engine_for_the_pause() {
    let scratch = Scratch::new();
    scratch.write("hold", "");
    let engines = [mock("a", "hold=2"), mock("b", "")];
    let mut command = scratch.tournament(&engines, "--games 1 --tc 2 --maxmoves 8");
    let run =
        command.process_group(0).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the engine thinks", || scratch.path("held").exists());
    signal_group(&run, "STOP");
    std::thread::sleep(std::time::Duration::from_millis(2500));
    std::fs::remove_file(scratch.path("hold")).unwrap();
    signal_group(&run, "CONT");
    Ran::from(run.wait_with_output().unwrap()).assert(0, "");
    assert_eq!(scratch.games("out")[0].tag("Termination"), Some("max moves"));
}

#[test]
fn engines_that_ignore_quit_do_not_outlive_the_run() {
    let scratch = Scratch::new();
    scratch.play(&[mock("a", "family stubborn"), mock("b", "")], "--games 1 --depth 1");
    assert_no_engine_is_left(&scratch);
}

#[test]
fn a_full_disk_stops_the_run_with_whole_records() {
    let scratch = Scratch::new();
    let engines = [mock("a", ""), mock("b", "")];
    // A limit on file size fails a write part of the way through, as a full disk does.
    let mut limited = scratch.command("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 10; exec \"$@\"", "sh", CHUHE]);
    let ran =
        Ran::from(limited.args(scratch.tournament(&engines, FLAGS).get_args()).output().unwrap());
    ran.assert(1, "cannot write out/");
    assert!(scratch.read("out/journal.txt").ends_with("}\n"));
    assert!(scratch.games("out").iter().all(|game| game.moves().len() == 16));
    assert_resumes(&scratch, &engines);
}
