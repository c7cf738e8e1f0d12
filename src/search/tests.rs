use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use proptest::prelude::*;

use super::clock::Budget;
use super::entry::Entry;
use super::move_picker::MovePicker;
use super::see::see_at_least;
use super::transposition_table::TranspositionTable;
use super::*;
use crate::board::testing::{crowded, mv, random_line};
use crate::eval::{Network, Score};
use crate::rules::tests::{game, shared_cases};
use crate::rules::{Game, GameResult};

fn searcher() -> Searcher {
    Searcher::with_table(Network::embedded(), 2).unwrap()
}

fn to_depth(depth: u32) -> Request {
    Limits { depth: Some(depth), ..Limits::default() }.into()
}

fn search(game: &Game, depth: u32) -> Report {
    searcher().conclude(game, &to_depth(depth)).unwrap()
}

/// The plies to the end of the game with best play, if that is within `depth`, by brute force.
fn forced_end(game: &mut Game, depth: usize) -> Score {
    let mut best = Score::loss_in(0);
    for &mv in &game.position().legal_moves() {
        if depth == 0 {
            return Score::DRAW;
        }
        game.make(mv);
        best = best.max((-forced_end(game, depth - 1)).delayed(1));
        game.undo();
    }
    best
}

#[test]
fn mates_are_found_at_their_exact_distance() {
    let mut found = 0;
    for mut game in
        (0..400).map(|seed| Game::new(crowded(seed))).filter(|game| game.outcome().is_none())
    {
        let exact = forced_end(&mut game, 3);
        if exact.is_decisive() {
            found += 1;
            assert_eq!(search(&game, 14).score(), exact, "{game:?}");
        }
    }
    assert!(found >= 20, "{found}");
}

#[test]
fn a_quiet_mate_in_one_is_seen_coming() {
    let report = search(&game("4k4/8R/9/p8/9/9/9/9/9/1R1K5 b", ""), 4);
    assert!(report.score().is_loss(), "{report:?}");
}

#[test]
fn one_thread_is_deterministic_and_keeps_to_its_nodes() {
    let request = Limits { nodes: Some(20_000), ..Limits::default() }.into();
    let mut searcher = searcher();
    let first = searcher.conclude(&Game::default(), &request).unwrap();
    searcher.clear();
    let second = searcher.conclude(&Game::default(), &request).unwrap();
    assert_eq!((first.nodes, first.lines), (20_000, second.lines));
}

#[test]
fn several_threads_give_distinct_legal_lines_in_order() {
    let mut searcher = searcher();
    searcher.set_threads(NonZeroUsize::new(3).unwrap());
    let request = Request { multi_pv: NonZeroUsize::new(4).unwrap(), ..to_depth(7) };
    let lines = searcher.conclude(&Game::default(), &request).unwrap().lines;
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
    assert_eq!(
        lines.iter().map(|line| line.moves[0]).collect::<std::collections::HashSet<_>>().len(),
        4
    );
    for line in lines {
        let mut game = Game::default();
        line.moves.into_iter().for_each(|mv| game.play(mv).unwrap());
    }
}

#[test]
fn only_the_allowed_moves_are_played() {
    let among = |moves: &[&str]| {
        let request =
            Request { root_moves: Some(moves.iter().copied().map(mv).collect()), ..to_depth(3) };
        searcher().conclude(&Game::default(), &request).map(|report| report.best_move())
    };
    assert_eq!([among(&["a0a5", "e0e1"]), among(&["a0a5"])], [Some(mv("e0e1")), None]);
}

#[test]
fn endless_checks_are_not_taken_for_a_draw() {
    let mut game = game("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w", "");
    assert!(search(&game, 10).score() < Score::DRAW - 200);
    game.set_rules(crate::rules::Rules { repetition: "allowall".parse().unwrap(), ..game.rules() });
    assert_eq!(search(&game, 10).score(), Score::DRAW);
}

#[test]
fn a_forfeit_is_forced_on_the_opponent_and_does_not_leak_to_another_path() {
    let (fen, cycle) = ("3k5/9/1c7/9/9/9/9/9/9/R3K4 w", "a0b0 b7a7 b0a0 a7b7 a0b0 b7a7 b0a0");
    let mut searcher = searcher();
    let mut chased = game(fen, cycle);
    let report = searcher.conclude(&chased, &to_depth(8)).unwrap();
    assert_eq!((report.best_move(), report.score()), (mv("a7b7"), Score::win_in(1)));

    let same_position = Game::new(chased.position().clone());
    assert_eq!(searcher.prober()(&same_position).unwrap().score, None);
    assert!(searcher.conclude(&same_position, &to_depth(4)).unwrap().score() < Score::DRAW);
    chased.undo();
    assert_ne!(searcher.conclude(&chased, &to_depth(2)).unwrap().best_move(), mv("b0a0"));
}

