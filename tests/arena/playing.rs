//! What engines are told, and how games and tournaments end.

use chuhe::{GameResult, Position};
use serde_json::json;

use crate::harness::Scratch;
use crate::mock::mock;

const QUICK: &str = "--games 2 --plies 0 --maxmoves 2 --log log";

#[test]
fn chuhe_plays_itself_under_the_match_rules() {
    let scratch = Scratch::new();
    let engines = ["self", "cmd=self,name=other,proto=ucci,option.Hash=1"].map(String::from);
    let rules = "--repetition checkban --movelimit 7 --occurrences 4";
    scratch.play(&engines, &format!("--games 2 --depth 2 --log log {rules}"));
    assert_eq!(scratch.results("out")["engines"][0]["faults"], json!({}));
    assert_eq!(scratch.results("out")["engines"][1]["faults"], json!({}));
    for option in ["repetition checkban", "movelimit 7", "occurrences 4", "hashsize 1"] {
        assert!(scratch.sent_to("other").contains(&format!("setoption {option}")), "{option}");
    }
    assert!(scratch.read("log").contains("< setoption name Repetition Rule value checkban"));
}

#[test]
fn the_default_folder_is_found_again_and_twins_get_distinct_names() {
    let scratch = Scratch::new();
    let first = scratch.chuhe("match self self --depth 1 --maxmoves 5");
    first.assert(0, "Playing 10 games into match-");
    assert!(first.out.lines().next().unwrap().contains(" (2): +"), "{}", first.out);
    scratch.chuhe("match self self --depth 1 --maxmoves 5").assert(0, "already complete");
    scratch.chuhe("match self self --depth 1 --maxmoves 6").assert(0, "Playing 10 games");
}

#[test]
fn each_protocol_is_detected_and_gets_its_own_words() {
    let scratch = Scratch::new();
    let engines = [
        mock("uci", ""),
        mock("ucci", "ucci"),
        mock("seconds", "ucci only-ucci seconds"),
        mock("fairy", "variant=xiangqi") + ",odds=2",
    ];
    let ran =
        scratch.play(&engines, &format!("{QUICK} --tc 90+2.5 --each option.Hash=8,option.X=1"));
    ran.assert(0, "seconds is told its time in whole seconds");
    ran.assert(0, "uci declares no option X");
    assert_eq!(scratch.results("out")["endings"], json!({ "max_moves": 12 }));
    for (name, line) in [
        ("uci", "setoption name OwnBook value false"),
        ("uci", "setoption name Hash value 8"),
        ("uci", "ucinewgame"),
        ("uci", "go wtime 92500 winc 2500 btime 92500 binc 2500"),
        ("ucci", "setoption usemillisec true"),
        ("ucci", "setoption usebook false"),
        ("ucci", "setoption hashsize 8"),
        ("ucci", "go time 92500 increment 2500 opptime 92500 oppincrement 2500"),
        ("seconds", "go time 92 increment 2 opptime 185 oppincrement 5"),
        ("fairy", "setoption name UCI_Variant value xiangqi"),
        ("fairy", "go wtime 185000 winc 5000 btime 92500 binc 2500"),
    ] {
        assert!(scratch.sent_to(name).iter().any(|sent| sent == line), "{name}: {line}");
    }
}

#[test]
fn every_kind_of_limit_reaches_the_engine() {
    for (flags, uci, ucci) in [
        ("--nodes 50 --depth 3", "go depth 3 nodes 50", "go depth 3 nodes 50"),
        ("--movetime 9000", "go movetime 9000", "go time 9000 movestogo 1 "),
        (
            "--tc 40/1:00",
            "go wtime 60000 winc 0 btime 60000 binc 0 movestogo 40",
            "go time 60000 movestogo 40 ",
        ),
    ] {
        let scratch = Scratch::new();
        scratch.play(&[mock("a", ""), mock("b", "ucci only-ucci")], &format!("{QUICK} {flags}"));
        assert!(scratch.sent_to("a").iter().any(|sent| sent == uci), "{uci}");
        assert!(scratch.sent_to("b").iter().any(|sent| sent.starts_with(ucci)), "{ucci}");
    }
}

#[test]
fn a_name_in_gbk_is_read() {
    let scratch = Scratch::new();
    scratch.play(&[mock("", "ucci only-ucci"), mock("b", "")], &format!("{QUICK} --depth 1"));
    assert_eq!(scratch.games("out")[0].tag("Red"), Some("象棋"));
}

#[test]
fn ucci_draws_and_resignations_are_honoured() {
    for (red, black, result, ending) in [
        ("say=draw", "say=draw", GameResult::Draw, "agreement"),
        ("say=draw", "say=resign", GameResult::RedWins, "resignation"),
        ("say=draw", "", GameResult::Draw, "max moves"),
    ] {
        let scratch = Scratch::new();
        let engines = [("a", red), ("b", black)]
            .map(|(name, habit)| mock(name, &format!("ucci {habit}")) + ",proto=ucci");
        scratch.play(&engines, &format!("{QUICK} --depth 1"));
        let game = &scratch.games("out")[0];
        assert_eq!((game.result(), game.tag("Termination")), (Some(result), Some(ending)));
        assert!(scratch.sent_to("b").contains(&"go draw depth 1".to_owned()));
    }
}

