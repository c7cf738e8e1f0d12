//! How a game ends.

use std::fmt;

use super::Game;
use crate::board::{Kind, Piece, PieceSet, Side, Square};
use crate::language::{Phrase, Text, say};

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
        self.text().english
    }
}

impl Phrase for Outcome {
    fn text(&self) -> Text {
        let winner = self.result.winner();
        let loser = winner.map_or_else(say::each_side, |winner| (!winner).text());
        match &self.reason {
            Reason::Checkmate => say::checkmated(loser),
            Reason::Stalemate => say::stalemated(loser),
            Reason::PerpetualCheck | Reason::MutualCheck => say::perpetually_checks(loser),
            Reason::PerpetualChase { victim, square, attackers } => {
                let side = winner.unwrap_or(Side::Red);
                let named = attackers.chunk_by(|a, b| a == b).map(|like| {
                    let attacker = Piece { side: !side, kind: like[0] };
                    if like.len() == 1 {
                        say::the_piece(attacker)
                    } else {
                        say::both_pieces(attacker)
                    }
                });
                let victim = say::piece_on(Piece { side, kind: *victim }, square);
                say::perpetually_chases_with(loser, victim, Text::join(named, say::and()))
            }
            Reason::MutualChase => say::perpetually_chases(loser),
            Reason::Repetition => say::repeats(),
            Reason::MoveLimit => say::move_limit_passed(),
            Reason::DeadMaterial => say::dead_material(),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.result, self.explanation())
    }
}
