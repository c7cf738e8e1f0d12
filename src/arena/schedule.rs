//! Who plays whom, with which opening. A game's number says it all.

use super::settings::Settings;
use crate::shard::Shard;

/// In each round every pairing plays one opening twice, with colours reversed.
pub struct Schedule {
    pub pairings: Vec<[usize; 2]>,
    games_each: u64,
}

/// A game's place in the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 0, as are the others.
    pub number: u64,
    pub round: u64,
    pub pairing: usize,
    /// Red's engine, then Black's.
    pub engines: [usize; 2],
}

impl Schedule {
    pub fn new(settings: &Settings) -> Self {
        Self::of(settings.engines.len(), settings.gauntlet, settings.games.get().into())
    }

    fn of(engines: usize, gauntlet: bool, games_each: u64) -> Self {
        let hosts = if gauntlet { 1 } else { engines };
        let pairings = (0..hosts).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        Self { pairings, games_each }
    }

    pub fn rounds(&self) -> u64 {
        self.games_each.div_ceil(2)
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let (pair, pairings) = (number / 2, self.pairings.len() as u64);
        let pairing = (pair % pairings) as usize;
        let mut engines = self.pairings[pairing];
        engines.rotate_left(number as usize % 2);
        Fixture { number, round: pair / pairings, pairing, engines }
    }

    /// With an odd number of games, the last round has no return games.
    pub fn contains(&self, number: u64) -> bool {
        2 * self.fixture(number).round + number % 2 < self.games_each
    }

    /// The number of games in a shard.
    pub fn len(&self, shard: Shard) -> u64 {
        let pairs = |rounds| shard.items(rounds * self.pairings.len() as u64).size_hint().0 as u64;
        pairs(self.rounds()) + pairs(self.games_each / 2)
    }

    /// A shard's games in order. Both games of a pair fall to the same shard.
    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> + Send {
        let pairs = shard.items(self.rounds() * self.pairings.len() as u64);
        let numbers = pairs.flat_map(|pair| [2 * pair, 2 * pair + 1]);
        numbers.filter(|&number| self.contains(number)).map(|number| self.fixture(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(schedule: &Schedule) -> Vec<(u64, [usize; 2])> {
        schedule.fixtures(Shard::WHOLE).map(|game| (game.round, game.engines)).collect()
    }

    #[test]
    fn each_opening_is_played_with_both_colours() {
        let round_robin = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]];
        assert_eq!(games(&Schedule::of(3, false, 2)), round_robin.map(|engines| (0, engines)));
        assert_eq!(
            games(&Schedule::of(3, true, 3)),
            [(0, [0, 1]), (0, [1, 0]), (0, [0, 2]), (0, [2, 0]), (1, [0, 1]), (1, [0, 2])]
        );
    }

    #[test]
    fn shards_make_up_the_whole() {
        let schedule = Schedule::of(4, false, 7);
        let shards = (1..=5).map(|i| format!("{i}/5").parse().unwrap());
        for shard in shards.clone() {
            assert_eq!(schedule.len(shard), schedule.fixtures(shard).count() as u64);
        }
        let mut joined: Vec<_> = shards.flat_map(|shard| schedule.fixtures(shard)).collect();
        joined.sort_by_key(|fixture| fixture.number);
        assert_eq!(joined.len(), 6 * 7);
        assert_eq!(joined, schedule.fixtures(Shard::WHOLE).collect::<Vec<_>>());
    }
}
