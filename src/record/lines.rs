//! The formats that are text, fed line by line to their parsers.

use std::io::Read;

use super::error::Problem;
use super::reader::Games;
use super::source::{Lines, Source};
use super::{Charset, MAX_GAME_BYTES, dhtml, text, xml};

pub trait LineParser: Send + Sync {
    /// Reads the line of that number. When a game ends within it, the rest may be handed back to
    /// be fed again, so that the games of one long line do not pile up.
    fn feed<'a>(&mut self, line: &'a str, number: usize, games: &mut Games) -> Option<&'a str>;

    /// The input has ended.
    fn finish(&mut self, games: &mut Games);
}

pub struct TextFile<R> {
    lines: Lines<R>,
    parser: Box<dyn LineParser>,
    line: String,
    number: usize,
    /// How much of the end of the line the parser has handed back.
    unread: Option<usize>,
    /// The bytes read since the last game ended.
    game_bytes: usize,
    /// A line with bytes that are not text, of which nobody has been warned.
    garbled: Option<usize>,
}

impl<R: Read> TextFile<R> {
    pub fn open(source: Source<R>, charset: Option<Charset>) -> Result<Self, Problem> {
        let mut lines = Lines::new(source, charset);
        let head = lines.head()?;
        let parser: Box<dyn LineParser> = if let Some(parser) = xml::Parser::of(head) {
            Box::new(parser)
        } else if dhtml::is_dhtml(head) {
            Box::<dhtml::Parser>::default()
        } else {
            Box::<text::Parser>::default()
        };
        let line = String::new();
        Ok(Self { lines, parser, line, number: 0, unread: None, game_bytes: 0, garbled: None })
    }

    /// The encoding, if it had to be guessed.
    pub fn guess(&self) -> Option<Charset> {
        self.lines.guess.filter(|&charset| charset != Charset::UTF_8)
    }

    /// Reads a little further, and says whether there is more.
    pub fn advance(&mut self, games: &mut Games) -> Result<bool, Problem> {
        let has_more = self.unread.is_some() || self.next_line()?;
        if has_more {
            let text = &self.line[self.unread.map_or(0, |len| self.line.len() - len)..];
            self.unread = self.parser.feed(text, self.number, games).map(str::len);
        } else {
            self.parser.finish(games);
        }
        if let Some(Ok(record)) = games.back_mut()
            && let Some(number) = self.garbled.take()
        {
            record.warn(format_args!(
                "line {number}: some bytes are not text in the file's encoding"
            ));
        }
        if !games.is_empty() {
            self.game_bytes = 0;
        }
        if self.game_bytes > MAX_GAME_BYTES { Err(Problem::TooLarge) } else { Ok(has_more) }
    }

    fn next_line(&mut self) -> Result<bool, Problem> {
        let Some(size) = self.lines.read(&mut self.line)? else { return Ok(false) };
        self.number += 1;
        self.game_bytes += size;
        if !self.line.is_ascii() && self.line.contains(char::REPLACEMENT_CHARACTER) {
            self.garbled.get_or_insert(self.number);
        }
        Ok(true)
    }
}
