//! The moves between a table's entries, worked out once for each camp and each squad.
//!
//! A camp and a squad meet only on the camp's posts. So a move is listed with the posts that it
//! passes, and whether it can be made in some entry is one test.

use arrayvec::ArrayVec;

use crate::board::{Kind, Piece, Side, Square};
use crate::endgame::Material;
use crate::endgame::camp::{Camp, Camps, Posts};
use crate::endgame::index::{Squad, points};
use crate::endgame::material::ARMS;
use crate::endgame::value::Turn;

/// The entry of an illegal position. To the defender it is worse than any mate, so his moves need
/// no test of legality.
pub const ILLEGAL: u8 = 0;

/// A material's camps and squads, by their numbers.
pub struct Grid {
    /// All the defender's camps, and not only those that the table holds.
    pub defenders: Vec<Garrison>,
    /// The defender's camp in each slice of the table.
    pub slices: Vec<usize>,
    pub squads: Vec<Force>,
    pub homes: Vec<Garrison>,
    /// For each of `defenders`, the slice that holds it, and whether as its mirror image.
    holders: Vec<(usize, bool)>,
}

/// An entry within a slice.
#[derive(Clone, Copy)]
pub struct Spot {
    pub squad: u32,
    pub home: u32,
}

/// A camp and its moves.
pub struct Garrison {
    pub camp: Camp,
    pub posts: Posts,
    pub steps: Vec<Step>,
    general: Square,
    /// The posts ahead of the general.
    front: Posts,
    /// The general's file, if none of his guards is ahead of him.
    open_file: Option<u8>,
    mirror: u32,
}

/// A move within a camp. It is also the way back.
pub struct Step {
    pub to: u32,
    pub lands: Posts,
    pub eye: Posts,
}

/// A squad and its moves.
pub struct Force {
    pub posts: Footprint,
    /// The moves that could have led here without a capture.
    pub retreats: Vec<Retreat>,
    pub strikes: Vec<Strike>,
    pub casualties: Vec<Casualty>,
    /// Whether two unlike attackers share a square.
    overlaps: bool,
    mirror: u32,
}

/// The posts that some squares cover, in each half.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub home: Posts,
    pub away: Posts,
}

pub struct Retreat {
    pub from: u32,
    pub path: Footprint,
}

/// An attacker's capture on one of the defender's posts.
pub struct Strike {
    pub target: Posts,
    pub to: u32,
    path: Footprint,
    /// How many generals and guards must stand on the path: one for a cannon with no other screen.
    screens: u32,
}

/// The defender's capture of an attacker.
pub struct Casualty {
    pub on: Posts,
    pub arm: usize,
    /// The squad that is left, in its own material.
    pub rest: u32,
}

/// More than a material's grid takes in memory.
pub fn bytes(material: Material) -> u64 {
    let attackers: u8 = material.attackers.iter().sum();
    material.squads() as u64 * (200 + 500 * u64::from(attackers))
}

impl Grid {
    pub fn new(material: Material) -> Self {
        let Camps { all, halved } = Camps::with(material.defender);
        let garrisons = |all: &[Camp]| all.iter().map(|&camp| Garrison::new(camp, all)).collect();
        let holder =
            |&camp: &Camp| (camp.min(camp.mirrored()).place_in(halved), camp > camp.mirrored());
        Self {
            defenders: garrisons(all),
            slices: halved.iter().map(|camp| camp.place_in(all)).collect(),
            squads: (0..material.squads()).map(|squad| Force::new(material, squad)).collect(),
            homes: garrisons(material.homes()),
            holders: all.iter().map(holder).collect(),
        }
    }

    pub fn slice_len(&self) -> usize {
        self.squads.len() * self.homes.len()
    }

    #[inline]
    pub fn offset(&self, spot: Spot) -> usize {
        spot.squad as usize * self.homes.len() + spot.home as usize
    }

    #[inline]
    pub fn spot(&self, offset: usize) -> Spot {
        Spot { squad: (offset / self.homes.len()) as u32, home: (offset % self.homes.len()) as u32 }
    }

    /// The slice that holds a camp of the defender's.
    #[inline]
    pub fn holder(&self, defender: u32) -> usize {
        self.holders[defender as usize].0
    }

    /// Takes a spot from a camp of the defender's to the slice that holds it, or back.
    #[inline]
    pub fn reflect(&self, defender: u32, spot: Spot) -> Spot {
        if !self.holders[defender as usize].1 {
            return spot;
        }
        let squad = self.squads[spot.squad as usize].mirror;
        Spot { squad, home: self.homes[spot.home as usize].mirror }
    }

    #[inline]
    pub fn index(&self, defender: u32, spot: Spot) -> usize {
        self.holder(defender) * self.slice_len() + self.offset(self.reflect(defender, spot))
    }

    /// Marks the entries of a slice in which pieces overlap, the generals face each other, or the
    /// attacker could take the general.
    pub fn mark_illegal(&self, defender: &Garrison, turn: Turn, slice: &mut [u8]) {
        for (squad, row) in self.squads.iter().zip(slice.chunks_mut(self.homes.len())) {
            if squad.overlaps || squad.posts.away.meets(defender.posts) {
                row.fill(ILLEGAL);
                continue;
            }
            let is_open = !defender.front.meets(squad.posts.away);
            for (home, entry) in self.homes.iter().zip(&mut *row) {
                let faces = is_open & defender.faces(home) & !home.front.meets(squad.posts.home);
                let overlaps = home.posts.meets(squad.posts.home);
                *entry = if faces | overlaps { ILLEGAL } else { *entry };
            }
            if turn == Turn::Attacker {
                let general = Posts::at(defender.general);
                for check in squad.strikes.iter().filter(|strike| strike.target == general) {
                    check.homes(self, defender).for_each(|home| row[home] = ILLEGAL);
                }
            }
        }
    }
}

