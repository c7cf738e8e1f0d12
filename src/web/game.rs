//! The rules, for JavaScript.

use js_sys::Error;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::values::{read_notation, refusal, ruling, to_js};
use crate::board::Move;
use crate::language::say;
use crate::record::parse_move;
use crate::rules::{self, Outcome, Reason};

/// A start position and the moves played from it, under the Asian rules. Moves are taken in any
/// notation, and given in ICCS. Bad input throws a `Refusal` and changes nothing.
#[wasm_bindgen]
pub struct Game(pub(super) rules::Game);

#[wasm_bindgen]
impl Game {
    /// A game from a FEN, or from the usual start.
    #[wasm_bindgen(constructor)]
    pub fn new(fen: Option<String>) -> Result<Self, Error> {
        fen.map_or(Ok(rules::Game::default()), |fen| fen.parse()).map(Self).map_err(refusal)
    }

    /// The position before the first move.
    #[wasm_bindgen(getter, js_name = startFen)]
    pub fn start_fen(&self) -> String {
        self.0.start_fen().to_string()
    }

    /// The position after the last move.
    #[wasm_bindgen(getter)]
    pub fn fen(&self) -> String {
        self.0.fen().to_string()
    }

    /// The moves played.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> Vec<String> {
        self.0.moves().map(|mv| mv.to_string()).collect()
    }

    #[wasm_bindgen(getter, js_name = sideToMove, unchecked_return_type = "'red' | 'black'")]
    pub fn side_to_move(&self) -> String {
        self.0.position().side_to_move().to_string().to_lowercase()
    }

    #[wasm_bindgen(getter, js_name = inCheck)]
    pub fn in_check(&self) -> bool {
        self.0.position().in_check()
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.position().legal_moves().iter().map(Move::to_string).collect()
    }

    /// Plays a move, even after a ruling.
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let mv = self.read_move(text)?;
        self.0.play(mv).map_err(|why| refusal(why.to_string()))
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.to_string())
    }

    /// A legal move in another notation.
    pub fn spell(
        &self,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "Notation")] notation: &str,
    ) -> Result<String, Error> {
        Ok(read_notation(notation)?.text(self.0.position(), self.read_move(text)?))
    }

    /// The end of the game, or `null` if play goes on.
    #[wasm_bindgen(unchecked_return_type = "Ruling | null")]
    pub fn ruling(&self) -> JsValue {
        to_js(&self.0.outcome().as_ref().map(ruling).into())
    }

    /// The moves that lose by repetition, at once or after the right reply, each with that ruling.
    #[wasm_bindgen(js_name = losingRepetitions, unchecked_return_type = "Record<string, Ruling>")]
    pub fn losing_repetitions(&mut self) -> JsValue {
        let mut found = json!({});
        for mv in self.0.position().legal_moves().iter().copied() {
            if let Some(outcome) = self.forfeit_after(mv) {
                found[mv.to_string()] = ruling(&outcome);
            }
        }
        to_js(&found)
    }
}

impl Game {
    fn read_move(&self, text: &str) -> Result<Move, Error> {
        parse_move(self.0.position(), text).map_err(|why| refusal(say::that_move_is(why)))
    }

    fn forfeit_after(&mut self, mv: Move) -> Option<Outcome> {
        let game = &mut self.0;
        let winner = Some(!game.position().side_to_move());
        let forfeit = |game: &rules::Game| {
            game.outcome().filter(|Outcome { result, reason }| {
                result.winner() == winner
                    && matches!(reason, Reason::PerpetualCheck | Reason::PerpetualChase { .. })
            })
        };
        game.make(mv);
        let found = match game.outcome() {
            Some(_) => forfeit(game),
            None => game.position().legal_moves().iter().find_map(|&reply| {
                game.make(reply);
                let found = forfeit(game);
                game.undo();
                found
            }),
        };
        game.undo();
        found
    }
}
