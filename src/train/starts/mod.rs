//! Where self-play games begin: openings, people's games, sharp positions, and endings.

mod setups;
pub(super) mod surprises;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Rng, TrainError, Warn};
use crate::board::{Move, Position, Snapshot};
use crate::endgame::Tables;
use crate::rules::Game;
use crate::search::{Limits, Searcher};

/// Enough to see a hanging piece.
const GLANCE_NODES: u64 = 150;
/// The largest score at which a start is still a contest.
const PLAYABLE: i32 = 450;
/// A source that fails so often gives way to another, since a user's may have nothing playable.
const TRIES: usize = 20;

#[derive(Clone, Copy)]
enum Source {
    Opening,
    Record,
    Surprise,
    Sacrifice,
    Odds,
    Ending,
    Table,
}

/// Each source's share of twenty games. Random openings and endings stand in for what is lacking.
const SHARES: [(Source, u32); 7] = [
    (Source::Opening, 3),
    (Source::Record, 7),
    (Source::Surprise, 3),
    (Source::Sacrifice, 2),
    (Source::Odds, 1),
    (Source::Ending, 3),
    (Source::Table, 1),
];

/// The positions that a run is given to start from, besides those that it makes up.
#[derive(Clone, Default)]
pub struct Starts {
    records: Arc<[(Snapshot, Vec<Move>)]>,
    surprises: Vec<Snapshot>,
    /// They also give the scores and results of the endings that they hold.
    pub(super) tables: Arc<Tables>,
}

impl Starts {
    /// From the start and the moves of some records, and from endgame tables.
    pub fn new(records: Vec<(Snapshot, Vec<Move>)>, tables: Tables) -> Self {
        Self { records: records.into(), surprises: Vec::new(), tables: Arc::new(tables) }
    }

    /// The same, with the positions that were misjudged in some files of training games.
    pub fn revisiting(&self, games: &[PathBuf], warn: Warn) -> Result<Self, TrainError> {
        Ok(Self { surprises: surprises::find(games, warn)?, ..self.clone() })
    }

    /// Zero if there are none.
    pub fn checksum(&self) -> u32 {
        let mut crc = crc32fast::Hasher::new();
        for (start, moves) in &*self.records {
            crc.update(&start.position().key().to_le_bytes());
            moves.iter().for_each(|mv| crc.update(&mv.to_bits().to_le_bytes()));
        }
        self.surprises.iter().for_each(|start| crc.update(&start.position().key().to_le_bytes()));
        self.tables.materials().for_each(|material| crc.update(material.to_string().as_bytes()));
        crc.finalize()
    }

    /// A start with a legal move.
    pub fn choose(&self, rng: &mut Rng, searcher: &mut Searcher) -> Position {
        loop {
            let (source, _) = *SHARES.choose_weighted(rng, |it| it.1).expect("shares are positive");
            let mut tries = (0..TRIES).filter_map(|_| self.draw(source, rng, searcher));
            if let Some(start) = tries.find(|start| start.count_legal_moves() > 0) {
                return start;
            }
        }
    }

    fn draw(&self, source: Source, rng: &mut Rng, searcher: &mut Searcher) -> Option<Position> {
        let (from, plies) = match source {
            Source::Table if self.tables.materials().len() > 0 => {
                return Some(self.tables.materials().choose(rng)?.random_position(rng));
            }
            Source::Ending | Source::Table => return setups::ending(rng),
            Source::Odds => (setups::at_odds(rng)?, 6..=16),
            Source::Sacrifice => {
                (setups::after_sacrifice(&self.draw(Source::Record, rng, searcher)?, rng)?, 0..=2)
            }
            Source::Record if !self.records.is_empty() => (self.cut_record(rng)?, 2..=5),
            Source::Surprise if !self.surprises.is_empty() => {
                (self.surprises.choose(rng)?.position(), 1..=2)
            }
            Source::Opening | Source::Record | Source::Surprise => (Position::start(), 6..=16),
        };
        wander(from, plies, rng, searcher)
    }

    /// Later plies are favoured, since the first few are the same in many games.
    fn cut_record(&self, rng: &mut Rng) -> Option<Position> {
        let (start, moves) = self.records.choose(rng)?;
        let plies = rng.random_range(0..=moves.len()).max(rng.random_range(0..=moves.len() / 2));
        let mut position = start.position();
        moves[..plies].iter().for_each(|&mv| _ = position.make(mv));
        Some(position)
    }
}

/// A mix of random and searched moves, which is varied and yet looks like Xiangqi.
fn wander(
    start: Position,
    plies: RangeInclusive<u32>,
    rng: &mut Rng,
    searcher: &mut Searcher,
) -> Option<Position> {
    let glance = Limits { soft_nodes: Some(GLANCE_NODES), ..Limits::default() }.into();
    let mut game = Game::new(start);
    for ply in 0..rng.random_range(plies) {
        let mv = if ply == 0 || rng.random_bool(0.5) {
            *game.position().legal_moves().choose(rng)?
        } else {
            searcher.conclude(&game, &glance)?.best_move()
        };
        game.make(mv);
    }
    let score = searcher.conclude(&game, &glance)?.score();
    (score.centipawns().abs() <= PLAYABLE).then(|| game.position().clone())
}
