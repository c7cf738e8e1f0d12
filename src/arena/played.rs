//! A finished game, as the journal keeps it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use serde::{Deserialize, Serialize};

use crate::board::{Move, Position, Side};
use crate::engine::Score;
use crate::language::{Phrase, Text, say};
use crate::rules::{Game, GameResult, Reason};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedGame {
    /// Its place in the schedule, which says who played.
    pub number: u64,
    /// Seconds since 1970.
    pub finished: u64,
    pub fen: String,
    #[serde(with = "text")]
    pub result: GameResult,
    pub ending: Ending,
    /// The ending in a player's words.
    pub explanation: String,
    pub plies: Vec<Ply>,
    /// The nodes searched for each ply, if any engine told them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Option<u64>>,
}

impl PlayedGame {
    /// It fails only for a journal that has been tampered with.
    pub fn replay(&self) -> io::Result<Game> {
        let mut game: Game = self.fen.parse().map_err(io::Error::other)?;
        self.plies.iter().try_for_each(|ply| game.play(ply.0)).map_err(io::Error::other)?;
        Ok(game)
    }

    /// The same for games that the same `engines` played alike from the same position, whatever
    /// the order of the opening's moves.
    pub fn fingerprint(&self, engines: [usize; 2]) -> u64 {
        let (opening, played) =
            self.plies.split_at(self.plies.iter().take_while(|ply| ply.1.is_none()).count());
        let start = self.fen.parse().ok().and_then(|mut position: Position| {
            opening.iter().try_for_each(|ply| position.play(ply.0)).ok().map(|()| position.key())
        });
        let mut hasher = DefaultHasher::new();
        (engines, start, self.result.half_points(Side::Red)).hash(&mut hasher);
        played.iter().for_each(|ply| ply.0.to_bits().hash(&mut hasher));
        hasher.finish()
    }
}

/// A move, and the search behind it unless it came with the opening.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ply(#[serde(with = "text")] pub Move, pub Option<MoveStats>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "PackedStats", into = "PackedStats")]
pub struct MoveStats {
    /// For the side that moved.
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub millis: u32,
}

/// Milliseconds, depth, centipawns, and plies to a win or (as `-1 - plies`) to a loss.
type PackedStats = (u32, Option<u32>, Option<i32>, Option<i32>);

impl From<MoveStats> for PackedStats {
    fn from(MoveStats { score, depth, millis }: MoveStats) -> Self {
        match score {
            None => (millis, depth, None, None),
            Some(Score::Centipawns(score)) => (millis, depth, Some(score), None),
            Some(Score::WinIn(plies)) => (millis, depth, None, Some(plies.into())),
            Some(Score::LossIn(plies)) => (millis, depth, None, Some(!i32::from(plies))),
        }
    }
}

impl From<PackedStats> for MoveStats {
    fn from((millis, depth, centipawns, mate): PackedStats) -> Self {
        let mate = mate.map(|plies| match plies {
            0.. => Score::WinIn(plies as u16),
            _ => Score::LossIn(!plies as u16),
        });
        Self { score: centipawns.map(Score::Centipawns).or(mate), depth, millis }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Checkmate,
    Stalemate,
    PerpetualCheck,
    PerpetualChase,
    Repetition,
    MoveLimit,
    DeadMaterial,
    Resignation,
    Agreement,
    AdjudicatedWin,
    AdjudicatedDraw,
    MaxMoves,
    Time,
    IllegalMove,
    Crash,
    Hang,
    Flood,
    /// Only in early journals.
    InvalidOutput,
}

impl Ending {
    /// Whether the loser misbehaved, and must be restarted.
    pub fn is_fault(self) -> bool {
        self >= Self::Time
    }
}

impl Phrase for Ending {
    fn text(&self) -> Text {
        match self {
            Self::Checkmate => say::by_checkmate(),
            Self::Stalemate => say::by_stalemate(),
            Self::PerpetualCheck => say::by_perpetual_check(),
            Self::PerpetualChase => say::by_perpetual_chase(),
            Self::Repetition => say::by_repetition(),
            Self::MoveLimit => say::by_move_limit(),
            Self::DeadMaterial => say::by_dead_material(),
            Self::Resignation => say::by_resignation(),
            Self::Agreement => say::by_agreement(),
            Self::AdjudicatedWin => say::by_adjudicated_win(),
            Self::AdjudicatedDraw => say::by_adjudicated_draw(),
            Self::MaxMoves => say::by_max_moves(),
            Self::Time => say::by_time(),
            Self::IllegalMove => say::by_illegal_move(),
            Self::Crash => say::by_crash(),
            Self::Hang => say::by_hang(),
            Self::Flood => say::by_flood(),
            Self::InvalidOutput => say::by_invalid_output(),
        }
    }
}

impl From<&Reason> for Ending {
    fn from(reason: &Reason) -> Self {
        match reason {
            Reason::Checkmate => Self::Checkmate,
            Reason::Stalemate => Self::Stalemate,
            Reason::PerpetualCheck => Self::PerpetualCheck,
            Reason::PerpetualChase { .. } => Self::PerpetualChase,
            Reason::MutualCheck | Reason::MutualChase | Reason::Repetition => Self::Repetition,
            Reason::MoveLimit => Self::MoveLimit,
            Reason::DeadMaterial => Self::DeadMaterial,
        }
    }
}

/// How a game ended.
#[derive(Debug, PartialEq)]
pub struct Decision {
    pub result: GameResult,
    pub ending: Ending,
    pub explanation: String,
}

impl Decision {
    /// `what` is what the loser did: "resigns".
    pub fn loss(loser: Side, ending: Ending, what: &str) -> Self {
        Self { result: GameResult::loss_for(loser), ending, explanation: format!("{loser} {what}") }
    }

    pub fn draw(ending: Ending, explanation: &str) -> Self {
        Self { result: GameResult::Draw, ending, explanation: explanation.to_owned() }
    }
}

/// Values that are stored as they are printed.
mod text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::{GameResult, Move};

    pub trait Text: std::fmt::Display + Sized {
        fn read(text: &str) -> Option<Self>;
    }

    impl Text for Move {
        fn read(text: &str) -> Option<Self> {
            text.parse().ok()
        }
    }

    impl Text for GameResult {
        fn read(text: &str) -> Option<Self> {
            let all = [Self::RedWins, Self::BlackWins, Self::Draw];
            all.into_iter().find(|result| result.to_string() == text)
        }
    }

    pub fn serialize<S: Serializer>(value: &impl Text, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Text>(from: D) -> Result<T, D::Error> {
        T::read(<&str>::deserialize(from)?).ok_or_else(|| de::Error::custom("unreadable text"))
    }
}
