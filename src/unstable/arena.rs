//! Entry points into `arena`, for fuzzing.

use crate::arena::{DrawRule, EngineSpec, Limits, ResignRule, Sprt, TimeControl};

/// Reads any bytes as each kind of `chuhe match` argument.
///
/// Panics if a time control changes on its way through text, or a test has no finite bounds.
pub fn read_arguments(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = (text.parse::<ResignRule>(), text.parse::<DrawRule>());
    let _ = EngineSpec::parse(&format!("cmd=x,{text}"), &[], Limits::default());
    if let Ok(tc) = text.parse::<TimeControl>() {
        assert_eq!(tc.to_string().parse(), Ok(tc));
    }
    if let Ok(sprt) = text.parse::<Sprt>() {
        assert!(sprt.bounds().iter().all(|bound| bound.is_finite()));
    }
}
