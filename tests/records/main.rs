//! Reading and writing game records, and the subcommands that work on them.

mod ccbridge;
mod commands;
mod formats;
mod limits;
mod losses;
mod memory;
mod notation;
mod properties;
mod real_files;
mod text;

use chuhe::record::{Notation, Reader, Record};

const NOTATIONS: [Notation; 4] =
    [Notation::Iccs, Notation::Wxf, Notation::Chinese, Notation::Vietnamese];

fn read_one(bytes: impl AsRef<[u8]>) -> Record {
    let mut games: Vec<_> = Reader::new(bytes.as_ref()).collect();
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap_or_else(|error| panic!("{error}"))
}

/// The moves, comments, variations and result on one line, with moves as `h2e2`.
fn movetext(record: &Record) -> String {
    let pgn = record.to_pgn(Notation::Iccs);
    let plain = |word: &str| match word.trim_start_matches('(').as_bytes() {
        [b'A'..=b'I', _, b'-', ..] => word.replacen('-', "", 1).to_lowercase(),
        _ => word.to_owned(),
    };
    pgn.split_once("\n\n").unwrap().1.split_whitespace().map(plain).collect::<Vec<_>>().join(" ")
}

/// Each game's movetext, or its error.
fn read_all(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let show = |game: Result<_, chuhe::record::ReadError>| match game {
        Ok(record) => movetext(&record),
        Err(error) => error.to_string(),
    };
    Reader::new(bytes.as_ref()).map(show).collect()
}

/// The warnings of the games that were read.
fn warnings(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let games: Vec<_> = Reader::new(bytes.as_ref()).flatten().collect();
    games.iter().flat_map(Record::warnings).map(ToString::to_string).collect()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn full_width(text: &str) -> String {
    let widen = |c| match c {
        '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        ' ' => '\u{3000}',
        _ => c,
    };
    text.chars().map(widen).collect()
}
