//! The fields that several formats share: numbers, strings, squares and results.

use encoding_rs::GB18030;

use super::Charset;
use crate::board::{Move, Square};
use crate::rules::GameResult;

/// Takes so many bytes from the front.
pub fn take<'a>(bytes: &mut &'a [u8], len: usize) -> Option<&'a [u8]> {
    bytes.split_off(..len)
}

pub fn take_array<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    take(bytes, N)?.try_into().ok()
}

pub fn take_u32(bytes: &mut &[u8]) -> Option<usize> {
    take_array(bytes).map(|number| u32::from_le_bytes(number) as usize)
}

/// Takes a length of four bytes, and that many more.
pub fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    take_u32(bytes).and_then(|len| take(bytes, len))
}

/// A square by its file from Red's left, and its row from Black's back rank.
pub fn square_at(file: u8, row: u8) -> Option<Square> {
    Square::new(file, row).map(Square::flipped)
}

pub fn move_between(from: Option<Square>, to: Option<Square>) -> Option<Move> {
    Some(Move::new(from?, to?))
}

pub fn result_of_code(code: usize) -> Option<GameResult> {
    match code {
        1 => Some(GameResult::RedWins),
        2 => Some(GameResult::BlackWins),
        3 => Some(GameResult::Draw),
        _ => None,
    }
}

/// The encoding of a binary file's strings. One that was cut in mid-character to fit its field
/// would rule the true encoding out, so it is left out of the sample.
pub fn charset_of<'a>(strings: impl Iterator<Item = &'a [u8]>) -> Charset {
    let is_whole =
        |text: &&[u8]| str::from_utf8(text).is_ok() || !GB18030.decode_without_bom_handling(text).1;
    let whole = strings.filter(|text| !text.is_ascii()).filter(is_whole);
    let sample = whole.take(100).collect::<Vec<_>>().join(&b'\n');
    if sample.is_empty() { Charset::GBK } else { Charset::guess(&sample, true) }
}

/// The text of a string that may end in half a character.
pub fn text_of(string: &[u8], charset: Charset) -> String {
    charset.decode(string).trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned()
}
