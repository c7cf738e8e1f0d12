//! A fixed search of fixed positions. Its node count is the signature of how the engine plays.

use std::fmt;
use std::time::Duration;

use crate::eval::Network;
use crate::rules::{Game, Rules};
use crate::search::{Limits, OutOfMemory, Searcher};

const DEPTH: u32 = 14;
const TABLE_MEGABYTES: usize = 16;

/// Openings, middlegames and endings, one FEN a line.
pub const POSITIONS: &str = include_str!("bench.fen");

/// `Display` gives `N nodes M nps`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bench {
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Bench {
    pub fn run(rules: Rules) -> Result<Self, OutOfMemory> {
        let mut searcher = Searcher::with_table(Network::embedded(), TABLE_MEGABYTES)?;
        let request = Limits { depth: Some(DEPTH), ..Limits::default() }.into();
        let mut total = Self::default();
        for fen in POSITIONS.lines() {
            let mut game: Game = fen.parse().expect("the bench positions are valid");
            game.set_rules(rules);
            searcher.clear();
            let report =
                searcher.conclude(&game, &request).expect("the bench positions have moves");
            total.nodes += report.nodes;
            total.elapsed += report.elapsed;
        }
        Ok(total)
    }
}

impl fmt::Display for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let speed = self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-9);
        write!(f, "{} nodes {speed:.0} nps", self.nodes)
    }
}
