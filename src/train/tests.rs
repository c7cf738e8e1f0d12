use std::fs;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;

use super::model::{Model, sigmoid};
use super::sample::Sample;
use super::selfplay::SelfPlay;
use super::trainer::{Progress, Start, Training};
use super::*;
use crate::board::Position;
use crate::board::testing::{crowded, mv};
use crate::eval::{Network, OddsModel, Prospect, Score};
use crate::rules::GameResult;

fn selfplay(games: u32, shard: &str, threads: usize) -> SelfPlay {
    let (shard, threads) = (shard.parse().unwrap(), NonZeroUsize::new(threads).unwrap());
    SelfPlay { network: Arc::new(Network::seed()), seed: 7, nodes: 20, games, shard, threads }
}

fn games_in(paths: &[&Path]) -> Vec<TrainingGame> {
    let read =
        |path| GameReader::open(fs::File::open(path).unwrap()).unwrap().1.map(Result::unwrap);
    let mut games: Vec<_> = paths.iter().flat_map(read).collect();
    games.sort_by_key(|game| game.number);
    games
}

#[test]
fn the_gradient_matches_finite_differences() {
    let mut model = Model::random(64, &mut stream(1, 0));
    // Larger weights put some units past each end of the clip.
    model.values_mut().for_each(|weight| *weight *= 3.0);
    let samples: Vec<_> =
        (0..6).map(|seed| Sample::new(&crowded(seed), seed % 2 == 0, 0.2 * seed as f32)).collect();
    let mut gradient = Model::zero(64);
    model.backpropagate(&samples, &mut gradient);

    let mut loss_with = |index: usize, change: f32| {
        model.lanes[index / 32].0[index % 32] += change;
        let errors = samples
            .iter()
            .map(|sample| f64::from(sigmoid(model.logit(sample)) - sample.target).powi(2));
        let loss: f64 = errors.sum();
        model.lanes[index / 32].0[index % 32] -= change;
        loss
    };
    let first_bias = crate::eval::features::COUNT * 64;
    let chosen =
        gradient.values().enumerate().filter(|&(index, _)| index >= first_bias || index % 29 == 0);
    let (mut error, mut size) = (0.0, 0.0);
    for (index, slope) in chosen {
        let measured = (loss_with(index, 5e-4) - loss_with(index, -5e-4)) / 1e-3;
        // The loose bound allows for a unit at a corner of the clip; the sum is held tightly.
        assert!(
            (measured - f64::from(slope)).abs() < 0.1,
            "weight {index}: {slope} against {measured}"
        );
        error += (measured - f64::from(slope)).abs();
        size += measured.abs();
    }
    assert!(size > 1.0 && error < 0.01 * size, "{error} in {size}");
}

#[test]
fn a_target_mixes_the_later_scores_and_the_result_for_the_side_to_move() {
    let plies = ["h2e2", "h9g7", "h0g2"].map(|text| (mv(text), Score::DRAW)).to_vec();
    let (start, result) = (Position::start(), GameResult::RedWins);
    let game = TrainingGame { number: 1, start, plies, result };
    let targets = |result_weight, hindsight| {
        let mut targets = Vec::new();
        let teaching = Teaching { result_weight, hindsight };
        quiet_positions(&game, teaching, |_, target| targets.push(target)).unwrap();
        targets
    };
    assert_eq!(targets(0.0, 0.0), [0.5; 3]);
    assert_eq!(targets(0.5, 0.0), [0.75, 0.25, 0.75]);
    assert_eq!(targets(0.0, 0.5), [0.5625, 0.375, 0.75]);
}

#[test]
fn threads_shards_and_a_kill_leave_the_games_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, first, second] = ["whole", "first", "second"].map(|name| folder.path().join(name));
    let tally = selfplay(12, "1/1", 3).run(&whole, |_| {}).unwrap();
    let games = games_in(&[&whole]);
    assert_eq!(
        (tally.games, tally.positions),
        (12, games.iter().map(|game| game.plies.len() as u64).sum())
    );

    selfplay(12, "1/2", 1).run(&first, |_| {}).unwrap();
    selfplay(12, "2/2", 1).run(&second, |_| {}).unwrap();
    assert_eq!(games_in(&[&first, &second]), games);

    let bytes = fs::read(&whole).unwrap();
    fs::write(&whole, &bytes[..bytes.len() - 3]).unwrap();
    assert_eq!(games_in(&[&whole]).len(), 11);
    assert_eq!(selfplay(12, "1/1", 1).run(&whole, |_| {}).unwrap(), tally);
    assert_eq!(fs::read(&whole).unwrap(), bytes);
}

