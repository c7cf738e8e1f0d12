use std::fmt::Debug;

use chuhe::{Game, Move, Position, Square};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned + Debug>(value: T, stored: Value) {
    assert_eq!(to_value(&value).unwrap(), stored);
    assert_eq!(format!("{:?}", from_value::<T>(stored).unwrap()), format!("{value:?}"));
}

#[test]
fn values_are_stored_as_people_write_them() {
    let fen = "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 7 30";
    let mut game: Game = fen.parse().unwrap();
    let square: Square = "a0".parse().unwrap();
    assert_stored_as(square, json!("a0"));
    assert_stored_as(game.start().piece_at(square), json!({"side": "red", "kind": "chariot"}));
    assert_stored_as(game.start().clone(), json!("3k5/9/9/9/9/9/9/9/9/R3K4 w"));
    game.play("a0d0".parse().unwrap()).unwrap();
    assert_stored_as(game.outcome(), json!({"result": "1-0", "reason": "checkmate"}));
    let rules = json!({"repetition": "asianrule", "move_limit": 60, "ruling_at": "3"});
    assert_stored_as(game, json!({"start": fen, "moves": ["a0d0"], "rules": rules}));
}

#[test]
#[cfg(feature = "engine")]
fn a_task_may_leave_fields_out_and_its_conclusion_can_be_stored() {
    let mut engine = chuhe::engine::Engine::new();
    engine.set_game("4k4/8R/9/9/9/9/9/9/9/R2K5 w".parse().unwrap());
    let conclusion = engine.search(from_value(json!({"depth": 3})).unwrap()).unwrap();
    let stored = to_value(&conclusion).unwrap();
    assert_eq!(stored["decision"]["mv"], "a0a9");
    assert_eq!(stored["progress"]["lines"][0]["score"], json!({"win_in": 1}));
    assert_stored_as(conclusion, stored);
}

#[test]
fn what_is_read_is_validated() {
    assert!(from_value::<Move>(json!("a0j0")).is_err());
    let error = from_value::<Position>(json!("4k4/9/9/9/9/9/9/9/9/4K4 w")).unwrap_err();
    assert_eq!(error.to_string(), "the generals face each other on an open file");
    let game = |mv| {
        let rules = json!({"move_limit": null});
        from_value::<Game>(json!({"start": Position::start(), "moves": [mv], "rules": rules}))
    };
    assert_eq!(game("h2e2").unwrap().rules().move_limit, None);
    assert!(game("h2e3").unwrap_err().to_string().starts_with("move 1 (h2e3) is illegal"));
}
