//! Proving a mate: one move at each of the attacker's turns, against every defence.
//!
//! Each move of a proof is nearer to mate than the last, so no position comes twice and a proof can
//! never rest on perpetual check. Only the game's own history and the move limit can forbid a line.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use crate::board::{Move, MoveList};
use crate::rules::Game;
use crate::search::worker::Stopped;

const FAILURES: usize = 1 << 19;
/// About 16 MB of proofs.
const MAX_PROOFS: usize = 900_000;

/// Which moves the attacker tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Checks,
    All,
}

/// A move that mates in at most so many moves.
#[derive(Clone, Copy)]
struct Proof {
    mv: Move,
    moves: u8,
}

/// For each [`Width`], the most moves in which a position is known not to mate.
#[derive(Clone, Copy, Default)]
struct Failure {
    key: u64,
    moves: [u8; 2],
}

/// Proposes the one move to try in a position, given the moves allowed for the mate.
pub type Guide<'a> = dyn FnMut(&Game, u8) -> Result<Option<Move>, Stopped> + 'a;

pub struct Prover<'a> {
    game: Game,
    root: &'a Game,
    root_moves: Option<&'a [Move]>,
    /// Positions at which the arbiter would rule, if they came once more.
    barred: Vec<u64>,
    proofs: HashMap<u64, Proof>,
    failures: Vec<Failure>,
    /// The last defence to hold, for each number of moves left.
    killers: [Option<Move>; 256],
    pub nodes: u64,
    /// The count of nodes at which to give up for now.
    pub patience: u64,
    must_stop: &'a dyn Fn(u64) -> bool,
}

impl<'a> Prover<'a> {
    pub fn new(
        root: &'a Game,
        root_moves: Option<&'a [Move]>,
        must_stop: &'a dyn Fn(u64) -> bool,
    ) -> Self {
        Self {
            game: root.clone(),
            root,
            root_moves,
            barred: root.keys_one_short_of_ruling(),
            proofs: HashMap::new(),
            failures: vec![Failure::default(); FAILURES],
            killers: [None; 256],
            nodes: 0,
            patience: 0,
            must_stop,
        }
    }

    /// Whether the root mates in at most `moves`.
    pub fn prove(&mut self, width: Width, moves: u8) -> Result<bool, Stopped> {
        self.game.clone_from(self.root);
        Ok(self.attack(width, moves)?.is_some())
    }

    /// Whether the root mates in at most `moves`, with the attacker following a guide.
    pub fn verify(&mut self, guide: &mut Guide, moves: u8) -> Result<bool, Stopped> {
        self.game.clone_from(self.root);
        Ok(self.follow(guide, moves)?.is_some())
    }

    /// The proven mate against the longest defence, if there is one.
    pub fn line(&mut self) -> Option<Vec<Move>> {
        self.game.clone_from(self.root);
        self.longest_line(&mut HashMap::new())
    }

    fn attack(&mut self, width: Width, moves: u8) -> Result<Option<u8>, Stopped> {
        let key = self.key();
        let slot = (key >> 32) as usize % FAILURES;
        let failure =
            Some(self.failures[slot]).filter(|failure| failure.key == key).unwrap_or_default();
        if failure.moves[width as usize] >= moves {
            return Ok(None);
        }
        if let Some(known) = self.known(moves) {
            return Ok(Some(known));
        }
        for (_, candidate) in self.candidates(width, moves)? {
            if let Some(length) =
                self.try_move(candidate, moves, &mut |prover, left| prover.attack(width, left))?
            {
                return Ok(Some(length));
            }
        }
        let mut failure = Failure { key, ..failure };
        // What no move achieves, no check does.
        failure.moves[..=width as usize].iter_mut().for_each(|known| *known = moves.max(*known));
        self.failures[slot] = failure;
        Ok(None)
    }

    fn follow(&mut self, guide: &mut Guide, moves: u8) -> Result<Option<u8>, Stopped> {
        // Most defences lose to a few checks, which are quicker to find than to ask for.
        for quick in 1..=moves.min(3) {
            if let Some(length) = self.attack(Width::Checks, quick)? {
                return Ok(Some(length));
            }
        }
        if let Some(known) = self.known(moves) {
            return Ok(Some(known));
        }
        match guide(&self.game, moves)?.filter(|&mv| self.allows(mv)) {
            Some(mv) => self.try_move(mv, moves, &mut |prover, left| prover.follow(guide, left)),
            None => Ok(None),
        }
    }

