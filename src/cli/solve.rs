//! `chuhe solve`

use std::io::{self, Write};
use std::time::Duration;

use super::Failure;
use super::args::{FenArg, RulesArgs, seconds};
use crate::eval::Network;
use crate::rules::Game;
use crate::search::{Limits, Searcher, Signals};

const TABLE_MEGABYTES: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fen: FenArg,
    /// The most time to take. It ends sooner once it has proved the shortest mate
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time: Duration,
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut game = Game::from_fen(args.fen.parse()?);
    game.set_rules(args.rules.rules());
    let mut searcher =
        Searcher::with_table(Network::embedded(), TABLE_MEGABYTES).map_err(Failure::job)?;
    let request = Limits { move_time: Some(args.time), ..Limits::default() }.into();
    let solution = searcher.solve(&game, &request, &Signals::default(), |_| {});

    let mut out = io::stdout().lock();
    let Some(mate) = solution.and_then(|solution| solution.mate) else {
        return Ok(writeln!(out, "no mate found")?);
    };
    let line: Vec<_> = mate.line.iter().map(ToString::to_string).collect();
    writeln!(out, "mate {} {}", mate.moves(), line.join(" "))?;
    let standing = if mate.is_shortest {
        "proved to be the shortest"
    } else {
        "forced, but a shorter mate is not ruled out"
    };
    Ok(writeln!(out, "{standing}")?)
}