#[test]
fn a_mate_must_come_within_the_move_limit() {
    let mut searcher = searcher();
    let mut score_at = |count| {
        let game = game(&format!("9/4k4/9/9/9/9/9/9/9/RR1K5 w - - {count} 1"), "");
        searcher.conclude(&game, &to_depth(12)).unwrap().score()
    };
    let plies = score_at(0).mate_plies().unwrap();
    assert!(plies > 1);
    assert_eq!(score_at(120 - plies).mate_plies(), Some(plies));
    assert_eq!(score_at(121 - plies), Score::DRAW);
}

#[test]
fn a_won_ending_is_not_traded_into_a_fortress() {
    // Horse takes cannon and elephant takes horse would leave a chariot against the full guard.
    let game = game("2b1ka3/4a4/4b4/9/2c6/9/1N7/9/9/3K4R w", "");
    let trade = Request { root_moves: Some(vec![mv("b3c5")]), ..to_depth(10) };
    assert!(searcher().conclude(&game, &trade).unwrap().score().centipawns().abs() < 100);
    assert!(search(&game, 10).score().centipawns() > 300);
}

#[test]
fn near_the_move_limit_the_winning_side_captures() {
    let report = search(&game("4k4/9/9/8p/9/9/9/9/9/3K4R w - - 118 1", ""), 6);
    assert!(report.score() > Score::DRAW && report.best_move() == mv("i0i6"), "{report:?}");
}

#[test]
#[ignore = "needs ../shared/cases/repetition.tsv"]
fn the_offender_deviates_at_the_last_chance_in_every_decided_case() {
    let mut decided = 0;
    for case in shared_cases() {
        let Some(winner) = case.result.and_then(GameResult::winner) else { continue };
        let end = (0..).find(|&plies| case.game_after(plies).outcome().is_some()).unwrap();
        let is_choice = |game: &Game| {
            game.position().side_to_move() != winner && game.position().count_legal_moves() > 1
        };
        // In some cases every move of the offender is forced.
        let Some(last_chance) = (0..end).rfind(|&plies| is_choice(&case.game_after(plies))) else {
            continue;
        };
        decided += 1;
        let game = case.game_after(last_chance);
        let offence = case.moves[last_chance];
        let others =
            game.position().legal_moves().iter().copied().filter(|&mv| mv != offence).collect();
        for depth in [4, 9] {
            if search(&game, depth).best_move() == offence {
                let request =
                    Request { root_moves: Some(Vec::clone(&others)), ..to_depth(depth + 4) };
                assert!(
                    searcher().conclude(&game, &request).unwrap().score().is_loss(),
                    "{} at depth {depth}",
                    case.id
                );
            }
        }
    }
    assert!(decided > 85);
}

#[test]
fn the_table_keeps_entries_and_counts_mates_from_the_root() {
    let table = TranspositionTable::new(1, || {}).unwrap();
    let entry = |plies| Entry {
        mv: Some(mv("h2e2")),
        score: Some((Score::loss_in(plies), Bound::Upper)),
        depth: 9,
        was_pv: true,
    };
    table.store(u64::MAX, 3, entry(8));
    assert_eq!(table.probe(u64::MAX, 5), Some(entry(10)));
    assert_eq!(table.probe(u64::MAX - 1, 5), None);
}

#[test]
fn a_table_that_cannot_be_had_leaves_the_old_one() {
    let mut searcher = searcher();
    let report = searcher.conclude(&Game::default(), &to_depth(3)).unwrap();
    assert_eq!(searcher.resize_table(usize::MAX), Err(OutOfMemory(usize::MAX)));
    assert_eq!(searcher.prober()(&Game::default()).unwrap().mv, Some(report.best_move()));
}

