//! The verdict on a repeated position: who, if anyone, is to blame for the cycle.

use super::chase::{Chases, chases};
use super::{Game, GameResult, Outcome, Reason, RepetitionRule};
use crate::board::{Kind, Move, PieceId, PieceSet, Position, Side, Undo};

/// The moves from one occurrence of the present position to now.
pub struct Cycle<'a> {
    pub(super) game: &'a Game,
    plies: usize,
}

/// What every move of one side in a cycle does.
#[derive(Clone, Copy)]
enum Conduct {
    Blameless,
    Chase { victim: PieceId, direct: bool },
    Check,
}

impl Conduct {
    /// The side with the higher level loses.
    fn level(self) -> u8 {
        match self {
            Self::Blameless => 0,
            Self::Chase { direct: false, .. } => 1,
            Self::Chase { direct: true, .. } => 2,
            Self::Check => 3,
        }
    }
}

impl Game {
    /// The cycle that ends the game, if the present position has now occurred often enough.
    pub(crate) fn final_cycle(&self) -> Option<Cycle<'_>> {
        let earlier = self.rules().ruling_at.occurrences() - 1;
        self.earlier_occurrences().nth(earlier - 1).map(|plies| self.cycle(plies))
    }

    /// The cycle since an earlier occurrence of the present position, `plies` ago.
    pub(crate) fn cycle(&self, plies: usize) -> Cycle<'_> {
        Cycle { game: self, plies }
    }
}

impl Cycle<'_> {
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The side that forfeits the game; with none it is a draw.
    pub fn loser(&self) -> Option<Side> {
        loser(Side::BOTH.map(|side| self.conduct(side)))
    }

    pub(super) fn outcome(&self) -> Outcome {
        let conduct = Side::BOTH.map(|side| self.conduct(side));
        let loser = loser(conduct);
        let reason = match (loser, conduct[loser.unwrap_or(Side::Red)]) {
            (_, Conduct::Blameless) => Reason::Repetition,
            (None, Conduct::Check) => Reason::MutualCheck,
            (None, Conduct::Chase { .. }) => Reason::MutualChase,
            (Some(_), Conduct::Check) => Reason::PerpetualCheck,
            (Some(side), Conduct::Chase { victim, .. }) => Reason::PerpetualChase {
                victim: victim.kind(),
                square: self.game.position().square_of(victim),
                attackers: self.attackers(side, victim),
            },
        };
        Outcome { result: loser.map_or(GameResult::Draw, GameResult::loss_for), reason }
    }

    fn conduct(&self, side: Side) -> Conduct {
        let rule = self.game.rules().repetition;
        let first = usize::from(side != self.game.position().side_to_move());
        let checks = (first..self.plies).step_by(2).filter(|&nth| self.checks(nth)).count();
        match rule {
            RepetitionRule::Asian | RepetitionRule::CheckBan if checks == self.plies / 2 => {
                Conduct::Check
            }
            // A check is never also a chase.
            RepetitionRule::Asian if checks == 0 => self.chase_by(side),
            _ => Conduct::Blameless,
        }
    }

    /// The worst chase that every move of `side` keeps up against one piece.
    fn chase_by(&self, side: Side) -> Conduct {
        let mut always = PieceSet::of_side(!side);
        let mut directly = PieceSet::EMPTY;
        self.visit_backwards(|nth, before| {
            if before.side_to_move() == side {
                let chases = self.chases(nth, before, always);
                always = PieceSet::EMPTY;
                for chase in chases {
                    always = always | PieceSet::of(chase.victim);
                    if chase.direct {
                        directly = directly | PieceSet::of(chase.victim);
                    }
                }
            }
            !always.is_empty()
        });
        let worst = (always & directly).chain(always).next();
        worst.map_or(Conduct::Blameless, |victim| Conduct::Chase {
            victim,
            direct: directly.contains(victim),
        })
    }

    /// The kinds of the pieces that take part in chasing `victim`.
    fn attackers(&self, side: Side, victim: PieceId) -> Vec<Kind> {
        let mut attackers = PieceSet::EMPTY;
        self.visit_backwards(|nth, before| {
            if before.side_to_move() == side {
                for chase in self.chases(nth, before, PieceSet::of(victim)) {
                    attackers = attackers | PieceSet::of(chase.attacker);
                }
            }
            true
        });
        attackers.map(PieceId::kind).collect()
    }

    /// Shows `visit` the position before each move, from the last, for as long as it returns true.
    pub(super) fn visit_backwards(&self, mut visit: impl FnMut(usize, &Position) -> bool) {
        let mut position = self.game.position().clone();
        for nth in (0..self.plies).rev() {
            let (mv, undo) = self.made(nth);
            position.unmake(mv, undo);
            if !visit(nth, &position) {
                break;
            }
        }
    }

    /// The reply to the last move is the first, since the cycle would go round again.
    pub(super) fn chases(&self, nth: usize, before: &Position, victims: PieceSet) -> Chases {
        chases(before, self.nth_move(nth), self.nth_move((nth + 1) % self.plies), victims)
    }

    pub(super) fn checks(&self, nth: usize) -> bool {
        self.game.last_plies(self.plies)[(nth + 1) % self.plies].before.in_check
    }

    pub(super) fn nth_move(&self, nth: usize) -> Move {
        self.made(nth).0
    }

    fn made(&self, nth: usize) -> (Move, Undo) {
        self.game.last_plies(self.plies)[nth].made.expect("no cycle reaches back over a pass")
    }
}

fn loser(conduct: [Conduct; 2]) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| conduct[side].level() > conduct[!side].level())
}
