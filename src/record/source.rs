//! A stream of bytes that can be looked ahead in, and its lines of text.

use std::io::{self, Read};

use super::MAX_GAME_BYTES;
use super::encoding::{Charset, Transcoder, transcode};
use super::error::Problem;

/// How much is read at a time, and looked at to tell a format or an encoding.
pub const CHUNK: usize = 64 << 10;

pub struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    consumed: usize,
    exhausted: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self { input, buffer: Vec::new(), consumed: 0, exhausted: false }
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

    /// All of a file that holds one game.
    pub fn whole(&mut self) -> Result<&[u8], Problem> {
        Some(self.peek(MAX_GAME_BYTES + 1)?)
            .filter(|file| file.len() <= MAX_GAME_BYTES)
            .ok_or(Problem::TooLarge)
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.peek(1)?.read(out)?;
        self.consumed += len;
        Ok(len)
    }
}

/// Lines with any ending. The encoding is guessed once, where the text first leaves ASCII.
pub struct Lines<R> {
    source: Source<Transcoder<Source<R>>>,
    pub guess: Option<Charset>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: Source<R>, known: Option<Charset>) -> Self {
        Self { source: Source::new(transcode(source, known)), guess: None }
    }

    /// The start of the text, of which only the ASCII and UTF-8 can be trusted.
    pub fn head(&mut self) -> io::Result<&[u8]> {
        self.source.peek(CHUNK)
    }

    /// Puts the next line in `line` and gives its size in bytes, unless the input has ended.
    /// CRLF ends one line, not two.
    pub fn read(&mut self, line: &mut String) -> Result<Option<usize>, Problem> {
        let Some(len) = self.line_len()? else { return Ok(None) };
        let ahead = self.source.peek(len + CHUNK)?;
        let bytes = &ahead[..len];
        if self.guess.is_none()
            && let Some(first) = bytes.iter().position(|byte| !byte.is_ascii())
        {
            let sample = &ahead[first.saturating_sub(16)..ahead.len().min(first + CHUNK)];
            self.guess = Some(Charset::guess(sample, ahead.len() < first + CHUNK));
        }
        line.clear();
        line.push_str(&self.guess.unwrap_or(Charset::UTF_8).decode(bytes));
        let size = ahead.len().min(len + 1 + usize::from(ahead[len..].starts_with(b"\r\n")));
        self.source.consumed += size;
        Ok(Some(size))
    }

    fn line_len(&mut self) -> Result<Option<usize>, Problem> {
        let mut searched = 0;
        while searched <= MAX_GAME_BYTES {
            let ahead = self.source.peek(searched + 1)?;
            match ahead[searched..].iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
                Some(offset) => return Ok(Some(searched + offset)),
                None if ahead.len() == searched => return Ok((searched > 0).then_some(searched)),
                None => searched = ahead.len(),
            }
        }
        Err(Problem::TooLarge)
    }
}
