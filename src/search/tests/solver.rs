use super::*;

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