#[test]
fn adjudication_puts_scores_on_one_scale() {
    for (winner, loser, ending, comment) in [
        ("score=150", "score=-600", "adjudicated win", "+6.00/7 "),
        ("score=9995", "score=-300,scale=2", "adjudicated win", "+M5/7 "),
        ("score=149", "score=-600", "max moves", "+5.96/7 "),
        ("score=2", "score=-10", "adjudicated draw", "+0.08/7 "),
    ] {
        let scratch = Scratch::new();
        let engines = [mock("a", &format!("ucci {winner},proto=ucci")), mock("b", loser)];
        scratch.play(&engines, &format!("{QUICK} --depth 1 --resign 600,2 --draw 10,1,after=1"));
        let game = &scratch.games("out")[0];
        assert_eq!(game.tag("Termination"), Some(ending));
        assert!(game.comment(1).unwrap().starts_with(comment), "{:?}", game.comment(1));
    }
}

#[test]
fn the_judge_ends_games_and_the_results_add_up() {
    let scratch = Scratch::new();
    let engines = [mock("weak", ""), mock("strong", "greedy"), mock("twin", "variant=xiangqi")];
    let ran = scratch.play(&engines, "--games 20 --depth 1 --concurrency 3");
    let (games, results) = (scratch.games("out"), scratch.results("out"));
    assert_eq!((games.len(), &results["complete"]), (60, &json!(true)));
    let mut wins = 0;
    for game in &games {
        let outcome = game.game().outcome().unwrap();
        assert_eq!(game.result(), Some(outcome.result));
        let winner = outcome.result.winner().map(|side| game.tag(&side.to_string()).unwrap());
        wins += usize::from(winner == Some("strong"));
    }
    assert_eq!(results["engines"][0]["name"], "strong");
    assert_eq!(results["engines"][0]["wins"], wins);
    // Twins make the same moves, so each pair of theirs is level.
    assert_eq!(results["pairings"][1]["pentanomial"], json!([0, 0, 10, 0, 0]));
    assert!(ran.out.lines().any(|line| line.starts_with("   1 ") && line.ends_with(" strong")));
}

#[test]
fn an_sprt_stops_early_and_stays_stopped() {
    for (first, second, accepted) in [("", "say=resign", "H1"), ("say=resign", "", "H0")] {
        let scratch = Scratch::new();
        let engines = [mock("a", first), mock("b", second)];
        scratch.play(&engines, "--depth 1 --sprt -50,50");
        let results = scratch.results("out");
        assert_eq!(results["sprt"]["accepted"], accepted);
        // A swept pair adds 50 Elo's worth of log-odds, 0.288, and the bound is 2.94.
        assert_eq!(results["sprt"]["accepted_after"], 22);
        scratch.attempt(&engines, "--depth 1 --sprt -50,50").assert(0, "already complete");
        assert_eq!(scratch.results("out"), results);
    }
}

#[test]
fn openings_come_from_any_kind_of_file_and_are_played_with_both_colours() {
    let fen = "3k5/9/9/9/r8/9/9/9/9/1R2K4 b";
    for (file, start, moves) in [
        ("h2e2 h9g7 h0g2\n".to_owned(), Position::start(), "h2e2 h9g7"),
        ("[Format \"ICCS\"]\n\n1. C3-C4 G6-G5 *\n".to_owned(), Position::start(), "c3c4 g6g5"),
        (format!("{fen} - - bm a5a0; id \"x\";\n"), fen.parse().unwrap(), ""),
    ] {
        let scratch = Scratch::new();
        scratch.write("book", &file);
        let flags = "--games 4 --depth 1 --maxmoves 2 --openings book --plies 2";
        scratch.attempt(&[mock("a", ""), mock("b", "")], flags).assert(0, "repeat after 2 games");
        let games = scratch.games("out");
        assert_eq!(games.iter().map(|game| game.tag("Red").unwrap()).collect::<String>(), "abab");
        for game in games {
            let book = (1..).zip(game.moves()).filter(|(n, _)| game.comment(*n) == Some("book"));
            let book: Vec<_> = book.map(|(_, mv)| mv.to_string()).collect();
            assert_eq!((game.start(), book.join(" ").as_str()), (&start, moves));
        }
    }
}

#[test]
fn bad_usage_is_named() {
    let scratch = Scratch::new();
    scratch.write("illegal", "h2e2 h9g7\nh2e2 a0a5\n");
    scratch.write("over", "3k5/9/9/9/9/9/9/9/9/4K4 w\n");
    scratch.write("empty", "");
    for (args, message) in [
        ("self", "needs two engines"),
        ("self self self --sprt 0,5", "--sprt takes two engines"),
        ("self self --sprt 5,0", "elo0 must be below elo1"),
        ("self self --tc fast", "a time control is"),
        ("self self --resign level=5", "`level=5` is none of score, moves"),
        ("self cmd=self,hash=1", "`hash` is none of"),
        ("self self --openings illegal", "a0a5"),
        ("self self --openings over", "opening 1 is a finished game"),
        ("self self --openings empty", "empty"),
        ("self self --openings missing", "missing"),
    ] {
        scratch.chuhe(&format!("match {args} --out out")).assert(2, message);
        assert!(!scratch.path("out").exists());
    }
}

#[test]
#[ignore = "needs pyffish, in the Python that CHUHE_PYTHON names or else in python3"]
fn games_replay_in_pyffish() {
    let scratch = Scratch::new();
    scratch.play(&["self".to_owned(), mock("b", "greedy")], "--games 6 --depth 2");
    let replay = |file| -> crate::harness::Ran {
        let python = std::env::var("CHUHE_PYTHON").unwrap_or("python3".to_owned());
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/replay.py");
        scratch.command(&python).args([script, file]).output().unwrap().into()
    };
    let ran = replay("out/games.pgn");
    ran.assert(0, "");
    assert!(ran.out.starts_with("6 games"), "{}", ran.out);
    scratch.write("bad.pgn", "[Game \"Chinese Chess\"]\n\n1. a0a5 *\n");
    replay("bad.pgn").assert(1, "a0a5 is illegal");
}
