//! The engine with tables, and with only what it has built in.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use chuhe::engine::{Conclusion, Engine, Score, Task};
use chuhe::{Game, GameResult};
use tempfile::TempDir;

use crate::{built, engine_with, name};

/// A horse beats an advisor, but slowly.
const HORSE: &str = "4k4/4a4/9/9/9/9/9/9/9/3K3N1 w";

fn search(engine: &mut Engine, game: &str, nodes: u64) -> Conclusion {
    engine.clear();
    engine.set_game(game.parse().unwrap());
    engine.search(Task::for_nodes(nodes)).unwrap()
}

fn centipawns(conclusion: &Conclusion) -> i32 {
    match conclusion.score() {
        Score::Centipawns(lead) => lead,
        mate => panic!("{mate:?}"),
    }
}

fn plies_to_mate(engine: &mut Engine, game: &str) -> u16 {
    match search(engine, game, 200).score() {
        Score::WinIn(plies) => plies,
        score => panic!("{score:?}"),
    }
}

/// What the program says up to its move.
fn transcript(commands: &str) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{commands}").unwrap();
    let mut said = String::new();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    while !said.contains("bestmove") && output.read_line(&mut said).unwrap() > 0 {}
    child.wait().unwrap();
    said
}

#[test]
fn a_mate_is_exact_and_comes_with_its_whole_line() {
    let mut engine = engine_with(built(&["KNvKA"]).path());
    let found = search(&mut engine, HORSE, 200);
    let line = &found.progress.lines[0].moves;
    assert_eq!(found.score(), Score::WinIn(line.len() as u16));
    assert!(line.len() > 20 && found.progress.endgame_hits > 0);
    let mut game: Game = HORSE.parse().unwrap();
    line.iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(game.outcome().map(|outcome| outcome.result), Some(GameResult::RedWins));

    let mate = engine.solve(Task::for_nodes(200)).unwrap().unwrap();
    assert_eq!((mate.line.len(), mate.is_shortest), (line.len(), true));
}

#[test]
fn a_capture_into_a_table_is_seen_as_a_mate() {
    let mut engine = engine_with(built(&["KNvKA"]).path());
    let found = search(&mut engine, "4k4/4a4/9/9/9/9/9/6r2/9/3K3N1 w", 2000);
    assert_eq!(found.decision.mv.to_string(), "h0g2");
    assert!(matches!(found.score(), Score::WinIn(20..)), "{:?}", found.score());
}

#[test]
fn a_mate_is_not_claimed_past_the_move_limit() {
    let mut engine = engine_with(built(&["KNvK"]).path());
    let bare = "4k4/9/9/9/9/9/9/9/9/3K3N1 w";
    let plies = plies_to_mate(&mut engine, bare);
    let at = |count| format!("{bare} - - {count} 90");
    assert_eq!(plies_to_mate(&mut engine, &at(120 - plies)), plies);
    assert_eq!(search(&mut engine, &at(121 - plies), 100_000).score(), Score::Centipawns(0));
}

#[test]
fn a_capture_in_time_saves_a_mate_that_is_too_far_off() {
    let mut engine = engine_with(built(&["KRvKA"]).path());
    let found = search(&mut engine, "4k4/9/R2a5/9/9/9/9/9/9/5K3 w - - 118 90", 2000);
    assert_eq!(found.decision.mv.to_string(), "a7d7");
    assert!(matches!(found.score(), Score::WinIn(3..)), "{:?}", found.score());
}

#[test]
fn a_win_is_not_thrown_away_by_a_third_occurrence() {
    let mut engine = engine_with(built(&["KNvKA"]).path());
    let line = search(&mut engine, HORSE, 200).progress.lines[0].moves.clone();
    // Start a move into the best line, and come back to its beginning twice.
    let mut game: Game = HORSE.parse().unwrap();
    game.play(line[0]).unwrap();
    let mut game = Game::new(game.position().clone());
    let back = |mv: chuhe::Move| chuhe::Move::new(mv.to(), mv.from());
    let cycle = [line[1], back(line[0]), back(line[1]), line[0]];
    cycle.iter().cycle().take(7).for_each(|&mv| game.play(mv).unwrap());
    while game.outcome().is_none() {
        engine.set_game(game.clone());
        let mv = engine.search(Task::for_nodes(20_000)).unwrap().decision.mv;
        assert!(game.plies() > 7 || mv != line[0]);
        game.play(mv).unwrap();
    }
    assert_eq!(game.outcome().map(|outcome| outcome.result), Some(GameResult::RedWins));
}

