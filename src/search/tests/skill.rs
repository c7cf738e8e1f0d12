use super::*;
use crate::board::Side;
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
