//! What tests share: a naive generator to hold the fast one to, and random positions.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Kind, Move, Piece, Position, Setup, Side, Square};

pub fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

pub fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// Whether the piece on `from` reaches `to`, straight from the rule book and with no tables.
pub fn naive_reaches(board: &Setup, from: Square, to: Square) -> bool {
    let Some(piece) = board.get(from) else { return false };
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    let is_occupied = |files, ranks| board.get(from.offset(files, ranks).unwrap()).is_some();
    let distance = files.abs().max(ranks.abs());
    let between =
        || (1..distance).filter(|n| is_occupied(n * files.signum(), n * ranks.signum())).count();
    let is_straight = (files == 0) != (ranks == 0);
    let shape = (files.abs(), ranks.abs());
    match (piece.kind, board.get(to)) {
        (_, Some(other)) if other.side == piece.side => false,
        (Kind::General, Some(Piece { kind: Kind::General, .. })) => files == 0 && between() == 0,
        (Kind::General, _) => is_straight && distance == 1 && to.is_in_palace(piece.side),
        (Kind::Advisor, _) => shape == (1, 1) && to.is_in_palace(piece.side),
        (Kind::Elephant, _) => shape == (2, 2) && !to.is_across_river(piece.side) && between() == 0,
        (Kind::Horse, _) => matches!(shape, (1, 2) | (2, 1)) && !is_occupied(files / 2, ranks / 2),
        (Kind::Cannon, Some(_)) => is_straight && between() == 1,
        (Kind::Chariot | Kind::Cannon, _) => is_straight && between() == 0,
        (Kind::Soldier, _) => {
            (files, ranks) == (0, piece.side.forward())
                || (shape == (1, 0) && from.is_across_river(piece.side))
        }
    }
}

/// The squares from which pieces of `side` reach `target`.
pub fn attackers(board: &Setup, side: Side, target: Square) -> Vec<Square> {
    let ours = Square::all().filter(|&at| board.get(at).is_some_and(|it| it.side == side));
    ours.filter(|&at| naive_reaches(board, at, target)).collect()
}

pub fn played(board: &Setup, from: Square, to: Square) -> Setup {
    let mut after = board.clone();
    after.set(to, board.get(from));
    after.set(from, None);
    after
}

pub fn naive_in_check(board: &Setup, side: Side) -> bool {
    let general =
        Square::all().find(|&at| board.get(at) == Some(Piece { side, kind: Kind::General }));
    Square::all().any(|from| naive_reaches(board, from, general.unwrap()))
}

/// The legal moves, sorted: every pair of squares is tried on a copy of the board.
pub fn naive_moves(position: &Position) -> Vec<Move> {
    let (board, side) = (position.setup(), position.side_to_move());
    let ours =
        Square::all().filter(|&from| board.get(from).is_some_and(|piece| piece.side == side));
    let pairs = ours.flat_map(|from| Square::all().map(move |to| (from, to)));
    let legal = pairs.filter(|&(from, to)| {
        naive_reaches(&board, from, to) && !naive_in_check(&played(&board, from, to), side)
    });
    legal.map(|(from, to)| Move::new(from, to)).collect()
}

/// A position whose pieces crowd round the generals, where checks and pins are the rule.
pub fn crowded(seed: u64) -> Position {
    let rng = &mut rng(seed);
    loop {
        let mut setup = Setup::empty(*Side::BOTH.choose(rng).unwrap());
        let (presence, focus) = (rng.random_range(0.2..1.0), setup.side_to_move);
        for (_, piece) in Position::start().pieces() {
            let is_drawn_in = rng.random_bool(0.7);
            let free =
                Square::all().filter(|&at| piece.can_stand_on(at) && setup.get(at).is_none());
            let free: Vec<_> = free.collect();
            let near = free.iter().filter(|at| {
                is_drawn_in && at.seen_by(focus).rank() < 5 && (2..7).contains(&at.file())
            });
            let square = near.choose(rng).or(free.choose(rng));
            if let Some(&square) =
                square.filter(|_| piece.kind == Kind::General || rng.random_bool(presence))
            {
                setup.set(square, Some(piece));
            }
        }
        if let Ok(position) = setup.validate() {
            return position;
        }
    }
}

/// Up to `plies` random legal moves.
pub fn random_line(start: &Position, seed: u64, plies: usize) -> Vec<Move> {
    let (mut position, mut rng) = (start.clone(), rng(seed));
    let next = || {
        position.legal_moves().choose(&mut rng).copied().inspect(|&mv| position.play(mv).unwrap())
    };
    std::iter::from_fn(next).take(plies).collect()
}