#[test]
#[ignore = "builds thirty million entries"]
fn a_draw_that_needs_a_forbidden_chase_is_lost() {
    let (folder, fen) = (built(&["KCPvKAAB"]), "2P2k3/4a4/4ba3/5C3/9/9/9/5K3/9/9 b");
    let table = crate::endgame(&["probe", "--tables", name(&folder), "--fen", fen]).out;
    assert!(table.starts_with("Black to move: draw"), "{table}");
    let score = search(&mut engine_with(folder.path()), fen, 200_000).score();
    assert!(matches!(score, Score::LossIn(_)), "{score:?}");
}

#[test]
fn a_draw_scores_nothing_and_gives_nothing_away() {
    let mut engine = engine_with(built(&["KNvKBB"]).path());
    let found = search(&mut engine, "2b1k4/9/4b4/9/6N2/9/9/9/9/3K5 w", 5000);
    assert_eq!(found.score(), Score::Centipawns(0));
    assert_eq!(found.decision.mv.from().to_string(), "g5");
}

#[test]
fn tables_come_from_bytes_and_can_be_switched_off() {
    let (mut engine, soldier) = (Engine::new(), "4k4/9/9/9/9/9/P8/9/9/3K5 w");
    assert!(engine.set_endgame_tables(vec![b"a typo".to_vec()]).is_err());
    engine.set_endgame_tables(vec![include_bytes!("version-1.egt").to_vec()]).unwrap();
    assert!(plies_to_mate(&mut engine, soldier) > 10);

    let mut options = engine.options().clone();
    options.use_endgame_tables = false;
    assert!(engine.set_options(options).is_empty());
    let found = search(&mut engine, soldier, 200);
    assert!(centipawns(&found) > 200 && found.progress.endgame_hits == 0);
}

#[test]
fn both_dialects_take_folders_and_count_their_hits() {
    let [horse, soldier] = [built(&["KNvKA"]), built(&["KPvK"])];
    let paths = format!("{};{}", name(&soldier), name(&horse));
    let go = format!("position fen {HORSE}\ngo depth 2");
    let said = transcript(&format!("uci\nsetoption name EgtbPaths value {paths}\n{go}"));
    assert!(said.contains(" score mate 1") && said.contains(" tbhits "), "{said}");
    let said = transcript(&format!("ucci\nsetoption egtbpaths {paths}\n{go}"));
    assert!(said.contains(" score 99") && said.contains(" tbhits "), "{said}");
    let said =
        transcript(&format!("ucci\nsetoption useegtb false\nsetoption egtbpaths {paths}\n{go}"));
    assert!(said.contains("option useegtb type check") && !said.contains("tbhits"), "{said}");
}

#[test]
fn missing_and_damaged_tables_give_one_message_and_play_goes_on() {
    let play = |folder: &str, cause: &str| {
        let said = transcript(&format!(
            "uci\nsetoption name EgtbPaths value {folder}\nposition fen {HORSE}\ngo depth 2"
        ));
        let messages: Vec<_> =
            said.lines().filter(|line| line.starts_with("info string")).collect();
        assert!(
            messages.len() == 1 && messages[0].contains(cause) && said.contains("bestmove"),
            "{said}"
        );
        said.contains("score mate")
    };
    let folder = built(&["KNvKA", "KPvKA"]);
    fs::remove_file(folder.path().join("KPvK.egt")).unwrap();
    assert!(play(name(&folder), "KPvK is missing"));
    for file in ["KNvKA.egt", "KPvKA.egt"].map(|file| folder.path().join(file)) {
        fs::write(&file, &fs::read(&file).unwrap()[..50]).unwrap();
    }
    assert!(!play(name(&folder), "KNvKA.egt: it is damaged or cut short (and 1 more)"));
    assert!(!play(name(&TempDir::new().unwrap()), "no endgame table"));
    assert!(!play("no such folder", "no such folder"));
}

#[test]
fn without_files_textbook_draws_score_little_and_wins_are_no_mates() {
    let mut engine = Engine::new();
    for draw in [
        "2b1k4/9/4b4/9/9/9/9/C7C/9/3K5 w",
        "P1P1k3P/9/9/9/9/9/9/9/9/3K5 w",
        "2bak4/4a4/4b4/9/9/9/9/R3B4/4A4/2BK1A3 w",
    ] {
        assert!(centipawns(&search(&mut engine, draw, 5000)).abs() <= 50, "{draw}");
    }
    assert!(centipawns(&search(&mut engine, HORSE, 5000)) > 200);
}
