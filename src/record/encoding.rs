//! Bytes as text, and text as bytes.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{GB18030, GBK, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A text encoding, by any name that a web page could give it.
///
/// ```
/// use chuhe::record::Reader;
///
/// let file = b"[Red \"M\xFCller\"] 1. h2e2";
/// let mut games = Reader::new(&file[..]).with_charset("windows-1252".parse()?);
/// assert_eq!(games.next().unwrap()?.tag("Red"), Some("Müller"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(&'static encoding_rs::Encoding);

/// The name is not that of an encoding.
///
/// ```
/// assert!("morse".parse::<chuhe::record::Charset>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("encodings have names such as utf-8, utf-16le, gbk, big5 and windows-1252")]
#[non_exhaustive]
pub struct UnknownCharset;

impl FromStr for Charset {
    type Err = UnknownCharset;

    fn from_str(name: &str) -> Result<Self, UnknownCharset> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        encoding.map(Self).ok_or(UnknownCharset)
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

impl Charset {
    pub(super) const GBK: Self = Self(GBK);
    pub(super) const UTF_8: Self = Self(UTF_8);

    /// The likeliest encoding of `sample`, which is all of its text or only the start.
    pub(super) fn guess(sample: &[u8], is_whole: bool) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, is_whole);
        // Singapore's domain expects both GBK and Big5. With none, a few moves pass for Korean.
        Self(detector.guess(Some(b"sg"), Utf8Detection::Allow))
    }

    pub(super) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }
}

/// Text in the encoding that its byte order mark gives, or else that it seems to be in.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Charset::guess(bytes, true).0.decode(bytes).0
}

pub(super) type Transcoder<R> = DecodeReaderBytes<R, Vec<u8>>;

/// The stream as UTF-8 if its encoding is `known` or it has a byte order mark, and else unchanged.
pub(super) fn transcode<R: Read>(input: R, known: Option<Charset>) -> Transcoder<R> {
    let known = known.map(|charset| charset.0);
    DecodeReaderBytesBuilder::new().encoding(known).bom_override(true).build(input)
}

/// An encoding for output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Gbk,
}

impl Encoding {
    /// The bytes of PGN or of move lines.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self {
            Self::Utf8 => text.as_bytes().into(),
            // GB18030 is GBK with codes for every other character, so nothing is lost.
            Self::Gbk => pair_hidden_braces(&GB18030.encode(text).0).into(),
        }
    }
}

/// The second byte of a few rare characters is that of a brace, and ElephantEye's reader counts
/// bytes. In a comment, such a character gets the parenthesis that balances it.
fn pair_hidden_braces(mut gbk: &[u8]) -> Vec<u8> {
    let mut paired = Vec::with_capacity(gbk.len());
    let (mut in_comment, mut in_tag) = (false, false);
    while let Some(character) =
        gbk.first().and_then(|b| gbk.split_off(..1 + usize::from(*b > 0x80)))
    {
        match *character {
            [b'[' | b'\n'] if !in_comment => in_tag = character == b"[",
            [b'{' | b'}'] if !in_tag => in_comment = character == b"{",
            [_, b'}'] if in_comment => paired.push(b'('),
            _ => {}
        }
        paired.extend(character);
        if in_comment && matches!(character, [_, b'{']) {
            paired.push(b')');
        }
    }
    paired
}
