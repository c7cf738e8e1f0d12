mod game_end;
mod reports;
mod skill;
mod solver;
mod table;
mod vote;

use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use proptest::prelude::*;

use super::clock::Budget;
use super::move_picker::MovePicker;
use super::*;
use crate::board::testing::{crowded, mv, random_line};
use crate::eval::{Network, Score};
use crate::rules::Game;
use crate::rules::tests::game;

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
fn a_cleared_searcher_forgets_which_twin_stood_where() {
    let mut swapped = Game::default();
    for text in ["h2e2", "h7e7", "b2b1", "b7b8", "e2b2", "e7b7", "b1h1", "b8h8", "h1h2", "h8h7"] {
        swapped.play(mv(text)).unwrap();
    }
    let (mut searcher, usual) = (searcher(), Game::default());
    assert!(swapped.position() == usual.position());
    searcher.conclude(&swapped, &to_depth(10));
    searcher.clear();
    assert_eq!(searcher.conclude(&usual, &to_depth(10)).unwrap().nodes, search(&usual, 10).nodes);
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
fn a_won_ending_is_not_traded_into_a_fortress() {
    // Horse takes cannon and elephant takes horse would leave a chariot against the full guard.
    let game = game("2b1ka3/4a4/4b4/9/2c6/9/1N7/9/9/3K4R w", "");
    let trade = Request { root_moves: Some(vec![mv("b3c5")]), ..to_depth(10) };
    assert!(searcher().conclude(&game, &trade).unwrap().score().centipawns().abs() < 100);
    assert!(search(&game, 10).score().centipawns() > 300);
}

proptest! {
    #[test]
    fn the_picker_yields_every_legal_move_once(seed: u64) {
        let position = crowded(seed);
        let (dangers, history) = (position.dangers(position.side_to_move()), history::History::new());
        let [table_move, killer] = [1, 2].map(|salt| random_line(&position, seed ^ salt, 1).pop());
        let mut picker = MovePicker::new(&dangers, Default::default(), table_move, killer);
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

#[test]
fn most_of_a_fixed_time_is_used_whatever_the_overhead() {
    let ms = Duration::from_millis;
    let hard = |time, overhead, clock| {
        let limits = Limits { move_time: Some(ms(time)), clock, ..Limits::default() };
        Budget::of(&Request { move_overhead: ms(overhead), ..limits.into() }).unwrap().hard
    };
    for time in [1, 10, 20, 30, 31, 100, 5000] {
        for overhead in [0, 30, 5000] {
            assert!((ms(time) * 3 / 4..=ms(time)).contains(&hard(time, overhead, None)));
        }
    }
    assert_eq!(hard(1000, 30, None), ms(970));
    assert_eq!(hard(1000, 30, Some(Clock { remaining: ms(40), ..Clock::default() })), ms(10));
}
