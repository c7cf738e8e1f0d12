//! Records, for JavaScript.

use std::io::Cursor;

use js_sys::Error;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::game::Game;
use super::values::{read_notation, refusal, to_js};
use crate::record::{Reader, Record};

/// A recorded game, with its tags, comments and variations.
#[wasm_bindgen]
pub struct GameRecord(pub(super) Record);

#[wasm_bindgen]
impl GameRecord {
    /// A game's moves, and its result if it has been ruled on.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Game) -> Self {
        let mut record = Record::from(&game.0);
        record.set_result(game.0.outcome().map(|outcome| outcome.result));
        Self(record)
    }

    /// `Red`, `Black`, `Event` and so on.
    #[wasm_bindgen(getter, unchecked_return_type = "Record<string, string>")]
    pub fn tags(&self) -> JsValue {
        to_js(&self.0.tags().collect())
    }

    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.0.set_tag(name, value);
    }

    #[wasm_bindgen(getter, unchecked_return_type = "Result | null")]
    pub fn result(&self) -> JsValue {
        to_js(&json!(self.0.result()))
    }

    /// Whether it is only a heading in a library, on an empty board. Its `game` is the usual start.
    #[wasm_bindgen(getter, js_name = isHeading)]
    pub fn is_heading(&self) -> bool {
        self.0.is_heading()
    }

    /// What was lost or doubtful in reading it.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    /// Its main line.
    pub fn game(&self) -> Game {
        Game(self.0.game())
    }

    #[wasm_bindgen(js_name = toPgn)]
    pub fn to_pgn(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Notation")] notation: &str,
    ) -> Result<String, Error> {
        Ok(self.0.to_pgn(read_notation(notation)?))
    }
}

/// The games of a file, which `readRecords` makes an iterator of.
#[wasm_bindgen]
pub struct RecordReader(Reader<'static, Cursor<Vec<u8>>>);

#[wasm_bindgen]
impl RecordReader {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Self {
        Self(Reader::from_read(Cursor::new(file)))
    }

    #[wasm_bindgen(unchecked_return_type = "GameRecord | Refusal | undefined")]
    pub fn read(&mut self) -> JsValue {
        let game = self.0.next().map(|game| game.map(GameRecord).map_err(refusal));
        game.map(|game| game.map_or_else(JsValue::from, JsValue::from)).into()
    }
}
