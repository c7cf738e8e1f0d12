//! Games as text and files.
//!
//! A [`Reader`] takes PGN, WXF, XQF, DhtmlXQ, CCBridge's CBR, CBL and CBF, PFC, MXQ, move lines or
//! FEN lines, finds the format, notation and encoding from the content, and gives a [`Record`] for
//! each game.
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

mod annotations;
mod builder;
mod ccbridge;
mod dhtml;
mod encoding;
mod error;
mod fields;
mod game;
mod lines;
mod mark;
mod mxq;
mod notation;
mod pfc;
mod reader;
mod source;
mod start;
mod text;
mod tree;
mod variation;
mod write;
mod xml;
mod xqf;

pub(crate) use annotations::AnnotatedMove;
pub use encoding::{Charset, UnknownCharset};
pub(crate) use encoding::{Encoding, decode};
pub use error::{ReadError, Warning};
pub use game::Record;
pub(crate) use mark::Mark;
pub use notation::{MoveTextError, Notation, parse_move};
pub use reader::Reader;
pub(crate) use text::read_moves;
pub use variation::Variation;

/// The most tags that a game may have.
const MAX_TAGS: usize = 10_000;

/// The deepest nesting of variations.
const MAX_NESTING: usize = 1_000;

/// The most that one game may take up in a file.
const MAX_GAME_BYTES: usize = 16 << 20;
