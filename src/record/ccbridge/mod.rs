//! The formats of CCBridge (象棋桥): a game in binary or in XML, and two kinds of library.

pub mod cbf;
pub mod cbl;
pub mod cbr;
pub mod packed_cbl;

use std::io::{self, Read};

use super::MAX_GAME_BYTES;
use super::error::Problem;

const LIBRARY_CUT_SHORT: Problem = Problem::Malformed("the CBL library is damaged or cut short");

/// The next `len` bytes of a library.
fn read_bytes(input: &mut impl Read, len: usize) -> Result<Vec<u8>, Problem> {
    if len > MAX_GAME_BYTES {
        return Err(Problem::TooLarge);
    }
    let mut bytes = Vec::new();
    match input.take(len as u64).read_to_end(&mut bytes) {
        Ok(read) if read == len => Ok(bytes),
        Err(error) if error.raw_os_error().is_some() => Err(error.into()),
        _ => Err(LIBRARY_CUT_SHORT),
    }
}

/// Passes over `len` bytes, or all that are left.
fn skip(input: &mut impl Read, len: u64) -> io::Result<()> {
    io::copy(&mut input.take(len), &mut io::sink()).map(drop)
}
