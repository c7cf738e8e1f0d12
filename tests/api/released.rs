//! Every public item of version 0.1.0, with its type and its traits. This file compiles against that
//! version too, and is never changed to suit a later one.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::num::{NonZeroU16, NonZeroUsize};
use std::ops::{Deref, Not};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::str::FromStr;
use std::sync::mpsc;
use std::time::Duration;

use chuhe::engine::{
    Clock, Decision, Engine, Event, Odds, Options, Progress, Randomness, Refusal, Score, Task,
    Variation,
};
use chuhe::record::{MoveTextError, Notation, ReadError, Reader, Record, parse_move};
use chuhe::{
    FenError, Game, GameResult, IllegalMove, Kind, Move, MoveList, Outcome, ParseMoveError,
    ParseRuleError, ParseSquareError, Perft, PerftError, Piece, PlayError, Position, Reason,
    RepetitionRule, Rules, RulingAt, SetupError, Side, Square,
};

type Test = Result<(), Box<dyn Error>>;

/// Compiles only if each of the types has the bounds.
macro_rules! have {
    ([$($bounds:tt)*]: $($type:ty),*) => {
        const _: () = {
            const fn has<T: $($bounds)*>() {}
            $(has::<$type>();)*
        };
    };
}

have!([Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]:
    FenError, Game, GameResult, IllegalMove, Kind, Move, MoveList, Outcome, ParseMoveError,
    ParseRuleError, ParseSquareError, PerftError, Piece, PlayError, Position, Reason, RepetitionRule,
    Rules, RulingAt, SetupError, Side, Square, Clock, Decision, Event, Odds, Options, Progress,
    Randomness, Refusal, Score, Task, Variation, MoveTextError, Notation, Record);
have!([Send + Sync + Unpin]: Perft, Engine, ReadError);
have!([Copy + Eq + Hash]: GameResult, Kind, Move, Piece, Side, Square, Notation);
have!([Copy + Eq]: IllegalMove, PerftError, PlayError, RepetitionRule, Rules, RulingAt, SetupError,
    Clock, Decision, Odds, Randomness, Score, MoveTextError);
have!([Eq]: FenError, Outcome, ParseMoveError, ParseRuleError, ParseSquareError, Position, Reason,
    Event, Options, Progress, Refusal, Task, Variation, Record);
have!([Ord]: Move, Square);
have!([Default]: Game, Perft, Rules, Clock, Engine, Options, Randomness, Task);
have!([Display]: GameResult, Kind, Move, Outcome, Piece, Position, RepetitionRule, RulingAt, Side,
    Square);
