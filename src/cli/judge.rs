//! `chuhe judge`

use std::io::{self, Write};

use super::Failure;
use super::args::{FenArg, RulesArgs};
use crate::rules::Game;

#[derive(clap::Args)]
pub struct Args {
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
    let mut game = Game::from_fen(args.fen.parse()?);
    game.set_rules(args.rules.rules());
    for text in args.moves.iter().flat_map(|moves| moves.split_whitespace()) {
        let number = game.plies() + 1;
        let unreadable =
            |why| Failure::Input(format!("move {number} ({text}) is unreadable: {why}"));
        game.play(text.parse().map_err(unreadable)?).map_err(Failure::input)?;
    }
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
