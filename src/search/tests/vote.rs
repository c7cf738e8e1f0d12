use super::*;
use crate::search::vote::overrule;

fn thread(best: &str, score: Score, depth: u32) -> Report {
    Report {
        depth,
        selective_depth: depth,
        lines: vec![Line { score, bound: Bound::Exact, moves: vec![mv(best)] }],
        nodes: 1000 * u64::from(depth),
        endgame_hits: 0,
        elapsed: Duration::ZERO,
        table_use: 0,
    }
}

fn played(main: &Report, helpers: &[Report]) -> String {
    overrule(main, helpers).as_ref().unwrap_or(main).best_move().to_string()
}

#[test]
fn depth_score_and_numbers_each_carry_a_vote() {
    let other = |score, depth| thread("b2e2", Score::estimate(score), depth);
    let main = thread("h2e2", Score::estimate(30), 12);
    assert_eq!(played(&main, &[other(30, 12)]), "h2e2");
    assert_eq!(played(&main, &[other(30, 13)]), "b2e2");
    assert_eq!(played(&main, &[other(40, 12)]), "b2e2");
    assert_eq!(played(&main, &[other(25, 12)]), "h2e2");
    assert_eq!(played(&main, &[other(25, 12), other(25, 12)]), "b2e2");
}

#[test]
fn a_helper_gives_its_line_and_depth_but_the_counts_stay() {
    let (main, helper) = (thread("h2e2", Score::DRAW, 12), thread("b2e2", Score::DRAW, 13));
    let expected = Report { nodes: main.nodes, ..helper.clone() };
    assert_eq!(overrule(&main, &[helper]), Some(expected));
}

#[test]
fn the_quickest_proven_win_is_played_and_a_proven_loss_is_not_hidden() {
    let hopeful = thread("h2e2", Score::estimate(900), 20);
    let win = |best, plies| thread(best, Score::win_in(plies), 8);
    assert_eq!(played(&hopeful, &[hopeful.clone(), win("b2e2", 7), win("c3c4", 9)]), "b2e2");
    assert_eq!(played(&win("b2e2", 7), &[hopeful.clone(), hopeful.clone()]), "b2e2");
    assert_eq!(played(&thread("b2e2", Score::loss_in(8), 8), &[hopeful]), "b2e2");
}

#[test]
fn the_observer_hears_the_move_that_is_played() {
    let mut searcher = searcher();
    searcher.set_threads(NonZeroUsize::new(4).unwrap());
    let request = Limits { nodes: Some(20_000), ..Limits::default() }.into();
    for game in (0..30).map(|seed| Game::new(crowded(seed))) {
        let mut last = None;
        let conclusion = searcher.search(&game, &request, &Signals::default(), |update| {
            if let Update::Report(report) = update {
                last = Some(report.clone());
            }
        });
        assert_eq!(last, conclusion);
    }
}
