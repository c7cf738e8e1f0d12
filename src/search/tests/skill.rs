use super::*;
use crate::board::{Move, Position, Side};
use crate::rules::GameResult;
use crate::search::see::see_at_least;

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
fn every_level_is_chosen_by_some_rating_in_order() {
    let mut levels: Vec<_> = (0..5000).map(Skill::rated).collect();
    levels.dedup();
    assert_eq!(levels, (0..).map_while(Skill::new).collect::<Vec<_>>());
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    let half_points = |high: u8, low: u8, seed: u64| {
        let high_side = Side::BOTH[seed as usize % 2];
        let (mut game, mut searchers) = (Game::default(), [searcher(), searcher()]);
        loop {
            if let Some(outcome) = game.outcome() {
                return outcome.result.half_points(high_side);
            }
            let side = game.position().side_to_move();
            let skill = Skill::new(if side == high_side { high } else { low }).zip(Some(seed));
            let request = Request { skill, ..Limits::default().into() };
            game.make(searchers[side].conclude(&game, &request).unwrap().best_move());
        }
    };
    for (high, low) in [(7, 0), (10, 7), (13, 10)] {
        let total: u8 = (0..10).map(|seed| half_points(high, low, seed)).sum();
        assert!(total >= 14, "level {high} against {low}: {total} of 20");
    }
}

fn play_at(level: u8, seed: u64, game: &Game, searcher: &mut Searcher) -> Move {
    let request = Request { skill: Skill::new(level).zip(Some(seed)), ..Limits::default().into() };
    searcher.search(game, &request, &Signals::default(), |_| {}).unwrap().best_move()
}

#[test]
fn no_level_opens_by_giving_a_cannon_for_a_horse() {
    let (game, mut searcher) = (game(&Position::start().to_string(), "a3a4 i6i5"), searcher());
    for (level, seed) in
        [0, 2, 5].into_iter().flat_map(|level| (0..60).map(move |seed| (level, seed)))
    {
        searcher.clear();
        assert!(game.position().is_empty(play_at(level, seed, &game, &mut searcher).to()));
    }
}

#[test]
fn a_beginner_finishes_a_won_game() {
    for seed in 0..3 {
        let mut game = game("2bakab2/9/9/p3p3p/9/9/P3P3P/9/9/RNBAKABCR w", "");
        let [beginner, defender] = &mut [searcher(), searcher()];
        while game.outcome().is_none() && game.plies() < 80 {
            let (level, searcher) = [(0, &mut *beginner), (10, &mut *defender)]
                .into_iter()
                .nth(game.plies() % 2)
                .unwrap();
            game.make(play_at(level, seed, &game, searcher));
        }
        assert_eq!(game.outcome().map(|end| end.result), Some(GameResult::RedWins), "{game:?}");
    }
}

/// Whether the other side then wins a horse, chariot or cannon, and a search agrees that it tells.
fn loses_a_piece_at_once(game: &Game, mv: Move, judge: &mut Searcher) -> bool {
    let mut after = game.position().clone();
    let taken = after.make(mv).captured.map_or(0, |id| crate::search::see::worth(id.kind()));
    let wins_one = |&reply: &Move| see_at_least(&after, reply, taken + 280);
    let mut score = |root_moves| {
        let request = Request { root_moves, ..to_depth(6) };
        judge.conclude(game, &request).unwrap().score()
    };
    after.legal_moves().iter().any(wins_one) && score(None) - score(Some(vec![mv])) >= 200
}

#[test]
#[cfg(feature = "record")]
#[ignore = "needs ../shared/cases/master-games.txt"]
fn ever_fewer_moves_lose_a_piece_at_once_as_the_level_rises() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/master-games.txt");
    let cut = |(nth, record): (usize, Result<crate::record::Record, _>)| {
        let mut game = record.unwrap().game();
        (0..nth % 20).for_each(|_| _ = game.undo());
        Game::new(game.position().clone())
    };
    let games = crate::record::Reader::open(path).unwrap().take(3000).enumerate().map(cut);
    let games: Vec<_> = games.filter(|game| game.outcome().is_none()).collect();
    let losses = [0, 1, 2, 3, 4, 5, 7, 10].map(|level| {
        let [player, judge] = &mut [searcher(), searcher()];
        let loses = |&(seed, game): &(u64, &Game)| {
            loses_a_piece_at_once(game, play_at(level, seed, game, player), judge)
        };
        (0..).zip(&games).filter(loses).count()
    });
    println!("{losses:?} of {}", games.len());
    // Neighbouring levels differ by less than chance does.
    assert!(losses.windows(5).all(|it| it[0] > it[4]), "{losses:?}");
    assert!(losses[5..].iter().all(|count| 100 * count < games.len()), "{losses:?}");
}
