//! What the runner itself costs, against a mock that answers at once.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use crate::harness::Scratch;
use crate::mock::mock;

/// Plays so many games, prints the costs, and gives the runner's peak memory in bytes.
fn measure(games: u64) -> u64 {
    let scratch = Scratch::new();
    let flags = format!("--games {games} --tc 600 --maxmoves 60");
    let mut command = scratch.tournament(&[mock("a", ""), mock("b", "")], &flags);
    let began = Instant::now();
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let read = |file: &str| fs::read_to_string(format!("/proc/{}/{file}", run.id())).unwrap();
    let mut peak_kib = 0;
    // A process that has ended has no memory to report, but keeps its times until it is reaped.
    while let Some((_, rest)) = read("status").split_once("VmHWM:") {
        peak_kib = rest.split_whitespace().next().unwrap().parse().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let wall_ms = began.elapsed().as_secs_f64() * 1e3;
    let ticks: f64 = read("stat").split(' ').skip(13).take(2).flat_map(str::parse::<f64>).sum();
    assert!(run.wait().unwrap().success());
    let moves = scratch.read("out/games.pgn").matches("/7 ").count() as f64;
    let (cpu, wall) = (10.0 * ticks / moves, wall_ms / moves);
    let megabytes = fs::metadata(scratch.path("out/report.html")).unwrap().len() as f64 / 1e6;
    println!(
        "{games} games, {moves} moves: {cpu:.3} ms of the runner's CPU a move, \
         {wall:.3} ms in all, peak {peak_kib} KiB, report {megabytes:.1} MB"
    );
    peak_kib << 10
}

#[test]
#[ignore = "plays 11,000 games; add --nocapture for the figures"]
fn memory_grows_only_by_the_results() {
    let (few, many) = (measure(1_000), measure(10_000));
    // A game's moves take some 3,000 bytes.
    assert!(many < few + 9_000 * 250, "{few} bytes, then {many}");
}
