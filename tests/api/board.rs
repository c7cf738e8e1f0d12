use std::collections::{BTreeSet, HashSet};

use chuhe::{Fen, FenError, Game, Kind, Piece, Position, Setup, SetupError, Side};

#[test]
fn a_setup_becomes_a_position_only_if_it_can_be_played() {
    let mut setup = Setup::empty(Side::Red);
    let mut put = |square: &str, side, kind| {
        setup.set(square.parse().unwrap(), Some(Piece { side, kind }));
        setup.validate()
    };
    assert_eq!(put("e0", Side::Red, Kind::General), Err(SetupError::NoGeneral(Side::Black)));
    assert_eq!(put("e9", Side::Black, Kind::General), Err(SetupError::FacingGenerals));
    assert_eq!(
        put("e4", Side::Red, Kind::Horse),
        Ok("4k4/9/9/9/9/4N4/9/9/9/4K4 w".parse().unwrap())
    );
    assert!(matches!(put("a0", Side::Red, Kind::Advisor), Err(SetupError::Unreachable(..))));
}

#[test]
fn a_fen_keeps_its_counters_through_a_game() {
    let text = "3k5/9/9/p8/9/9/9/9/9/R3K4 b - - 17 40";
    let mut game = Game::from_fen(text.parse().unwrap());
    let counters = ["d9d8", "a0a1", "d8d9", "a1a6"].map(|mv| {
        game.play(mv.parse().unwrap()).unwrap();
        (game.fen().plies_since_capture, game.fen().move_number)
    });
    assert_eq!(counters, [(18, 41), (19, 41), (20, 42), (0, 42)]);
    assert_eq!(game.start_fen().to_string(), text);
}

#[test]
fn a_fen_may_come_from_a_link() {
    let board = "3k5/9/9/p8/9/9/9/9/9/R3K4";
    let plain = format!("{board} b - - 17 40").parse::<Fen>();
    for tail in ["[] b - - 17 40", "[-] b - - 17 40", " [] b - - 17 40", "[]_b_-_-_17_40"] {
        assert_eq!(format!("{board}{tail}").parse(), plain, "{tail}");
    }
    assert_eq!(format!("{board}[P] b").parse::<Fen>(), Err(FenError::UnknownPiece('[')));
}

#[test]
fn small_types_serve_as_keys() {
    // The chariots change places, which makes no difference.
    let mut position: Position = "3k5/9/9/9/9/9/9/9/9/RR2K4 w".parse().unwrap();
    let mut seen = HashSet::from([position.clone()]);
    for mv in "a0a1 d9d8 b0a0 d8d9 a1b1 d9d8 b1b0 d8d9".split(' ') {
        position.play(mv.parse().unwrap()).unwrap();
        seen.insert(position.clone());
    }
    assert_eq!(seen.len(), 8);

    let pieces: BTreeSet<_> = Position::start().pieces().map(|(_, piece)| piece).collect();
    let in_order = Side::BOTH.map(|side| Kind::ALL.map(|kind| Piece { side, kind }));
    assert!(pieces.iter().eq(in_order.as_flattened()));
}
