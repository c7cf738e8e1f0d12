//! Seeded openings: developing moves, chosen at random, that leave nothing to be won at once.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::{Kind, Move, Position, Square};

/// The opening of a round. It depends on nothing else, so every shard agrees on it.
pub fn generate(seed: u64, round: u64, plies: usize) -> Vec<Move> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ round);
    let (mut position, mut moves) = (Position::start(), Vec::<Move>::new());
    while moves.len() < plies {
        let legal = position.legal_moves();
        let weight = |&mv: &Move| match appeal(&position, mv) {
            // A piece that has moved should mostly wait for the others, and never go back.
            _ if moves.contains(&Move::new(mv.to(), mv.from())) => 0,
            appeal if moves.iter().any(|earlier| earlier.to() == mv.from()) => appeal,
            appeal => 4 * appeal,
        };
        let sound = (0..50).find_map(|_| {
            let mv = *legal.choose_weighted(&mut rng, weight).ok()?;
            let mut next = position.clone();
            next.make(mv);
            (!next.in_check() && gain(&mut next, 0, 1, 6) <= 0).then_some((mv, next))
        });
        match sound {
            Some((mv, next)) => {
                position = next;
                moves.push(mv);
            }
            None => (position, moves) = (Position::start(), Vec::new()),
        }
    }
    moves
}

/// How natural a move is early in a game. Captures and retreats are never chosen.
fn appeal(position: &Position, mv: Move) -> u32 {
    let (Some(piece), None) = (position.piece_at(mv.from()), position.piece_at(mv.to())) else {
        return 0;
    };
    let [from, to] = [mv.from(), mv.to()].map(|square| square.seen_by(piece.side).rank());
    let from_centre = mv.to().file().abs_diff(Square::CENTRE_FILE);
    match (piece.kind, from_centre) {
        _ if to < from => 0,
        (Kind::Horse, 2) => 20,
        (Kind::Horse, _) if to > 1 => 4,
        (Kind::Soldier, 2) if to == 4 => 14,
        (Kind::Soldier, 4) if to == 4 => 2,
        (Kind::Cannon, 0) if to == 2 => 10,
        (Kind::Cannon, _) if to == 2 => 2,
        (Kind::Cannon, 3) if to == 4 || to == 6 => 1,
        (Kind::Chariot, 3) => 12 / u32::from(1 + to),
        (Kind::Chariot, _) if to == 1 => 4,
        (Kind::Elephant, 0) => 7,
        (Kind::Advisor, 0) => 3,
        _ => 0,
    }
}

/// The soldiers' worth that the side to move wins by captures, within a window.
fn gain(position: &mut Position, mut alpha: i32, beta: i32, depth: u32) -> i32 {
    alpha = alpha.max(0);
    for &mv in position.legal_moves().iter() {
        if alpha >= beta || depth == 0 {
            break;
        }
        let worth = match position.piece_at(mv.to()).map(|victim| victim.kind) {
            Some(Kind::Chariot) => 9,
            Some(Kind::Horse | Kind::Cannon) => 4,
            Some(Kind::Elephant | Kind::Advisor) => 2,
            Some(_) => 1,
            None => continue,
        };
        let undo = position.make(mv);
        alpha = alpha.max(worth - gain(position, worth - beta, worth - alpha, depth - 1));
        position.unmake(mv, undo);
    }
    alpha
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn openings_are_legal_varied_and_repeatable() {
        let mut reached = HashSet::new();
        for round in 0..1000 {
            let mut position = Position::start();
            generate(1, round, 8).into_iter().for_each(|mv| position.play(mv).unwrap());
            assert_eq!(position.pieces().count(), 32);
            reached.insert(position.key());
        }
        assert!(reached.len() >= 990, "{}", reached.len());
        assert_eq!(generate(1, 7, 8), generate(1, 7, 8));
        assert_ne!(generate(1, 7, 8), generate(2, 7, 8));
    }

    #[test]
    fn a_loose_piece_is_seen_and_a_guarded_one_is_not() {
        let gain = |fen: &str| gain(&mut fen.parse().unwrap(), 0, 99, 6);
        assert_eq!(gain("4k4/9/n8/9/9/9/9/9/9/R2K5 w"), 4);
        assert_eq!(gain("r3k4/9/n8/9/9/9/9/9/9/R2K5 w"), 0);
    }
}
