use std::time::Duration;

use super::*;
use crate::board::Side;
use crate::engine::Score;
use crate::rules::Game;

const UCCI: Syntax = Syntax::new(Dialect::Ucci);
const UCI: Syntax = Syntax::new(Dialect::Uci);
const FAIRY: Syntax = Syntax { ranks: Ranks::FromOne, ..UCI };
const SECONDS: Syntax = Syntax { clock_unit: ClockUnit::Seconds, ..UCCI };
const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

fn command(line: &str, from: Syntax, to: Syntax) -> String {
    Command::parse(line.as_bytes(), from).unwrap().print(to)
}

fn reply(line: &str, from: Syntax, to: Syntax) -> String {
    Reply::parse(line.as_bytes(), from).unwrap().print(to)
}

#[test]
fn commands_translate_between_the_dialects() {
    for (ucci, uci) in [
        ("setoption hashsize 32", "setoption name hashsize value 32"),
        ("setoption bookfiles C:\\a  b", "setoption name bookfiles value C:\\a  b"),
        ("setoption clearhash", "setoption name clearhash"),
        ("setoption newgame", "ucinewgame"),
        ("banmoves h2e2 b2e2", "banmoves h2e2 b2e2"),
        ("go ponder depth 3 searchmoves h2e2", "go ponder depth 3 searchmoves h2e2"),
    ] {
        assert_eq!(command(ucci, UCCI, UCI), uci);
        assert_eq!(command(uci, UCI, UCCI), ucci);
    }
}

#[test]
fn replies_translate_between_the_dialects() {
    for (ucci, uci) in [
        ("nobestmove", "bestmove (none)"),
        ("info message a  b", "info string a  b"),
        ("info depth 3 score -25 time 7 pv h2e2", "info depth 3 score cp -100 time 7 pv h2e2"),
        ("info score 5 lowerbound pv h2e2", "info score cp 20 lowerbound pv h2e2"),
        ("info score 9997 upperbound", "info score mate 2 upperbound"),
        ("info currmove h2e2", "info currmove h2e2"),
        ("info score 9999", "info score mate 1"),
        ("info score -9996", "info score mate -2"),
        ("info score -10000", "info score mate 0"),
        (
            "option a type spin min 0 max 9 default 1",
            "option name a type spin default 1 min 0 max 9",
        ),
        (
            "option a type combo var x var y default x",
            "option name a type combo default x var x var y",
        ),
        ("option a b type string default <empty>", "option name a b type string default <empty>"),
        (
            "pophash bestmove h2e2 lowerbound 5 depth 2",
            "pophash bestmove h2e2 lowerbound 5 depth 2",
        ),
    ] {
        assert_eq!(reply(ucci, UCCI, UCI), uci);
        assert_eq!(reply(uci, UCI, UCCI), ucci);
    }
}

#[test]
fn ranks_may_count_from_one() {
    assert_eq!(reply("bestmove h10g8 ponder a1a10", FAIRY, UCI), "bestmove h9g7 ponder a0a9");
    let printed = command("startpos moves h2e2 h9g7", UCI, FAIRY);
    assert_eq!(printed, format!("position fen {START} moves h3e3 h10g8"));
    assert_eq!(Reply::parse(b"bestmove a0a1", FAIRY), Err(ReplyError::BestMove("a0a1".into())));
}

#[test]
fn clocks_are_spelled_as_each_dialect_wants() {
    let ms = Duration::from_millis;
    let own = Clock { remaining: ms(5900), increment: ms(0), moves_to_go: Some(7) };
    let opponent = Clock { remaining: ms(3000), increment: ms(1000), moves_to_go: None };
    for (syntax, text, remaining) in [
        (UCCI, "go time 5900 movestogo 7 opptime 3000 oppincrement 1000", 5900),
        (SECONDS, "go time 5 movestogo 7 opptime 3 oppincrement 1", 5000),
        (UCI, "go wtime 3000 winc 1000 btime 5900 binc 0 movestogo 7", 5900),
    ] {
        let clocks = Clocks::new(syntax.dialect, Side::Black, own, opponent);
        assert_eq!(Command::Go(Box::new(Go { clocks, ..Go::default() })).print(syntax), text);
        let Ok(Command::Go(go)) = Command::parse(text.as_bytes(), syntax) else { panic!() };
        assert_eq!(go.clocks.own(Side::Black), Some(Clock { remaining: ms(remaining), ..own }));
    }
}

#[test]
fn odd_numbers_are_clamped() {
    let line = "go depth infinite time -5 movetime 2.5 nodes 99999999999999999999999 what 4";
    let clamped = format!("go time 0 increment 0 nodes {} movetime 2 infinite", i64::MAX);
    assert_eq!(command(line, UCCI, UCCI), clamped);
}

#[test]
fn a_game_is_sent_whole_or_from_its_last_capture() {
    let mut game = Game::default();
    for mv in ["h2e2", "h7e7", "e2e6", "d9e8"] {
        game.play(mv.parse().unwrap()).unwrap();
    }
    let (whole, recent) = (GameLine::whole(&game), GameLine::since_capture(&game));
    assert_eq!((whole.moves.len(), recent.moves.len()), (4, 1));
    assert_eq!(whole.replay().unwrap().fen(), game.fen());
    assert_eq!(recent.replay().unwrap().fen(), game.fen());
}

#[test]
fn unknown_parts_of_an_info_line_are_skipped() {
    let line = b"info depth 9 currmove a0a1 cpuload 0 score cp 7 lowerbound pv h2e2 oops h9g7";
    let Ok(Reply::Info(info)) = Reply::parse(line, UCI) else { panic!() };
    assert_eq!((info.depth, info.score, info.pv.len()), (Some(9), Some(Score::Centipawns(7)), 1));
}

#[test]
fn text_cannot_pose_as_protocol() {
    assert_eq!(Command::set_option("a", "1\nquit").print(UCCI), "setoption a 1 quit");
    let message = Reply::Message("象\r\nbestmove draw".into());
    assert_eq!(message.print(UCCI), "info message ?  BESTMOVE DRAW");
    assert!(Reply::Message("x".repeat(5000)).print(UCI).len() < 600);
}

#[test]
fn lines_are_bytes_of_bounded_length() {
    let (longest, longer) = (vec![b'x'; MAX_LINE], vec![b'y'; 3 * MAX_LINE]);
    let input = [b"\xCF\xF3\r\r\n", &longest[..], b"\r\n", &longest, b"x\n", &longer, b"\nend"];
    let input = input.concat();
    let lengths = Lines::new(&input[..]).map(|line| match line {
        Line::Whole(bytes) => Some(bytes.len()),
        Line::TooLong(_) => None,
    });
    assert_eq!(lengths.collect::<Vec<_>>(), [Some(2), Some(MAX_LINE), None, None, Some(3)]);
}
