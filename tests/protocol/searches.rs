//! Every command that concerns a search, and the order in which commands run.

use crate::client::*;

const WINNING: &str = "3k5/9/9/p8/9/9/9/9/4A4/RN2K3R w";
const LOSING: &str = "1n2k3r/r3a4/9/9/9/9/P8/9/9/3K5 w";

#[test]
fn every_kind_of_limit_ends_with_a_score_and_a_legal_move() {
    for dialect in ["ucci", "uci"] {
        let mut engine = Client::new(dialect);
        engine.send("setoption usebook false\nposition startpos moves h2e2 h9g7 e2e6");
        for limit in [
            "depth 3",
            "depth 0",
            "depth -1",
            "nodes 500",
            "nodes 0",
            "movetime 20",
            "movetime 0",
            "time 0",
            "time -40 increment 0",
            "time 300",
            "opptime 9 time 300 movestogo 3",
            "time 100 increment 10 opptime 100 oppincrement 10",
            "time 9999999 movetime 10",
            "btime 200 wtime 99999999 winc 99999999",
            "wtime 100",
            "btime 100 movestogo 0",
            "time 99999999999999999999999 depth 2",
            "mate 1 depth 2",
        ] {
            let search = engine.search(format!("go {limit}"));
            search.assert_legal(&game(START, "h2e2 h9g7 e2e6"));
            assert_eq!(field(search.last_info(), "pv"), Some(search.best()), "{limit}");
        }
    }
}

#[test]
fn info_lines_have_the_layout_that_every_client_reads() {
    for (dialect, layout) in [
        ("ucci", "info depth score time nodes nps pv"),
        ("uci", "info depth seldepth multipv score cp time nodes nps hashfull pv"),
    ] {
        let search = Client::new(dialect).search("go depth 4");
        assert_eq!(search.number("depth"), 4);
        for line in &search.before {
            let keys = line.split(' ').filter(|word| !word.ends_with(|c: char| c.is_ascii_digit()));
            assert_eq!(keys.collect::<Vec<_>>().join(" "), layout);
        }
    }
}

#[test]
fn a_long_search_tells_of_its_root_moves_and_ends_with_the_line_of_its_move() {
    let mut engine = Client::new("uci");
    let lines = engine.send("go infinite").until("info currmove ");
    assert!(field(lines.last().unwrap(), "currmovenumber").is_some());
    let search = engine.search("stop");
    let line = search.last_info().split_once(" pv ").unwrap().1;
    assert!(line.starts_with(&search.result.replace("bestmove ", "").replace("ponder ", "")));
    assert!(search.result.contains(" ponder "));
}

#[test]
fn a_short_fixed_time_is_used_for_searching() {
    let mut engine = Client::new("uci");
    for time in [10, 20, 30] {
        engine.send("setoption moveoverhead 1000");
        assert!(engine.search(format!("go movetime {time}")).number("time") >= time / 2);
    }
}

#[test]
fn scores_are_in_each_dialects_units() {
    let both = |fen: &str| {
        ["ucci", "uci"].map(|dialect| Client::new(dialect).search(format!("fen {fen}\ngo depth 8")))
    };
    let [ucci, uci] = both(&START.replacen("rn", "r1", 1));
    assert!(uci.number("cp") > 100);
    assert_eq!(ucci.number("score"), uci.number("cp") / 4);
    let [ucci, uci] = both(MATE_IN_ONE);
    assert_eq!((ucci.number("score"), uci.number("mate")), (9999, 1));
    let [ucci, uci] = both("4k4/8R/9/p8/9/9/9/9/9/1R1K5 b");
    assert_eq!((ucci.number("score"), uci.number("mate")), (-9998, -1));
}

#[test]
fn a_side_with_no_move_says_so() {
    for (dialect, none) in [("ucci", "nobestmove"), ("uci", "bestmove (none)")] {
        let search = Client::new(dialect).search(format!("position fen {MATED}\ngo depth 3"));
        assert_silent(&search.before);
        assert_eq!(search.result, none);
    }
}

#[test]
fn a_game_that_an_arbiter_would_have_ended_still_gets_a_move() {
    let shuffle = "h0g2 h9g7 g2h0 g7h9 ".repeat(4);
    let past_limit = format!("{START} - - 130 90");
    let mut engine = Client::new("uci");
    for (fen, moves) in [(START, &*shuffle), (&past_limit, ""), ("3k5/9/9/9/9/9/9/9/9/4K4 w", "")] {
        let search = engine.search(format!("position fen {fen} moves {moves}\ngo depth 4"));
        search.assert_legal(&game(fen, moves));
        assert!(search.last_info().contains(" score "));
    }
}

