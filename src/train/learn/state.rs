//! How far the learning has come, and its file.

use serde::{Deserialize, Serialize};

use crate::arena::Pairs;
use crate::storage::{Format, FormatError};

pub const FORMAT: Format = Format { name: b"CHUHELRN", version: 1, what: "learning state" };

/// Generations count from 1. The network that the learning began with is number 0.
#[derive(Default, Serialize, Deserialize)]
pub struct State {
    pub generations: Vec<Generation>,
    /// Of the generation in hand.
    pub stage: Stage,
    /// The time spent, in all runs.
    pub seconds: f64,
    /// The files of games, in the order in which they came.
    pub files: Vec<String>,
    /// The one that the last generation played.
    pub last_played: Option<String>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Play,
    Train(Played),
    Test(Played, Trained),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Played {
    pub games: u64,
    pub positions: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Trained {
    /// The quiet positions in the window.
    pub positions: u64,
    pub held_out_loss: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Generation {
    pub played: Played,
    pub trained: Trained,
    /// The candidate's pairs of games against the champion, by the half points that it won.
    pub pairs: [u64; 5],
    /// The time spent when it ended.
    pub seconds: f64,
}

impl Generation {
    pub fn is_promoted(&self) -> bool {
        Pairs(self.pairs).estimate().is_some_and(|estimate| estimate.elo > 0.0)
    }
}

impl State {
    /// The generation in hand.
    pub fn number(&self) -> usize {
        self.generations.len() + 1
    }

    pub fn champion(&self) -> usize {
        self.generations.iter().rposition(Generation::is_promoted).map_or(0, |index| index + 1)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(&serde_json::to_vec(self).expect("it holds no map"))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        serde_json::from_slice(FORMAT.unseal(bytes)?).map_err(|_| FormatError::Damaged)
    }
}
