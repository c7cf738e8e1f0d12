//! Bad input gets one line that says what is wrong, and the engine carries on.

use crate::client::*;

#[test]
fn a_bad_position_is_explained_and_never_searched() {
    let too_long = format!("position startpos moves {}", "h0g2 h9g7 g2h0 g7h9 ".repeat(5001));
    let oversized = format!("position startpos{}moves h2e2", " ".repeat(1 << 20));
    for (dialect, none) in [("ucci", "nobestmove"), ("uci", "bestmove (none)")] {
        let mut engine = Client::new(dialect);
        for (line, why) in [
            ("position", "fen or startpos"),
            ("position fen", "empty"),
            ("position fen 4k4/9/9 w", "10 ranks"),
            ("position fen 9/9/9/9/9/9/9/9/9/4K4 w", "general"),
            ("position fen 4k4/9/9/9/9/9/9/9/9/4K4 w", "face"),
            ("fen 3k5/9/9/9/9/9/9/9/9/3RK4 w", "check"),
            ("position fen 3k5/9/9/9/9/9/9/9/9/4K4", "side to move"),
            ("position fen 3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1 e0e1", "moves is missing"),
            ("position fen 3k5/9/9/9/9/9/9/9/9/4K象3 w", "not a piece"),
            ("position startpos moves h2e2 h2e2", "move 2 (h2e2) is illegal"),
            ("position startpos moves h2e2 h10g8", "move 2 (h10g8) is unreadable"),
            (&too_long, "20000 plies"),
            (&oversized, "1 MiB"),
        ] {
            assert_says(&engine.ask(line), why);
            let search = engine.search("go depth 1");
            assert_silent(&search.before);
            assert_eq!(search.result, none);
            engine.search("position startpos\ngo depth 1").assert_legal(&game(START, ""));
        }
    }
}

#[test]
fn without_a_position_every_command_still_answers() {
    let mut engine = Client::new("ucci");
    assert_says(&engine.ask("position fen x\nbanmoves h2e2"), "bad position");
    for line in ["d", "eval", "go perft 1"] {
        assert_says(&engine.ask(line), "no position");
    }
    engine.send("go infinite").assert_no_result();
    assert_eq!(engine.ask("stop"), ["nobestmove"]);
    assert_eq!(engine.ask("probe fen x")[1..], ["pophash"]);
    assert_eq!(engine.ask("probe startpos moves a0a9")[1..], ["pophash"]);
}

#[test]
fn the_longest_game_can_be_searched() {
    let moves = "h0g2 h9g7 g2h0 g7h9 ".repeat(5000);
    let search = Client::new("uci").search(format!("position startpos moves {moves}\ngo depth 4"));
    search.assert_legal(&game(START, ""));
}

#[test]
fn other_bad_lines_leave_the_position_alone() {
    let mut engine = Client::new("ucci");
    assert_silent(&engine.ask("position startpos moves h2e2\n\n \t\r\nsetoption\nsetoption name"));
    for (line, why) in [
        (&b"hello"[..], "unknown command: hello"),
        (b"\xCF\xF3\xC6\xE5\0\xFF", "unknown command"),
        (b"draw-resign", "unknown command: DRAW-RESIGN"),
        (b"banmoves h9g7 xyz", "xyz is unreadable"),
        (&vec![b'x'; 1 << 20], "unknown command"),
        (&vec![b'x'; 3 << 20], "1 MiB"),
    ] {
        assert_says(&engine.ask(line), why);
    }
    engine.search("go depth 2 colour blue nodes").assert_legal(&game(START, "h2e2"));
}

#[test]
fn a_flood_cannot_bury_the_stop() {
    let mut engine = Client::new("uci");
    let flood = "position startpos\n".repeat(6000);
    assert_eq!(results(&engine.ask(format!("go infinite\n{flood}stop"))), 1);
}
