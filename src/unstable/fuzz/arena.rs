//! What `chuhe match` is given: arguments and openings.

use std::path::Path;

use crate::arena::{DrawRule, EngineSpec, Limits, Openings, ResignRule, Sprt, TimeControl};
use crate::record::Reader;
use crate::rules::Rules;

/// A time control must survive its way through text, and a test must have finite bounds.
pub fn read_arguments(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let clock = text.parse::<TimeControl>();
    let clock = clock.inspect(|&clock| assert_eq!(clock.to_string().parse(), Ok(clock)));
    let sprt = text.parse::<Sprt>();
    let sprt = sprt.inspect(|sprt| assert!(sprt.bounds().iter().all(|bound| bound.is_finite())));
    clock.is_ok()
        | sprt.is_ok()
        | text.parse::<ResignRule>().is_ok()
        | text.parse::<DrawRule>().is_ok()
        | EngineSpec::parse(&format!("cmd=x,{text}"), &[], Limits::default()).is_ok()
}

/// Openings that are accepted must give games that can go on, in whatever order and however cut.
pub fn read_openings(bytes: &[u8]) -> bool {
    let plies = Some(bytes.len() % 8).filter(|&plies| plies > 0);
    let openings =
        Openings::from_records(Reader::new(bytes), Path::new(""), plies, Some(1), Rules::default());
    let Ok(openings) = openings else { return false };
    (0..4).for_each(|round| assert_eq!(openings.game(round).outcome(), None));
    true
}
