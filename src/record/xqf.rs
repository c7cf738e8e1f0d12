//! XQF, the binary format of XQStudio: a header, then the move tree, scrambled from version 11.

use encoding_rs::GB18030;

use super::builder::{Builder, start_from_squares};
use super::error::Problem;
use super::{Record, encoding};
use crate::board::{Move, Side, Square};
use crate::rules::GameResult;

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

pub fn read(file: &[u8]) -> Result<Record, Problem> {
    let (header, body) = file.split_first_chunk::<HEADER_LEN>().ok_or(CUT_SHORT)?;
    let keys = Keys::new(header);
    let body: Vec<u8> =
        body.iter().zip(keys.stream.iter().cycle()).map(|(b, key)| b.wrapping_sub(*key)).collect();
    let (root, nodes) = read_nodes(&body, &keys)?;

    let texts =
        TEXTS.map(|(name, at, most)| (name, &header[at + 1..][..header[at].min(most).into()]));
    let comments = nodes.iter().map(|node| node.comment).chain([root.comment]);
    let all_text: Vec<_> = texts.iter().map(|(_, text)| *text).chain(comments).collect();
    let charset = encoding::detect(&all_text.join(&b'\n'), Some(GB18030));
    // A text cut to fit its field may end in half a character.
    let decode = |text| charset.decode_without_bom_handling(text).0.replace('\u{FFFD}', "");

    let first = nodes.first().and_then(|node| node.mv);
    let side = if header[50] == 1 { Side::Black } else { Side::Red };
    let mut builder = Builder::new(start_from_squares(keys.squares(header), first, side)?);
    builder.comment(&decode(root.comment));
    let mut forks = Vec::new();
    for node in nodes {
        if node.has_alternative {
            forks.push(builder.plies());
        }
        builder
            .play(node.mv.ok_or(Problem::Malformed("a move in the XQF file is off the board"))?)?;
        builder.comment(&decode(node.comment));
        if let Some(plies) = forks.pop_if(|_| !node.has_follower) {
            builder.rewind(plies);
        }
    }

    let mut record = builder.finish();
    for (name, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        record.set_tag(name, &decode(text));
    }
    record.set_result(match header[51] {
        1 => Some(GameResult::RedWins),
        2 => Some(GameResult::BlackWins),
        3 => Some(GameResult::Draw),
        _ => None,
    });
    Ok(record)
}

/// What was added to each part of the file to scramble it.
#[derive(Default)]
struct Keys {
    version: u8,
    pieces: u8,
    from: u8,
    to: u8,
    comment: u32,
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
            comment: u32::from(u16::from_be_bytes([seed[0], seed[1]])) % 32_000 + 767,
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
    has_follower: bool,
    has_alternative: bool,
    comment: &'a [u8],
}

/// The root, and the moves depth first.
fn read_nodes<'a>(mut body: &'a [u8], keys: &Keys) -> Result<(Node<'a>, Vec<Node<'a>>), Problem> {
    if body.is_empty() {
        let root = Node { mv: None, has_follower: false, has_alternative: false, comment: &[] };
        return Ok((root, Vec::new()));
    }
    let root = read_node(&mut body, keys).ok_or(CUT_SHORT)?;
    let mut nodes = Vec::new();
    // Some files end although the root promises a move.
    let mut promised = usize::from(root.has_follower && !body.is_empty());
    while promised > 0 {
        let node = read_node(&mut body, keys).ok_or(CUT_SHORT)?;
        promised =
            promised - 1 + usize::from(node.has_follower) + usize::from(node.has_alternative);
        nodes.push(node);
    }
    Ok((root, nodes))
}

fn read_node<'a>(body: &mut &'a [u8], keys: &Keys) -> Option<Node<'a>> {
    let &[from, to, flags, _] = body.split_off(..4)?.first_chunk()?;
    let (follower, alternative, has_comment) =
        if keys.version <= 10 { (0xF0, 0x0F, true) } else { (0x80, 0x40, flags & 0x20 != 0) };
    let mut comment: &[u8] = &[];
    if has_comment {
        let len = u32::from_le_bytes(*body.split_off(..4)?.first_chunk()?);
        comment = body.split_off(..len.checked_sub(keys.comment)? as usize)?;
    }
    let from = square(from.wrapping_sub(24), keys.from);
    let to = square(to.wrapping_sub(32), keys.to);
    Some(Node {
        mv: from.zip(to).map(|(from, to)| Move::new(from, to)),
        has_follower: flags & follower != 0,
        has_alternative: flags & alternative != 0,
        comment,
    })
}
