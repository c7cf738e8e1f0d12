//! A way into every parser, for the fuzzer and the property tests.
//!
//! Each takes any bytes and panics only on a fault: what it accepts must also be sound to use.

mod arena;
mod position;
mod protocol;
mod record;
mod training;

pub use protocol::{read_commands, read_replies};
pub use record::{read_book, read_records};

/// Reads any bytes, and says whether anything in them was accepted.
pub type Parser = fn(&[u8]) -> bool;

/// Every parser, by the name of its folder in `tests/fuzz/seeds`.
pub const PARSERS: [(&str, Parser); 14] = [
    ("protocol", |bytes| read_commands(bytes) | read_replies(bytes)),
    ("settings", |bytes| protocol::read_settings(bytes) | arena::read_arguments(bytes)),
    ("fen", position::read_fens),
    ("openings", arena::read_openings),
    ("network", training::read_network),
    ("games", training::read_games),
    ("records", read_records),
    ("cbr", read_records),
    ("cbl", record::read_library),
    ("packed-cbl", record::read_packed_library),
    ("cbf", read_records),
    ("pfc", read_records),
    ("mxq", read_records),
    ("book", read_book),
];

/// A fuzzer cannot guess a checksum, so this gives its bytes the one that they should end with.
fn with_checksum(bytes: &[u8], header_len: usize) -> Vec<u8> {
    let body = bytes.get(header_len..).unwrap_or_default();
    [bytes, &crc32fast::hash(body).to_le_bytes()].concat()
}
