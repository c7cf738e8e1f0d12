//! The handshake, and what each option does.

use std::fs;

use crate::client::*;

/// Black's chariots mate unless Red checks for ever, which the Asian rules forbid.
const ENDLESS_CHECKS: &str =
    "4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w - - 0 1 moves i8i9 e9e8 i9i8 e8e9 i8i9 e9e8";

#[test]
fn the_handshake_suits_every_client() {
    for dialect in ["ucci", "uci"] {
        let lines = Client::spawn(&mut chuhe()).greet(dialect);
        assert!(lines[0].starts_with("id name Chuhe ") && lines.len() < 50);
        for line in &lines {
            for word in ["draw", "resign", "bestmove", "UCI_Variant", "UCI_Chess960", "  "] {
                assert!(!line.contains(word), "{line}");
            }
            for key in ["name", "type", "default"] {
                assert!(line.matches(key).count() <= 1 && !line.ends_with(key), "{line}");
            }
            if line.contains("type combo") {
                assert_eq!(field(line, "var"), field(line, "default"));
            }
        }
        let milliseconds = "option usemillisec type check default true".to_owned();
        assert_eq!(lines.contains(&milliseconds), dialect == "ucci");
    }
}

#[test]
fn every_declared_default_is_taken_in_silence() {
    for dialect in ["ucci", "uci"] {
        let mut engine = Client::spawn(&mut chuhe());
        for line in engine.greet(dialect) {
            let Some((name, _)) = line.split_once(" type ") else { continue };
            let value = field(&line, "default").unwrap_or_default();
            assert_silent(&engine.ask(format!("set{name} value {value}")));
        }
    }
}

#[test]
fn the_first_handshake_picks_the_dialect() {
    let mut engine = Client::new("uci");
    assert_says(&engine.ask("ucci"), "already uci");
    assert!(engine.search("go depth 1").last_info().contains(" score cp "));
    assert!(engine.greet("uci").len() > 5);
}

#[test]
fn options_are_read_in_every_spelling() {
    let lines_of = |search: Search| field(search.last_info(), "multipv").map(String::from);
    for dialect in ["ucci", "uci"] {
        let mut engine = Client::new(dialect);
        for (line, lines) in
            [("multipv 2", "2"), ("name MULTIPV value 3", "3"), ("Multi PV  4 ", "4")]
        {
            let search = engine.search(format!("setoption {line}\ngo depth 2"));
            assert_eq!(lines_of(search).unwrap(), lines);
        }
        for line in [
            "Hash 2",
            "name hashsize value 0",
            "threads 0",
            "ponder on",
            "ponder 0",
            "Move Overhead 5",
            "name Repetition Rule value AsianRule",
            "repetition alwaysdraw",
            "drawmoves 50",
            "evalfile",
            "name EvalFile value <empty>",
            "knowledge none",
            "promotion false",
            "x y z",
        ] {
            assert_silent(&engine.ask(format!("setoption {line}")));
        }
    }
}

#[test]
fn a_value_that_is_not_taken_as_it_stands_is_reported() {
    let mut engine = Client::new("ucci");
    for (line, why) in [
        ("hashsize -3", "so -3 becomes 1"),
        ("hashsize 2 GB", "not '2 GB'"),
        ("bookfiles no such book", "no such book"),
        ("hashsize lots", "not 'lots'"),
        ("multipv", "multipv is 1 to 128, not ''"),
        ("occurrences 5", "becomes 4"),
        ("ponder maybe", "true or false"),
        ("repetition chineserule", "chineserule becomes asianrule"),
        ("repetition SkyRule", "one of asianrule, checkban, allowall"),
        ("evalfile no such file", "cannot use the network no such file"),
        ("evalfile .", "not a file"),
        ("logfile .", "not a file"),
        ("logfile no/such/folder/log", "cannot log to"),
    ] {
        let answer = engine.ask(format!("setoption {line}"));
        assert_says(&answer, why);
        assert_eq!(answer[0].starts_with("info message error: "), !why.contains("becomes"));
    }
    engine.search("go depth 2").assert_legal(&game(START, ""));
}

#[test]
fn without_usemillisec_the_clock_is_in_seconds() {
    let mut engine = Client::new("ucci");
    engine.send("setoption usebook false\nsetoption usemillisec false");
    // The overhead alone would use up 25 ms, and 25 seconds are ample for the nodes.
    let go = "go time 25 movestogo 1 nodes 50000";
    assert_eq!(engine.search(go).number("nodes"), 50_000);
    assert!(engine.search(format!("setoption usemillisec on\n{go}")).number("nodes") < 5_000);
    // A fixed time is in milliseconds either way.
    assert!(engine.search("setoption usemillisec off\ngo movetime 100").number("time") < 30_000);
}

#[test]
fn the_rule_options_reach_the_search() {
    let mut engine = Client::new("ucci");
    let mut score = |option: &str, position: &str| {
        engine
            .search(format!("setoption {option}\nposition fen {position}\ngo depth 12"))
            .number("score")
    };
    assert!(score("repetition checkban", ENDLESS_CHECKS) < -50);
    assert!(score("repetition allowall", ENDLESS_CHECKS).abs() < 5);
    assert!(score("repetition chineserule", ENDLESS_CHECKS) < -50);
    let chariot_up = "4ka3/4a4/4b4/9/9/9/9/9/9/R2K5 w - - 39 60";
    assert!(score("movelimit 0", chariot_up) > 5);
    assert!(score("drawmoves 20", chariot_up).abs() < 5);
}

