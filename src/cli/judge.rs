//! `chuhe judge`

use std::io::{self, Write};

use serde::Serialize;

use super::Failure;
use super::args::RulesArgs;
use super::input::{GameArgs, Origin, WordingArgs};
use crate::language::{Phrase, say};
use crate::rules::{Game, Reason};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    games: GameArgs,
    /// After a repetition, class each move of the cycle: check, chase of what, or idle
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    wording: WordingArgs,
    /// Print a JSON object on a line for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Serialize)]
struct Ruling<'a> {
    #[serde(flatten)]
    origin: Option<Origin<'a>>,
    result: String,
    reason: Option<&'static str>,
    explanation: String,
    fen: Option<String>,
    plies: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cycle: Vec<String>,
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    let language = args.wording.language();
    args.games.language = language;
    let mut out = io::stdout().lock();
    let count = args.games.each_numbered(|origin, record| {
        let mut game = record.game();
        game.set_rules(args.rules.rules());
        let mut ruling = Ruling::new(origin, &game, &args);
        if record.is_heading() {
            (ruling.explanation, ruling.fen) = (say::only_a_heading()[language].to_owned(), None);
        }
        if args.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&ruling).map_err(Failure::job)?)?);
        }
        writeln!(out, "{} {}", ruling.result, ruling.explanation)?;
        Ok(ruling.cycle.iter().try_for_each(|classed| writeln!(out, "{classed}"))?)
    })?;
    count.verdict()
}

impl<'a> Ruling<'a> {
    fn new(origin: Option<Origin<'a>>, game: &Game, args: &Args) -> Self {
        let outcome = game.outcome();
        let (language, notation) = (args.wording.language(), args.wording.notation());
        let goes_on = || say::goes_on(game.position().side_to_move());
        let cycle = args.explain.then(|| game.final_cycle()).flatten();
        let classed =
            cycle.into_iter().flat_map(|it| it.explain(|from, mv| notation.text(from, mv)));
        Self {
            origin,
            result: outcome.as_ref().map_or("*".to_owned(), |outcome| outcome.result.to_string()),
            reason: outcome.as_ref().map(|outcome| name(&outcome.reason)),
            explanation: outcome.map_or_else(goes_on, |outcome| outcome.text())[language]
                .to_owned(),
            fen: Some(game.fen().to_string()),
            plies: game.plies(),
            cycle: classed.map(|line| line[language].to_owned()).collect(),
        }
    }
}

fn name(reason: &Reason) -> &'static str {
    match reason {
        Reason::Checkmate => "checkmate",
        Reason::Stalemate => "stalemate",
        Reason::PerpetualCheck => "perpetual_check",
        Reason::PerpetualChase { .. } => "perpetual_chase",
        Reason::MutualCheck => "mutual_check",
        Reason::MutualChase => "mutual_chase",
        Reason::Repetition => "repetition",
        Reason::MoveLimit => "move_limit",
        Reason::DeadMaterial => "dead_material",
    }
}
