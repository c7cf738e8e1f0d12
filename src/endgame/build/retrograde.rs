//! Retrograde analysis: from the mates outwards, a move at a time.
//!
//! A slice is all the entries with one camp of the defender's. The attacker's quiet moves stay
//! within it, and the defender's only read other slices, so each slice is one thread's to write.

use std::num::NonZeroUsize;

use super::BuildError;
use super::grid::{Force, Garrison, Grid, ILLEGAL, Spot, Step};
use crate::board::Kind;
use crate::endgame::camp::{Camps, Posts};
use crate::endgame::table::BLOCK_LEN;
use crate::endgame::value::{DRAW, Turn};
use crate::endgame::{Material, Tables};
use crate::parallel;

/// The entries of the attacker's turn, and those of the defender's.
pub fn solve(
    material: Material,
    tables: &Tables,
    threads: NonZeroUsize,
    mut on_level: impl FnMut(u8),
) -> Result<[Vec<u8>; 2], BuildError> {
    let (mut wins, mut losses) = (all_drawn(material)?, all_drawn(material)?);
    let solver = Solver::new(material, tables, threads)?;
    let grid = &solver.grid;

    each_slice(grid, &mut wins, threads, |_, defender, wins| {
        solver.take_guards(defender, wins);
        grid.mark_illegal(defender, Turn::Attacker, wins);
    });
    each_slice(grid, &mut losses, threads, |_, defender, losses| {
        grid.mark_illegal(defender, Turn::Defender, losses);
        for (squad, row) in (0..).zip(losses.chunks_mut(grid.homes.len())) {
            for (home, entry) in (0..).zip(row).filter(|(_, entry)| **entry == DRAW) {
                *entry = solver.best_defence(defender, Spot { squad, home }, &wins, 0);
            }
        }
    });

    let deepest_capture = solver.deepest_capture();
    for level in 1..DRAW {
        on_level(level);
        let newest = each_slice(grid, &mut wins, threads, |slice, defender, wins| {
            let losses = &losses[slice * wins.len()..][..wins.len()];
            find(losses, level, |offset| solver.retreat(defender, grid.spot(offset), level, wins));
            let mut newest = Vec::new();
            find(wins, level, |offset| newest.push(grid.spot(offset)));
            newest.shrink_to_fit();
            newest
        });
        if level > deepest_capture && newest.iter().all(Vec::is_empty) {
            return Ok([wins, losses]);
        }
        each_slice(grid, &mut losses, threads, |_, defender, losses| {
            for step in &defender.steps {
                for &won in &newest[grid.holder(step.to)] {
                    let spot = grid.reflect(step.to, won);
                    let entry = &mut losses[grid.offset(spot)];
                    if *entry == DRAW {
                        *entry = solver.best_defence(defender, spot, &wins, level);
                    }
                }
            }
        });
    }
    Err(BuildError::TooDeep)
}

struct Solver {
    grid: Grid,
    /// The defender's turn after he loses an advisor, and an elephant.
    without_guard: [Option<Successor>; 2],
    /// The attacker's turn after he loses each arm, unless that leaves him unarmed.
    without_attacker: [Option<Successor>; 4],
}

/// One half of a smaller table.
struct Successor {
    material: Material,
    grid: Grid,
    entries: Vec<u8>,
}

impl Solver {
    fn new(material: Material, tables: &Tables, threads: NonZeroUsize) -> Result<Self, BuildError> {
        let load = |left: Option<Material>, turn| {
            left.map(|left| Successor::new(left, turn, tables, threads)).transpose()
        };
        let [advisor, elephant] = material.without_guard().map(|left| load(left, Turn::Defender));
        let [chariot, horse, cannon, soldier] =
            std::array::from_fn(|arm| load(material.without_attacker(arm), Turn::Attacker));
        Ok(Self {
            grid: Grid::new(material),
            without_guard: [advisor?, elephant?],
            without_attacker: [chariot?, horse?, cannon?, soldier?],
        })
    }

    /// The last level that a capture can start by itself.
    fn deepest_capture(&self) -> u8 {
        let successors = self.without_guard.iter().chain(&self.without_attacker).flatten();
        let deepest = |next: &Successor| {
            next.entries.iter().fold(0, |deepest, &entry| deepest.max(entry.wrapping_add(1)))
        };
        successors.map(deepest).max().unwrap_or(0)
    }

    /// Gives each entry its best capture. A quiet move may yet prove quicker.
    fn take_guards(&self, defender: &Garrison, wins: &mut [u8]) {
        for (kind, square) in defender.camp.pieces().filter(|&(kind, _)| kind != Kind::General) {
            let next = self.without_guard[usize::from(kind == Kind::Elephant)].as_ref();
            let next = next.expect("the defender has such a guard");
            let camps = &Camps::with(next.material.defender).all;
            let left = defender.camp.toggled(kind, square).place_in(camps) as u32;
            for (squad, row) in self.grid.squads.iter().zip(wins.chunks_mut(self.grid.homes.len()))
            {
                for strike in squad.strikes.iter().filter(|it| it.target == Posts::at(square)) {
                    for home in strike.homes(&self.grid, defender) {
                        let after = next.entry(left, Spot { squad: strike.to, home: home as u32 });
                        if after != ILLEGAL {
                            row[home] = row[home].min(after);
                        }
                    }
                }
            }
        }
    }

