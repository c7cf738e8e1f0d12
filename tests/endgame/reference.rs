//! The positions of `../shared/cases/endgames.tsv`, whose values an independent generator gave.

use std::path::PathBuf;

use chuhe::engine::{Conclusion, Engine, Score, Task};

use crate::{built, engine_with};

struct Row {
    material: String,
    fen: String,
    /// Zero centipawns for a draw.
    value: Score,
    /// All that keep the value.
    moves: String,
}

fn rows() -> Vec<Row> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/endgames.tsv");
    let row = |line: &str| {
        let [material, fen, value, plies, moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let value = match value {
            "win" => Score::WinIn(plies.parse().unwrap()),
            "loss" => Score::LossIn(plies.parse().unwrap()),
            _ => Score::Centipawns(0),
        };
        Row { material: material.into(), fen: fen.into(), value, moves: moves.into() }
    };
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().filter(|line| line.starts_with('K')).map(row).collect()
}

impl Row {
    /// The engine's score, if its move keeps the value.
    fn put_to(&self, engine: &mut Engine, nodes: u64) -> Option<Score> {
        engine.clear();
        engine.set_game(self.fen.parse().unwrap());
        let found: Conclusion = engine.search(Task::for_nodes(nodes)).unwrap();
        self.moves.contains(&found.decision.mv.to_string()).then(|| found.score())
    }
}

/// The larger tables take minutes to build, so their rows are tried only if `CHUHE_TABLES` names a
/// folder that has them all.
#[test]
#[ignore = "needs ../shared"]
fn with_tables_every_row_has_its_exact_value() {
    let mut rows = rows();
    let mut engine = if let Some(folder) = std::env::var_os("CHUHE_TABLES") {
        engine_with(&PathBuf::from(folder))
    } else {
        rows.retain(|row| row.material.len() <= "KNPvKAB".len() || row.material.starts_with("KRv"));
        engine_with(built(&rows.iter().map(|row| &*row.material).collect::<Vec<_>>()).path())
    };
    assert!(rows.len() > 100);
    for row in &rows {
        assert_eq!(row.put_to(&mut engine, 2000), Some(row.value), "{}", row.fen);
    }
    println!("{} rows are exact", rows.len());
}

#[test]
#[ignore = "needs ../shared"]
fn without_files_nine_rows_in_ten_are_right() {
    let (mut rows, mut engine) = (rows(), Engine::new());
    rows.retain(|row| !matches!(row.value, Score::LossIn(_)));
    let is_right = |row: &&Row| {
        let found = row.put_to(&mut engine, 300_000);
        let is_right = match row.value {
            Score::WinIn(_) => found.is_some(),
            _ => matches!(found, Some(Score::Centipawns(-100..=100))),
        };
        if !is_right {
            println!("{} {}: {:?}, but {found:?}", row.material, row.fen, row.value);
        }
        is_right
    };
    let right = rows.iter().filter(is_right).count();
    println!("{right} of {} are right", rows.len());
    assert!(rows.len() > 100 && 10 * right >= 9 * rows.len());
}