    /// The attacker's moves: checks first, and those that leave the fewest replies before the rest.
    fn candidates(
        &mut self,
        width: Width,
        moves: u8,
    ) -> Result<ArrayVec<(i16, Move), { MoveList::CAPACITY }>, Stopped> {
        let mut position = self.game.position().clone();
        let checks = position.checks();
        let mut candidates = ArrayVec::new();
        for &mv in &position.legal_moves() {
            if (width == Width::All || position.gives_check(mv, &checks)) && self.allows(mv) {
                self.count_node()?;
                let undo = position.make(mv);
                let replies = position.count_legal_moves() as i16;
                position.unmake(mv, undo);
                if moves > 1 || replies == 0 {
                    candidates.push((2 * replies - i16::from(undo.captured.is_some()), mv));
                }
            }
        }
        candidates.sort_unstable();
        Ok(candidates)
    }

    /// The moves in which `mv` mates, if that is at most `moves`. `carry_on` answers each defence.
    fn try_move(
        &mut self,
        mv: Move,
        moves: u8,
        carry_on: &mut impl FnMut(&mut Self, u8) -> Result<Option<u8>, Stopped>,
    ) -> Result<Option<u8>, Stopped> {
        self.game.make(mv);
        let mut defences = self
            .game
            .position()
            .legal_moves()
            .iter()
            .copied()
            .collect::<ArrayVec<_, { MoveList::CAPACITY }>>();
        let killer = self.killers[usize::from(moves)];
        defences.sort_by_key(|&defence| {
            (self.game.position().is_empty(defence.to()), Some(defence) != killer)
        });

        let mut longest = (defences.is_empty() || !self.is_ruled_on()).then_some(0);
        for defence in defences {
            let Some(so_far) = longest else { break };
            self.count_node()?;
            self.game.make(defence);
            let rest =
                if moves == 1 || self.is_ruled_on() { None } else { carry_on(self, moves - 1)? };
            self.game.undo();
            longest = rest.map(|rest| rest.max(so_far));
            self.killers[usize::from(moves)] = Some(defence);
        }
        self.game.undo();

        let Some(rest) = longest else { return Ok(None) };
        if self.proofs.len() == MAX_PROOFS {
            return Err(Stopped);
        }
        // If the line came back through this position, the proof made there is the shorter.
        let proof = Proof { mv, moves: rest + 1 };
        let kept = self.proofs.entry(self.key()).or_insert(proof);
        if proof.moves < kept.moves {
            *kept = proof;
        }
        Ok(Some(kept.moves))
    }

    /// Later proofs may have shortened parts of earlier ones, so the lengths are worked out afresh.
    fn longest_line(&mut self, lines: &mut HashMap<u64, Vec<Move>>) -> Option<Vec<Move>> {
        if let Some(line) = lines.get(&self.key()) {
            return Some(line.clone());
        }
        let mv = self.proofs.get(&self.key())?.mv;
        let mut line = vec![mv];
        self.game.make(mv);
        for &defence in &self.game.position().legal_moves() {
            self.game.make(defence);
            let rest = self.longest_line(lines)?;
            self.game.undo();
            if rest.len() + 2 > line.len() {
                line = [&[mv, defence], &rest[..]].concat();
            }
        }
        self.game.undo();
        lines.insert(self.key(), line.clone());
        Some(line)
    }

    fn known(&self, moves: u8) -> Option<u8> {
        self.proofs.get(&self.key()).map(|proof| proof.moves).filter(|&known| known <= moves)
    }

    fn allows(&self, mv: Move) -> bool {
        self.game.plies() > self.root.plies()
            || self.root_moves.is_none_or(|allowed| allowed.contains(&mv))
    }

    fn is_ruled_on(&self) -> bool {
        self.game.plies_to_limit() == Some(0)
            || self.game.has_dead_material()
            || self.barred.contains(&self.game.position().key())
    }

    /// The count towards the move limit is part of a position only if the limit is near the root.
    fn key(&self) -> u64 {
        let is_near =
            self.root.plies_to_limit().is_some_and(|left| left <= 2 * u32::from(super::MAX_MOVES));
        let count = if is_near { self.game.move_clock() } else { 0 };
        self.game.position().key() ^ u64::from(count).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let gives_up = self.nodes > self.patience
            || (self.nodes.is_multiple_of(1024) && (self.must_stop)(self.nodes));
        if gives_up { Err(Stopped) } else { Ok(()) }
    }
}
