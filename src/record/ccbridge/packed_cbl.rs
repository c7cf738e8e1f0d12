//! The older CBL library: one zlib stream, with the games one after another.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::{LIBRARY_CUT_SHORT, read_bytes, skip};
use crate::board::{Move, Side};
use crate::record::builder::Builder;
use crate::record::error::Problem;
use crate::record::fields::{
    move_between, result_of_code, square_at, take, take_array, take_counted, take_u32, text_of,
};
use crate::record::{Charset, Record, start};

const HEADER_LEN: u64 = 20;
const DATES_LEN: usize = 38;
const DAMAGED: Problem = Problem::Malformed("the game is damaged");

/// The tags for a game's strings. Of most, nobody has published the meaning.
const TAGS: [&str; 11] = [
    "Title",
    "Info1",
    "Info2",
    "Info3",
    "Info4",
    "Info5",
    "Info6",
    "Annotator",
    "Info7",
    "Info8",
    "Info9",
];

pub fn is_library(head: &[u8]) -> bool {
    head.starts_with(b"CCBridge\x15\0\0\0")
}

pub struct Library<R> {
    input: ZlibDecoder<R>,
    games_left: usize,
    charset: Charset,
}

impl<R: Read> Library<R> {
    pub fn open(mut input: R, charset: Option<Charset>) -> Result<Self, Problem> {
        skip(&mut input, HEADER_LEN)?;
        let charset = charset.unwrap_or(Charset::GBK);
        let mut library = Self { input: ZlibDecoder::new(input), games_left: 0, charset };
        (0..5).try_for_each(|_| library.skip_string())?;
        read_bytes(&mut library.input, DATES_LEN)?;
        library.games_left = library.number()?;
        library.skip_string()?;
        Ok(library)
    }

    fn number(&mut self) -> Result<usize, Problem> {
        take_u32(&mut &read_bytes(&mut self.input, 4)?[..]).ok_or(LIBRARY_CUT_SHORT)
    }

    fn skip_string(&mut self) -> Result<(), Problem> {
        self.number().and_then(|len| read_bytes(&mut self.input, len)).map(drop)
    }

    fn next_game(&mut self) -> Result<Vec<u8>, Problem> {
        // The size counts itself.
        let len = self.number()?.checked_sub(4).ok_or(LIBRARY_CUT_SHORT)?;
        read_bytes(&mut self.input, len)
    }
}

impl<R: Read> Iterator for Library<R> {
    type Item = Result<Record, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.games_left = self.games_left.checked_sub(1)?;
        let bytes = self.next_game().inspect_err(|_| self.games_left = 0);
        Some(bytes.and_then(|bytes| Game::split(&bytes).ok_or(DAMAGED)?.read(self.charset)))
    }
}

struct Game<'a> {
    squares: [u8; 32],
    /// One for each of the `TAGS`.
    strings: Vec<&'a [u8]>,
    opening_comment: &'a [u8],
    result: usize,
    side: Side,
    moves: &'a [[u8; 6]],
    /// A line for each move.
    comments: &'a [u8],
}

impl<'a> Game<'a> {
    fn split(mut bytes: &'a [u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let squares = take_array(bytes)?;
        take(bytes, 12)?;
        let mut strings: Vec<_> = (0..7).map(|_| take_counted(bytes)).collect::<Option<_>>()?;
        let result = take_u32(bytes)?;
        strings.extend((0..4).map(|_| take_counted(bytes)).collect::<Option<Vec<_>>>()?);
        let opening_comment = take_counted(bytes)?;
        let side = if take_array(bytes)? == [0] { Side::Black } else { Side::Red };
        take(bytes, DATES_LEN)?;
        let len = take_u32(bytes)?.checked_mul(6)?;
        let moves = take(bytes, len)?.as_chunks().0;
        Some(Self { squares, strings, opening_comment, result, side, moves, comments: bytes })
    }

    fn read(&self, charset: Charset) -> Result<Record, Problem> {
        let text = |string| text_of(string, charset).replace("||", "\n");
        let squares =
            self.squares.map(|n| square_at((n / 16).checked_sub(1)?, (n % 16).checked_sub(1)?));
        let first = self.moves.first().and_then(mv);
        let mut builder = Builder::new(start::from_squares(squares, first, self.side)?);
        builder.comment(&text(self.opening_comment));
        let mut comments = self.comments.split(|&byte| byte == b'\n');
        for entry in self.moves {
            // A ply that does not rise starts a variation of the line just read.
            let plies = usize::from(u16::from_le_bytes([entry[0], entry[1]])).checked_sub(1);
            builder.rewind(plies.filter(|&plies| plies <= builder.plies()).ok_or(DAMAGED)?);
            builder.play(mv(entry))?;
            builder.comment(&text(comments.next().unwrap_or_default().trim_ascii_end()));
        }

        let mut record = builder.finish();
        record.set_tags(TAGS.into_iter().zip(self.strings.iter().map(|string| text(string))));
        record.set_result(result_of_code(self.result));
        Ok(record)
    }
}

fn mv(&[_, _, from, to, ..]: &[u8; 6]) -> Option<Move> {
    move_between(square_at(from / 16, from % 16), square_at(to / 16, to % 16))
}
