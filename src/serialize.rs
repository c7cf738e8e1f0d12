//! Serde for the types that must be validated: each goes through its usual text, or its moves.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Fen, Move, Position, Square};
use crate::rules::{Game, RepetitionRule, Rules, RulingAt};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(Error::custom)
            }
        }
    )*};
}

as_text!(Square, Move, Position, Fen, RepetitionRule, RulingAt);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct StoredGame {
    start: Fen,
    moves: Vec<Move>,
    #[serde(default)]
    rules: Rules,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, moves) = (self.start_fen().clone(), self.moves().collect());
        StoredGame { start, moves, rules: self.rules() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGame { start, moves, rules } = StoredGame::deserialize(deserializer)?;
        let mut game = Self::from_fen(start);
        game.set_rules(rules);
        moves.into_iter().try_for_each(|mv| game.play(mv)).map_err(Error::custom)?;
        Ok(game)
    }
}
