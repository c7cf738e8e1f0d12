//! Playing below full strength, the way people do: by not looking far, and by misjudging positions.
//!
//! Every level still plays out the captures that it sees. It looks twice before it gives up a piece,
//! and takes care over a won game.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::clock::Budget;
use super::see::{see_at_least, worth_on};
use super::{Conclusion, Limits, Report, Request, Searcher, Signals};
use crate::board::{Move, PieceSet, Position, Square};
use crate::rules::Game;

/// With such a lead a game only needs finishing, and even a beginner looks so many nodes ahead.
const WON: i32 = 800;
const FINISHING_NODES: u64 = 1500;
/// The time that a second look must have, beyond a few times that of the first.
const SPARE_TIME: Duration = Duration::from_millis(20);

/// A level of play below full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(u8);

impl Skill {
    /// The level that means full strength; 0 is a beginner.
    pub const FULL: u8 = 20;

    /// Each level's rating, from its games against the next. A beginner's is set by convention.
    const RATINGS: [u16; Self::FULL as usize] = [
        400, 470, 570, 710, 780, 850, 940, 1060, 1240, 1420, 1620, 1870, 2060, 2250, 2420, 2520,
        2620, 2750, 2880, 2940,
    ];
    pub const RATING_RANGE: RangeInclusive<usize> =
        Self::RATINGS[0] as usize..=Self::RATINGS[Self::FULL as usize - 1] as usize;

    pub fn new(level: u8) -> Option<Self> {
        (level < Self::FULL).then_some(Self(level))
    }

    /// The level whose rating is nearest.
    pub fn rated(elo: u16) -> Self {
        let is_passed = |pair: &&[u16]| pair[0].midpoint(pair[1]) < elo;
        Self(Self::RATINGS.windows(2).take_while(is_passed).count() as u8)
    }

    /// The nodes after which it looks no deeper: one ply at level 0, and half as many again a level.
    pub(super) fn nodes(self) -> u64 {
        (0..self.0).fold(20, |nodes, _| nodes * 3 / 2)
    }

    /// The same for a second look.
    fn careful_nodes(self) -> u64 {
        self.nodes().max(60 * u64::from(self.0).pow(2))
    }

    /// Whether it also sees to the pieces that it is not moving, as it always does from level 6.
    fn is_alert(self, key: u64) -> bool {
        key % 6 < u64::from(self.0)
    }

    /// How far off its judgement of a position is, in centipawns. It is the same whenever the
    /// position is met, as a person's would be.
    #[inline]
    pub(super) fn misjudgement(self, key: u64) -> i32 {
        let weakness = i32::from(Self::FULL - self.0);
        let draw = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as i16;
        i32::from(draw) * (weakness * weakness / 2) / i32::from(i16::MAX)
    }
}

impl Searcher {
    /// The same search without misjudgement, if the `first` would give up a piece or has a won game.
    pub(super) fn second_look(
        &self,
        game: &Game,
        request: &Request,
        signals: &Signals,
        first: &Report,
    ) -> Conclusion {
        let ((skill, seed), mv) = (request.skill?, first.best_move());
        let is_alert = skill.is_alert(game.position().key() ^ seed);
        let offered = pieces_offered(game.position(), mv);
        let gives_piece = offered.into_iter().any(|square| is_alert || square == mv.to());
        let is_won = first.score().centipawns() >= WON;
        let has_time =
            Budget::of(request).is_none_or(|it| it.hard > 5 * first.elapsed + SPARE_TIME);
        if !(is_won || gives_piece) || !has_time || signals.is_stopped() {
            return None;
        }
        let nodes = skill.careful_nodes().max(if is_won { FINISHING_NODES } else { 0 });
        let most = request.limits.nodes.unwrap_or(u64::MAX).min(2 * first.nodes.max(nodes));
        let limits = Limits { soft_nodes: Some(nodes), nodes: Some(most), ..request.limits };
        // The table is full of misjudged scores, so this has its own.
        let mut careful = Self::with_table(Arc::clone(self.network()), 1).ok()?;
        let request = Request { limits, skill: None, ..request.clone() };
        careful.run(game, &request, signals, None).filter(|_| !signals.is_stopped())
    }
}

/// The squares on which a move lets the other side take a horse, chariot or cannon, and be no
/// worse for it.
fn pieces_offered(position: &Position, mv: Move) -> Vec<Square> {
    let (majors, taken) =
        (PieceSet::majors(position.side_to_move()), worth_on(position.id_at(mv.to())));
    let mut after = position.clone();
    after.make(mv);
    let gains = |reply: &&Move| {
        after.id_at(reply.to()).is_some_and(|victim| majors.contains(victim))
            && see_at_least(&after, **reply, taken.max(1))
    };
    after.legal_moves().iter().filter(gains).map(|reply| reply.to()).collect()
}
