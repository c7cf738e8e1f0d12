use std::fs;

use proptest::prelude::*;

use super::*;
use crate::board::testing::{crowded, mv};
use crate::board::{Piece, Position, Snapshot, Square};
use crate::endgame::{Prober, Value};
use crate::eval::{Evaluator, Network, Score};
use crate::rules::GameResult;
use crate::search::Searcher;
use crate::train::starts::surprises;

fn games_in(paths: &[&Path]) -> Vec<TrainingGame> {
    let read =
        |path| GameReader::open(fs::File::open(path).unwrap()).unwrap().1.map(Result::unwrap);
    let mut games: Vec<_> = paths.iter().flat_map(read).collect();
    games.sort_by_key(|game| game.number);
    games
}

fn searcher() -> Searcher {
    Searcher::new(Arc::new(bootstrap::network()))
}

#[test]
fn the_bootstrap_network_adds_up_its_piece_values() {
    let mut evaluator = Evaluator::new(Arc::new(bootstrap::network()));
    for position in (0..50).map(crowded) {
        let signed = |(at, piece): (Square, Piece)| {
            let sign = if piece.side == position.side_to_move() { 1 } else { -1 };
            sign * i32::from(bootstrap::worth(piece.kind, at.seen_by(piece.side)))
        };
        let error =
            evaluator.score(&position).centipawns() - position.pieces().map(signed).sum::<i32>();
        assert!(error.abs() < 20, "{position} is off by {error}");
    }
}

#[test]
fn threads_shards_and_a_kill_leave_the_games_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, first, second] = ["whole", "first", "second"].map(|name| folder.path().join(name));
    let count = play(selfplay(12, "1/1", 3), &whole).unwrap();
    let games = games_in(&[&whole]);
    assert_eq!(
        (count.games, count.positions),
        (12, games.iter().map(|game| game.plies.len() as u64).sum())
    );

    play(selfplay(12, "1/2", 1), &first).unwrap();
    play(selfplay(12, "2/2", 1), &second).unwrap();
    assert_eq!(games_in(&[&first, &second]), games);

    let bytes = fs::read(&whole).unwrap();
    fs::write(&whole, &bytes[..bytes.len() - 3]).unwrap();
    assert_eq!(games_in(&[&whole]).len(), 11);
    assert_eq!(play(selfplay(12, "1/1", 1), &whole).unwrap(), count);
    assert_eq!(fs::read(&whole).unwrap(), bytes);

    let refusal = play(SelfPlay { seed: 8, ..selfplay(12, "1/1", 1) }, &whole).unwrap_err();
    assert!(refusal.to_string().contains("played with seed 7, 20 nodes and this network"));
    assert_eq!(fs::read(&whole).unwrap(), bytes);
}

#[test]
fn brief_games_are_the_whole_ones_without_their_dull_ends() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, brief] = ["whole", "brief"].map(|name| folder.path().join(name));
    let all = play(selfplay(30, "1/1", 1), &whole).unwrap().positions;
    let briefly = || SelfPlay { brief: true, ..selfplay(30, "1/1", 1) };
    assert!(play(briefly(), &brief).unwrap().positions < all * 2 / 3);
    for (whole, brief) in games_in(&[&whole]).iter().zip(games_in(&[&brief])) {
        assert!(whole.plies.starts_with(&brief.plies));
        let is_left = brief.number % 7 != 0 && brief.plies.len() < whole.plies.len();
        assert!(if is_left { brief.result.is_none() } else { brief.plies == whole.plies });
    }
    assert!(play(briefly(), &whole).unwrap_err().to_string().contains("--brief"));
    let refusal = calibrate::observe(&[brief], &no_warning).err().unwrap().to_string();
    assert!(refusal.contains("unfinished games"), "{refusal}");
}

#[test]
fn taking_moves_back_leaves_legal_games_with_far_fewer_blunders() {
    let folder = tempfile::tempdir().unwrap();
    let share_of_blunders = |take_backs, name| {
        let (network, path) = (Network::embedded(), folder.path().join(name));
        let settings = SelfPlay { network, take_backs, brief: true, ..selfplay(40, "1/1", 1) };
        play(settings, &path).unwrap();
        let games = games_in(&[&path]);
        assert_eq!(games.iter().any(|game| !game.variations.is_empty()), take_backs);
        let blunders = games.iter().map(|game| {
            quiet_positions(game, TargetWeights::USUAL, |_, _| {}).unwrap();
            let hopes: Vec<_> = game.plies.iter().map(|it| it.1.expected_result()).collect();
            hopes.windows(2).filter(|pair| pair[0] + pair[1] > 1.1).count()
        });
        blunders.sum::<usize>() as f64
            / games.iter().map(|game| game.plies.len()).sum::<usize>() as f64
    };
    let [careless, careful] = [share_of_blunders(false, "1"), share_of_blunders(true, "2")];
    assert!(careless > 0.02 && careful < careless / 5.0, "{careless} {careful}");

    let network = Network::embedded();
    let without = SelfPlay { network, brief: true, ..selfplay(41, "1/1", 1) };
    let refusal = play(without, &folder.path().join("2")).unwrap_err();
    assert!(refusal.to_string().contains("--take-backs"), "{refusal}");
}

