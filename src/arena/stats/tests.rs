//! The worked values are those in fastchess's `app/tests/elo_test.cpp` (commit 6faa96f) and
//! `sprt_test.cpp` (commit 8fdb0dd), with its two kinds of level pair added together.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::elo::{NELO_PER_DEVIATION, moments, score_of};
use super::*;

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}

#[test]
fn elo_agrees_with_fastchess() {
    for (pairs, elo, margin, nelo, los) in [
        ([34, 54, 63, 64, 75], 55.58, 27.65, 57.94, 1.0),
        ([332, 433, 498, 333, 334], -8.64, 10.33, -9.17, 0.0505),
        ([7895, 8757, 5685, 568, 9999], -21.04, 2.95, -19.01, 0.0),
    ] {
        let estimate = Pairs(pairs).estimate().unwrap();
        assert_near(estimate.elo, elo, 0.006);
        assert_near(estimate.margin(), margin, 0.006);
        assert_near(estimate.nelo, nelo, 0.006);
        assert_near(estimate.los.unwrap(), los, 0.00006);
    }
}

#[test]
fn llr_agrees_with_fastchess() {
    for (pairs, test, llr) in [
        ([223, 9863, 21279, 10037, 246], "0.5,2.5", -3.07),
        ([871, 26175, 55983, 26678, 821], "0,2", -4.98),
        ([365, 16618, 36229, 16974, 390], "0,2,model=normalized", 2.25),
        ([127, 4883, 10712, 5150, 104], "-1.75,0.25,model=normalized", 3.01),
    ] {
        assert_near(test.parse::<Sprt>().unwrap().llr(Pairs(pairs)), llr, 0.01);
    }
}

#[test]
fn results_with_no_spread_claim_no_precision() {
    assert_eq!(Pairs::default().estimate(), None);
    let level = Pairs([0, 0, 3, 0, 0]).estimate().unwrap();
    assert_eq!((level.elo, level.margin(), level.los), (0.0, f64::INFINITY, None));
    assert_eq!(Pairs([0, 0, 0, 0, 3]).estimate().unwrap().elo, f64::INFINITY);
}

#[test]
fn a_sweep_ends_a_test_but_not_at_once() {
    for test in ["0,10", "0,10,model=normalized", "-200,200,0.001,0.001,normalized"] {
        let sprt: Sprt = test.parse().unwrap();
        let verdict = |pairs| sprt.accepts(sprt.llr(Pairs(pairs)));
        assert_eq!(verdict([0, 0, 0, 0, 2]), None, "{test}");
        assert_eq!(verdict([0, 0, 0, 0, 500]), Some(Hypothesis::H1), "{test}");
        assert_eq!(verdict([500, 0, 0, 0, 0]), Some(Hypothesis::H0), "{test}");
    }
}

/// The chance of each kind of pair when 40% of games are drawn and the lead is `elo`.
fn pair_chances(elo: f64) -> [f64; 5] {
    let (win, draw, loss) = (score_of(elo) - 0.2, 0.4, 0.8 - score_of(elo));
    [loss * loss, 2.0 * loss * draw, draw * draw + 2.0 * win * loss, 2.0 * win * draw, win * win]
}

fn add_pair(pairs: &mut Pairs, chances: [f64; 5], rng: &mut Xoshiro256PlusPlus) {
    let mut left: f64 = rng.random();
    let kind = chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    pairs.0[kind.unwrap_or(4)] += 1;
}

/// The share of simulated tests that accept `wrong` when the true lead is `elo`.
fn error_rate(sprt: Sprt, elo: f64, wrong: Hypothesis, runs: u32) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let run = |_: &u32| {
        let mut pairs = Pairs::default();
        loop {
            add_pair(&mut pairs, pair_chances(elo), &mut rng);
            if let Some(accepted) = sprt.accepts(sprt.llr(pairs)) {
                return accepted == wrong;
            }
        }
    };
    (0..runs).filter(run).count() as f64 / f64::from(runs)
}

#[test]
fn simulated_tests_err_at_the_stated_rates() {
    let (mean, variance) = moments(pair_chances(40.0));
    let nelo = (mean - 0.5) / variance.sqrt() * NELO_PER_DEVIATION;
    for (test, elo1, runs) in [
        ("0,30,0.05,0.05".to_owned(), 30.0, 2000),
        ("0,30,0.02,0.15".to_owned(), 30.0, 2000),
        (format!("0,{nelo},0.1,0.1,normalized"), 40.0, 500),
    ] {
        let sprt: Sprt = test.parse().unwrap();
        for (elo, wrong, stated) in
            [(0.0, Hypothesis::H1, sprt.alpha), (elo1, Hypothesis::H0, sprt.beta)]
        {
            let rate = error_rate(sprt, elo, wrong, runs);
            println!("{test}: {wrong:?} wrongly accepted in {rate} of {runs} runs");
            assert_near(rate, stated, 3.0 * (stated * (1.0 - stated) / f64::from(runs)).sqrt());
        }
    }
}

#[test]
fn two_ratings_split_the_elo_difference() {
    let pairs = Pairs([332, 433, 498, 333, 334]);
    let list = ratings(2, [([0, 1], pairs)]).unwrap();
    assert_near(list[0].elo, -8.64 / 2.0, 0.01);
    assert_near(list[1].elo, 8.64 / 2.0, 0.01);
    assert_near(list[0].margin, 10.33 / 2.0, 0.01);
}

#[test]
fn rating_intervals_cover_the_truth_95_times_in_100() {
    let truth = [100.0, 20.0, -40.0, -80.0];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut covered = 0;
    for _ in 0..1000 {
        let results = [[0, 1], [0, 2], [0, 3], [1, 2], [2, 3]].map(|[a, b]| {
            let mut pairs = Pairs::default();
            (0..100)
                .for_each(|_| add_pair(&mut pairs, pair_chances(truth[a] - truth[b]), &mut rng));
            ([a, b], pairs)
        });
        let list = ratings(4, results).unwrap();
        covered += (0..4).filter(|&i| (list[i].elo - truth[i]).abs() < list[i].margin).count();
    }
    assert_near(covered as f64 / 4000.0, 0.95, 0.012);
}

#[test]
fn ratings_need_a_connected_field_and_survive_a_sweep() {
    let sweep = Pairs([0, 0, 0, 0, 10]);
    assert_eq!(ratings(3, [([0, 1], sweep), ([1, 2], Pairs::default())]), None);
    let list = ratings(3, [([0, 1], sweep), ([1, 2], sweep)]).unwrap();
    assert_near(list[0].elo, 400.0 * 39_f64.log10(), 0.01);
    assert!(list[0].margin > 100.0);
}
