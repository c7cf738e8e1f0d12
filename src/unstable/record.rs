//! Entry points into `record` and `book`.

use crate::board::Position;
use crate::book::Book;
use crate::record::{Notation, Reader};

/// Reads any bytes as records, and returns how many games they hold.
///
/// Panics if a game that was read changes on its way through PGN in some notation.
pub fn read_records(bytes: &[u8]) -> usize {
    let records = Reader::new(bytes).flatten().inspect(|record| {
        for notation in [Notation::Iccs, Notation::Wxf, Notation::Chinese] {
            let pgn = record.to_pgn(notation);
            let again =
                Reader::new(pgn.as_bytes()).map(|again| again.expect(&pgn).to_pgn(notation));
            assert_eq!(again.collect::<String>(), pgn);
        }
    });
    records.count()
}

/// Reads any bytes as a book. Panics if it offers an illegal move in the start position.
pub fn read_book(bytes: &[u8]) {
    let start = Position::start();
    for choice in Book::from_bytes(bytes).iter().flat_map(|book| book.choices(&start)) {
        assert!(start.legal_moves().contains(&choice.mv));
    }
}
