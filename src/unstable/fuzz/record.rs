//! Game records and books.

use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;

use super::with_checksum;
use crate::board::Position;
use crate::book::Book;
use crate::record::{Notation, Reader};
use crate::storage::Format;

/// A game that is read must survive its way through PGN in every notation.
pub fn read_records(bytes: &[u8]) -> bool {
    let records = Reader::new(bytes).flatten().inspect(|record| {
        for notation in [Notation::Iccs, Notation::Wxf, Notation::Chinese, Notation::Vietnamese] {
            let pgn = record.to_pgn(notation);
            let again =
                Reader::new(pgn.as_bytes()).map(|again| again.expect(&pgn).to_pgn(notation));
            assert_eq!(again.collect::<String>(), pgn);
        }
    });
    records.count() > 0
}

/// Two slots and their blocks. A fuzzer would never grow the 65 KiB header that comes first.
pub fn read_library(bytes: &[u8]) -> bool {
    let mut header = b"CCBridgeLibrary".to_vec();
    header.resize(66_624, 0);
    header[60] = 2;
    read_records(&[&header, bytes].concat())
}

/// What an old library holds before it is compressed.
pub fn read_packed_library(bytes: &[u8]) -> bool {
    let mut file = b"CCBridge\x15\0\0\0\x03\0\0\0\0\0\0\0".to_vec();
    ZlibEncoder::new(bytes, Compression::none()).read_to_end(&mut file).expect("it is in memory");
    read_records(&file)
}

/// A book that loads must offer only legal moves.
pub fn read_book(bytes: &[u8]) -> bool {
    let start = Position::start();
    let loads = |file: &[u8]| {
        let Ok(book) = Book::from_bytes(file) else { return false };
        assert!(book.choices(&start).iter().all(|choice| start.legal_moves().contains(&choice.mv)));
        true
    };
    let unsealed = &bytes[..bytes.len().saturating_sub(4)];
    loads(bytes) | loads(&with_checksum(unsealed, Format::HEADER_LEN))
}
