//! The largest records, and what is too large.

use std::io::{self, Read};

use chuhe::record::{Notation, Reader};

use super::{read_all, read_one};

/// A stack far too small for recursion over a line or over nested variations.
fn on_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(128 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn twenty_thousand_plies_are_the_most() {
    on_small_stack(|| {
        let longest = "a0a1 a9a8 a1a0 a8a9 ".repeat(5000);
        let record = read_one(&longest);
        assert_eq!(record.game().plies(), 20_000);
        assert_eq!(read_one(record.to_pgn(Notation::Chinese)), record);
        let games = read_all(longest + "a0a1\nh2e2");
        assert_eq!(games, ["game 1: a game holds at most 20000 plies", "1. h2e2 *"]);
    });
}

#[test]
fn a_thousand_nested_variations_are_the_most() {
    on_small_stack(|| {
        let nested = |depth| {
            let cycle = ["(a0a1 a9a7 ", "(a9a8 a1a2 ", "(a1a0 a8a7 ", "(a8a9 a0a2 "];
            let opened: String = cycle.into_iter().cycle().take(depth).collect();
            format!("1. a0a2 {opened}{}", ")".repeat(depth))
        };
        let record = read_one(nested(1000));
        assert_eq!(read_one(record.to_pgn(Notation::Wxf)), record.clone());
        assert_eq!(read_all(nested(1001)), ["game 1: variations nest at most 1000 deep"]);
    });
}

/// The same bytes for ever.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        Ok(out.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}

#[test]
fn an_endless_game_stops_at_sixteen_mebibytes() {
    for text in ["x", "a comment that goes on and on, line after line after line\n"] {
        let input = b"h2e2\n1. h2e2 {".chain(Endless(text.bytes().cycle()));
        let errors: Vec<_> =
            Reader::new(input).filter_map(Result::err).map(|e| e.to_string()).collect();
        assert_eq!(errors, ["game 2: one game may take up at most 16 MiB"]);
    }
}

#[test]
fn an_endless_file_is_streamed() {
    for text in ["1-0 h2e2\n", "[Red \"甲\"]\n1. 炮二平五\n"] {
        let games = Reader::new(Endless(text.bytes().cycle())).take(20_000);
        assert_eq!(games.map(|game| game.unwrap().moves().len()).sum::<usize>(), 20_000);
    }
}

#[test]
fn a_move_number_of_any_length_is_only_a_label() {
    let huge = "9".repeat(40);
    assert_eq!(read_all(format!("{huge}. h2e2 h9g7\n7 notes\n")), ["1. h2e2 h9g7 *"]);
}
