//! Choosing a move from the engine's books.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Book, BookMove};
use crate::board::Move;
use crate::rules::Game;

/// How far the choice among book moves strays from the heaviest.
///
/// ```
/// let mut options = chuhe::engine::Options::default();
/// options.randomness = chuhe::engine::Randomness::None;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Randomness {
    /// Always the heaviest move.
    None,
    /// In proportion to the fourth power of the weights.
    Tiny,
    /// In proportion to their squares.
    Small,
    /// In proportion to the weights.
    #[default]
    Medium,
    /// In proportion to their power of 3/4.
    Large,
    /// In proportion to their square roots.
    Huge,
}

/// Books in order of preference.
#[derive(Debug)]
pub struct Library(pub Vec<Book>);

impl Library {
    /// A move from the first book that has one, among the `allowed` if that is given.
    ///
    /// A book knows nothing of the repetition rules, so it never brings a position back.
    pub fn choose(
        &self,
        game: &Game,
        allowed: Option<&[Move]>,
        randomness: Randomness,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let is_playable = |choice: &BookMove| {
            let mut after = game.clone();
            after.make(choice.mv);
            allowed.is_none_or(|moves| moves.contains(&choice.mv))
                && after.earlier_occurrences().next().is_none()
        };
        self.0.iter().find_map(|book| {
            let mut choices = book.choices(game.position());
            choices.retain(is_playable);
            randomness.pick(&choices, rng)
        })
    }
}

impl Randomness {
    /// One of `choices`, which has the heaviest first.
    fn pick(self, choices: &[BookMove], rng: &mut impl Rng) -> Option<Move> {
        let power = match self {
            Self::None => return choices.first().map(|choice| choice.mv),
            Self::Tiny => 4.0,
            Self::Small => 2.0,
            Self::Medium => 1.0,
            Self::Large => 0.75,
            Self::Huge => 0.5,
        };
        let picked = choices.choose_weighted(rng, |choice| f64::from(choice.weight).powf(power));
        picked.ok().map(|choice| choice.mv)
    }
}
