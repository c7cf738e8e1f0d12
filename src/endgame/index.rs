//! The numbering of a material's positions.
//!
//! The defender's camp changes slowest, then the attackers, then the attacker's own camp, his home.
//! That matters least to the value, so a table has long runs and packs well.

use arrayvec::ArrayVec;

use super::camp::{Camp, Camps};
use super::material::{ARMS, MAX_ATTACKERS, Material};
use super::value::Turn;
use crate::board::{Kind, Piece, Position, Setup, Side, Square};

/// Where the attackers stand, as their side sees them.
pub type Squad = ArrayVec<(Kind, Square), MAX_ATTACKERS>;

/// Where every piece stands. The pieces may overlap.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    pub defender: Camp,
    pub squad: Squad,
    pub home: Camp,
}

impl Placement {
    /// That of a position with a [`Material`], or of its mirror image if the tables hold that.
    pub fn of(position: &Position, attacker: Side) -> Self {
        let mut placement = Self::default();
        for (square, Piece { side, kind }) in position.pieces() {
            let square = square.seen_by(side);
            if ARMS.contains(&kind) {
                placement.squad.push((kind, square));
            } else if side == attacker {
                placement.home = placement.home.toggled(kind, square);
            } else {
                placement.defender = placement.defender.toggled(kind, square);
            }
        }
        if placement.defender <= placement.defender.mirrored() {
            placement
        } else {
            placement.mirrored()
        }
    }

    pub fn mirrored(&self) -> Self {
        Self {
            defender: self.defender.mirrored(),
            squad: self.squad.iter().map(|&(kind, at)| (kind, at.mirrored())).collect(),
            home: self.home.mirrored(),
        }
    }

    /// The position, if it is legal.
    pub fn position(&self, attacker: Side, turn: Turn) -> Option<Position> {
        let mut setup = Setup::empty(if turn == Turn::Attacker { attacker } else { !attacker });
        let attackers = self.home.pieces().chain(self.squad.iter().copied());
        let defenders = self.defender.pieces().map(|piece| (!attacker, piece));
        for (side, (kind, square)) in attackers.map(|piece| (attacker, piece)).chain(defenders) {
            if setup.get(square.seen_by(side)).is_some() {
                return None;
            }
            setup.set(square.seen_by(side), Some(Piece { side, kind }));
        }
        setup.validate().ok()
    }
}

impl Material {
    pub(super) fn defenders(self) -> &'static [Camp] {
        &Camps::with(self.defender).halved
    }

    pub(super) fn homes(self) -> &'static [Camp] {
        &Camps::with(self.home).all
    }

    /// The number of squads. Like pieces count as a set.
    pub(super) fn squads(self) -> usize {
        self.arms().map(|(kind, count)| choose(points(kind).len(), count)).product()
    }

    /// The entries of a table, for each turn.
    pub fn entries(self) -> u64 {
        self.squads() as u64 * (self.defenders().len() * self.homes().len()) as u64
    }

    pub(super) fn index(self, placement: &Placement) -> u64 {
        let defender = placement.defender.place_in(self.defenders()) as u64;
        let row = defender * self.squads() as u64 + self.squad_index(&placement.squad) as u64;
        row * self.homes().len() as u64 + placement.home.place_in(self.homes()) as u64
    }

    pub(super) fn placement(self, index: u64) -> Placement {
        let (homes, squads) = (self.homes().len() as u64, self.squads() as u64);
        Placement {
            defender: self.defenders()[(index / homes / squads) as usize],
            squad: self.squad((index / homes % squads) as usize),
            home: self.homes()[(index % homes) as usize],
        }
    }

    /// Ranks each set of like pieces in the combinatorial number system.
    pub(super) fn squad_index(self, squad: &Squad) -> usize {
        let mut squad = squad.clone();
        squad.sort_unstable_by_key(|&(_, square)| square);
        self.arms().rev().fold(0, |index, (kind, count)| {
            let alike = squad.iter().filter(|piece| piece.0 == kind);
            let numbers = alike.map(|&(_, at)| points(kind).partition_point(|&point| point < at));
            let rank: usize = numbers.zip(1..).map(|(number, nth)| choose(number, nth)).sum();
            index * choose(points(kind).len(), count) + rank
        })
    }

    pub(super) fn squad(self, mut index: usize) -> Squad {
        let mut squad = Squad::new();
        for (kind, count) in self.arms() {
            let sets = choose(points(kind).len(), count);
            let mut rank = index % sets;
            index /= sets;
            for nth in (1..=count).rev() {
                let number = (0..).take_while(|&number| choose(number, nth) <= rank).count() - 1;
                rank -= choose(number, nth);
                squad.push((kind, points(kind)[number]));
            }
        }
        squad
    }

    fn arms(self) -> impl DoubleEndedIterator<Item = (Kind, usize)> {
        ARMS.into_iter().zip(self.attackers.map(usize::from)).filter(|&(_, count)| count > 0)
    }
}

/// Where an attacker can stand, in order.
pub fn points(kind: Kind) -> &'static [Square] {
    const fn of<const N: usize>(kind: Kind) -> [Square; N] {
        let (mut points, mut len, mut index) = ([Square::from_index(0).unwrap(); N], 0, 0);
        while let Some(square) = Square::from_index(index) {
            if (Piece { side: Side::Red, kind }).can_stand_on(square) {
                points[len] = square;
                len += 1;
            }
            index += 1;
        }
        points
    }
    static SOLDIER: [Square; 55] = of(Kind::Soldier);
    static OTHER: [Square; Square::COUNT] = of(Kind::Chariot);
    if kind == Kind::Soldier { &SOLDIER } else { &OTHER }
}

/// The binomial coefficient, for no more than [`MAX_ATTACKERS`] chosen.
fn choose(points: usize, chosen: usize) -> usize {
    let ordered: usize = (0..chosen).map(|taken| points.saturating_sub(taken)).product();
    ordered / [1, 1, 2, 6, 24][chosen]
}
