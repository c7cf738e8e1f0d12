//! The results so far.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::journal::Header;
use super::openings::OpeningSource;
use super::played::{Ending, PlayedGame};
use super::schedule::Schedule;
use super::stats::{Hypothesis, Pairs, Rating, ratings};
use crate::board::Side;
use crate::shard::Shard;

pub struct Standings {
    pub(super) header: Header,
    pub(super) schedule: Schedule,
    /// One for each pairing, from its first engine's side.
    pub(super) results: Vec<Wdl>,
    pub(super) endings: BTreeMap<Ending, u64>,
    /// For each engine, the games that it lost by misbehaving.
    pub(super) faults: Vec<BTreeMap<Ending, u64>>,
    /// The first bound that the SPRT crossed.
    pub(super) verdict: Option<Verdict>,
    pub(super) played: HashSet<u64>,
    /// The games that are copies of earlier ones.
    pub(super) repeats: u64,
    /// An SPRT has been given up, since only copies come.
    pub(super) is_exhausted: bool,
    repeats_in_a_row: u64,
    fingerprints: HashSet<u64>,
    /// For each pair that has one game played: the first engine's half-points, unless it is a copy.
    half_pairs: HashMap<u64, Option<u8>>,
    /// The games in this folder's share of the schedule.
    pub scheduled: u64,
}

/// Wins, draws and losses in all games, and the pairs that count as evidence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wdl {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub pairs: Pairs,
}

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub accepted: Hypothesis,
    pub games: u64,
}

/// An engine's line in the rating list.
pub struct Entry {
    pub engine: usize,
    pub total: Wdl,
    pub rating: Option<Rating>,
}

impl Wdl {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    fn reversed(mut self) -> Self {
        self.pairs.0.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pairs: Pairs(std::array::from_fn(|i| self.pairs.0[i] + other.pairs.0[i])),
        }
    }
}

impl Standings {
    pub(super) fn new(header: Header) -> Self {
        let schedule = Schedule::new(&header.settings);
        Self {
            results: vec![Wdl::default(); schedule.pairings.len()],
            endings: BTreeMap::new(),
            faults: vec![BTreeMap::new(); header.identities.len()],
            verdict: None,
            played: HashSet::new(),
            repeats: 0,
            is_exhausted: false,
            repeats_in_a_row: 0,
            fingerprints: HashSet::new(),
            half_pairs: HashMap::new(),
            scheduled: schedule.len(header.shard()),
            header,
            schedule,
        }
    }

    /// Counts a game, and says whether it is new.
    pub(super) fn add(&mut self, game: &PlayedGame) -> bool {
        if !self.played.insert(game.number) {
            return false;
        }
        let fixture = self.schedule.fixture(game.number);
        *self.endings.entry(game.ending).or_default() += 1;
        if let Some(winner) = game.result.winner().filter(|_| game.ending.is_fault()) {
            *self.faults[fixture.engines[!winner]].entry(game.ending).or_default() += 1;
        }
        let half_points = game.result.half_points(Side::BOTH[game.number as usize % 2]);
        let wdl = &mut self.results[fixture.pairing];
        *[&mut wdl.losses, &mut wdl.draws, &mut wdl.wins][usize::from(half_points)] += 1;
        let is_new = self.fingerprints.insert(game.fingerprint(fixture.engines));
        self.repeats += u64::from(!is_new);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        match self.half_pairs.remove(&(game.number / 2)) {
            Some(Some(other)) if is_new => wdl.pairs.0[usize::from(half_points + other)] += 1,
            Some(_) => {}
            None => _ = self.half_pairs.insert(game.number / 2, is_new.then_some(half_points)),
        }
        // A shard sees only part of the evidence, so the verdict waits for the merge.
        if let Some(sprt) = self.header.settings.sprt
            && self.verdict.is_none()
            && self.header.shard() == Shard::WHOLE
        {
            let accepted = self.llr().and_then(|llr| sprt.accepts(llr));
            self.verdict = accepted.map(|accepted| Verdict { accepted, games: self.games() });
            self.is_exhausted |= self.repeats_in_a_row >= self.most_repeats_in_a_row();
        }
        true
    }

    /// So many show that no new game is to be expected: every opening has been tried again.
    fn most_repeats_in_a_row(&self) -> u64 {
        const LEAST: u64 = 50;
        match self.header.settings.openings {
            OpeningSource::Generated { .. } => LEAST,
            OpeningSource::File { count, .. } => LEAST.max(2 * count as u64),
        }
    }

    /// The first engine's results against the second.
    pub fn first_pairing(&self) -> Wdl {
        self.results[0]
    }

    /// The SPRT's verdict.
    pub fn accepted(&self) -> Option<Hypothesis> {
        self.verdict.map(|verdict| verdict.accepted)
    }

    pub(super) fn has_ended_early(&self) -> bool {
        self.verdict.is_some() || self.is_exhausted
    }

    pub fn games(&self) -> u64 {
        self.played.len() as u64
    }

    pub fn is_complete(&self) -> bool {
        self.has_ended_early() || self.games() >= self.scheduled
    }

    pub(super) fn llr(&self) -> Option<f64> {
        self.header.settings.sprt.map(|sprt| sprt.llr(self.first_pairing().pairs))
    }

    pub(super) fn pairings(&self) -> impl Iterator<Item = ([usize; 2], Wdl)> {
        self.schedule.pairings.iter().copied().zip(self.results.iter().copied())
    }

    /// The results of `engine` against `opponent`, if they are to meet.
    pub(super) fn between(&self, engine: usize, opponent: usize) -> Option<Wdl> {
        self.pairings().find_map(|(engines, wdl)| match engines {
            _ if engines == [engine, opponent] => Some(wdl),
            _ if engines == [opponent, engine] => Some(wdl.reversed()),
            _ => None,
        })
    }

    pub(super) fn total(&self, engine: usize) -> Wdl {
        let opponents = 0..self.header.identities.len();
        let results = opponents.filter_map(|opponent| self.between(engine, opponent));
        results.fold(Wdl::default(), Wdl::plus)
    }

    /// Every engine, the strongest first.
    pub(super) fn rating_list(&self) -> Vec<Entry> {
        let engines = self.header.identities.len();
        let ratings = ratings(engines, self.pairings().map(|(pair, wdl)| (pair, wdl.pairs)));
        let entry = |engine| {
            let rating = ratings.as_ref().map(|ratings| ratings[engine]);
            Entry { engine, total: self.total(engine), rating }
        };
        let strength = |entry: &Entry| entry.rating.map_or(entry.total.points(), |r| r.elo);
        let mut list: Vec<_> = (0..engines).map(entry).collect();
        list.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        list
    }
}
