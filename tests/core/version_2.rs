//! Files in version 2 of the games' format. Each holds a whole game and an unfinished one.

use std::fs;

use crate::{run_in, version_1};

fn assert_added_to(games: &[u8], flags: &str, count: &str) {
    let folder = version_1::folder();
    assert_eq!(games[8..12], [2, 0, 0, 0]);
    fs::write(folder.path().join("2.games"), games).unwrap();
    let play = |games| {
        let line = format!("selfplay --evalfile 1.net {flags} --out 2.games --games {games}");
        run_in(&folder, &line).success()
    };
    assert_eq!(play(2), count);
    run_in(&folder, "calibrate 2.games").assert_refused("unfinished games");
    run_in(&folder, "train 2.games --init 1.net --epochs 1 --out 3.net").success();
    assert!(play(3).starts_with("3 games"));
}

#[test]
fn brief_games_are_added_to() {
    let games = include_bytes!("version-2/brief.games");
    assert_added_to(games, "--nodes 20 --brief", "2 games (1 drawn), 244 positions\n");
}

#[test]
fn games_with_variations_are_added_to() {
    let games = include_bytes!("version-2/take-backs.games");
    assert_added_to(games, "--nodes 2 --brief --take-backs", "2 games (1 drawn), 229 positions\n");
}
