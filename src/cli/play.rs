//! `chuhe play`

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use super::Failure;
use super::analyze::{EffortArgs, engine_with};
use super::args::{FenArg, RulesArgs};
use super::convert::NotationArg;
use crate::board::Side;
use crate::engine::{Clock, Options, Task};
use crate::record::Reader;
use crate::rules::Game;
use crate::study::{Look, Sitting, Table};

#[derive(clap::Args)]
pub struct Args {
    /// A saved game to go on with
    #[arg(value_name = "FILE", conflicts_with = "fen")]
    file: Option<PathBuf>,
    /// Your side [default: the side to move]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<SideArg>,
    #[command(flatten)]
    fen: FenArg,
    /// How moves are shown and saved; you can type them in any notation
    #[arg(long, value_enum, ignore_case = true, default_value_t = NotationArg::Chinese)]
    notation: NotationArg,
    /// Draw the pieces as letters, for a terminal with no Chinese font
    #[arg(long)]
    letters: bool,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SideArg {
    Red,
    Black,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let saved = match &args.file {
        Some(path) => Reader::open(path).and_then(|mut games| games.next().transpose()),
        None => Ok(None),
    };
    let mut game = match saved.map_err(Failure::input)? {
        Some(record) => record.game(),
        None => Game::from_fen(args.fen.parse()?),
    };
    game.set_rules(args.rules.rules());
    let engine = engine_with(Options { rules: game.rules(), ..Options::default() })?;
    let side = args.side.map_or(game.position().side_to_move(), |side| Side::BOTH[side as usize]);
    // The built-in book serves only games on a clock, so there is one that never runs out.
    let clock = Some(Clock { remaining: Duration::from_secs(24 * 3600), ..Clock::default() });
    let sitting = Sitting {
        side,
        game,
        opponent: "Chuhe".to_owned(),
        task: Task { clock, ..args.effort.task() },
        notation: args.notation.into(),
        look: Look { bottom: side, letters: args.letters, coloured: has_colour() },
    };
    Ok(Table::new(sitting, engine, io::stdout()).run(io::stdin().lock())?)
}

/// Windows' old console would print the colour codes as text; its newer ones announce themselves.
fn has_colour() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_able = match env::var_os("TERM") {
        Some(terminal) => terminal != "dumb",
        None => is_set("WT_SESSION") || is_set("TERM_PROGRAM"),
    };
    is_able && io::stdout().is_terminal() && !is_set("NO_COLOR")
}
