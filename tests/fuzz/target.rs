//! The libFuzzer target for the parser that `CHUHE_FUZZ` names. `.ci/fuzz` builds and runs it.

#![no_main]

use std::sync::LazyLock;

use chuhe::unstable::fuzz::{PARSERS, Parser};

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    let wanted = std::env::var("CHUHE_FUZZ").unwrap_or_default();
    PARSERS.iter().find(|(name, _)| *name == wanted).expect("CHUHE_FUZZ names a parser").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PARSER(bytes);
});
