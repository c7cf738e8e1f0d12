//! How a game ends.

use std::fmt;

use super::Game;
use crate::board::{Kind, PieceSet, Side, Square};

/// Who won. `Display` gives `1-0`, `0-1` or `1/2-1/2`.
///
/// ```
/// use chuhe::{GameResult, Side};
///
/// assert_eq!(GameResult::BlackWins.winner(), Some(Side::Black));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum GameResult {
    /// `1-0`
    #[cfg_attr(feature = "serde", serde(rename = "1-0"))]
    RedWins,
    /// `0-1`
    #[cfg_attr(feature = "serde", serde(rename = "0-1"))]
    BlackWins,
    /// `1/2-1/2`
    #[cfg_attr(feature = "serde", serde(rename = "1/2-1/2"))]
    Draw,
}

impl GameResult {
    /// The side that won, unless the game is drawn.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::RedWins => Some(Side::Red),
            Self::BlackWins => Some(Side::Black),
            Self::Draw => None,
        }
    }

    pub(crate) fn loss_for(loser: Side) -> Self {
        [Self::BlackWins, Self::RedWins][loser]
    }

    /// 2 for a win by `side`, 1 for a draw and 0 for a loss.
    pub(crate) fn half_points(self, side: Side) -> u8 {
        self.winner().map_or(1, |winner| 2 * u8::from(winner == side))
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::RedWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
        })
    }
}

/// The rule that ends a game. [`Outcome`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reason {
    /// The loser is in check and has no legal move.
    Checkmate,
    /// The loser is not in check and has no legal move.
    Stalemate,
    /// The loser checked with every move of a cycle.
    PerpetualCheck,
    /// The loser chased one piece with every move of a cycle.
    PerpetualChase {
        /// The piece chased.
        victim: Kind,
        /// Where it stands at the end.
        square: Square,
        /// The pieces that chased it.
        attackers: Vec<Kind>,
    },
    /// Both sides checked with every move of a cycle.
    MutualCheck,
    /// Both sides chased with every move of a cycle.
    MutualChase,
    /// The position repeated through no fault of either side.
    Repetition,
    /// Too many moves passed without a capture.
    MoveLimit,
    /// Neither side has a piece that can cross the river.
    DeadMaterial,
}

/// The end of a game. `Display` gives the result and the reason in words.
///
/// ```
/// use chuhe::{Game, GameResult, Reason};
///
/// let game: Game = "3k5/R8/9/9/9/9/9/9/9/4K4 b".parse()?;
/// let outcome = game.outcome().expect("Black has no move");
/// assert_eq!((outcome.result, outcome.reason), (GameResult::RedWins, Reason::Stalemate));
/// # Ok::<(), chuhe::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outcome {
    /// Who won.
    pub result: GameResult,
    /// Why.
    pub reason: Reason,
}

impl Game {
    /// The ruling on the present position, or `None` if play goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let draw = |reason| Outcome { result: GameResult::Draw, reason };
        if position.count_legal_moves() == 0 {
            let reason = if position.in_check() { Reason::Checkmate } else { Reason::Stalemate };
            Some(Outcome { result: GameResult::loss_for(position.side_to_move()), reason })
        } else if self.has_dead_material() {
            Some(draw(Reason::DeadMaterial))
        } else if let Some(cycle) = self.final_cycle() {
            Some(cycle.outcome())
        } else {
            (self.plies_to_limit() == Some(0)).then(|| draw(Reason::MoveLimit))
        }
    }

    /// Whether the game is over even if there is a move to make.
    pub(crate) fn is_ruled_on(&self) -> bool {
        self.has_dead_material() || self.final_cycle().is_some() || self.plies_to_limit() == Some(0)
    }

    #[inline]
    pub(crate) fn has_dead_material(&self) -> bool {
        let attackers = PieceSet::attackers(Side::Red) | PieceSet::attackers(Side::Black);
        (self.position().live() & attackers).is_empty()
    }
}

impl Outcome {
    /// The reason in a player's words, such as "Red perpetually checks".
    pub fn explanation(&self) -> String {
        let loser =
            self.result.winner().map_or("Each side".to_owned(), |winner| (!winner).to_string());
        match &self.reason {
            Reason::Checkmate => format!("{loser} is checkmated"),
            Reason::Stalemate => format!("{loser} is stalemated: no legal move"),
            Reason::PerpetualCheck | Reason::MutualCheck => format!("{loser} perpetually checks"),
            Reason::PerpetualChase { victim, square, attackers } => {
                let named = attackers.chunk_by(|a, b| a == b).map(|like| match like {
                    [only] => format!("the {only}"),
                    _ => format!("both {}s", like[0]),
                });
                let attackers = named.collect::<Vec<_>>().join(" and ");
                format!("{loser} perpetually chases the {victim} on {square} with {attackers}")
            }
            Reason::MutualChase => format!("{loser} perpetually chases"),
            Reason::Repetition => "The position repeats, and neither side is at fault".to_owned(),
            Reason::MoveLimit => "The move limit has passed without a capture".to_owned(),
            Reason::DeadMaterial => "Neither side has a piece that can cross the river".to_owned(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.result, self.explanation())
    }
}
