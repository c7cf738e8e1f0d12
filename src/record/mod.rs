//! Games as text and files.
//!
//! A [`Reader`] takes PGN, WXF, XQF, DhtmlXQ, move lines or FEN lines, finds the format, notation
//! and encoding from the content, and gives a [`Record`] for each game.
//!
//! ```
//! use chuhe::record::{Notation, Reader};
//!
//! let file = "1. 炮二平五 马８进７ {the screen horse} 2. 马二进三 1-0";
//! for record in Reader::new(file.as_bytes()) {
//!     let pgn = record?.to_pgn(Notation::Wxf);
//!     assert!(pgn.contains("1. C2.5 H8+7 {the screen horse} 2. H2+3 1-0"));
//! }
//! # Ok::<(), chuhe::record::ReadError>(())
//! ```

mod builder;
mod dhtml;
mod encoding;
mod error;
mod notation;
mod reader;
mod source;
mod text;
mod tree;
mod write;
mod xqf;

pub(crate) use encoding::{Encoding, decode};
pub use error::ReadError;
pub use notation::{MoveTextError, Notation, parse_move};
pub use reader::Reader;
pub(crate) use tree::Mark;
pub use tree::Record;

/// The deepest nesting of variations.
const MAX_NESTING: usize = 1_000;

/// The most that one game may take up in a file.
const MAX_GAME_BYTES: usize = 16 << 20;
