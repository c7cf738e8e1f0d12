//! The game that the page shows: a record, and the review of as much of it as has one.

use js_sys::Error;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::adviser::REVIEW_TIME;
use super::game::Game;
use super::record::GameRecord;
use super::values::{read_notation, refusal, to_js};
use crate::language::{Language, say};
use crate::record::Notation;
use crate::review::Review;
use crate::viewer::{Encoder, ShownGame};

#[wasm_bindgen]
pub struct Sheet(Review);

#[wasm_bindgen]
impl Sheet {
    /// The `verdicts` are those that the adviser gave for the record, if it has.
    #[wasm_bindgen(constructor)]
    pub fn new(GameRecord(record): &GameRecord, verdicts: Option<String>) -> Self {
        let restore = |json: String| Review::restore(record, serde_json::from_str(&json).ok()?);
        let unreviewed = || Review { record: record.clone(), moves: Vec::new() };
        Self(verdicts.and_then(restore).unwrap_or_else(unreviewed))
    }

    /// The record, without the review.
    pub fn record(&self) -> GameRecord {
        GameRecord(self.0.record.clone())
    }

    /// Adds a game from the same start, as a variation or as the end of a line.
    #[wasm_bindgen(js_name = addLine)]
    pub fn add_line(&mut self, game: &Game) -> Result<(), Error> {
        let moves: Vec<_> = game.0.moves().collect();
        self.0.record.add_line(&moves, "").map_err(|why| refusal(why.to_string()))
    }

    /// The game as the viewer reads it, and the spellings that it refers to.
    #[wasm_bindgen(unchecked_return_type = "{ textContent: string, spellings: string }")]
    pub fn shown(&self) -> JsValue {
        let mut encoder = Encoder::default();
        let text = encoder.game(&ShownGame::of(&self.0, 1, Notation::Iccs));
        to_js(&json!({ "textContent": text, "spellings": encoder.spellings() }))
    }

    /// The record with its review, whose comments are in the language of that index.
    #[wasm_bindgen(js_name = toPgn)]
    pub fn to_pgn(&self, notation: &str, language: usize) -> Result<String, Error> {
        let (notation, language) = (read_notation(notation)?, Language::ALL[language]);
        if self.0.moves.is_empty() {
            return Ok(self.0.record.to_pgn(notation));
        }
        let effort = say::seconds(REVIEW_TIME.as_secs_f64());
        let method = say::review_method(env!("CARGO_PKG_VERSION"), effort);
        Ok(self.0.annotated_in(language, &method[language]).to_pgn(notation))
    }
}

/// What the viewer needs to know of the page as a whole, as JSON.
#[wasm_bindgen(js_name = sharedData)]
pub fn shared_data() -> String {
    let texts = [say::ON_PAGES, say::ON_THE_PAGE_THAT_PLAYS].concat();
    Encoder::default().shared(&say::chuhe_xiangqi(), Notation::Chinese, &[], &texts).to_string()
}
