//! Finding the encoding of text that does not declare it, and writing in one.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{BIG5, Decoder, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(super) type Charset = &'static encoding_rs::Encoding;

/// An encoding for output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Gbk,
}

impl Encoding {
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self {
            Self::Utf8 => text.as_bytes().into(),
            // GB18030 is GBK with codes for every other character, so nothing is lost.
            Self::Gbk => GB18030.encode(text).0,
        }
    }
}

/// Text in whichever encoding it seems to be.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    detect(bytes, None).decode_without_bom_handling(bytes).0
}

/// The likeliest encoding of `sample`. Weak evidence does not overturn what is `expected`.
pub(super) fn detect(sample: &[u8], expected: Option<Charset>) -> Charset {
    // Two Chinese characters can be valid UTF-8 by chance, but hardly Chinese in UTF-8.
    let has_chinese = |text: &str| text.chars().any(|c| c >= '\u{2000}');
    let is_chinese_file = expected == Some(GB18030) || expected == Some(BIG5);
    if str::from_utf8(sample).is_ok_and(|text| !is_chinese_file || has_chinese(text)) {
        return UTF_8;
    }
    let score = |charset| plausibility(sample, charset) + 2 * i64::from(Some(charset) == expected);
    // Among equals, the last wins.
    let scores = [UTF_8, BIG5, GB18030].map(|charset| (score(charset), charset));
    let (best, charset) = scores.into_iter().max_by_key(|&(score, _)| score).unwrap_or((0, UTF_8));
    let has_pairs = sample.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
    if best <= 0 && !has_pairs { WINDOWS_1252 } else { charset }
}

/// Big5 decodes as GB18030 without an error, so what counts is whether the result reads like a
/// game record: words of the game above all, then everyday characters.
fn plausibility(sample: &[u8], charset: Charset) -> i64 {
    let text = charset.decode_without_bom_handling(sample).0;
    let weight = |c| match c {
        '进' | '進' | '退' | '平' | '红' | '紅' | '黑' | '胜' | '勝' | '棋' => 8,
        char::REPLACEMENT_CHARACTER => -2,
        '\u{4E00}'..='\u{9FFF}' if charset == UTF_8 => 2,
        _ => 0,
    };
    let mut score = text.chars().map(weight).sum();
    let mut bytes = sample.iter().copied();
    while let Some(lead) = bytes.find(|byte| !byte.is_ascii()) {
        score += match (lead, bytes.next()) {
            (0xB0..=0xD7, Some(0xA1..)) if charset == GB18030 => 1,
            (0xA4..=0xC6, Some(0x40..)) if charset == BIG5 => 1,
            // Rare extensions in Big5, and traditional characters in GBK.
            (..=0xA0, _) if charset == BIG5 => -2,
            _ => 0,
        };
    }
    score
}

/// The byte order of a file that starts with `head`, if it is UTF-16.
pub(super) fn detect_utf16(head: &[u8]) -> Option<Charset> {
    match head {
        [0xFF, 0xFE, ..] => return Some(UTF_16LE),
        [0xFE, 0xFF, ..] => return Some(UTF_16BE),
        _ => {}
    }
    let ascii_units = |low: usize| {
        let is_ascii = |unit: &&[u8]| unit[1 - low] == 0 && matches!(unit[low], 1..0x80);
        head.chunks_exact(2).take(512).filter(is_ascii).count()
    };
    let (little, big) = (ascii_units(0), ascii_units(1));
    (little.max(big) > head.len().min(1024) / 20).then_some(if little > big {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// A stream of text, turned into UTF-8.
pub(super) struct Transcoder<R> {
    input: R,
    /// Until the input ends.
    decoder: Option<Decoder>,
    ready: io::Cursor<String>,
}

impl<R> Transcoder<R> {
    pub fn new(input: R, charset: Charset) -> Self {
        Self { input, decoder: Some(charset.new_decoder()), ready: io::Cursor::default() }
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let given = self.ready.read(out)?;
            let Some(decoder) = self.decoder.as_mut().filter(|_| given == 0 && !out.is_empty())
            else {
                return Ok(given);
            };
            let mut raw = [0; 4096];
            let len = self.input.read(&mut raw)?;
            // No byte becomes more than three, so the decoder always has room.
            let mut text = String::with_capacity(4 * raw.len());
            let _ = decoder.decode_to_string(&raw[..len], &mut text, len == 0);
            self.ready = io::Cursor::new(text);
            self.decoder.take_if(|_| len == 0);
        }
    }
}