#[test]
fn a_bad_network_file_leaves_the_network_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my net.bin");
    fs::write(&path, "not a network").unwrap();
    let mut engine = Client::new("uci");
    let before = engine.ask("eval");
    let refusal = engine.ask(format!("setoption name EvalFile value {}", path.display()));
    assert_says(&refusal, "not a Chuhe network");
    assert_eq!(engine.ask("eval"), before);
}

#[test]
fn the_log_holds_both_sides_with_times_and_spoils_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (log, other) = (folder.path().join("象棋 log.txt"), folder.path().join("game.pgn"));
    fs::write(&other, "precious").unwrap();
    for _ in 0..2 {
        let mut engine = Client::new("ucci");
        assert_silent(&engine.ask(format!("setoption logfile {}", log.display())));
        assert_says(&engine.ask(format!("setoption logfile {}", other.display())), "other than");
        engine.search("go depth 1");
        engine.send("setoption logfile\nquit").rest();
    }
    assert_eq!(fs::read_to_string(other).unwrap(), "precious");
    let text = fs::read_to_string(log).unwrap();
    let times = |what: &str| text.lines().filter(|line| line[12..].starts_with(what)).count();
    assert_eq!([" > go depth 1", " < bestmove ", " < bye"].map(times), [2, 2, 0], "{text}");
}

#[test]
fn two_engines_never_write_one_log() {
    let folder = tempfile::tempdir().unwrap();
    let mut engines = ["uci", "ucci"].map(Client::new);
    for (number, engine) in engines.iter_mut().enumerate() {
        let log = folder.path().join("x.log");
        assert_silent(
            &engine.ask(format!("setoption logfile {}\nsetoption me {number}", log.display())),
        );
    }
    engines.iter_mut().for_each(|engine| _ = engine.close());
    for (number, name) in ["x.log", "x.2.log"].into_iter().enumerate() {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(
            text.matches("setoption me").count() == 1 && text.contains(&format!("me {number}"))
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_path_may_be_in_a_chinese_code_page() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("象棋 巫師")).unwrap();
    let mut engine = Client::spawn(chuhe().current_dir(&folder));
    for encoding in [encoding_rs::GBK, encoding_rs::BIG5] {
        let log = format!("象棋 巫師/{}.log", encoding.name());
        assert_silent(&engine.ask(encoding.encode(&format!("setoption logfile {log}")).0));
        assert!(folder.path().join(log).is_file());
    }
}

#[test]
fn the_fourth_occurrence_can_be_asked_for() {
    let chariot_down = START.replacen('r', "1", 1);
    let mut engine = Client::new("uci");
    engine.send(format!("position fen {chariot_down} moves h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0"));
    let third = "go depth 2 searchmoves g7h9";
    assert!(engine.search(third).number("cp").abs() < 20);
    assert!(engine.search(format!("setoption occurrences 4\n{third}")).number("cp") < -200);
}

#[test]
fn a_low_level_looks_less_far_and_varies_from_game_to_game() {
    let mut engine = Client::new("uci");
    let full = engine.search("setoption hashsize 1\ngo depth 7");
    engine.send("setoption name Skill Level value 1");
    let weak = [(); 8].map(|()| engine.search("ucinewgame\ngo depth 7"));
    assert!(weak.iter().all(|search| search.number("depth") < 4));
    assert!(weak.iter().any(|search| search.number("cp") != weak[0].number("cp")));
    let again = engine.search("setoption skill 20\ngo depth 7");
    assert_eq!(again.number("nodes"), full.number("nodes"));
}

#[test]
fn a_rating_chooses_the_level_only_while_strength_is_limited() {
    let mut engine = Client::new("uci");
    let mut nodes = |commands: &str| {
        engine.search(format!("{commands}\nucinewgame\ngo nodes 30000")).number("nodes")
    };
    assert_eq!(nodes("setoption hashsize 1\nsetoption name UCI_Elo value 500"), 30_000);
    assert!(nodes("setoption name UCI_LimitStrength value true") < 1000);
    assert!((1000..30_000).contains(&nodes("setoption name UCI_Elo value 2000")));
    assert_eq!(nodes("setoption name UCI_LimitStrength value false"), 30_000);
}

#[test]
fn the_chances_of_each_result_are_shown_on_request() {
    let mut engine = Client::new("uci");
    let mut odds = |fen: &str| -> Option<[u32; 3]> {
        engine.send(format!("position fen {fen}\ngo depth 6"));
        let lines = engine.until("bestmove");
        engine.send("setoption name UCI_ShowWDL value true");
        let mut words = lines[lines.len() - 2].split_once(" wdl ")?.1.split(' ');
        Some([(); 3].map(|()| words.next().unwrap().parse().unwrap()))
    };
    let mate = "4k4/8R/9/9/9/9/9/9/9/R2K5 w";
    assert_eq!(odds(mate), None);
    assert_eq!(odds(mate), Some([1000, 0, 0]));
    let [win, draw, loss] = odds("rnbakabnr/9/1c5c1/4p4/9/9/4P4/1C5C1/9/1NBAKABN1 w").unwrap();
    assert!(win + draw + loss == 1000 && loss > 900, "{win} {draw} {loss}");
    let [_, draw, _] = odds("3akab2/9/4b4/9/p8/8P/9/4B4/9/3AKAB2 w").unwrap();
    assert!(draw > 800, "{draw}");
}
