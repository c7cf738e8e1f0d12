//! A file in version 2 of the games' format, which holds a whole game and an unfinished one.

use std::fs;

use crate::{run_in, version_1};

#[test]
fn brief_games_are_added_to() {
    let (folder, games) = (version_1::folder(), include_bytes!("version-2/brief.games"));
    assert_eq!(games[8..12], [2, 0, 0, 0]);
    fs::write(folder.path().join("2.games"), games).unwrap();
    let play = |games| {
        let line =
            format!("selfplay --evalfile 1.net --nodes 20 --brief --out 2.games --games {games}");
        run_in(&folder, &line).success()
    };
    assert_eq!(play(2), "2 games (1 drawn), 244 positions\n");
    run_in(&folder, "calibrate 2.games").assert_refused("unfinished games");
    assert!(play(3).starts_with("3 games"));
}