    /// Takes back each of the attacker's quiet moves to a lost position. Illegal entries stay so.
    #[inline]
    fn retreat(&self, defender: &Garrison, spot: Spot, level: u8, wins: &mut [u8]) {
        let squad = &self.grid.squads[spot.squad as usize];
        let home = &self.grid.homes[spot.home as usize];
        let mut win = |spot, is_blocked| {
            let entry = &mut wins[self.grid.offset(spot)];
            *entry = (*entry).min(if is_blocked { DRAW } else { level });
        };
        for back in &squad.retreats {
            let is_blocked =
                back.path.home.meets(home.posts) | back.path.away.meets(defender.posts);
            win(Spot { squad: back.from, ..spot }, is_blocked);
        }
        for step in &home.steps {
            win(Spot { home: step.to, ..spot }, step.eye.meets(squad.posts.home));
        }
    }

    /// The entry for the defender's turn if all his moves are known to lose, and otherwise a draw.
    /// This table's wins are known only up to `level`.
    #[inline]
    fn best_defence(&self, defender: &Garrison, spot: Spot, wins: &[u8], level: u8) -> u8 {
        let squad = &self.grid.squads[spot.squad as usize];
        let mut best = ILLEGAL;
        for step in defender.steps.iter().filter(|step| !step.eye.meets(squad.posts.away)) {
            let (after, known) = if step.lands.meets(squad.posts.away) {
                (self.after_capture(step, squad, spot), DRAW - 1)
            } else {
                (wins[self.grid.index(step.to, spot)], level)
            };
            if after > known {
                return DRAW;
            }
            best = best.max(after);
        }
        best + 1
    }

    fn after_capture(&self, step: &Step, squad: &Force, spot: Spot) -> u8 {
        let victim = squad.casualties.iter().find(|victim| victim.on == step.lands);
        let victim = victim.expect("an attacker stands there");
        match &self.without_attacker[victim.arm] {
            Some(next) => next.entry(step.to, Spot { squad: victim.rest, ..spot }),
            None if self.grid.defenders[step.to as usize]
                .faces(&self.grid.homes[spot.home as usize]) =>
            {
                ILLEGAL
            }
            None => DRAW,
        }
    }
}

impl Successor {
    fn new(
        material: Material,
        turn: Turn,
        tables: &Tables,
        threads: NonZeroUsize,
    ) -> Result<Self, BuildError> {
        let table = tables.get(material).ok_or(BuildError::Needs(material))?;
        let (grid, mut entries) = (Grid::new(material), all_drawn(material)?);
        let blocks = entries.chunks_mut(BLOCK_LEN).enumerate();
        let unpacked = parallel::map(threads, blocks, |(number, block)| {
            block.copy_from_slice(table.unpack(turn, number)?.get(..block.len())?);
            Some(())
        });
        unpacked.into_iter().collect::<Option<()>>().ok_or(BuildError::Needs(material))?;
        each_slice(&grid, &mut entries, threads, |_, defender, slice| {
            grid.mark_illegal(defender, turn, slice);
        });
        Ok(Self { material, grid, entries })
    }

    #[inline]
    fn entry(&self, defender: u32, spot: Spot) -> u8 {
        self.entries[self.grid.index(defender, spot)]
    }
}

fn all_drawn(material: Material) -> Result<Vec<u8>, BuildError> {
    let len = usize::try_from(material.entries()).map_err(|_| BuildError::OutOfMemory)?;
    let mut entries = Vec::new();
    entries.try_reserve_exact(len).map_err(|_| BuildError::OutOfMemory)?;
    entries.resize(len, DRAW);
    Ok(entries)
}

/// Gives `work` each slice's number, camp and entries.
fn each_slice<R: Send>(
    grid: &Grid,
    entries: &mut [u8],
    threads: NonZeroUsize,
    work: impl Fn(usize, &Garrison, &mut [u8]) -> R + Sync,
) -> Vec<R> {
    parallel::map(threads, entries.chunks_mut(grid.slice_len()).enumerate(), |(slice, entries)| {
        work(slice, &grid.defenders[grid.slices[slice]], entries)
    })
}

/// Gives `found` the offset of each entry at a level. Most runs have none, which is quick to see.
#[inline]
fn find(entries: &[u8], level: u8, mut found: impl FnMut(usize)) {
    const RUN: usize = 64;
    for (start, run) in (0..).step_by(RUN).zip(entries.chunks(RUN)) {
        if run.iter().fold(false, |any, &entry| any | (entry == level)) {
            (0..run.len()).filter(|&nth| run[nth] == level).for_each(|nth| found(start + nth));
        }
    }
}
