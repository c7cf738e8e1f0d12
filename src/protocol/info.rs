//! The `info` lines of a search, and the scores in them.

use std::time::Duration;

use super::words::{Sentence, Words};
use super::{ClockUnit, Dialect, Syntax};
use crate::board::Move;
use crate::engine::{Bound, Odds, Score};

/// UCCI counts a horse as 100, where [`Score`] counts it as 400.
const UCCI_SCALE: i32 = 4;
/// UCCI has no word for a mate: by custom it is this, less the plies.
const UCCI_MATE: i32 = 10_000;
const UCCI_MOST_WITHOUT_MATE: i32 = 9_000;

/// A search's progress. An engine may leave out any part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub multipv: Option<u32>,
    pub score: Option<Score>,
    /// Set if the score is only a bound.
    pub bound: Option<Bound>,
    /// Only ever printed: no client of ours has a use for another engine's.
    pub odds: Option<Odds>,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u32>,
    pub tbhits: Option<u64>,
    pub currmove: Option<Move>,
    pub currmovenumber: Option<u32>,
    pub pv: Vec<Move>,
}

impl Info {
    /// Skips what it does not know.
    pub(super) fn parse(mut words: Words, syntax: Syntax) -> Self {
        let mut info = Self::default();
        while let Some(key) = words.next() {
            match &*key {
                "depth" => info.depth = words.small_natural(),
                "seldepth" => info.seldepth = words.small_natural(),
                "multipv" => info.multipv = words.small_natural(),
                "score" => info.score = parse_score(&mut words, syntax.dialect),
                "lowerbound" => info.bound = Some(Bound::Lower),
                "upperbound" => info.bound = Some(Bound::Upper),
                "currmove" => info.currmove = words.next_move(syntax),
                "currmovenumber" => info.currmovenumber = words.small_natural(),
                "time" => {
                    info.time = words.natural().map(|ms| ClockUnit::Milliseconds.duration(ms))
                }
                "nodes" => info.nodes = words.natural(),
                "nps" => info.nps = words.natural(),
                "hashfull" => info.hashfull = words.small_natural(),
                "tbhits" => info.tbhits = words.natural(),
                "pv" => info.pv = words.moves(syntax),
                "string" | "message" => break,
                _ => {}
            }
        }
        info
    }

    /// One layout suits every client: `depth` first, and `pv` last and never empty.
    pub(super) fn print(&self, syntax: Syntax) -> Sentence {
        let uci = syntax.dialect == Dialect::Uci;
        (Sentence::new("info").field("depth", self.depth))
            .field("seldepth", self.seldepth.filter(|_| uci))
            .field("multipv", self.multipv.filter(|_| uci))
            .field("score", self.score.map(|score| score_text(score, syntax.dialect)))
            .flag("lowerbound", self.bound == Some(Bound::Lower))
            .flag("upperbound", self.bound == Some(Bound::Upper))
            .field("wdl", self.odds.map(|Odds { win, draw, loss }| format!("{win} {draw} {loss}")))
            // UCCI clients look for the score right after the depth.
            .field("multipv", self.multipv.filter(|_| !uci))
            .field("time", self.time.map(|time| time.as_millis()))
            .field("nodes", self.nodes)
            .field("nps", self.nps)
            .field("hashfull", self.hashfull.filter(|_| uci))
            .field("tbhits", self.tbhits)
            .field("currmove", self.currmove.map(|mv| syntax.move_text(mv)))
            .field("currmovenumber", self.currmovenumber.filter(|_| uci))
            .moves("pv", &self.pv, syntax)
    }
}

pub(super) fn parse_score(words: &mut Words, dialect: Dialect) -> Option<Score> {
    let (mate, centipawns) = (words.eat("mate"), words.eat("cp"));
    let number = words.integer()?.clamp(-1_000_000, 1_000_000) as i32;
    let plies = |plies: i32| plies.clamp(0, u16::MAX.into()) as u16;
    Some(match number {
        1.. if mate => Score::WinIn(plies(2 * number - 1)),
        _ if mate => Score::LossIn(plies(-2 * number)),
        _ if centipawns || dialect == Dialect::Uci => Score::Centipawns(number),
        _ if number.abs() <= UCCI_MOST_WITHOUT_MATE => Score::Centipawns(number * UCCI_SCALE),
        1.. => Score::WinIn(plies(UCCI_MATE - number)),
        _ => Score::LossIn(plies(UCCI_MATE + number)),
    })
}

pub(super) fn score_text(score: Score, dialect: Dialect) -> String {
    let most = UCCI_MOST_WITHOUT_MATE;
    match (dialect, score) {
        (Dialect::Uci, Score::Centipawns(score)) => format!("cp {score}"),
        (Dialect::Uci, Score::WinIn(plies)) => format!("mate {}", plies.div_ceil(2).max(1)),
        (Dialect::Uci, Score::LossIn(plies)) => format!("mate {}", -i32::from(plies.div_ceil(2))),
        (Dialect::Ucci, Score::Centipawns(score)) => {
            (score / UCCI_SCALE).clamp(-most, most).to_string()
        }
        (Dialect::Ucci, Score::WinIn(plies)) => (UCCI_MATE - i32::from(plies)).to_string(),
        (Dialect::Ucci, Score::LossIn(plies)) => (i32::from(plies) - UCCI_MATE).to_string(),
    }
}