#[test]
fn a_file_of_other_games_or_with_damage_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    selfplay(3, "1/1", 1).run(&path, |_| {}).unwrap();
    let refusal = |selfplay: SelfPlay| selfplay.run(&path, |_| {}).unwrap_err().to_string();
    assert!(
        refusal(SelfPlay { seed: 8, ..selfplay(3, "1/1", 1) })
            .contains("played with seed 7, 20 nodes and this network")
    );

    let mut bytes = fs::read(&path).unwrap();
    bytes[50] ^= 1;
    fs::write(&path, &bytes).unwrap();
    assert!(refusal(selfplay(3, "1/1", 1)).ends_with("the game at byte 28 is damaged"));
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn an_interrupted_training_resumes_to_the_same_network() {
    let folder = tempfile::tempdir().unwrap();
    let [games, straight, resumed] =
        ["games", "straight", "resumed"].map(|name| folder.path().join(name));
    selfplay(40, "1/1", 2).run(&games, |_| {}).unwrap();
    let training = |seed| Training {
        games: vec![games.clone()],
        start: Start::Random { width: 32 },
        epochs: 4.try_into().unwrap(),
        batch: 256.try_into().unwrap(),
        rate: 0.003,
        teaching: Teaching { result_weight: 0.2, hindsight: 0.5 },
        seed,
        threads: 2.try_into().unwrap(),
        megabytes: 4,
    };
    let mut losses = Vec::new();
    let summary = training(1)
        .run(&straight, |event| {
            if let Progress::Epoch { loss, .. } = event {
                losses.push(loss)
            }
        })
        .unwrap();
    assert!(losses.len() == 4 && losses[3] < losses[0] / 2.0, "{losses:?}");
    assert!(summary.quantisation_error < 2.5, "{}", summary.quantisation_error);

    let interrupt = |event| {
        if let Progress::Epoch { number: 2, .. } = event {
            resume_unwind(Box::new(()))
        }
    };
    assert!(catch_unwind(AssertUnwindSafe(|| training(1).run(&resumed, interrupt))).is_err());
    assert!(
        training(2).run(&resumed, |_| {}).err().unwrap().to_string().contains("other settings")
    );
    let mut epochs = 0;
    training(1)
        .run(&resumed, |event| epochs += u32::from(matches!(event, Progress::Epoch { .. })))
        .unwrap();
    assert_eq!(epochs, 2);
    assert!(fs::read(resumed).unwrap() == fs::read(straight).unwrap());
}

#[test]
fn calibration_finds_the_model_that_gave_the_results() {
    let truth = OddsModel { slope: [1.6, 0.9], drawishness: [2.5, -0.3] };
    let observe = |nth: u32| {
        let full = f64::from(nth % 5) / 4.0;
        let prospect = Prospect { lead: f64::from(nth / 5) / 4.0 - 2.0, phase: [1.0 - full, full] };
        (prospect, truth.chances(prospect))
    };
    let found = calibrate::fit(&(0..85).map(observe).collect::<Vec<_>>());
    let numbers = |model: OddsModel| [model.slope, model.drawishness].concat().into_iter();
    assert!(numbers(found).zip(numbers(truth)).all(|(a, b)| (a - b).abs() < 0.01), "{found:?}");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]
    #[test]
    fn a_changed_byte_never_gives_a_wrong_game(at: prop::sample::Index, change in 1..=u8::MAX) {
        let mut searcher = crate::search::Searcher::new(Arc::new(Network::seed()));
        let game = SelfPlay { nodes: 1, ..selfplay(1, "1/1", 1) }.play(0, &mut searcher);
        let mut bytes = game.to_bytes();
        prop_assert_eq!(GameReader::at(&bytes[..], 0).next().unwrap().unwrap(), game);
        let at = at.index(bytes.len());
        bytes[at] ^= change;
        prop_assert!(!matches!(GameReader::at(&bytes[..], 0).next(), Some(Ok(_))));
    }
}