#[test]
fn a_good_share_of_starts_come_from_the_records_and_a_useless_record_stops_nothing() {
    let share_from = |fen: &str| {
        let starts = Starts::new(
            vec![(Snapshot::of(&fen.parse().unwrap()), Vec::new())],
            Default::default(),
        );
        let mut searcher = searcher();
        // No other source has all ten soldiers and so little else.
        let is_from_record = |start: &Position| {
            let soldiers = start.pieces().filter(|(_, it)| it.kind == crate::board::Kind::Soldier);
            soldiers.count() >= 9 && start.pieces().count() <= 16
        };
        (0..200)
            .map(|seed| starts.choose(&mut stream(seed, 0), &mut searcher))
            .filter(is_from_record)
            .count()
    };
    assert!((50..110).contains(&share_from("3aka3/9/9/p1p1p1p1p/9/9/P1P1P1P1P/9/9/3AKA3 w")));
    assert_eq!(share_from("4k4/9/9/p1p1p1p1p/9/9/P1P1P1P1P/9/9/RRN1K1NCC w"), 0);
}

#[test]
fn the_position_to_revisit_is_where_hope_was_most_misplaced() {
    let worst = |scores: &[i32], result| {
        let plies = scores.iter().map(|&score| (mv("h2e2"), Score::estimate(score))).collect();
        let (start, variations) = (Position::start(), Vec::new());
        let game = TrainingGame { number: 0, start, plies, result, variations };
        surprises::worst_misjudgement(&game).map(|(ply, fall)| (ply, (100.0 * fall).round()))
    };
    assert_eq!(
        worst(&[50, -50, 300, -200, 100, 400], Some(GameResult::BlackWins)),
        Some((2, 73.0))
    );
    assert_eq!(worst(&[50, -50, 300, -400, 500, -600], Some(GameResult::RedWins)), None);
    assert_eq!(worst(&[10, -10, 20, 0], Some(GameResult::Draw)), Some((2, 2.0)));
    assert_eq!(worst(&[50, -50, 300, -200, 100, 400], None), Some((2, 52.0)));
    assert_eq!(worst(&[50, -50, 300, -400, 500], None), None);
}

#[test]
fn the_most_surprising_sixth_of_the_games_are_revisited_however_sound_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let (network, path) = (Network::embedded(), folder.path().join("1"));
    play(SelfPlay { network, take_backs: true, brief: true, ..selfplay(36, "1/1", 1) }, &path)
        .unwrap();
    let revisited = surprises::find(std::slice::from_ref(&path), &no_warning).unwrap();
    let (mut chosen, mut others) = (Vec::new(), Vec::new());
    for game in games_in(&[&path]) {
        let Some((ply, fall)) = surprises::worst_misjudgement(&game) else { continue };
        let mut position = game.start;
        game.plies[..ply].iter().for_each(|&(mv, _)| position.play(mv).unwrap());
        let is_chosen = revisited.iter().any(|start| start.position() == position);
        if is_chosen { chosen.push(fall) } else { others.push(fall) }
    }
    assert_eq!((revisited.len(), chosen.len()), (6, 6));
    assert!(others.len() > 6 && others.iter().all(|other| chosen.iter().all(|fall| fall >= other)));
}

#[test]
fn the_tables_give_the_scores_and_the_result_of_their_endings() {
    let tables = crate::endgame::tests::small_tables();
    let starts = Starts::new(Vec::new(), (*tables).clone());
    let mut selfplay = SelfPlay { starts, ..selfplay(1, "1/1", 1) };
    let (mut prober, mut searcher) = (Prober::new(Arc::clone(&selfplay.starts.tables)), searcher());
    let mut seen = [0; 3];
    for number in 0..200 {
        selfplay.take_backs = number % 4 == 0;
        let game = selfplay.play(number, &mut searcher, &mut prober);
        game.replay(|position, _, _, score| {
            let Some(value) = prober.probe(position) else { return };
            let (half_points, agrees) = match value {
                Value::Loss(_) => (0, score.centipawns() <= -700),
                Value::Draw => (1, score == Score::DRAW),
                Value::Win(_) => (2, score.centipawns() >= 700),
            };
            assert!(
                agrees && game.result.unwrap().half_points(position.side_to_move()) == half_points,
                "{position}"
            );
            seen[usize::from(half_points)] += 1;
        })
        .unwrap();
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]
    #[test]
    fn damage_costs_only_its_game_and_is_reported(at: prop::sample::Index, change in 1..=u8::MAX, zeros in 0..5000_usize) {
        let (selfplay, mut searcher) = (SelfPlay { nodes: 1, ..selfplay(1, "1/1", 1) }, searcher());
        let games = [0, 1, 2].map(|number| selfplay.play(number, &mut searcher, &mut Prober::default()));
        let [first, mut damaged, last] = games.each_ref().map(TrainingGame::to_bytes);
        let at = at.index(damaged.len());
        damaged[at] ^= change;
        // Fewer zeros than the shortest game has bytes may be a game that was cut short.
        let zeros = if zeros < 57 { 0 } else { zeros };
        let file = [&first[..], &damaged, &last, &vec![0; zeros]].concat();

        let mut reader = GameReader::at(&file[..], 0);
        let read: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
        prop_assert_eq!(read, [games[0].clone(), games[2].clone()]);
        let damage = reader.damage().unwrap();
        prop_assert_eq!([damage.first_byte, damage.bytes], [first.len(), damaged.len() + zeros].map(|it| it as u64));
    }
}