#[test]
fn every_spelling_of_a_position_is_read() {
    let mut engine = Client::new("ucci");
    let expected = engine.ask("position startpos moves h2e2\nd");
    assert!(expected.iter().any(|line| line.contains("1C2C4/9/RNBAKABNR b")), "{expected:?}");
    let other_letters = START.replace('N', "H").replace('B', "E").replace(" w", " r");
    for line in [
        format!("position fen {START} moves h2e2"),
        format!("position  fen {START} -- 0 1  -- 0 1  moves  h2e2 \r\r"),
        format!("position fen {START} 0 1 moves H2-E2"),
        format!("fen {other_letters} - - 0 0 moves h2e2"),
        format!("position fen {} - - 0 1 moves h2e2", START.replace(" w", "[] w")),
        format!("position fen {}_-_-_0_1 moves h2e2", START.replace(" w", "[]_w")),
        "\tstartpos\tmoves h2e2".to_owned(),
    ] {
        assert_eq!(engine.ask(format!("startpos moves\n{line}\nd")), expected, "{line}");
    }
}

#[test]
fn bans_last_until_the_next_position() {
    let mut engine = Client::new("ucci");
    let position = format!("position fen {MATE_IN_ONE}");
    let mate = engine.search(format!("{position}\ngo depth 2")).best().to_owned();
    assert_ne!(engine.search(format!("banmoves {mate} e5e6\ngo depth 2")).best(), mate);
    assert_ne!(engine.search("go depth 2").best(), mate);
    assert_eq!(engine.search(format!("{position}\ngo depth 2")).best(), mate);
    let all = game(MATE_IN_ONE, "").position().legal_moves();
    all.iter().for_each(|mv| _ = engine.send(format!("banmoves {mv}")));
    assert_eq!(engine.search("go depth 2").result, "nobestmove");
}

#[test]
fn searchmoves_narrows_the_choice_unless_none_is_legal() {
    let mut engine = Client::new("uci");
    assert_eq!(engine.search("go depth 3 searchmoves e0e1 e5e6").best(), "e0e1");
    assert_eq!(engine.search("go searchmoves a0a1 depth 3").best(), "a0a1");
    let search = engine.search("go depth 1 searchmoves e5e6");
    assert_says(&search.before[..1], "searchmoves");
    search.assert_legal(&game(START, ""));
}

#[test]
fn the_result_is_held_until_stop_or_ponderhit() {
    let mut engine = Client::new("ucci");
    for (fen, go, release) in [
        (MATE_IN_ONE, "go infinite", "stop"),
        (MATE_IN_ONE, "go ", "stop"),
        (MATED, "go infinite", "stop"),
        (START, "go infinite depth 1\nponderhit", "stop"),
        (START, "go ponder depth 1", "ponderhit"),
        (START, "go ponder depth 1", "stop"),
        (START, "go ponder time 50 increment 0", "ponderhit"),
        (MATE_IN_ONE, "go ponder\nponderhit", "stop"),
    ] {
        engine.send(format!("position fen {fen}\n{go}")).assert_no_result();
        engine.search(release);
        assert_silent(&engine.ask("stop\nponderhit\nstop"));
    }
}

#[test]
fn a_burst_runs_in_order_with_one_result_for_each_go() {
    let mut engine = Client::spawn(&mut chuhe());
    engine.send(
        "ucci\nstop\ngo depth 5\nstartpos moves h2e2\ngo infinite\nsetoption hashsize 2\n\
         startpos moves h2e2 h9g7\ngo ponder depth 2\nponderhit",
    );
    assert_eq!(engine.result().number("depth"), 5);
    engine.result().assert_legal(&game(START, "h2e2"));
    assert_eq!(engine.result().number("depth"), 2);
    assert_eq!(results(&engine.ask("go depth 99\ngo nodes 99999999999\nstop")), 2);
}

#[test]
fn questions_are_answered_in_mid_search() {
    let lines =
        Client::new("ucci").ask("go depth 99\nd\neval\nprobe startpos\nsetoption threads 2");
    for start in ["Fen: ", "Score: ", "pophash"] {
        assert!(lines.iter().any(|line| line.starts_with(start)), "{start}: {lines:?}");
    }
    assert_eq!(results(&lines), 0);
}

#[test]
fn quit_ends_a_search() {
    let lines = Client::new("ucci").send("go depth 99\nquit\ngo depth 1").rest();
    assert_eq!((results(&lines), lines.last().unwrap().as_str()), (1, "bye"));
    assert_silent(&Client::new("uci").send("quit").rest());
}

