//! Values on their way to and from JavaScript.

use js_sys::{Error, JSON, Reflect};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::language::Phrase;
use crate::record::Notation;
use crate::rules::Outcome;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** `h2e2`, `C2.5`, `炮二平五` or `P2-5`. */
export type Notation = "iccs" | "wxf" | "chinese" | "vietnamese";
export type Result = "1-0" | "0-1" | "1/2-1/2";
/** How a game ends, with the reason in each language. */
export interface Ruling { result: Result; english: string; chinese: string }
/** What bad input throws. Its `message` is in English. */
export interface Refusal extends Error { chinese: string }
"#;

pub fn to_js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).expect("it is JSON")
}

pub fn refusal(why: impl Phrase) -> Error {
    let why = why.text();
    let error = Error::new(&why.english);
    _ = Reflect::set(&error, &"chinese".into(), &why.chinese.into());
    error
}

pub fn ruling(outcome: &Outcome) -> Value {
    let reason = outcome.text();
    json!({ "result": outcome.result, "english": reason.english, "chinese": reason.chinese })
}

pub fn read_notation(name: &str) -> Result<Notation, Error> {
    match name {
        "iccs" => Ok(Notation::Iccs),
        "wxf" => Ok(Notation::Wxf),
        "chinese" => Ok(Notation::Chinese),
        "vietnamese" => Ok(Notation::Vietnamese),
        _ => Err(refusal(format!("a notation is iccs, wxf, chinese or vietnamese, not '{name}'"))),
    }
}