impl Strike {
    /// The homes with which the path is as it must be.
    pub fn homes(&self, grid: &Grid, defender: &Garrison) -> impl Iterator<Item = usize> {
        let screens = self.screens.checked_sub(self.path.away.shared(defender.posts));
        let homes = if screens.is_some() { &grid.homes[..] } else { &[] };
        (0..homes.len())
            .filter(move |&home| Some(self.path.home.shared(homes[home].posts)) == screens)
    }
}

impl Garrison {
    fn new(camp: Camp, all: &[Camp]) -> Self {
        let mut steps = Vec::new();
        for (kind, from) in camp.pieces() {
            let (ways, stride) = match kind {
                Kind::General => ([(-1, 0), (1, 0), (0, -1), (0, 1)], 1),
                _ => ([(-1, -1), (1, -1), (-1, 1), (1, 1)], 1 + i8::from(kind == Kind::Elephant)),
            };
            for (files, ranks) in ways {
                let Some(to) = from.offset(stride * files, stride * ranks) else { continue };
                let eye = Posts::of(from.offset(files, ranks).filter(|_| stride > 1));
                let lands = Posts::at(to);
                if (Piece { side: Side::Red, kind }).can_stand_on(to)
                    && !camp.posts().meets(lands | eye)
                {
                    let to = camp.toggled(kind, from).toggled(kind, to).place_in(all) as u32;
                    steps.push(Step { to, lands, eye });
                }
            }
        }
        let (_, general) = camp.pieces().next().expect("a camp has a general");
        let front = Posts::of((1..5).filter_map(|ranks| general.offset(0, ranks)));
        let mirror = camp.mirrored().place_in(all) as u32;
        let open_file = (!front.meets(camp.posts())).then_some(general.file());
        Self { camp, posts: camp.posts(), steps, general, front, open_file, mirror }
    }

    /// Whether the generals face each other, unless an attacker is between them.
    #[inline]
    pub fn faces(&self, other: &Self) -> bool {
        self.open_file.is_some() && self.open_file == other.open_file
    }
}

impl Force {
    fn new(material: Material, number: usize) -> Self {
        let squad = material.squad(number);
        let mirrored = squad.iter().map(|&(kind, at)| (kind, at.mirrored())).collect();
        let mut force = Self {
            posts: Footprint::of(squad.iter().map(|&(_, at)| at)),
            retreats: Vec::new(),
            strikes: Vec::new(),
            casualties: Vec::new(),
            overlaps: false,
            mirror: material.squad_index(&mirrored) as u32,
        };
        for nth in 0..squad.len() {
            force.add_moves(material, &squad, nth);
        }
        force
    }

    fn add_moves(&mut self, material: Material, squad: &Squad, nth: usize) {
        let mut rest = squad.clone();
        let (kind, here) = rest.remove(nth);
        let comrades = |on: &[Square]| rest.iter().filter(|(_, at)| on.contains(at)).count() as u32;
        self.overlaps |= comrades(&[here]) > 0;
        let moved_to = |square| {
            let mut squad = squad.clone();
            squad[nth].1 = square;
            material.squad_index(&squad) as u32
        };
        for &there in points(kind).iter().filter(|&&at| at != here && comrades(&[at]) == 0) {
            if let Some(path) = path(kind, there, here).filter(|path| comrades(path) == 0) {
                self.retreats.push(Retreat { from: moved_to(there), path: Footprint::of(path) });
            }
            let target = Posts::at(there.flipped());
            if target != Posts::default()
                && let Some(path) = path(kind, here, there)
                && let Some(screens) = u32::from(kind == Kind::Cannon).checked_sub(comrades(&path))
            {
                let (to, path) = (moved_to(there), Footprint::of(path));
                self.strikes.push(Strike { target, to, path, screens });
            }
        }
        let arm = ARMS.iter().position(|&arm| arm == kind).expect("a squad holds attackers");
        let rest = material.without_attacker(arm).map_or(0, |left| left.squad_index(&rest) as u32);
        self.casualties.push(Casualty { on: Posts::at(here.flipped()), arm, rest });
    }
}

impl Footprint {
    fn of(squares: impl IntoIterator<Item = Square> + Clone) -> Self {
        let away = Posts::of(squares.clone().into_iter().map(Square::flipped));
        Self { home: Posts::of(squares), away }
    }
}

/// The squares that an attacker passes, if he can go so on an empty board.
fn path(kind: Kind, from: Square, to: Square) -> Option<ArrayVec<Square, 8>> {
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    match kind {
        Kind::Soldier => {
            let goes_aside = (files.abs(), ranks) == (1, 0) && from.is_across_river(Side::Red);
            (goes_aside || (files, ranks) == (0, 1)).then(ArrayVec::new)
        }
        Kind::Horse => ((files * ranks).abs() == 2)
            .then(|| from.offset(files / 2, ranks / 2).into_iter().collect()),
        _ => (files * ranks == 0).then(|| {
            let passed = |steps| from.offset(steps * files.signum(), steps * ranks.signum());
            (1..(files + ranks).abs()).filter_map(passed).collect()
        }),
    }
}