have!([Error + 'static]: FenError, IllegalMove, ParseMoveError, ParseRuleError, ParseSquareError,
    PerftError, PlayError, SetupError, Refusal, MoveTextError, ReadError);
have!([FromStr<Err = FenError>]: Game, Position);
have!([FromStr<Err = ParseMoveError>]: Move);
have!([FromStr<Err = ParseSquareError>]: Square);
have!([FromStr<Err = ParseRuleError>]: RepetitionRule, RulingAt);
have!([From<SetupError>]: FenError);
have!([From<IllegalMove>]: MoveTextError);
have!([Not<Output = Side>]: Side);
have!([Deref<Target = [Move]>]: MoveList);
have!([IntoIterator<Item = &'static Move>]: &MoveList);
have!([Iterator<Item = Result<Record, ReadError>>]: Reader<'static>);

const A0: Square = Square::new(0, 0).unwrap();
const STEP: Move = Move::new(A0, Square::new(A0.file(), A0.rank() + 1).unwrap());
const ENDS: [Square; 2] = [STEP.from(), STEP.to()];
const CHARIOT: Piece = Piece { side: Side::Red, kind: Kind::Chariot };

#[test]
fn the_board() -> Test {
    let mut position = Position::start();
    assert_eq!(ENDS.map(|at| position.piece_at(at)), [Some(CHARIOT), None]);
    assert_eq!((Square::all().count(), position.pieces().count()), (90, 32));
    assert!(position.pieces().any(|placed: (Square, Piece)| placed == (A0, CHARIOT)));
    let (moves, key): (MoveList, u64) = (position.legal_moves(), position.key());
    assert!(moves.contains(&STEP) && !position.in_check());
    assert_eq!(position.check_move(STEP).and(position.play(STEP)), Ok::<(), IllegalMove>(()));
    assert_eq!((position.side_to_move(), key), (Side::Black, Position::start().key()));
    assert_eq!(STEP.to_string(), "a0a1");

    let mut by_side = [0, 0];
    by_side[Side::Black] = match CHARIOT.side {
        Side::Red => 1,
        Side::Black => 2,
    };
    by_side[Side::Red] = match CHARIOT.kind {
        Kind::General | Kind::Advisor | Kind::Elephant | Kind::Horse => 0,
        kind @ (Kind::Chariot | Kind::Cannon | Kind::Soldier) => kind as u8,
    };
    assert_eq!(by_side, [4, 1]);

    let perft = Perft::new().threads(NonZeroUsize::MIN).hash(1_usize)?;
    let division: Vec<(Move, u64)> = perft.divide(&Position::start(), 2_u8)?;
    assert_eq!((division.len(), perft.count(&Position::start(), 2)?), (44, 1920_u64));
    Ok(())
}

#[test]
fn the_errors() {
    let errors: [&dyn Error; _] = [
        &FenError::Empty,
        &FenError::RankCount(1_usize),
        &FenError::RankWidth(1_u8, 1_usize),
        &FenError::UnknownPiece('x'),
        &FenError::Side,
        &FenError::Impossible(SetupError::FacingGenerals),
        &SetupError::NoGeneral(Side::Red),
        &SetupError::TooMany(CHARIOT),
        &SetupError::Unreachable(CHARIOT, A0),
        &SetupError::WaitingSideInCheck(Side::Red),
        &IllegalMove::NoPiece(A0),
        &IllegalMove::WrongSide(CHARIOT),
        &IllegalMove::OwnPiece(A0),
        &IllegalMove::WrongShape(Kind::Horse),
        &IllegalMove::LegBlocked(A0),
        &IllegalMove::EyeBlocked(A0),
        &IllegalMove::PathBlocked(Kind::Cannon),
        &IllegalMove::NoSingleScreen,
        &IllegalMove::FacingGenerals,
        &PlayError::Illegal { number: 1_usize, mv: STEP, why: IllegalMove::InCheck },
        &PlayError::TooLong,
        &PerftError::TooDeep,
        &PerftError::Overflow,
        &PerftError::OutOfMemory(1_usize),
        &PerftError::Stopped,
        &MoveTextError::Unreadable,
        &MoveTextError::NoSuchPiece,
        &MoveTextError::NoSuchTarget,
        &MoveTextError::Illegal(IllegalMove::InCheck),
        &MoveTextError::Ambiguous(STEP, STEP),
    ];
    let messages: std::collections::HashSet<_> = errors.iter().map(ToString::to_string).collect();
    assert_eq!(messages.len(), errors.len());
}

#[test]
fn the_game() -> Test {
    let mut game = Game::new("3k5/9/1c7/9/9/9/9/9/9/R3K4 w".parse()?);
    for mv in ["a0b0", "b7a7", "b0a0", "a7b7"].repeat(2) {
        game.play(mv.parse()?)?;
    }
    assert_eq!((game.start(), game.plies()), (game.position(), 8_usize));
    let outcome: Outcome = game.outcome().ok_or("no ruling")?;
    let (victim, square, attackers) = (Kind::Cannon, "b7".parse()?, vec![Kind::Chariot]);
    assert_eq!(outcome.reason, Reason::PerpetualChase { victim, square, attackers });
    assert_eq!(outcome.to_string(), "0-1 ".to_owned() + &outcome.explanation());
    let winner = match outcome.result {
        GameResult::RedWins | GameResult::Draw => None,
        GameResult::BlackWins => Some(Side::Black),
    };
    assert_eq!(outcome.result.winner(), winner);

    let mut rules: Rules = game.rules();
    assert_eq!((rules.repetition, rules.move_limit), (RepetitionRule::Asian, NonZeroU16::new(60)));
    for repetition in [RepetitionRule::CheckBan, RepetitionRule::AllowAll] {
        rules.repetition = repetition;
        game.set_rules(rules);
        assert_eq!(game.outcome().map(|it| it.reason), Some(Reason::Repetition));
    }
    rules.ruling_at = match rules.ruling_at {
        RulingAt::Third => RulingAt::Fourth,
        RulingAt::Fourth => RulingAt::Third,
    };
    game.set_rules(rules);
    assert_eq!(game.outcome(), None);
    let last = game.moves().next_back();
    assert_eq!(game.undo(), last);

    use Reason::{Checkmate, DeadMaterial, MoveLimit, MutualChase, MutualCheck, PerpetualCheck};
    let others = [Checkmate, DeadMaterial, MoveLimit, MutualChase, MutualCheck, PerpetualCheck];
    assert!(!others.contains(&Reason::Stalemate));
    Ok(())
}

#[test]
fn the_engine() -> Test {
    let mut engine = Engine::new();
    let mut options: Options = engine.options().clone();
    options.table_megabytes = 1_usize;
    (options.threads, options.multi_pv) = (NonZeroUsize::MIN, NonZeroUsize::MIN);
    (options.move_overhead, options.rules) = (Duration::ZERO, Rules::default());
    (options.ponders, options.limits_strength, options.resigns) = (true, false, true);
    (options.skill, options.elo, options.use_book) = (20_u8, 1500_u16, false);
    (options.network, options.books) = (None::<PathBuf>, vec![PathBuf::from("no such book")]);
    use Randomness::{Huge, Large, Medium, Small, Tiny};
    options.randomness = [Randomness::None, Tiny, Small, Medium, Large, Huge][0];
    let refusals: Vec<Refusal> = engine.set_options(options);
    assert_eq!(refusals.len(), 1);

    let mut clock = Clock::default();
    (clock.remaining, clock.increment) = (Duration::from_secs(900), Duration::ZERO);
    clock.moves_to_go = Some(1_u32);
    let mut task = Task::default();
    (task.depth, task.nodes, task.mate) = (Some(3_u32), Some(u64::MAX), None::<u32>);
    (task.move_time, task.clock) = (Some(Duration::from_secs(60)), Some(clock));
    (task.infinite, task.ponder, task.draw_offered) = (false, true, true);
    task.moves = Some(vec![STEP, "a0a9".parse()?]);

    engine.clear();
    engine.set_game("4k4/8R/9/9/9/9/9/9/9/R2K5 w".parse()?);
    let (sender, events) = mpsc::channel();
    let started: io::Result<()> = engine.go(task, move |event: Event| _ = sender.send(event));
    started?;
    engine.offer_draw();
    engine.ponder_hit();
    let events: Vec<_> = events.iter().collect();
    engine.stop();

    assert!(!events.iter().any(|event| matches!(event, Event::Refused(_))));
    let [.., Event::Progress(progress), Event::Finished(Some(decision))] = &events[..] else {
        panic!("{events:?}");
    };
    let Progress { depth, selective_depth, lines, nodes, elapsed, table_use, .. } =
        progress.clone();
    let _: ([u32; 3], u64, Duration) = ([depth, selective_depth, table_use], nodes, elapsed);
    let Variation { score, odds, moves, .. } = lines[0].clone();
    let Decision { mv, ponder, draw, resign, .. } = *decision;
    assert_eq!((vec![mv], ponder, draw, resign), (moves, None::<Move>, false, false));
    assert_eq!(odds, Odds { win: 1000_u16, draw: 0_u16, loss: 0_u16 });
    match score {
        Score::WinIn(1_u16) => Ok(()),
        Score::WinIn(_) | Score::LossIn(0_u16..) | Score::Centipawns(i32::MIN..) => {
            panic!("{score:?}")
        }
    }
}

#[test]
fn the_records() -> Test {
    // The input may borrow, and need not be `Send`.
    let text = "[Red \"A\"]\n\n1. 炮二平五 {central} 马８进７ 1-0".to_owned();
    let local = io::Read::chain(text.as_bytes(), io::Cursor::new(Rc::<[u8]>::from([])));
    let mut record: Record = Reader::new(local).next().ok_or("no game")??;
    record.set_tag("Black", "B");
    assert!(record.tags().any(|tag: (&str, &str)| tag == ("Black", "B")));
    assert_eq!((record.tag("Red"), record.comment(1_usize)), (Some("A"), Some("central")));
    assert_eq!((record.start(), record.moves().len()), (&Position::start(), 2));
    assert_eq!(record.result(), Some(GameResult::RedWins));

    let mut record = Record::from(&record.game());
    record.set_result(None);
    record.add_comment(2_usize, "screen");
    assert!(record.to_pgn(Notation::Wxf).contains("1. C2.5 H8+7 {screen} *"));
    for notation in [Notation::Iccs, Notation::Wxf, Notation::Chinese] {
        let written: Result<String, IllegalMove> = notation.write(record.start(), STEP);
        assert_eq!(parse_move(record.start(), &written?), Ok::<_, MoveTextError>(STEP));
    }
    let error: ReadError = Reader::open("no such file").err().ok_or("it opened")?;
    assert_eq!(error.game(), None::<usize>);
    Ok(())
}
