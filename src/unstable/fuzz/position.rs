//! FEN, alone and in perft suites.

use crate::board::Fen;
use crate::board::perft_suite::parse_suite;
use crate::rules::Game;

/// A FEN that is accepted must print as itself, and be safe to play on and to judge.
pub fn read_fens(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let is_suite = parse_suite(&text).is_ok_and(|cases| !cases.is_empty());
    let Ok(fen) = text.parse::<Fen>() else { return is_suite };
    assert_eq!(fen.to_string().parse().as_ref(), Ok(&fen));
    let mut game = Game::from_fen(fen);
    for &mv in &game.position().legal_moves() {
        game.play(mv).expect("a generated move is legal");
        let after: Fen = game.fen().to_string().parse().expect("a legal move leaves a valid FEN");
        assert_eq!(after.position.key(), game.position().key());
        let is_stuck = after.position.legal_moves().is_empty();
        assert!(game.outcome().is_some() || !is_stuck);
        game.undo();
    }
    true
}
