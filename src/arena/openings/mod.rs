//! Where each round's games start.

mod generator;

use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::error::Error;
use crate::protocol::GameLine;
use crate::record::{Charset, ReadError, Reader};
use crate::rules::{Game, Rules};

const GENERATED_PLIES: usize = 8;
/// Soon after this, developing moves run out.
const MOST_GENERATED_PLIES: usize = 16;

pub struct Openings {
    pub(super) source: OpeningSource,
    pub(super) path: Option<PathBuf>,
    /// A file's openings, in the order of play.
    lines: Vec<GameLine>,
    /// What reading the file gave cause to say.
    warnings: Vec<String>,
    pub(super) rules: Rules,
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
                path: None,
                lines: Vec::new(),
                warnings: Vec::new(),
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
        charset: Option<Charset>,
        plies: Option<usize>,
        shuffle: Option<u64>,
        rules: Rules,
    ) -> Result<Self, Error> {
        let records = Reader::open(path).map_err(unreadable)?;
        Self::from_records(
            charset.into_iter().fold(records, Reader::with_charset),
            path,
            plies,
            shuffle,
            rules,
        )
    }

    /// As [`Openings::read`], from a file that is already open.
    pub fn from_records(
        records: Reader,
        path: &Path,
        plies: Option<usize>,
        shuffle: Option<u64>,
        rules: Rules,
    ) -> Result<Self, Error> {
        let (mut lines, mut warnings) = (Vec::new(), Vec::new());
        for record in records {
            let record = record.map_err(unreadable)?;
            if record.is_heading() {
                continue;
            }
            warnings.extend(record.warnings().iter().map(ToString::to_string));
            let mut game = record.game();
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
        Ok(Self { source, path: Some(path.into()), lines, warnings, rules })
    }

    /// Those of reading them, and one if so many `rounds` will use them again.
    pub(super) fn warnings(&self, rounds: u64) -> Vec<String> {
        let games = 2 * self.lines.len() as u64;
        let shortage = (1..2 * rounds)
            .contains(&games)
            .then(|| format!("the openings repeat after {games} games"));
        self.warnings.iter().cloned().chain(shortage).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    fn first_rounds(openings: &Openings, rounds: u64) -> Vec<String> {
        let moves =
            |round| openings.game(round).moves().map(|mv| mv.to_string()).collect::<Vec<_>>();
        (0..rounds).map(|round| moves(round).join(" ")).collect()
    }

    /// A tournament records only the seed, so a change here would change a resumed run.
    #[test]
    fn a_seed_always_gives_the_same_openings() {
        let generated = |seed, plies| Openings::generated(seed, plies, Rules::default()).unwrap();
        assert_eq!(
            first_rounds(&generated(1, None), 2),
            ["b0c2 h7f7 h0g2 b7e7 d0e1 i6i5 a0b0 a9a8", "a3a4 h9g7 b0c2 b7e7 c3c4 b9c7 g0e2 a9b9"]
        );
        let many = first_rounds(&generated(7, Some(16)), 100).join("\n");
        assert_eq!(crc32fast::hash(many.as_bytes()), 0xBEF8736A);

        let file = Reader::new(&b"a3a4\nc3c4\ne3e4\ng3g4\ni3i4\n"[..]);
        let shuffled = Openings::from_records(file, Path::new(""), None, Some(1), Rules::default());
        assert_eq!(first_rounds(&shuffled.unwrap(), 5), ["i3i4", "e3e4", "a3a4", "c3c4", "g3g4"]);
    }
}
