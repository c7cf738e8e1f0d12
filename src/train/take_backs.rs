//! Taking back the blunders of a training game.
//!
//! Most of the luck in a quick game comes from a few blunders, and the next plies show them up. Thinking
//! again there, and nowhere else, gives games nearly as sound as deep ones at the price of quick ones.

/// The fall in a side's expected result that shows its last move to be a blunder. Scores wander, so
/// for an earlier move it grows with the root of the plies since.
const REGRET: f32 = 0.05;
/// The plies for which a move can still be taken back.
pub const REACH: usize = 6;
/// Each time that a move is taken back, its search gets so many times the nodes.
const GROWTH: u64 = 6;
/// After so many more searches, a move stands.
const RETRIES: u32 = 3;
/// Taking back one move renews the retries of those after it, so a whole game needs a bound too.
pub const MOST_IN_A_GAME: usize = 200;

/// How hard a move is thought about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    retries: u32,
}

impl Effort {
    pub fn nodes(self, at_first: u32) -> u64 {
        u64::from(at_first) * GROWTH.pow(self.retries)
    }

    /// The next, unless this was the last.
    pub fn redoubled(self) -> Option<Self> {
        (self.retries < RETRIES).then_some(Self { retries: self.retries + 1 })
    }
}

/// How many plies ago each move was made that now looks like a blunder. The side to move has this
/// `outlook`, and `hopes` are the results that the movers expected, the latest first.
pub fn regretted(outlook: f32, hopes: impl Iterator<Item = f32>) -> impl Iterator<Item = usize> {
    (1..=REACH).zip(hopes).filter_map(move |(ago, hope)| {
        let now = if ago % 2 == 0 { outlook } else { 1.0 - outlook };
        (hope - now > REGRET * (ago as f32).sqrt()).then_some(ago)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_side_that_has_lost_ground_regrets_and_older_moves_need_a_larger_fall() {
        let ago = |outlook| regretted(outlook, [0.5; 9].into_iter()).collect::<Vec<_>>();
        assert_eq!(ago(0.54), [0; 0]);
        assert_eq!(ago(0.58), [1]);
        assert_eq!(ago(0.44), [0; 0]);
        assert_eq!(ago(0.9), [1, 3, 5]);
        assert_eq!(ago(0.1), [2, 4, 6]);
    }

    #[test]
    fn a_move_is_searched_ever_more_deeply_until_it_stands() {
        let efforts = std::iter::successors(Some(Effort::default()), |it| it.redoubled());
        assert_eq!(efforts.map(|it| it.nodes(10)).collect::<Vec<_>>(), [10, 60, 360, 2160]);
    }
}
