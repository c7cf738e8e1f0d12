use std::fs;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::board::testing::{crowded, mv};
use crate::board::{Move, Position, Side};
use crate::eval::tests::shapes;
use crate::eval::{Evaluator, Network, OddsModel, Prospect, Score, Shape, sigmoid};
use crate::rules::GameResult;
use crate::train::backprop::Backprop;
use crate::train::model::{Model, quantised_one};
use crate::train::optimiser::Optimiser;
use crate::train::sample::Sample;
use crate::train::trainer::{Progress, Training};
use crate::train::training_game::Variation;

/// Every weight differs, and some units are past each end of the clip.
fn noisy_model(shape: Shape, seed: u64) -> Model {
    let mut rng = stream(seed, 0);
    let mut model = Model::random(shape, &mut rng);
    for weight in model.lanes_mut().flat_map(|lanes| &mut lanes.0) {
        *weight += rng.random_range(-0.1..0.1);
    }
    model
}

fn training(games: &Path, shape: Shape) -> Training {
    Training {
        games: vec![games.into()],
        shape,
        init: None,
        epochs: 4.try_into().unwrap(),
        batch: 64.try_into().unwrap(),
        rate: 0.002,
        weights: TargetWeights::USUAL,
        anchor: Anchor::NONE,
        seed: 1,
        threads: NonZeroUsize::MIN,
        megabytes: 4,
        restarts: false,
        deadline: None,
    }
}

#[test]
fn only_the_inputs_decay_and_past_fifteen_million_positions_ever_less() {
    let shape = Shape::plain(32);
    for (positions, kept) in [(1_000, 0.98), (15_000_000, 0.98), (60_000_000, 0.995)] {
        let mut model = Model::zero(shape);
        model.lanes_mut().for_each(|lanes| lanes.0.fill(1.0));
        let mut optimiser = Optimiser::new(&model, positions);
        optimiser.step(&mut model, &mut Model::zero(shape), 0.1, NonZeroUsize::MIN);
        for (row, expected) in [(0, kept), (shape.bias_row(), 1.0), (shape.head_row(0), 1.0)] {
            assert!((model.slabs[0][row].0[0] - expected).abs() < 1e-6, "{positions} {row}");
        }
    }
}

