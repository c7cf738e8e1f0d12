use super::*;
use crate::board::{Move, Position};

/// Openings after a few random moves, each with a node limit that falls within some iteration.
fn cut_short(count: u64) -> impl Iterator<Item = (Game, Limits)> {
    (0..count).map(|seed| {
        let mut game = Game::default();
        random_line(&Position::start(), seed, 6).into_iter().for_each(|mv| game.make(mv));
        (game, Limits { nodes: Some(1 + seed * 7919 % 12_000), ..Limits::default() })
    })
}

fn scored_moves(report: &Report) -> Vec<(Move, Score)> {
    report.lines.iter().map(|line| (line.moves[0], line.score)).collect()
}

fn reports(game: &Game, request: &Request) -> Vec<Report> {
    let mut reports = Vec::new();
    let last = searcher().search(game, request, &Signals::default(), |update| {
        if let Update::Report(report) = update {
            reports.push(report.clone());
        }
    });
    assert_eq!(last.as_ref(), reports.last());
    for line in reports.iter().flat_map(|report| &report.lines) {
        let mut played = game.clone();
        line.moves.iter().for_each(|&mv| played.play(mv).unwrap());
        assert!(line.moves.len() > 1 || played.outcome().is_some(), "{game:?}: {line:?}");
    }
    reports
}

#[test]
fn a_search_that_is_cut_short_ends_with_a_finished_line_or_a_bound_and_a_reply() {
    let mut bounds = 0;
    for (game, limits) in cut_short(150) {
        let reports = reports(&game, &limits.into());
        let [.., finished, last] = &reports[..] else { continue };
        if last.lines[0].bound != Bound::Exact {
            bounds += 1;
            assert_eq!((last.lines[0].bound, last.depth), (Bound::Lower, finished.depth + 1));
            assert_ne!(last.best_move(), finished.best_move());
        } else {
            assert_eq!(scored_moves(last), scored_moves(&search(&game, last.depth)));
        }
    }
    assert!(bounds > 0);
}

#[test]
fn several_lines_that_are_cut_short_come_from_one_depth_in_order() {
    let multi_pv = NonZeroUsize::new(4).unwrap();
    for (game, limits) in cut_short(40) {
        let last = reports(&game, &Request { multi_pv, ..limits.into() }).pop().unwrap();
        assert!(last.lines.is_sorted_by(|a, b| a.score >= b.score), "{last:?}");
        if last.lines[0].bound == Bound::Exact {
            let whole = reports(&game, &Request { multi_pv, ..to_depth(last.depth) });
            assert_eq!(scored_moves(&last), scored_moves(whole.last().unwrap()));
        }
    }
}

#[test]
fn only_a_long_search_tells_of_root_moves_and_of_scores_outside_the_window() {
    let details = |detail_after| {
        let (mut numbers, mut bounds) = (Vec::new(), Vec::new());
        for (game, _) in cut_short(6) {
            let request = Request { detail_after, ..to_depth(8) };
            let last = searcher().search(&game, &request, &Signals::default(), |it| match it {
                Update::CurrentMove { number, .. } => numbers.push(number),
                Update::Report(report) => bounds.push(report.lines[0].bound),
            });
            assert_eq!(last.unwrap().lines, reports(&game, &request).pop().unwrap().lines);
        }
        (
            numbers.starts_with(&[1, 2, 3]),
            [Bound::Lower, Bound::Upper].map(|it| bounds.contains(&it)),
        )
    };
    assert_eq!(details(Duration::ZERO), (true, [true; 2]));
    assert_eq!(details(Duration::MAX), (false, [false; 2]));
}