proptest! {
    #[test]
    fn the_picker_yields_every_legal_move_once(seed: u64) {
        let position = crowded(seed);
        let (dangers, history) = (position.dangers(position.side_to_move()), history::History::new());
        let [table_move, killer] = [1, 2].map(|salt| random_line(&position, seed ^ salt, 1).pop());
        let mut picker = MovePicker::new(&dangers, [None; 2], table_move, killer);
        let mut picked: Vec<_> = std::iter::from_fn(|| picker.next(&position, &history)).collect();
        prop_assert_eq!(picked.first().copied(), table_move);
        picked.sort();
        prop_assert_eq!(picked, crate::board::testing::naive_moves(&position));
    }

    #[test]
    fn no_clock_is_overstepped(
        remaining in prop_oneof![0..100_000_u64, any::<u64>()],
        increment in prop_oneof![0..10_000_u64, any::<u64>()],
        moves_to_go in 0..60_u32,
        overhead in 0..500_u64,
        ponders: bool,
    ) {
        let [remaining, increment, move_overhead] = [remaining, increment, overhead].map(Duration::from_millis);
        let clock = Some(Clock { remaining, increment, moves_to_go: NonZeroU32::new(moves_to_go) });
        let request = Request { move_overhead, ponders, ..Limits { clock, ..Limits::default() }.into() };
        let budget = Budget::of(&request).unwrap();
        prop_assert!(budget.soft.unwrap() <= budget.hard && budget.hard <= remaining.saturating_sub(move_overhead));
        prop_assert!(remaining <= move_overhead || !budget.soft.unwrap().is_zero());
    }
}

fn solve(game: &Game, limits: Limits) -> Option<mate::Mate> {
    let mate = searcher().solve(game, &limits.into(), &Signals::default(), |_| {})?.mate?;
    let mut played = game.clone();
    mate.line.iter().for_each(|&mv| played.play(mv).unwrap());
    assert_eq!(played.position().count_legal_moves(), 0, "{game:?}: {mate:?}");
    Some(mate)
}

#[test]
fn the_solver_agrees_with_brute_force_on_what_mates_and_what_does_not() {
    let in_two = Limits { mate: Some(2), ..Limits::default() };
    for mut game in
        (0..150).map(|seed| Game::new(crowded(seed))).filter(|game| game.outcome().is_none())
    {
        let exact = forced_end(&mut game, 3).mate_moves().filter(|&moves| moves > 0);
        assert_eq!(solve(&game, in_two).is_some(), exact.is_some(), "{game:?}");
        if let Some(moves) = exact {
            let mate = solve(&game, Limits::default()).unwrap();
            assert_eq!((mate.moves(), mate.is_shortest), (moves as usize, true), "{game:?}");
        }
    }
}

#[test]
fn the_solver_keeps_to_the_move_limit_and_claims_nothing_for_endless_checks() {
    let limits = Limits { nodes: Some(300_000), ..Limits::default() };
    let at =
        |count| solve(&game(&format!("9/4k4/9/9/9/9/9/9/9/RR1K5 w - - {count} 1"), ""), limits);
    let plies = at(0).unwrap().line.len();
    assert!(at(120 - plies).is_some() && at(121 - plies).is_none());
    assert_eq!(solve(&game("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w", ""), limits), None);
}

#[test]
#[ignore = "needs ../shared/cases/mates.epd"]
fn the_solver_finds_the_shared_mates() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/mates.epd");
    let problems = std::fs::read_to_string(path).unwrap();
    let missed = problems.lines().filter(|problem| {
        let fields: Vec<_> = problem.split(';').collect();
        let mate = fields[1].trim().strip_prefix("dm ").and_then(|moves| moves.parse().ok());
        solve(&game(fields[0], ""), Limits { mate, nodes: Some(3_000_000), ..Limits::default() })
            .is_none()
    });
    let missed: Vec<_> = missed.collect();
    assert!(problems.lines().count() >= 250 && missed.len() <= 2, "{missed:#?}");
}

#[test]
fn a_beginner_varies_its_play_but_does_not_give_a_chariot_away() {
    let start = game("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/R8/1NBAKABNR w", "a1d1 a6a5");
    let choose = |seed| {
        let request = Request { skill: Skill::new(0).zip(Some(seed)), ..Limits::default().into() };
        searcher().conclude(&start, &request).unwrap().best_move()
    };
    let chosen: std::collections::HashSet<_> = (0..60).map(choose).collect();
    assert!(chosen.len() > 5, "{chosen:?}");
    let loses_heavily = |mv| !see_at_least(start.position(), mv, -500);
    assert!(loses_heavily(mv("d1d9")) && !chosen.into_iter().any(loses_heavily));
}

#[test]
fn every_level_is_chosen_by_some_rating_and_a_higher_one_never_plays_worse() {
    let mut levels: Vec<_> = (0..5000).map(Skill::rated).collect();
    levels.dedup();
    assert_eq!(levels, (0..).map_while(Skill::new).collect::<Vec<_>>());
}
