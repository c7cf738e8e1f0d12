//! Reading lines of bytes, in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line, in bytes, without its ending.
pub const MAX_LINE: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// A line without its ending. It need not be UTF-8.
    Whole(Vec<u8>),
    /// The start of a line that is longer than [`MAX_LINE`].
    TooLong(Vec<u8>),
}

impl Line {
    pub fn bytes(&self) -> &[u8] {
        let (Self::Whole(bytes) | Self::TooLong(bytes)) = self;
        bytes
    }
}

/// The lines of a stream, until it ends or fails.
///
/// A line that is too long is reported at once, and its rest is skipped when the next is asked for.
pub struct Lines<R> {
    reader: R,
    within_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, within_line: false }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if self.within_line {
            self.reader.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        let most = MAX_LINE + "\r\n".len();
        if self.reader.by_ref().take(most as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        self.within_line = line.len() == most && !line.ends_with(b"\n");
        while line.pop_if(|byte| matches!(byte, b'\n' | b'\r')).is_some() {}
        let too_long = self.within_line || line.len() > MAX_LINE;
        Ok(Some(if too_long { Line::TooLong(line) } else { Line::Whole(line) }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.read().ok().flatten()
    }
}
