use std::sync::Arc;

use proptest::prelude::*;
use rand::RngExt;

use super::network::{MAX_OUTPUT_WEIGHT, NetworkError, OUTPUT_ONE};
use super::*;
use crate::board::testing::{crowded, position, random_line, rng};
use crate::board::{Position, Setup, Side, Square};
use crate::storage::FormatError;

/// Weights up to `size` in the first layer, and in the heads small enough to keep scores in range.
fn random_network(seed: u64, shape: Shape, size: i16) -> Arc<Network> {
    // Drawing every weight would take most of the tests' time. A prime number of them never lines up.
    let mut rng = rng(seed);
    let mut pool = |size: i16| [(); 10_007].map(|()| rng.random_range(-size..=size));
    let mut weights = pool(size).repeat(shape.weight_count() / 10_007 + 1);
    weights.truncate(shape.weight_count());
    let heads = &mut weights[shape.head_row(0) * shape.width..shape.rows() * shape.width];
    let small = pool((4096 / shape.width).min(127) as i16);
    heads.chunks_mut(small.len()).for_each(|part| part.copy_from_slice(&small[..part.len()]));
    Arc::new(Network::from_weights(shape, &weights).unwrap())
}

pub fn shapes() -> impl Strategy<Value = Shape> {
    (2..=5_usize, 0..4_u32, 0..Readout::ALL.len(), any::<[bool; 4]>()).prop_map(
        |(blocks, heads, readout, parts)| {
            let [mirrored, general_buckets, chariot_buckets, activity] = parts;
            let (width, heads, readout) = (LANES * blocks, 1 << heads, Readout::ALL[readout]);
            Shape { width, mirrored, general_buckets, chariot_buckets, heads, readout, activity }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]
    /// Wandering up and down a line, and scoring only now and then, exercises the lazy updates.
    #[test]
    fn every_kernel_updates_to_what_the_scalar_one_computes_afresh(
        seed: u64,
        shape in shapes(),
        size in prop::sample::select(vec![30, 300, i16::MAX]),
    ) {
        let network = random_network(seed, shape, size);
        let mut fresh = Evaluator::with_kernel(Arc::clone(&network), Kernel::SCALAR);
        for kernel in Kernel::available() {
            let (mut position, mut rng) = (crowded(seed), rng(seed));
            let mut evaluator = Evaluator::with_kernel(Arc::clone(&network), kernel);
            evaluator.reset(&position);
            let mut line = Vec::new();
            for _ in 0..MAX_PLY {
                if let Some(&mv) = random_line(&position, rng.random(), 1).first().filter(|_| rng.random_bool(0.7)) {
                    let undo = position.make(mv);
                    evaluator.push(mv, undo);
                    line.push((mv, undo));
                } else if let Some((mv, undo)) = line.pop() {
                    position.unmake(mv, undo);
                    evaluator.pop();
                }
                if rng.random_bool(0.4) {
                    prop_assert_eq!(evaluator.evaluate(&position).score, fresh.score(&position), "{}", kernel.name());
                }
            }
        }
    }

    #[test]
    fn colours_are_scored_alike(seed: u64) {
        let mut evaluator = Evaluator::new(Network::embedded());
        prop_assert_eq!(evaluator.score(&crowded(seed)), evaluator.score(&crowded(seed).flipped()));
    }

    #[test]
    fn a_mirrored_network_scores_mirror_images_alike(seed: u64, shape in shapes()) {
        let mut evaluator = Evaluator::new(random_network(seed, Shape { mirrored: true, ..shape }, 30));
        for position in (0..20).map(|nth| crowded(seed.wrapping_add(nth))) {
            let mut image = Setup::empty(position.side_to_move());
            position.pieces().for_each(|(at, piece)| image.set(at.mirrored(), Some(piece)));
            if Side::BOTH.iter().any(|&side| position.general(side).file() != Square::CENTRE_FILE) {
                prop_assert_eq!(evaluator.score(&position), evaluator.score(&image.validate().unwrap()));
            }
        }
    }

    #[test]
    fn a_file_reads_back(shape in shapes()) {
        let network = random_network(1, shape, 100);
        let read = Network::from_bytes(&network.to_bytes()).unwrap();
        prop_assert!(read.shape() == shape && read.weights().eq(network.weights()));
    }

    #[test]
    fn a_damaged_file_is_refused(at: prop::sample::Index, change in 1..=u8::MAX) {
        let mut bytes = random_network(1, Shape::plain(32), 9).to_bytes();
        let at = at.index(bytes.len());
        prop_assert!(Network::from_bytes(&bytes[..at]).is_err());
        bytes[at] ^= change;
        prop_assert!(Network::from_bytes(&bytes).is_err());
    }
}

#[test]
fn the_vector_kernel_of_this_cpu_is_on_offer() {
    let names: Vec<_> = Kernel::available().into_iter().map(Kernel::name).collect();
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
    #[cfg(target_arch = "x86_64")]
    assert_eq!(names.contains(&"avx2"), is_x86_feature_detected!("avx2"));
}

#[test]
fn the_kernels_agree_on_the_largest_weights_that_load() {
    let with_output = |width: usize, weight| {
        let shape = Shape::plain(width);
        let mut weights = vec![i16::MAX / 64; shape.weight_count()];
        weights[shape.head_row(0) * width..].fill(weight);
        Network::from_weights(shape, &weights).map(Arc::new)
    };
    let [narrow, wide] = [128, 1024].map(|width| with_output(width, -MAX_OUTPUT_WEIGHT).unwrap());
    let score = |kernel, network: &Arc<Network>| {
        Evaluator::with_kernel(Arc::clone(network), kernel).score(&Position::start())
    };
    for kernel in Kernel::available() {
        assert_eq!(score(kernel, &narrow), Score::estimate(i32::MIN));
        assert_eq!(score(kernel, &wide), score(Kernel::SCALAR, &wide));
    }
    assert!(matches!(with_output(32, MAX_OUTPUT_WEIGHT + 1), Err(NetworkError::OutputRange)));
}

#[test]
fn a_bad_network_is_told_what_is_wrong() {
    let mut bytes = random_network(1, Shape::plain(64), 100).to_bytes();
    bytes[8] = 9;
    assert!(matches!(
        Network::from_bytes(&bytes),
        Err(NetworkError::Format(FormatError::Version { found: 9, .. }))
    ));
    assert_eq!(
        Network::from_bytes(b"hello").err().unwrap().to_string(),
        "it is not a Chuhe network file"
    );
    for (shape, cause) in [
        (Shape::plain(48), "its width, 48,"),
        (Shape { heads: 3, ..Shape::plain(32) }, "it has 3 heads"),
        (Shape { activity: true, ..Shape::plain(32) }, "a width of 64"),
        (Shape::plain(32), "it has 1 weights"),
    ] {
        assert!(Network::from_weights(shape, &[0]).err().unwrap().to_string().contains(cause));
    }
}

#[test]
fn the_built_in_network_is_small() {
    assert!(Network::embedded().to_bytes().len() < 4_000_000);
}

#[test]
fn the_built_in_network_ranks_the_pieces_as_players_do() {
    let start = Position::start();
    let mut evaluator = Evaluator::new(Network::embedded());
    let [chariot, cannon, horse, elephant, soldier] = ["a9", "b7", "b9", "c9", "a6"]
        .map(|at| evaluator.piece_worth(&start, at.parse().unwrap()).unwrap());
    assert!(chariot > cannon.max(horse) && cannon.min(horse) > elephant && elephant > soldier);
    let ahead = position("3ak4/9/9/9/9/9/9/9/4A4/R3K4 b");
    assert_eq!(ahead.side_to_move(), Side::Black);
    assert!(evaluator.score(&ahead).centipawns() < -400);
}

#[test]
fn a_piece_hangs_if_it_is_unprotected_or_dearer_than_its_attacker() {
    for (fen, expected) in [
        // Two chariots face each other, and only Red's is protected.
        ("r2k5/9/9/9/9/9/9/R8/9/2B1K4 w", &["a9"][..]),
        // A protected horse fears a soldier, but not a chariot.
        ("3k5/9/9/9/9/9/4p4/4N4/9/2B1K4 w", &["e2"]),
        ("3k5/9/9/9/9/9/4r4/4N4/9/2B1K4 w", &[]),
        // A protected chariot fears a cannon.
        ("3k5/9/4c4/4p4/9/9/9/4R4/9/2B1K4 w", &["e2"]),
    ] {
        let (position, mut evaluator) = (position(fen), Evaluator::new(Network::embedded()));
        let hanging = evaluator.evaluate(&position).hanging;
        assert_eq!(
            hanging.map(|id| position.square_of(id).to_string()).collect::<Vec<_>>(),
            expected,
            "{fen}"
        );
    }
}

#[test]
fn drawishness_swallows_a_small_lead_and_not_a_large_one() {
    let score = |lead: i16, drawishness: i16| {
        readout::score([0, 0], &[lead, drawishness].map(|logit| logit * OUTPUT_ONE)).centipawns()
    };
    assert_eq!([score(1, 0), score(-3, 0), score(0, 4)], [300, -900, 0]);
    assert_eq!([score(1, 4), score(-1, 4), score(12, 4)], [13, -13, 2400]);
}

#[test]
fn each_fortress_falls_with_one_defender_fewer() {
    // Black's back rank, Red's, and the defender that Black cannot spare.
    for (black, red, needed) in [
        ("2bakab2", "R2K5", "c9"),
        ("2b1knb2", "R2K5", "g9"),
        ("c2aka3", "R2K5", "d9"),
        ("2b1k4", "N2K5", "c9"),
        ("3aka3", "N2K5", "d9"),
        ("2bak4", "C2K1A3", "c9"),
        ("r1bakab2", "RN1K5", "c9"),
        ("r1bakab2", "RR1K5", "d9"),
        ("c1bakab2", "NC1K5", "a9"),
    ] {
        let mut setup = position(&format!("{black}/9/9/9/9/9/9/9/9/{red} w")).setup();
        assert!(is_fortress_against(&setup.validate().unwrap(), Side::Red), "{black} {red}");
        setup.set(needed.parse().unwrap(), None);
        assert!(!is_fortress_against(&setup.validate().unwrap(), Side::Red), "{black} {red}");
    }
    assert!(!is_fortress_against(&position("2bakab2/9/9/9/9/9/P8/9/9/R2K5 w"), Side::Red));
    assert!(!is_fortress_against(&Position::start(), Side::Red));
}

#[test]
fn mate_scores_count_plies_and_moves() {
    let distances = |score: Score| (score.mate_plies(), score.mate_moves());
    assert_eq!(distances(Score::win_in(3)), (Some(3), Some(2)));
    assert_eq!(distances(Score::loss_in(4)), (Some(-4), Some(-2)));
    assert_eq!(distances(Score::estimate(i32::MAX)), (None, None));
}
