//! Endgame tables as a user meets them: the subcommands, the options and the reference positions.

mod commands;
mod engine;
mod reference;

use std::path::Path;
use std::process::Command;

use chuhe::engine::Engine;
use tempfile::TempDir;

/// How a run of the program ended.
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn endgame(args: &[&str]) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_chuhe")).arg("endgame").args(args).output();
    let output = output.unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

/// A new folder with the tables of some materials.
fn built(materials: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let run = endgame(&[&["build", "--out", name(&folder)], materials].concat());
    assert_eq!(run.status, 0, "{}", run.err);
    folder
}

fn name(folder: &TempDir) -> &str {
    folder.path().to_str().unwrap()
}

fn engine_with(tables: &Path) -> Engine {
    let mut engine = Engine::new();
    let mut options = engine.options().clone();
    options.endgame_tables = vec![tables.into()];
    assert_eq!(engine.set_options(options), []);
    engine
}
