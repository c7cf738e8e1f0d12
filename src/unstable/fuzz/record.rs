//! Game records and books.

use super::with_checksum;
use crate::board::Position;
use crate::book::Book;
use crate::record::{Notation, Reader};
use crate::storage::Format;

/// A game that is read must survive its way through PGN in every notation.
pub fn read_records(bytes: &[u8]) -> bool {
    let records = Reader::new(bytes).flatten().inspect(|record| {
        for notation in [Notation::Iccs, Notation::Wxf, Notation::Chinese] {
            let pgn = record.to_pgn(notation);
            let again =
                Reader::new(pgn.as_bytes()).map(|again| again.expect(&pgn).to_pgn(notation));
            assert_eq!(again.collect::<String>(), pgn);
        }
    });
    records.count() > 0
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
