//! Files that a release wrote in version 1 of each format, with what that release made of them.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use tempfile::TempDir;

use crate::run_in;

/// Holds the network `1.net`, its games `1.games`, and a run on them cut short in `2.net.checkpoint`.
pub fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let unpack = |packed: &[u8]| miniz_oxide::inflate::decompress_to_vec_zlib(packed).unwrap();
    for (name, bytes) in [
        ("1.net", unpack(include_bytes!("version-1/net.zlib"))),
        ("1.games", include_bytes!("version-1/two.games").to_vec()),
        ("2.net.checkpoint", unpack(include_bytes!("version-1/checkpoint.zlib"))),
    ] {
        assert_eq!(bytes[8..12], [1, 0, 0, 0]);
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn a_network_gives_the_same_scores() {
    let folder = folder();
    for (fen, score) in [
        ("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b", "Score: -17 for Black"),
        ("2bak4/4a4/9/2p3N2/9/9/3c5/9/4A4/R4K3 b", "Score: -278 for Black"),
        ("5k3/4P4/9/9/9/9/9/4B4/3K5/2r6 w", "Score: -238 for Red"),
    ] {
        let mut program = crate::program();
        let mut engine = program
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let commands =
            format!("uci\nsetoption name EvalFile value 1.net\nposition fen {fen}\neval\n");
        engine.stdin.take().unwrap().write_all(commands.as_bytes()).unwrap();
        let out = String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap();
        assert!(out.contains(score), "{out}");
    }
}

#[test]
fn games_are_added_to() {
    let folder = folder();
    let play = |games| {
        run_in(
            &folder,
            &format!("selfplay --evalfile 1.net --nodes 20 --out 1.games --games {games}"),
        )
    };
    assert_eq!(play(2).success(), "2 games (1 drawn), 141 positions\n");
    assert!(play(3).success().starts_with("3 games"));
}

#[test]
fn a_checkpoint_resumes_with_its_weights_and_moments() {
    let run = run_in(
        &folder(),
        "train 1.games --init 1.net --epochs 12 --batch 16 --rate 0.0005 --out 2.net",
    );
    let losses =
        run.err.lines().filter_map(|line| line.split([' ', ',']).nth(3)?.parse::<f64>().ok());
    let losses: Vec<_> = losses.collect();
    assert!(run.err.starts_with("epoch 3:") && losses.len() == 10, "{}", run.err);
    for (loss, released) in losses.into_iter().zip([0.01493, 0.01477, 0.01279, 0.01061]) {
        assert!((loss - released).abs() < 0.0005, "{}", run.err);
    }
    run.success();
}
