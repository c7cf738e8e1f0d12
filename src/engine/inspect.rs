//! A look at the engine's table and network, for debugging.

use std::sync::Arc;

use super::{Engine, Score};
use crate::board::{Kind, Move, Position, Square};
use crate::eval::Evaluator;
use crate::rules::Game;
use crate::search::{Bound, Searcher};

/// What the table holds on a position. Each bound on its score comes with its depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableEntry {
    pub best: Option<Move>,
    pub lower: Option<(Score, u32)>,
    pub upper: Option<(Score, u32)>,
}

/// The network's view of a position, in centipawns.
pub struct Appraisal {
    /// For the side to move.
    pub score: i32,
    /// What each piece but the generals is worth.
    pub pieces: Vec<(Square, i32)>,
}

/// Reads a searcher's present table, even while it searches.
pub(super) struct Prober(Box<Probe>);

type Probe = dyn Fn(&Game) -> Option<TableEntry> + Send + Sync;

impl Prober {
    pub fn of(searcher: &Searcher) -> Self {
        let probe = searcher.prober();
        Self(Box::new(move |game| {
            let entry = probe(game)?;
            let unless = |other: Bound| {
                let (score, _) = entry.score.filter(|&(_, bound)| bound != other)?;
                Some((Score::of(score), entry.depth.into()))
            };
            Some(TableEntry {
                best: entry.mv,
                lower: unless(Bound::Upper),
                upper: unless(Bound::Lower),
            })
        }))
    }
}

impl Engine {
    pub(crate) fn probe(&self, mut game: Game) -> Option<TableEntry> {
        game.set_rules(self.options.rules);
        self.prober.0(&game)
    }

    pub(crate) fn appraise(&self, position: &Position) -> Appraisal {
        let mut evaluator = Evaluator::new(Arc::clone(&self.network));
        let pieces = (position.pieces().filter(|(_, piece)| piece.kind != Kind::General))
            .filter_map(|(square, _)| Some((square, evaluator.piece_worth(position, square)?)))
            .collect();
        Appraisal { score: evaluator.score(position).centipawns(), pieces }
    }
}
