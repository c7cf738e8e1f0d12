//! How the test, or else the score, moved as the games came in.

use std::io;

use crate::arena::played::PlayedGame;
use crate::arena::standings::Standings;

const MOST_POINTS: u64 = 400;

pub struct Curve {
    /// One for each engine in turn, or for the first alone if there are two.
    pub lines: Vec<Vec<(u64, f64)>>,
    /// Values that get a rule across the chart, with their labels.
    pub levels: Vec<(f64, String)>,
    games: u64,
    range: [f64; 2],
}

impl Curve {
    pub fn trace(
        games: impl Iterator<Item = io::Result<PlayedGame>>,
        end: &Standings,
    ) -> io::Result<Self> {
        let engines = end.header.identities.len();
        let mut lines = vec![Vec::new(); if engines == 2 { 1 } else { engines }];
        let mut now = Standings::new(end.header.clone());
        // Points fall between pairs, where neither engine has had the better colour.
        let stride = 2 * end.games().div_ceil(2 * MOST_POINTS).max(1);
        for game in games {
            now.add(&game?);
            if now.games().is_multiple_of(stride) || now.games() == end.games() {
                for (engine, line) in lines.iter_mut().enumerate() {
                    let value = now.llr().or_else(|| Some(100.0 * now.total(engine).score()?));
                    line.extend(value.map(|value| (now.games(), value)));
                }
            }
        }
        // The wild scores of the first few games would flatten the rest.
        let settled = lines.iter().flatten().filter(|(games, _)| *games >= end.games() / 20);
        let values = settled.map(|&(_, value)| value);
        let levels = match end.header.settings.sprt.map(|sprt| sprt.bounds()) {
            Some([lower, upper]) => [(lower, "H0 "), (0.0, ""), (upper, "H1 ")]
                .map(|(llr, name)| (llr, format!("{name}{llr:.2}"))),
            None => {
                let widest = values.clone().map(|score| (score - 50.0).abs()).fold(1.0, f64::max);
                let reach = 5.0 * (widest / 5.0).ceil();
                [50.0 - reach, 50.0, 50.0 + reach].map(|score| (score, format!("{score}%")))
            }
        };
        let range =
            [values.clone().fold(levels[0].0, f64::min), values.fold(levels[2].0, f64::max)];
        Ok(Self { lines, levels: levels.into(), games: end.games(), range })
    }

    /// The distance from the top of the chart, in percent.
    pub fn depth_of(&self, value: &f64) -> f64 {
        let [bottom, top] = self.range;
        5.0 + 90.0 * (top - value) / (top - bottom)
    }

    /// A line's points in a box 100 wide and 100 high.
    pub fn points(&self, line: &[(u64, f64)]) -> String {
        let point = |(games, value): &(u64, f64)| {
            format!("{:.2},{:.2} ", 100.0 * *games as f64 / self.games as f64, self.depth_of(value))
        };
        line.iter().map(point).collect()
    }
}
