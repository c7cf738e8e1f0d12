use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::thread;

use chuhe::engine::{Book, Engine, Options, SearchError, Task};
use chuhe::{Game, Move, Position};

fn engine(seed: u64, choose: impl FnOnce(&mut Options)) -> Engine {
    let (mut engine, mut options) = (Engine::with_seed(seed), Options::default());
    options.table_megabytes = 1;
    choose(&mut options);
    assert_eq!(engine.set_options(options), []);
    engine
}

fn book() -> Book {
    Book::from_bytes(include_bytes!("../../src/book/built-in.book")).unwrap()
}

#[test]
fn a_seed_decides_the_book_moves_and_the_mistakes() {
    let opening = |seed, has_book| -> Vec<Move> {
        let mut engine = engine(seed, |options| options.skill = if has_book { 20 } else { 3 });
        engine.set_books(Vec::from_iter(has_book.then(book)));
        let mut game = Game::default();
        for _ in 0..6 {
            engine.set_game(game.clone());
            game.play(engine.search(Task::to_depth(2)).unwrap().decision.mv).unwrap();
        }
        game.moves().collect()
    };
    for has_book in [false, true] {
        let games = [1, 2, 3, 4].map(|seed| opening(seed, has_book));
        assert_eq!(games, [1, 2, 3, 4].map(|seed| opening(seed, has_book)));
        assert!(HashSet::from(games).len() > 1);
    }
}

#[test]
fn a_book_from_bytes_is_played_from_and_does_not_hinder_the_solver() {
    let mut engine = engine(1, |_| {});
    engine.set_books(vec![book()]);
    let conclusion = engine.search(Task::to_depth(60)).unwrap();
    let choices = book().choices(&Position::start());
    assert!(choices.iter().any(|choice| choice.mv == conclusion.decision.mv));
    assert_eq!(engine.solve(Task::for_nodes(1_000)), Ok(None));
}

#[test]
fn a_network_from_bytes_takes_the_place_of_a_file() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/eval/built-in.net");
    let bytes = std::fs::read(path).unwrap();
    let mut engine = engine(1, |options| options.network = Some(path.into()));
    let before = engine.search(Task::to_depth(5)).unwrap().progress;

    assert!(engine.set_network(&bytes[..bytes.len() - 1]).is_err());
    assert_eq!(engine.options().network, Some(path.into()));
    engine.set_network(&bytes).unwrap();
    let after = engine.search(Task::to_depth(5)).unwrap().progress;
    assert_eq!(
        (&engine.options().network, after.nodes, after.lines),
        (&None, before.nodes, before.lines)
    );
}

#[test]
fn a_blocking_search_runs_on_the_callers_thread() {
    let mut threads = Vec::new();
    let listener = |_| threads.push(thread::current().id());
    engine(1, |_| {}).search_until(Task::to_depth(3), &AtomicBool::new(false), listener).unwrap();
    assert_eq!(threads, [thread::current().id(); 3]);
}

#[test]
fn a_blocking_search_never_waits_for_ever() {
    let mut engine = engine(1, |_| {});
    assert_eq!(engine.solve(Task::default()), Err(SearchError::NoLimit));
    assert!(engine.search_until(Task::default(), &AtomicBool::new(true), drop).is_ok());
    let mut held = Task::to_depth(2);
    (held.infinite, held.ponder) = (true, true);
    assert_eq!(engine.search(held).unwrap().progress.depth, 2);

    engine.set_game("3k5/R8/9/9/9/9/9/9/9/4K4 b".parse().unwrap());
    assert_eq!(engine.search(Task::to_depth(1)), Err(SearchError::NoMove));
    assert_eq!(engine.solve(Task::to_depth(1)), Ok(None));
}
