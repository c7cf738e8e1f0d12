//! `chuhe judge`

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::args::{FenArg, RulesArgs};
use super::convert::read_games;
use crate::rules::Game;

#[derive(clap::Args)]
pub struct Args {
    /// Records to rule on, a line a game, in place of --fen and --moves; - is standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    fen: FenArg,
    /// The moves played from it, in ICCS: as separate arguments, or as one with spaces
    #[arg(long, num_args = 0.., value_name = "MOVE")]
    moves: Vec<String>,
    /// After a repetition, class each move of the cycle: check, chase of what, or idle
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if !args.files.is_empty() {
        return read_games(&args.files, |record| rule_on(record.game(), &args))?.verdict();
    }
    let mut game = Game::from_fen(args.fen.parse()?);
    for text in args.moves.iter().flat_map(|moves| moves.split_whitespace()) {
        let number = game.plies() + 1;
        let unreadable =
            |why| Failure::Input(format!("move {number} ({text}) is unreadable: {why}"));
        game.play(text.parse().map_err(unreadable)?).map_err(Failure::input)?;
    }
    rule_on(game, &args)
}

fn rule_on(mut game: Game, args: &Args) -> Result<(), Failure> {
    game.set_rules(args.rules.rules());
    let mut out = io::stdout().lock();
    match game.outcome() {
        Some(outcome) => writeln!(out, "{outcome}")?,
        None => {
            writeln!(out, "* The game goes on, with {} to move", game.position().side_to_move())?
        }
    }
    if let Some(cycle) = game.final_cycle().filter(|_| args.explain) {
        cycle.explain().iter().try_for_each(|classed| writeln!(out, "{classed}"))?;
    }
    Ok(())
}
