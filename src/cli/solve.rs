//! `chuhe solve`

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::Failure;
use super::args::{RulesArgs, seconds};
use super::input::{GameArgs, Origin, WordingArgs};
use crate::engine::{Engine, Mate, Options, Task};
use crate::language::{Text, say};
use crate::record::Notation;
use crate::rules::Game;

#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.help(
    "Problems in any format, each solved from its first position; - is standard input"
)))]
pub struct Args {
    #[command(flatten)]
    problems: GameArgs,
    /// The most time to take on a problem. It ends sooner once it has proved the shortest mate
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time: Duration,
    #[command(flatten)]
    wording: WordingArgs,
    /// Print a JSON object on a line for each problem
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Default, Serialize)]
struct Solution<'a> {
    #[serde(flatten)]
    origin: Option<Origin<'a>>,
    fen: Option<String>,
    mate: Option<usize>,
    moves: Vec<String>,
    shortest: bool,
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    let language = args.wording.language();
    args.problems.language = language;
    let mut engine = Engine::new();
    let refusals = engine.set_options(Options { rules: args.rules.rules(), ..Options::default() });
    refusals.first().map_or(Ok(()), |why| Err(Failure::job(why)))?;
    let mut out = io::stdout().lock();
    let count = args.problems.each_numbered(|origin, record| {
        let mut game = record.game();
        // A recorded problem's moves are its solution.
        while origin.is_some() && game.undo().is_some() {}
        let solution = if record.is_heading() {
            Solution { origin, ..Solution::default() }
        } else {
            engine.clear();
            engine.set_game(game.clone());
            let mate = engine.solve(Task::for_time(args.time)).map_err(Failure::job)?;
            Solution::new(origin, &game, mate, args.wording.notation())
        };
        let text = if args.json {
            serde_json::to_string(&solution).map_err(Failure::job)?
        } else {
            solution.text()[language].to_owned()
        };
        Ok(writeln!(out, "{text}")?)
    })?;
    count.verdict()
}

impl<'a> Solution<'a> {
    fn new(
        origin: Option<Origin<'a>>,
        game: &Game,
        mate: Option<Mate>,
        notation: Notation,
    ) -> Self {
        Self {
            origin,
            fen: Some(game.fen().to_string()),
            mate: mate.as_ref().map(Mate::moves),
            shortest: mate.as_ref().is_some_and(|mate| mate.is_shortest),
            moves: notation.line(game.position(), mate.into_iter().flat_map(|mate| mate.line)),
        }
    }

    /// A problem from a file has one line. Another has a second, on what was proved.
    fn text(&self) -> Text {
        let Some(mate) = self.mate else { return say::no_mate() };
        let standing = if self.shortest { say::shortest() } else { say::perhaps_not_shortest() };
        let standing = self.origin.is_none().then_some(standing);
        Text::join([say::mate(mate, self.moves.join(" "))].into_iter().chain(standing), "\n")
    }
}
