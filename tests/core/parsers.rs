//! The fuzzer's seeds, whole and damaged, through every parser.

use std::fs;
use std::path::Path;

use chuhe::unstable::fuzz::PARSERS;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn seeds(parser: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/seeds").join(parser);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// The binary seeds are of the first format versions, so this also shows that those still open.
#[test]
fn every_seed_is_accepted_and_noise_is_not() {
    for (name, read) in PARSERS {
        for (nth, seed) in seeds(name).iter().enumerate() {
            assert!(read(seed), "{name}, seed {nth}");
        }
        assert!(!read(b"\x01\x02 = ?"), "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_damage_to_a_seed_panics(seed: Index, changes: [(Index, Index, u8); 4], end: Index) {
        for (name, read) in PARSERS {
            let mut bytes = seed.get(&seeds(name)).clone();
            for (at, from, noise) in changes {
                // A byte from elsewhere in the file is likelier to mean something.
                *at.get_mut(&mut bytes) = if noise % 2 == 0 { *from.get(&bytes) } else { noise };
                read(&bytes);
            }
            read(&bytes[..end.index(bytes.len())]);
        }
    }
}
