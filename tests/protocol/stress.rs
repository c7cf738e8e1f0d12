//! Random interleavings of commands: every `go` gets one result, legal for its position.
//!
//! `CHUHE_STRESS` sets the number of commands, and `CHUHE_SEED` the first seed.

use std::env;
use std::thread;
use std::time::Duration;

use chuhe::Game;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::client::*;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap())
}

#[test]
fn every_go_gets_one_legal_result() {
    let (commands, seed) = (setting("CHUHE_STRESS", 800), setting("CHUHE_SEED", 1));
    // One long session shows that memory stays flat, and short ones vary the ending.
    session(seed, commands - commands / 5);
    (1..=commands / 100).for_each(|n| session(seed + n, 20));
}

fn session(seed: u64, commands: u64) {
    println!("seed {seed}");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut engine = Client::new(["ucci", "uci"].choose(&mut rng).unwrap());
    engine.send("setoption hashsize 4");
    let mut current = Some(Game::default());
    let mut asked = Vec::new();
    for _ in 0..commands {
        let line = match rng.random_range(0..20) {
            0..6 => {
                asked.push(current.clone());
                random_go(&mut rng)
            }
            6..9 => {
                let (line, game) = random_position(&mut rng);
                current = game;
                line
            }
            9..12 => "stop".into(),
            12..14 => ["ponderhit", "ponderhit draw"].choose(&mut rng).unwrap().to_string(),
            14 => format!("setoption threads {}", rng.random_range(1..=8)),
            15 => format!("setoption hashsize {}", rng.random_range(1..=4)),
            16 => format!("setoption multipv {}", rng.random_range(1..=3)),
            17 => ["ucinewgame", "setoption clearhash", "probe startpos"]
                .choose(&mut rng)
                .unwrap()
                .to_string(),
            18 => {
                check(&engine.ask("stop"), &mut asked);
                assert_memory_is_flat(&engine);
                continue;
            }
            _ => "eval".into(),
        };
        engine.send(line);
        if rng.random_ratio(1, 3) {
            thread::sleep(Duration::from_micros(rng.random_range(0..3000)));
        }
    }
    let rest = if rng.random() { engine.send("quit").rest() } else { engine.close() };
    check(&rest, &mut asked);
}

fn random_go(rng: &mut impl RngExt) -> String {
    let size = rng.random_range(0..5);
    let limit = match rng.random_range(0..6) {
        0 => "infinite".into(),
        1 => format!("depth {size}"),
        2 => format!("nodes {}", size * 300),
        3 => format!("movetime {size}"),
        4 => format!("mate {} movetime 5", size + 1),
        _ => format!("time {0} wtime {0} btime {0}", size * 40),
    };
    format!("go {} {limit}", ["", "", "ponder", "draw"].choose(rng).unwrap())
}

fn random_position(rng: &mut impl RngExt) -> (String, Option<Game>) {
    let fen = [START, START, MATE_IN_ONE, MATED].choose(rng).unwrap();
    let (mut line, mut game) = (format!("position fen {fen} moves"), game(fen, ""));
    for _ in 0..rng.random_range(0..60) {
        let Some(&mv) = game.position().legal_moves().choose(rng) else { break };
        game.play(mv).unwrap();
        line += &format!(" {mv}");
    }
    if rng.random_ratio(1, 10) { (line + " a0i9", None) } else { (line, Some(game)) }
}

/// Checks that `lines` answer exactly the searches that were asked for.
fn check(lines: &[String], asked: &mut Vec<Option<Game>>) {
    assert_eq!(results(lines), asked.len(), "{lines:?}");
    for (result, game) in lines.iter().filter(|line| is_result(line)).zip(asked.drain(..)) {
        match game.filter(|game| !game.position().legal_moves().is_empty()) {
            Some(game) => Search { before: Vec::new(), result: result.clone() }.assert_legal(&game),
            None => assert!(["nobestmove", "bestmove (none)"].contains(&result.as_str())),
        }
    }
}

fn assert_memory_is_flat(engine: &Client) {
    if cfg!(target_os = "linux") && env::var_os("CHUHE_RUNNER").is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
        assert!(peak.parse::<u64>().unwrap() < (4 + 35) << 10, "a peak of {peak} KiB");
    }
}