#[test]
fn the_end_of_input_finishes_a_bounded_search_and_stops_any_other() {
    let mut engine = Client::new("uci");
    engine.send("go depth 6").child.stdin = None;
    assert_eq!(engine.result().number("depth"), 6);
    assert_silent(&engine.rest());
    for go in ["go", "go infinite", "go ponder depth 2", "go depth 2\ngo infinite"] {
        assert_eq!(results(&Client::new("uci").send(go).close()), go.lines().count());
    }
}

#[test]
fn batch_reads_nothing_while_thinking() {
    let mut engine = Client::new("ucci");
    engine.send("setoption batch true\ngo depth 6\nstop\nisready\ngo infinite\nquit");
    assert_eq!(engine.result().number("depth"), 6);
    let rest = engine.rest();
    assert_eq!((rest[0].as_str(), results(&rest)), ("readyok", 1));
}

#[test]
fn a_draw_is_accepted_only_without_the_better_game() {
    let mut engine = Client::new("ucci");
    for (fen, go, draw) in [
        (WINNING, "go draw depth 3", false),
        (LOSING, "go draw depth 3", true),
        (LOSING, "go depth 3", false),
        (LOSING, "go ponder depth 3\nponderhit draw", true),
        (LOSING, "go depth 99\nponderhit draw\nstop", true),
        ("3k5/9/9/9/9/9/9/9/4A4/4K4 w", "go depth 3", true),
    ] {
        let search = engine.search(format!("position fen {fen}\n{go}"));
        assert_eq!(search.result.ends_with(" draw"), draw, "{fen} {go}");
    }
}

#[test]
fn it_resigns_only_when_allowed_and_lost() {
    let mut engine = Client::new("ucci");
    let lost = "4k4/8R/9/p8/9/9/9/9/9/1R1K5 b";
    for (giveup, fen, resigns) in [(false, lost, false), (true, lost, true), (true, START, false)] {
        let search = engine.search(format!("setoption giveup {giveup}\nfen {fen}\ngo depth 8"));
        assert_eq!(search.result.ends_with(" resign"), resigns);
    }
}

#[test]
fn probe_shows_the_table_until_it_is_cleared() {
    let mut engine = Client::new("ucci");
    for clear in ["setoption newgame", "ucinewgame", "setoption name Clear Hash"] {
        let search = engine.search("go depth 5");
        let probe = format!("probe startpos moves {}", search.best());
        let entry = engine.ask(&probe).remove(0);
        assert!(entry.starts_with("pophash bestmove ") && entry.contains("bound "), "{entry}");
        assert_eq!(engine.ask(format!("{clear}\n{probe}")), ["pophash"]);
    }
}

#[test]
fn a_new_game_makes_a_search_repeat_itself() {
    let mut engine = Client::new("uci");
    let [first, second] = [(); 2].map(|()| engine.search("ucinewgame\ngo depth 6"));
    assert_eq!((first.number("nodes"), &first.result), (second.number("nodes"), &second.result));
}

#[test]
fn perft_counts_and_can_be_stopped() {
    let lines = Client::spawn(&mut chuhe()).send("go perft 4\nquit").rest();
    assert_eq!((lines.len(), lines[44].as_str()), (45, "Nodes searched: 3290240"));
    let mut engine = Client::new("uci");
    assert_eq!(engine.send("go perft 0").until("Nodes"), ["Nodes searched: 1"]);
    assert_says(&engine.send("go perft 300").until("info"), "64 at most");
    assert_says(&engine.ask("go perft 20\nstop"), "stopped");
    engine.ask("go perft 20");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_says(&engine.send("quit").rest(), "stopped");
}

#[test]
fn eval_shows_what_each_piece_is_worth() {
    let lines = Client::new("uci").ask(format!("position fen {WINNING}\neval"));
    let score = lines.iter().find_map(|line| field(line, "Score:")).unwrap();
    assert!(score.parse::<i32>().unwrap() > 400, "{lines:?}");
    assert!(lines.iter().any(|line| line.contains("R+")), "{lines:?}");
}

#[test]
fn probe_sees_the_table_of_a_running_search() {
    let mut engine = Client::new("ucci");
    engine.send("go infinite").until("info depth 3");
    let answer = engine.send("probe startpos").until("pophash");
    assert!(answer.last().unwrap().starts_with("pophash bestmove "), "{answer:?}");
}

#[test]
fn go_mate_ends_with_the_mate_or_with_the_proof_that_there_is_none() {
    let mut engine = Client::new("uci");
    engine.search("go mate 2").assert_legal(&game(START, ""));
    assert_eq!(engine.search(format!("fen {MATE_IN_ONE}\ngo mate 3")).number("mate"), 1);
}
