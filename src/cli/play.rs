//! `chuhe play`

use std::io;

use super::Failure;
use super::args::RulesArgs;
use super::effort::{EffortArgs, engine_with};
use super::input::{GameArgs, LanguageArg, NotationArg};
use crate::board::Side;
use crate::engine::Options;
use crate::language::{Language, say};
use crate::storage::OutputRule;
use crate::study::{BoardStyle, PlaySettings, TerminalGame};

#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.help("A saved game to go on with")))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Your side [default: the side to move]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<SideArg>,
    /// The engine's strength, from 0 for a beginner to 20 for its best
    #[arg(long, alias = "skill", value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(Options::FULL_SKILL)))]
    level: u8,
    /// [default: the system's]
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<LanguageArg>,
    /// How moves are shown and saved; you can type them in any notation
    #[arg(long, value_enum, ignore_case = true, default_value_t = NotationArg::Chinese)]
    notation: NotationArg,
    /// Draw the pieces as letters, for a terminal with no Chinese font
    #[arg(long)]
    letters: bool,
    /// Let `save` replace any file
    #[arg(long)]
    force: bool,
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

pub fn run(mut args: Args) -> Result<(), Failure> {
    let language = args.lang.map_or_else(system_language, Language::from);
    args.game.language = language;
    let mut game = args.game.one()?.game();
    game.set_rules(args.rules.rules());
    let engine = engine_with(Options {
        rules: game.rules(),
        skill: args.level,
        book_without_clock: true,
        ..Options::default()
    })?;
    let side = args.side.map_or(game.position().side_to_move(), |side| Side::BOTH[side as usize]);
    let settings = PlaySettings {
        side,
        game,
        opponent: say::chuhe_at_level(args.level),
        task: args.effort.task(),
        notation: args.notation.into(),
        language,
        style: BoardStyle { bottom: side, letters: args.letters },
        outputs: OutputRule::new(&args.game.files, args.force),
    };
    Ok(TerminalGame::new(settings, engine, anstream::stdout()).run(io::stdin().lock())?)
}

fn system_language() -> Language {
    let is_chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese { Language::Chinese } else { Language::English }
}
