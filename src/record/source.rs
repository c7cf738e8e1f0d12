//! A stream of bytes as lines of text.

use std::io::{self, Read};

use encoding_rs::UTF_8;

use super::MAX_GAME_BYTES;
use super::encoding::{self, Charset, Transcoder};
use super::error::Problem;

/// How much is read at a time, and looked at to tell a format.
pub const CHUNK: usize = 64 << 10;

/// How much of a game is looked at to tell its encoding.
const SAMPLE: usize = 4 << 10;

/// Lines with any ending, in any encoding. Files joined end to end may differ in encoding, so it
/// is found anew wherever a block of tags begins.
pub struct Source<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    consumed: usize,
    exhausted: bool,
    charset: Option<Charset>,
    charset_is_stale: bool,
    among_tags: bool,
    /// The size in the file of the last line given.
    pub line_bytes: usize,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a line starts like a tag; `None` if it is blank.
fn starts_tag(line: &[u8]) -> Option<bool> {
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    line.trim_ascii_start().first().map(|&first| first == b'[')
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(input),
            buffer: Vec::new(),
            consumed: 0,
            exhausted: false,
            charset: None,
            charset_is_stale: true,
            among_tags: false,
            line_bytes: 0,
        }
    }

    /// What has not been consumed: at least `len` bytes, if the input has as many.
    pub fn peek(&mut self, len: usize) -> io::Result<&[u8]> {
        if self.buffer.len() - self.consumed < len && !self.exhausted {
            self.buffer.drain(..std::mem::take(&mut self.consumed));
            let wanted = CHUNK.max(len - self.buffer.len());
            let mut part = self.input.by_ref().take(wanted as u64);
            self.exhausted = part.read_to_end(&mut self.buffer)? < wanted;
        }
        Ok(&self.buffer[self.consumed..])
    }

    /// Turns the input into UTF-8 if it is UTF-16. To be called before the first line is read.
    pub fn undo_utf16(&mut self) -> io::Result<()> {
        if let Some(charset) = encoding::detect_utf16(self.peek(CHUNK)?) {
            let raw = std::mem::replace(self, Self::new(io::empty()));
            *self =
                Self::new(Transcoder::new(io::Cursor::new(raw.buffer).chain(raw.input), charset));
        }
        Ok(())
    }

    /// Puts the next line in `line`, unless the input has ended. CRLF ends one line, not two.
    pub fn read_line(&mut self, line: &mut String) -> Result<bool, Problem> {
        let Some(len) = self.line_len()? else { return Ok(false) };
        self.peek(len + SAMPLE)?;
        let ahead = &self.buffer[self.consumed..];
        let bytes = &ahead[..len];
        if let Some(is_tag) = starts_tag(bytes) {
            self.charset_is_stale |= is_tag && !self.among_tags;
            self.among_tags = is_tag;
        }
        if !bytes.is_ascii() {
            let misfits = self.charset == Some(UTF_8) && str::from_utf8(bytes).is_err();
            if std::mem::take(&mut self.charset_is_stale) || misfits {
                self.charset = Some(encoding::detect(sample(ahead), self.charset));
            }
        }
        line.clear();
        line.push_str(&self.charset.unwrap_or(UTF_8).decode_without_bom_handling(bytes).0);
        self.line_bytes = ahead.len().min(len + 1 + usize::from(ahead[len..].starts_with(b"\r\n")));
        self.consumed += self.line_bytes;
        Ok(true)
    }

    fn line_len(&mut self) -> Result<Option<usize>, Problem> {
        let mut searched = 0;
        while searched <= MAX_GAME_BYTES {
            let ahead = self.peek(searched + 1)?;
            match ahead[searched..].iter().position(is_line_end) {
                Some(offset) => return Ok(Some(searched + offset)),
                None if ahead.len() == searched => return Ok((searched > 0).then_some(searched)),
                None => searched = ahead.len(),
            }
        }
        Err(Problem::TooLarge)
    }
}

/// The first whole lines of `ahead`, stopping short of the next game's tags.
fn sample(ahead: &[u8]) -> &[u8] {
    let (mut len, mut past_tags) = (0, false);
    for line in ahead.split_inclusive(is_line_end) {
        let is_tag = starts_tag(line);
        if (len > 0 && len + line.len() > SAMPLE) || (past_tags && is_tag == Some(true)) {
            break;
        }
        past_tags |= is_tag == Some(false);
        len += line.len();
    }
    &ahead[..len]
}
