//! MXQ, the format of Movesky (弈天): a run of strings, each with a byte for its length.

use super::builder::Builder;
use super::error::Problem;
use super::fields::{charset_of, move_between, take, take_array, text_of};
use super::{Charset, MoveTextError, Record, text};
use crate::board::{Move, Position, Square};

/// The strings before the one that says `Moves`.
const HEADER_LEN: usize = 11;
const TITLE: usize = 2;
const TAGS: [(&str, usize); 6] = [
    ("Site", 0),
    ("Date", 1),
    ("Title", TITLE),
    ("RedElo", 3),
    ("BlackElo", 4),
    ("Termination", 10),
];

fn strings(mut file: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || take_array(&mut file).and_then(|[len]| take(&mut file, len.into())))
}

pub fn is_mxq(head: &[u8]) -> bool {
    strings(head).nth(HEADER_LEN) == Some(b"Moves")
}

pub fn read(file: &[u8], charset: Option<Charset>) -> Result<Record, Problem> {
    let charset = charset.unwrap_or_else(|| charset_of(strings(file)));
    let mut strings = strings(file).map(|string| text_of(string, charset));
    let header: Vec<_> = strings.by_ref().take(HEADER_LEN + 1).collect();
    let mut builder = Builder::new(Some(Position::start().into()));
    loop {
        let text = strings.next().ok_or(Problem::Malformed("the MXQ file is cut short"))?;
        match squares(&text) {
            Some(mv) => builder.play(Some(mv))?,
            None if text == "Ends" => break,
            None => builder.add(Err(MoveTextError::Unreadable), &text)?,
        }
    }
    strings.take_while(|text| text != "CommentsEnd").for_each(|text| builder.comment(&text));

    let mut record = builder.finish();
    record.set_tags(TAGS.map(|(tag, index)| (tag, &header[index])));
    // The title is RED-胜-BLACK.
    for verdict in ['胜', '勝', '负', '負', '和'] {
        if let Some((red, black)) = header[TITLE].split_once(&format!("-{verdict}-")) {
            record.set_tags([("Red", red), ("Black", black)]);
            record.set_result(text::result_value(&format!("先{verdict}")));
        }
    }
    Ok(record)
}

/// `7C-4C`
fn squares(text: &str) -> Option<Move> {
    let &[a, b, b'-', c, d] = text.as_bytes() else { return None };
    let square = |file: u8, rank: u8| Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'A'));
    move_between(square(a, b), square(c, d))
}
