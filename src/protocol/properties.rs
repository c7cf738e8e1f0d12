//! The parsers on random input.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::settings::Setting;
use super::{Dialect, OptionType, Startup};
use crate::unstable::fuzz::{read_commands, read_replies};

const COMMANDS: &str = "go position startpos fen setoption banmoves probe ponderhit";
const REPLIES: &str = "info bestmove option id pophash";
const WORDS: &str = "moves startpos fen 3k5/9/9/9/9/9/9/9/9/R3K4 w b - name value time opptime \
    increment movestogo oppmovestogo wtime binc depth nodes mate movetime perft searchmoves ponder \
    draw infinite score cp pv wdl lowerbound type spin combo string default min var h2e2 a0a1 \
    h10g8 (none) <empty> 0 1 -1 9999 1e99 -99999999999999999999 nan";

fn word_of(words: &'static str) -> impl Strategy<Value = Vec<u8>> {
    select(words.split_whitespace().collect::<Vec<_>>()).prop_map(Vec::from)
}

/// Mostly words that mean something, and some noise.
fn word() -> impl Strategy<Value = Vec<u8>> {
    let number = any::<i64>().prop_map(|number| number.to_string().into_bytes());
    prop_oneof![12 => word_of(WORDS), 1 => number, 1 => prop::collection::vec(any::<u8>(), 0..6)]
}

fn line(first: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let parts = (word_of(first), prop::collection::vec(word(), 0..9));
    parts.prop_map(|(first, rest)| [vec![first], rest].concat().join(&b' '))
}

fn ini_line() -> impl Strategy<Value = Vec<u8>> {
    let names: Vec<_> = Setting::all().filter_map(|setting| setting.name(Dialect::Ucci)).collect();
    let pair = (select(names), word());
    let pair = pair.prop_map(|(name, value)| [name.as_bytes(), b"=", &value].concat());
    prop_oneof![5 => pair, 1 => word(), 1 => Just(b"\xFF\xFE".to_vec())]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn commands_survive_printing(line in line(COMMANDS)) {
        read_commands(&line);
    }

    #[test]
    fn replies_survive_printing(line in line(REPLIES)) {
        read_replies(&line);
    }

    #[test]
    fn no_settings_file_takes_an_option_out_of_its_range(lines in prop::collection::vec(ini_line(), 0..8)) {
        let mut startup = Startup::default();
        startup.read_ini(&lines.join(&b'\n'), Path::new(""));
        for option in Setting::all().filter_map(|it| it.declaration(Dialect::Ucci, &startup.settings)) {
            if let OptionType::Spin { min, max } = option.kind {
                let value = option.default.unwrap().parse().ok();
                prop_assert!(min <= value && value <= max, "{}", option.name);
            }
        }
    }
}
