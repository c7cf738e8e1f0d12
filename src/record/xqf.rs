//! XQF, the binary format of XQStudio: a header, then the move tree, scrambled from version 11.

use super::builder::{Builder, Links};
use super::error::Problem;
use super::fields::{
    charset_of, move_between, result_of_code, take, take_array, take_u32, text_of,
};
use super::{Charset, Record, start};
use crate::board::{Move, Side, Square};

const HEADER_LEN: usize = 1024;
const CUT_SHORT: Problem = Problem::Malformed("the XQF file is damaged or cut short");

/// The header's texts: tag, offset of the length byte, greatest length.
const TEXTS: [(&str, usize, u8); 8] = [
    ("Title", 80, 63),
    ("Event", 208, 63),
    ("Date", 272, 15),
    ("Site", 288, 15),
    ("Red", 304, 15),
    ("Black", 320, 15),
    ("Annotator", 464, 15),
    ("Author", 480, 15),
];

pub fn is_xqf(head: &[u8]) -> bool {
    matches!(head, [b'X', b'Q', 1..0x20, rest @ ..] if rest.iter().take(HEADER_LEN).any(|&b| b == 0))
}

pub fn read(file: &[u8], charset: Option<Charset>) -> Result<Record, Problem> {
    let (header, body) = file.split_first_chunk::<HEADER_LEN>().ok_or(CUT_SHORT)?;
    let keys = Keys::new(header);
    let body: Vec<u8> =
        body.iter().zip(keys.stream.iter().cycle()).map(|(b, key)| b.wrapping_sub(*key)).collect();
    let nodes = || {
        let (mut rest, keys) = (&body[..], &keys);
        std::iter::from_fn(move || read_node(&mut rest, keys))
    };

    let texts =
        TEXTS.map(|(name, at, most)| (name, &header[at + 1..][..header[at].min(most).into()]));
    let strings = texts.iter().map(|(_, text)| *text).chain(nodes().map(|node| node.comment));
    let charset = charset.unwrap_or_else(|| charset_of(strings));

    let side = if header[50] == 1 { Side::Black } else { Side::Red };
    let has_moves = nodes().next().is_some_and(|root| root.links.has_reply);
    let first = nodes().nth(1).and_then(|node| node.mv).filter(|_| has_moves);
    let mut builder = Builder::new(start::from_squares(keys.squares(header), first, side)?);
    let mut rest = &body[..];
    if !rest.is_empty() {
        builder.comment(&text_of(read_node(&mut rest, &keys).ok_or(CUT_SHORT)?.comment, charset));
    }
    // Some files end although the root promises a move.
    let mut has_more = has_moves && !rest.is_empty();
    while has_more {
        let node = read_node(&mut rest, &keys).ok_or(CUT_SHORT)?;
        has_more = builder.play_linked(node.mv, &text_of(node.comment, charset), node.links)?;
    }

    let mut record = builder.finish();
    record.set_tags(texts.map(|(name, text)| (name, text_of(text, charset))));
    record.set_result(result_of_code(header[51].into()));
    Ok(record)
}

/// What was added to each part of the file to scramble it.
#[derive(Default)]
struct Keys {
    version: u8,
    pieces: u8,
    from: u8,
    to: u8,
    comment: usize,
    stream: [u8; 32],
}

impl Keys {
    fn new(header: &[u8; HEADER_LEN]) -> Self {
        let (version, mask, or, seed) = (header[2], header[3], &header[8..12], &header[12..16]);
        if version <= 10 {
            return Self { version, ..Self::default() };
        }
        let mix = |x: u8, by: u8| ((54 * u32::from(x).pow(2) + 221) as u8).wrapping_mul(by);
        let pieces = mix(seed[1], seed[1]);
        let from = mix(seed[2], pieces);
        let phrase = b"[(C) Copyright Mr. Dong Shiwei.]";
        Self {
            version,
            pieces,
            from,
            to: mix(seed[3], from),
            comment: usize::from(u16::from_be_bytes([seed[0], seed[1]])) % 32_000 + 767,
            stream: std::array::from_fn(|n| phrase[n] & (seed[n % 4] & mask | or[n % 4])),
        }
    }

    fn squares(&self, header: &[u8; HEADER_LEN]) -> [Option<Square>; 32] {
        let mut squares = std::array::from_fn(|n| square(header[16 + n], self.pieces));
        if self.version >= 12 {
            squares.rotate_right((usize::from(self.pieces) + 1) % 32);
        }
        squares
    }
}

fn square(byte: u8, key: u8) -> Option<Square> {
    let number = byte.wrapping_sub(key);
    Square::new(number / 10, number % 10)
}

struct Node<'a> {
    mv: Option<Move>,
    links: Links,
    comment: &'a [u8],
}

/// Reads the root, which has no move, or the next move depth first.
fn read_node<'a>(body: &mut &'a [u8], keys: &Keys) -> Option<Node<'a>> {
    let [from, to, flags, _] = take_array(body)?;
    let (reply, alternative, has_comment) =
        if keys.version <= 10 { (0xF0, 0x0F, true) } else { (0x80, 0x40, flags & 0x20 != 0) };
    let len = if has_comment { take_u32(body)?.checked_sub(keys.comment)? } else { 0 };
    let from = square(from.wrapping_sub(24), keys.from);
    let to = square(to.wrapping_sub(32), keys.to);
    Some(Node {
        mv: move_between(from, to),
        links: Links { has_reply: flags & reply != 0, has_alternative: flags & alternative != 0 },
        comment: take(body, len)?,
    })
}
