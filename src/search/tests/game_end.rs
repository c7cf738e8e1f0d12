use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::board::testing::{position, rng};
use crate::board::{Kind, Move, Piece, Position, Setup, Side, Square};
use crate::rules::GameResult;
use crate::rules::tests::shared_cases;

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
fn a_move_that_forfeits_to_a_quiet_reply_is_seen_at_the_least_depth() {
    let chasing = game("3k5/9/1c7/9/9/9/9/9/9/R3K4 w", "a0b0 b7a7 b0a0 a7b7 a0b0 b7a7");
    let request = Request { root_moves: Some(vec![mv("b0a0")]), ..to_depth(1) };
    assert_eq!(searcher().conclude(&chasing, &request).unwrap().score(), Score::loss_in(2));
}

#[test]
fn so_is_one_that_forfeits_after_a_check_with_a_single_reply() {
    let chasing = game("3rk4/9/9/9/9/9/7n1/9/4AR3/4KA3 w", "f1f3 h3g1 f3f1 g1h3");
    let request = Request { root_moves: Some(vec![mv("f1f3")]), ..to_depth(1) };
    assert_eq!(searcher().conclude(&chasing, &request).unwrap().score(), Score::loss_in(4));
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
fn checks_that_alternate_with_a_chase_are_a_draw() {
    let start = position("3aka3/4n4/9/9/9/9/9/2C6/6r2/3AK4 b");
    for start in [start.mirrored(), start.flipped(), start.flipped().mirrored(), start] {
        let reports = (1..=12).map(|depth| search(&Game::new(start.clone()), depth).score());
        assert!(reports.into_iter().all(|score| !score.is_decisive()), "{start}");
    }
    let report = search(&game("3aka3/4n4/9/9/9/9/9/2C6/6r2/3AK4 b", ""), 24);
    assert_eq!(report.score(), Score::DRAW);
}

/// A chariot and perhaps a guard against a few attackers that threaten mate, where checking for
/// ever is often the only defence.
fn sparse(seed: u64) -> Position {
    use Kind::{Advisor, Cannon, Chariot, General, Horse, Soldier};
    let rng = &mut rng(seed);
    loop {
        let defender = *Side::BOTH.choose(rng).unwrap();
        let mut setup = Setup::empty(defender);
        let attackers = [Chariot, Chariot, Cannon, Horse, Soldier, Soldier].sample(rng, 3);
        let guards = [Advisor, Advisor, Horse].sample(rng, seed as usize % 4);
        let pieces = ([General, Chariot].iter().chain(guards).map(|&kind| (defender, kind)))
            .chain([General, Advisor].iter().chain(attackers).map(|&kind| (!defender, kind)));
        for (side, kind) in pieces.collect::<Vec<_>>() {
            let piece = Piece { side, kind };
            let is_far = |at: Square| side != defender && at.is_across_river(defender);
            let squares = Square::all().filter(|&at| {
                piece.can_stand_on(at) && (matches!(kind, General | Advisor) || !is_far(at))
            });
            setup.set(squares.choose(rng).unwrap(), Some(piece));
        }
        let mut passed = setup.clone();
        passed.side_to_move = !defender;
        if let (Ok(position), Ok(threat)) = (setup.validate(), passed.validate())
            && forced_end(&mut Game::new(threat), 1).is_decisive()
        {
            return position;
        }
    }
}

/// A move and a reply, and both taken back, that forfeit the game if they are repeated.
fn forbidden_cycle(start: &Position) -> Option<[Move; 4]> {
    let back = |mv: Move| Move::new(mv.to(), mv.from());
    start.legal_moves().iter().find_map(|&mv| {
        let mut after = start.clone();
        after.make(mv);
        let replies = after.legal_moves();
        replies.iter().map(|&reply| [mv, reply, back(mv), back(reply)]).find(|cycle| {
            let mut game = Game::new(start.clone());
            cycle.repeat(2).into_iter().all(|mv| game.play(mv).is_ok())
                && game.final_cycle().is_some_and(|cycle| cycle.loser().is_some())
        })
    })
}

/// Plays out the search's claims against every defence.
struct Referee {
    /// Only proposes the winner's moves.
    guide: Searcher,
    /// The defences that have ended in a forfeit.
    forfeits: u32,
}

impl Referee {
    /// Whether the judge gives the game to `winner` within `plies`.
    fn upholds(&mut self, game: &mut Game, winner: Side, plies: u32) -> bool {
        if let Some(outcome) = game.outcome() {
            self.forfeits += u32::from(game.final_cycle().is_some_and(|it| it.loser().is_some()));
            return outcome.result.winner() == Some(winner);
        }
        let mut moves = game.position().legal_moves().to_vec();
        let is_winners_turn = game.position().side_to_move() == winner;
        if is_winners_turn && plies > 1 {
            let limits = Limits { mate: Some(plies.div_ceil(2)), ..to_depth(2 * plies).limits };
            let proposed = self.guide.conclude(game, &limits.into()).unwrap().best_move();
            moves.sort_by_key(|&mv| mv != proposed);
        }
        let after = |&mv: &Move| {
            game.make(mv);
            let is_won = self.upholds(game, winner, plies - 1);
            game.undo();
            is_won
        };
        plies > 0 && if is_winners_turn { moves.iter().any(after) } else { moves.iter().all(after) }
    }
}

/// The search plays both sides, so it meets its own earlier entries and a real history.
#[test]
fn every_forced_end_that_the_search_claims_is_upheld_by_the_judge() {
    let (mut player, mut referee) = (searcher(), Referee { guide: searcher(), forfeits: 0 });
    let request = Limits { nodes: Some(6_000), ..Limits::default() }.into();
    for seed in 0..std::env::var("CHUHE_POSITIONS").map_or(400, |it| it.parse().unwrap()) {
        let mut game = Game::new(sparse(seed));
        let Some(cycle) = forbidden_cycle(game.position()) else { continue };
        cycle.iter().cycle().take(seed as usize % 7).for_each(|&mv| game.make(mv));
        while game.outcome().is_none() && game.plies() < 12 {
            let line = player.conclude(&game, &request).unwrap().lines.remove(0);
            if let Some(plies) = line.score.mate_plies().filter(|_| line.bound == Bound::Exact) {
                let mover = game.position().side_to_move();
                let (winner, plies) =
                    (if plies > 0 { mover } else { !mover }, plies.unsigned_abs());
                let mut end = game.clone();
                line.moves.iter().for_each(|&mv| end.play(mv).unwrap());
                let ruled = end.outcome().and_then(|outcome| outcome.result.winner());
                assert_eq!((ruled, line.moves.len()), (Some(winner), plies as usize), "{end:?}");
                assert!(
                    plies > 8 || referee.upholds(&mut game, winner, plies),
                    "{game:?}: {line:?}"
                );
            }
            game.make(line.moves[0]);
        }
    }
    assert!(referee.forfeits >= 5, "{}", referee.forfeits);
}

const HANGING: &str = "Rcb1kab2/4a4/2n4r1/4pR2p/N5p2/2P6/1r2P1n1P/3CB1N2/4A2c1/2C1KAB2 b";

#[test]
fn past_the_move_limit_the_search_plays_as_if_the_count_were_new() {
    let at = |count| search(&game(&format!("{HANGING} - - {count} 90"), ""), 8);
    let fresh = at(0);
    assert!([120, 121, 5000].into_iter().all(|count| at(count).lines == fresh.lines));
}

#[test]
fn the_move_that_reaches_the_limit_gives_nothing_away() {
    for seed in 0..10 {
        let mut played = Game::default();
        random_line(&Position::start(), seed, 8).into_iter().for_each(|mv| played.make(mv));
        let (position, moves) = (played.position(), played.position().legal_moves());
        let quiet = moves.iter().copied().filter(|mv| position.is_empty(mv.to())).collect();
        let best_of = |game: &Game, moves: &Vec<_>| {
            let request = Request { root_moves: Some(moves.clone()), ..to_depth(8) };
            searcher().conclude(game, &request)
        };
        let Some(last) = best_of(&game(&format!("{position} - - 119 90"), ""), &quiet) else {
            continue;
        };
        let fresh = best_of(&Game::new(position.clone()), &quiet).unwrap();
        assert_eq!((last.score(), last.best_move()), (Score::DRAW, fresh.best_move()));
    }
}