#[test]
fn the_gradient_matches_finite_differences() {
    for shape in [Shape::plain(32), Shape { width: 96, ..Shape::LARGEST }] {
        let (mut model, mut backprop) = (noisy_model(shape, 1), Backprop::new(NonZeroUsize::MIN));
        let sample = |seed| Sample::new(shape, &crowded(seed), seed % 2 == 0, 0.2 * seed as f32);
        let (samples, mut gradient): (Vec<_>, _) =
            ((0..6).map(sample).collect(), Model::zero(shape));
        backprop.add_gradient(&model, &samples, &mut gradient);

        let (mut error, mut size) = (0.0, 0.0);
        let scalars = gradient.slabs.iter().map(Vec::len).sum::<usize>();
        let slopes: Vec<_> = gradient.lanes_mut().map(|lanes| *lanes).collect();
        for (row, slopes) in slopes.into_iter().enumerate() {
            let lanes = if row < scalars { row % 32..row % 32 + 1 } else { 0..shape.scalars() };
            for lane in lanes.filter(|_| !slopes.is_zero() || row % 23 == 0) {
                let mut loss_with = |change: f32| {
                    model.lanes_mut().nth(row).unwrap().0[lane] += change;
                    let errors = backprop.logits(&model, &samples).into_iter().zip(&samples);
                    model.lanes_mut().nth(row).unwrap().0[lane] -= change;
                    errors
                        .map(|(logit, it)| (sigmoid(logit.into()) - f64::from(it.target)).powi(2))
                        .sum::<f64>()
                };
                let (measured, slope) =
                    ((loss_with(5e-4) - loss_with(-5e-4)) / 1e-3, f64::from(slopes.0[lane]));
                // The loose bound allows for a unit at a corner of the clip; the sum is held tightly.
                assert!((measured - slope).abs() < 0.02, "row {row}: {slope} against {measured}");
                error += (measured - slope).abs();
                size += measured.abs();
            }
        }
        assert!(size > 1.0 && error < 0.01 * size, "{shape}: {error} in {size}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]
    #[test]
    fn the_engine_computes_what_the_trainer_does(seed: u64, shape in shapes()) {
        let network = Arc::new(noisy_model(shape, seed).quantised().unwrap());
        let (model, mut evaluator) = (Model::from_network(&network), Evaluator::new(network));
        for position in (0..20).map(|nth| crowded(seed.wrapping_add(nth))) {
            let sample = Sample::new(shape, &position, false, 0.0);
            let float = Backprop::new(NonZeroUsize::MIN).logits(&model, &[sample])[0] * Score::PER_LOGIT as f32;
            prop_assert!((float - evaluator.score(&position).centipawns() as f32).abs() < 3.0);
        }
    }

    #[test]
    fn a_network_forgets_nothing_as_it_grows(seed: u64, old in shapes(), more in shapes()) {
        let new = Shape {
            width: old.width + more.width - 64,
            mirrored: old.mirrored | more.mirrored,
            general_buckets: old.general_buckets | more.general_buckets,
            chariot_buckets: old.chariot_buckets | more.chariot_buckets,
            heads: old.heads.max(more.heads),
            readout: old.readout.max(more.readout),
            activity: old.activity | more.activity,
        };
        prop_assert!(new.contains(old) && (new == old || !old.contains(new)));
        let model = noisy_model(old, seed);
        let [mut after, mut before] = [model.grown(new, &mut stream(seed, 1)), model]
            .map(|model| Evaluator::new(Arc::new(model.quantised().unwrap())));
        for position in (0..30).map(|nth| crowded(seed.wrapping_add(nth))) {
            let is_seen_mirrored = Side::BOTH.iter().any(|&side| position.general(side).file() == 5);
            if new.mirrored == old.mirrored || !is_seen_mirrored {
                prop_assert_eq!(after.score(&position), before.score(&position));
            }
        }
    }
}

#[test]
fn a_change_of_less_than_half_a_step_survives_quantisation_on_average() {
    let shape = Shape { activity: true, ..Shape::plain(64) };
    let known = noisy_model(shape, 1).quantised().unwrap();
    let mut model = Model::from_network(&known).dithered(&mut stream(1, 1));
    assert!(model.clone().quantised().unwrap().weights().eq(known.weights()));

    for (row, lanes) in model.slabs.iter_mut().flat_map(|slab| slab.iter_mut().enumerate()) {
        *lanes = lanes.map(|weight| weight + 0.2 / quantised_one(shape, row));
    }
    let nudged = model.quantised().unwrap();
    let moved = nudged.weights().zip(known.weights()).filter(|(new, old)| new > old).count();
    let share = moved as f64 / known.weights().count() as f64;
    assert!((0.18..0.22).contains(&share), "{share}");
}

#[test]
fn a_target_mixes_the_later_scores_and_the_result_for_the_side_to_move() {
    let plies = ["h2e2", "h9g7", "h0g2"].map(|text| (mv(text), Score::DRAW)).to_vec();
    let (start, result) = (Position::start(), Some(GameResult::RedWins));
    let game = TrainingGame { number: 1, start, plies, result, variations: Vec::new() };
    let targets = |result, hindsight| {
        let mut targets = Vec::new();
        let weights = TargetWeights { result, hindsight };
        quiet_positions(&game, weights, |_, target| targets.push(target)).unwrap();
        targets
    };
    assert_eq!(targets(0.0, 0.0), [0.5; 3]);
    assert_eq!(targets(0.5, 0.0), [0.75, 0.25, 0.75]);
    assert_eq!(targets(0.0, 0.5), [0.5625, 0.375, 0.75]);
}

fn plies(text: &str) -> Vec<(Move, Score)> {
    text.split(' ').map(|text| (mv(text), Score::DRAW)).collect()
}

fn variation(branch: u16, text: &str, result: Option<GameResult>) -> Variation {
    Variation { branch, plies: plies(text), result }
}

#[test]
fn each_variation_branches_from_the_one_before_and_has_targets_of_its_own() {
    let mut game = TrainingGame {
        number: 1,
        start: Position::start(),
        plies: plies("h2e2 h9g7 h0g2"),
        result: None,
        variations: vec![
            variation(1, "b9c7 b0c2 a9b9", None),
            variation(3, "a9a8 a0b0 a8d8", Some(GameResult::RedWins)),
            variation(0, "c3c4 g6g5 b0c2", None),
            variation(0, "c3c4 g6g5 h0g2", Some(GameResult::BlackWins)),
            variation(0, "g3g4 c6c5", None),
        ],
    };
    assert_eq!(TrainingGame::parse(&game.to_bytes()).as_ref(), Some(&game));

    let (weights, mut seen) = (TargetWeights { result: 0.0, hindsight: 0.5 }, Vec::new());
    quiet_positions(&game, weights, |at, target| seen.push((at.key(), target))).unwrap();
    let after = |line: &str| {
        let mut position = Position::start();
        line.split(' ').for_each(|text| position.play(mv(text)).unwrap());
        position.key()
    };
    let expected = [
        ("h2e2 b9c7", 0.5),
        ("h2e2 b9c7 b0c2", 0.5),
        ("h2e2 b9c7 b0c2 a9a8", 0.625),
        ("h2e2 b9c7 b0c2 a9a8 a0b0", 0.25),
        ("c3c4", 0.5),
        ("c3c4 g6g5", 0.5),
    ];
    assert_eq!(seen[3..], expected.map(|(line, target)| (after(line), target)));
    assert_eq!(game.positions(), seen.len() + 3);

    for bad in [variation(3, "b0c2", None), variation(1, "c4c5", None)] {
        game.variations.push(bad);
        assert!(quiet_positions(&game, weights, |_, _| {}).is_err());
        game.variations.pop();
    }
}

#[test]
fn only_five_variations_count_in_one_stretch_of_a_game() {
    let mut variations = vec![variation(8, "a0a1 a9a8 a1a2", None)];
    let early = ["a3a4", "c3c4", "e3e4", "g3g4", "i3i4", "a0a1", "i0i1"];
    variations.extend(early.map(|first| variation(0, &format!("{first} a9a8 e0e1"), None)));
    let plies = plies("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5");
    let game =
        TrainingGame { number: 1, start: Position::start(), plies, result: None, variations };
    let mut count = 0;
    quiet_positions(&game, TargetWeights::USUAL, |_, _| count += 1).unwrap();
    assert_eq!(count, 8 + 2 * (1 + 5));
}

#[test]
fn the_last_score_stands_in_for_the_result_of_an_unfinished_game() {
    let plies = vec![(mv("h2e2"), Score::DRAW), (mv("h9g7"), Score::estimate(-330))];
    let game = TrainingGame {
        number: 1,
        start: Position::start(),
        plies,
        result: None,
        variations: Vec::new(),
    };
    let targets = TargetWeights { result: 0.0, hindsight: 0.5 }.targets(&game);
    assert!((targets[0] - 0.625).abs() < 0.001 && (targets[1] - 0.25).abs() < 0.001, "{targets:?}");
}

#[test]
fn an_interrupted_training_resumes_to_the_same_network_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [games, straight, resumed] =
        ["games", "straight", "resumed"].map(|name| folder.path().join(name));
    play(selfplay(40, "1/1", 1), &games).unwrap();
    let train = |seed, threads: usize, out: &Path, progress: &mut dyn FnMut(Progress)| {
        let training = Training {
            batch: 256.try_into().unwrap(),
            rate: 0.003,
            weights: TargetWeights { result: 0.2, hindsight: 0.5 },
            seed,
            threads: threads.try_into().unwrap(),
            ..training(
                &games,
                Shape { activity: true, chariot_buckets: true, heads: 2, ..Shape::plain(64) },
            )
        };
        training.run(out, &OutputRule::default(), &no_warning, progress)
    };
    let mut losses = Vec::new();
    let ended = train(1, 1, &straight, &mut |event| {
        if let Progress::Epoch { loss, .. } = event {
            losses.push(loss)
        }
    });
    let Ok(ControlFlow::Continue(summary)) = ended else { panic!("it did not finish") };
    assert!(losses.len() == 4 && losses[3] < losses[0] / 2.0, "{losses:?}");
    assert!(summary.quantisation_error < 2.5, "{}", summary.quantisation_error);

    let mut interrupt = |event| {
        if let Progress::Epoch { number: 2, .. } = event {
            let second_run = train(1, 1, &resumed, &mut |_| {});
            assert!(second_run.err().unwrap().to_string().contains("another run is using it"));
            resume_unwind(Box::new("killed"))
        }
    };
    let killed = catch_unwind(AssertUnwindSafe(|| train(1, 2, &resumed, &mut interrupt)));
    assert_eq!(killed.err().unwrap().downcast_ref(), Some(&"killed"));
    assert!(
        train(2, 2, &resumed, &mut |_| {}).err().unwrap().to_string().contains("other settings")
    );
    let mut epochs = 0;
    let mut count = |event| epochs += u32::from(matches!(event, Progress::Epoch { .. }));
    assert!(train(1, 2, &resumed, &mut count).unwrap().is_continue());
    assert_eq!(epochs, 2);
    assert!(fs::read(resumed).unwrap() == fs::read(straight).unwrap());
}

#[test]
fn a_checkpoint_knows_its_run_by_numbers_that_no_rewording_can_change() {
    let shape = Shape { activity: true, heads: 2, ..Shape::plain(64) };
    let run = Training {
        rate: 0.125,
        weights: TargetWeights { result: 0.0, hindsight: 0.75 },
        anchor: Anchor { middlegame: 0.25, ending: 0.5 },
        ..training(Path::new("games"), shape)
    };
    let settings = b"[null,64,1000,4,64,0.125,0.0,0.75,1][[8,2],0.25,0.5]";
    assert_eq!(run.checksum(1000), crc32fast::hash(settings));
}

#[test]
fn an_anchor_holds_a_network_to_its_first_scores() {
    let folder = tempfile::tempdir().unwrap();
    let [games, out] = ["games", "out"].map(|name| folder.path().join(name));
    play(selfplay(40, "1/1", 1), &games).unwrap();
    let first = Arc::new(noisy_model(Shape::plain(32), 1).quantised().unwrap());
    let scores = |network| {
        let mut evaluator = Evaluator::new(network);
        (0..100).map(move |seed| evaluator.score(&crowded(seed)).expected_result())
    };
    let drift = |weight| {
        let anchor = Anchor { middlegame: weight, ending: weight };
        let training =
            Training { init: Some(Arc::clone(&first)), anchor, ..training(&games, first.shape()) };
        assert!(
            training.run(&out, &OutputRule::default(), &no_warning, drop).unwrap().is_continue()
        );
        let trained = scores(Arc::new(Network::load(&out).unwrap()));
        trained.zip(scores(Arc::clone(&first))).map(|(now, then)| (now - then).abs()).sum::<f32>()
    };
    let [free, half, held] = [0.0, 0.5, 1.0].map(drift);
    assert!((0.25..0.75).contains(&(half / free)) && held < half / 2.0, "{free} {half} {held}");
}

#[test]
fn an_anchor_goes_from_its_weight_in_middlegames_to_that_in_endings() {
    let (anchor, network) = (Anchor { middlegame: 0.25, ending: 0.75 }, Network::embedded());
    let mut retarget = anchor.to(Some(Arc::clone(&network)));
    for (rank, weight) in [("rnbakabnr", 0.25), ("r1bakab1r", 0.5), ("2bakab2", 0.75)] {
        let fen = format!("{rank}/9/9/4p4/9/9/4P4/9/9/{} w", rank.to_uppercase());
        let position = fen.parse().unwrap();
        let score = Evaluator::new(Arc::clone(&network)).score(&position).expected_result();
        assert_eq!(retarget(&position, 0.0), weight * score, "{fen}");
    }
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
