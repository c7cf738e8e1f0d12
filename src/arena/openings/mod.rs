//! Where each round's games start.

mod generator;

use std::path::Path;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::error::Error;
use crate::protocol::GameLine;
use crate::record::{ReadError, Reader};
use crate::rules::{Game, Rules};

const GENERATED_PLIES: usize = 8;
/// Soon after this, developing moves run out.
const MOST_GENERATED_PLIES: usize = 16;

pub struct Openings {
    source: OpeningSource,
    /// A file's openings, in the order of play.
    lines: Vec<GameLine>,
    rules: Rules,
}

/// What identifies a set of openings. A file may move, but not change.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningSource {
    Generated { seed: u64, plies: usize },
    File { count: usize, crc32: u32 },
}

impl Openings {
    pub fn generated(seed: u64, plies: Option<usize>, rules: Rules) -> Result<Self, Error> {
        match plies.unwrap_or(GENERATED_PLIES) {
            plies @ ..=MOST_GENERATED_PLIES => Ok(Self {
                source: OpeningSource::Generated { seed, plies },
                lines: Vec::new(),
                rules,
            }),
            _ => Err(Error::Input(format!(
                "generated openings have at most {MOST_GENERATED_PLIES} plies"
            ))),
        }
    }

    /// The first `plies` of each game in a file of any format, in order or shuffled by a seed.
    pub fn read(
        path: &Path,
        plies: Option<usize>,
        shuffle: Option<u64>,
        rules: Rules,
    ) -> Result<Self, Error> {
        Self::from_records(Reader::open(path).map_err(unreadable)?, path, plies, shuffle, rules)
    }

    /// As [`Openings::read`], from a file that is already open.
    pub fn from_records(
        records: Reader,
        path: &Path,
        plies: Option<usize>,
        shuffle: Option<u64>,
        rules: Rules,
    ) -> Result<Self, Error> {
        let mut lines = Vec::new();
        for record in records {
            let mut game = record.map_err(unreadable)?.game();
            game.set_rules(rules);
            while plies.is_some_and(|plies| game.plies() > plies) {
                game.undo();
            }
            if let Some(outcome) = game.outcome() {
                let number = lines.len() + 1;
                let problem =
                    format!("opening {number} is a finished game ({outcome}); see --plies");
                return Err(Error::about(path, problem));
            }
            lines.push(GameLine::whole(&game));
        }
        if lines.is_empty() {
            return Err(Error::about(path, "it holds no openings"));
        }
        if let Some(seed) = shuffle {
            lines.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        let mut crc = crc32fast::Hasher::new();
        for GameLine { start, moves } in &lines {
            crc.update(start.to_string().as_bytes());
            moves.iter().for_each(|mv| crc.update(&mv.to_bits().to_le_bytes()));
        }
        let source = OpeningSource::File { count: lines.len(), crc32: crc.finalize() };
        Ok(Self { source, lines, rules })
    }

    pub fn source(&self) -> OpeningSource {
        self.source
    }

    /// A warning, if openings will have to be used again.
    pub(super) fn shortage(&self, rounds: u64) -> Option<String> {
        let games = 2 * self.lines.len() as u64;
        (1..2 * rounds).contains(&games).then(|| format!("the openings repeat after {games} games"))
    }

    pub fn game(&self, round: u64) -> Game {
        let (mut game, moves) = match self.source {
            OpeningSource::Generated { seed, plies } => {
                (Game::default(), &generator::generate(seed, round, plies))
            }
            OpeningSource::File { count, .. } => {
                let GameLine { start, moves } = &self.lines[(round % count as u64) as usize];
                (Game::from_fen(*start.clone()), moves)
            }
        };
        game.set_rules(self.rules);
        for &mv in moves {
            game.make(mv);
        }
        game
    }
}

fn unreadable(error: ReadError) -> Error {
    Error::Input(error.to_string())
}
