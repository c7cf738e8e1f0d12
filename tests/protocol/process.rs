//! Closed pipes, scarce memory and few processors.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::client::*;

/// The engine, started by a shell that has first run `setup`.
fn after(setup: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{setup} && exec \"$0\"")).arg(binary());
    shell
}

#[test]
fn a_closed_input_ends_it_quietly() {
    for setup in ["exec <&-", "exec </dev/null", "exec </"] {
        let output = after(setup).output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty() && output.stderr.is_empty());
    }
}

#[test]
fn a_closed_output_ends_it_quietly_while_the_input_stays_open() {
    for line in ["ucci", "go infinite", "go depth 99", "go perft 2", "bench"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child =
            chuhe().stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // Another test's fork may hold the reading end for a moment, so keep it talking.
        let mut lines = std::iter::once(line).chain(std::iter::repeat_n("isready", 6000));
        let ended = lines.any(|line| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            writeln!(input, "{line}").is_err()
        });
        assert!(ended, "{line}");
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn in_256_mib_each_limit_is_a_clear_refusal() {
    let mut engine = Client::spawn(&mut after("ulimit -v 262144"));
    engine.greet("ucci");
    assert_says(&engine.ask("setoption hashsize 4096"), "not enough memory");
    let clamped = engine.ask("setoption hashsize 99999999999");
    assert_says(&clamped[..1], "hashsize is 1 to");
    assert_says(&clamped[1..], "not enough memory");

    let megabyte = vec![b'x'; 1 << 20];
    (0..300).for_each(|_| engine.child.stdin.as_mut().unwrap().write_all(&megabyte).unwrap());
    assert_says(&engine.ask(""), "1 MiB");
    let moves = "h0g2 h9g7 g2h0 g7h9 ".repeat(50_000);
    assert_says(&engine.ask(format!("position startpos moves {moves}")), "20000 plies");

    assert_silent(&engine.ask("position startpos\nsetoption hashsize 128"));
    engine.search("go depth 4").assert_legal(&game(START, ""));
    assert_says(&engine.ask("setoption threads 99999")[..1], "threads is 1 to");
    engine.search("go depth 4").assert_legal(&game(START, ""));
    assert_eq!(engine.send("quit").rest(), ["bye"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_default_table_that_does_not_fit_gives_way_to_a_smaller_one() {
    let search = Client::spawn(&mut after("ulimit -v 70000")).search("go depth 3");
    assert_says(&search.before[..1], "not enough memory");
    search.assert_legal(&game(START, ""));
}

#[test]
#[cfg(target_os = "linux")]
fn no_more_threads_search_than_there_are_processors() {
    let mut engine = Client::new("uci");
    assert_silent(&engine.ask("setoption threads 256"));
    engine.send("go infinite").until("info depth 5");
    let threads = std::fs::read_dir(format!("/proc/{}/task", engine.child.id())).unwrap().count();
    // Two more read the input and obey it.
    assert_eq!(threads, std::thread::available_parallelism().unwrap().get().min(256) + 2);
}
