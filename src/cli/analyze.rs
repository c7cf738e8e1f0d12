//! `chuhe analyze`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::Failure;
use super::args::RulesArgs;
use super::effort::{EffortArgs, engine_with};
use super::failure::{catch_interrupts, note, stdout};
use super::input::{EncodingArg, GameArgs, LanguageArg, NotationArg};
use super::progress::Progress;
use crate::engine::{Engine, Options, Task};
use crate::language::{Language, say};
use crate::record::Record;
use crate::review::Review;
use crate::storage::OutputRule;
use crate::study::{Method, ReviewFolder, ReviewJson, ReviewStyle};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("games").args(["files", "moves"]).required(true))]
pub struct Args {
    #[command(flatten)]
    games: GameArgs,
    /// The folder for games.pgn and report.html; the same command resumes there
    #[arg(long, value_name = "DIR", required_unless_present = "json")]
    out: Option<PathBuf>,
    /// Replace whatever the folder holds, even a review of other games
    #[arg(long)]
    force: bool,
    /// Print each review as a line of JSON, instead of a summary
    #[arg(long)]
    json: bool,
    /// How to write moves
    #[arg(long, value_enum, ignore_case = true, default_value_t = NotationArg::Chinese)]
    notation: NotationArg,
    /// The language of the summary and of games.pgn; the page has both
    #[arg(long, value_enum, ignore_case = true, default_value_t = LanguageArg::En)]
    lang: LanguageArg,
    /// The encoding of games.pgn; XiangQi Wizard needs gbk
    #[arg(long, value_enum, ignore_case = true, default_value_t = EncodingArg::Utf8)]
    encoding: EncodingArg,
    /// The threads that search
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    let language = args.lang.into();
    args.games.language = language;
    let mut records = Vec::new();
    let count = args.games.each(|record| {
        records.push(record);
        Ok(())
    })?;
    if records.is_empty() {
        return count.verdict().and(Err(Failure::input("there is no game to review")));
    }
    let options = Options {
        threads: args.threads,
        use_book: false,
        rules: args.rules.rules(),
        ..Options::default()
    };
    let search = say::review_method(env!("CARGO_PKG_VERSION"), args.effort.describe());
    let method = Method::new(&search.english, options.rules);
    let mut engine = engine_with(options)?;
    let (notation, rule) = (args.notation.into(), OutputRule::new(&args.games.files, args.force));
    let style = ReviewStyle { notation, encoding: args.encoding.into(), language, method: search };
    let open = |path| ReviewFolder::open(path, &rule, &records, &method, style);
    let mut folder = args.out.as_deref().map(open).transpose()?;
    folder
        .iter()
        .flat_map(|folder| &folder.warning)
        .for_each(|it| note(format_args!("warning: {it}")));

    let games = records.len();
    let reviews = review_all(records, &mut engine, &args.effort.task(), folder.as_mut(), language)?;
    let done: Vec<_> = reviews.iter().flatten().collect();
    if done.is_empty() {
        return Err(Failure::job("interrupted before any game was done"));
    }
    let written = folder.map(|folder| folder.finish(&done)).transpose().map_err(Failure::job)?;

    let mut out = stdout();
    for (number, review) in (1_u64..).zip(&reviews).filter_map(|(n, it)| Some((n, it.as_ref()?))) {
        match args.json {
            true => {
                let json = serde_json::to_string(&ReviewJson::new(review, &method));
                writeln!(out, "{}", json.map_err(Failure::job)?)?;
            }
            false => {
                writeln!(out, "{}", &say::game(number, review.summary_text(notation))[language])?
            }
        }
    }
    if let Some([pgn, page]) = written.filter(|_| !args.json) {
        writeln!(out, "{}", &say::wrote(pgn.display(), page.display())[language])?;
    }
    if done.len() < games {
        let advice = if args.out.is_some() { "; the same command resumes" } else { "" };
        return Err(Failure::Job(format!(
            "interrupted after {} of {games} games{advice}",
            done.len()
        )));
    }
    count.verdict()
}

/// A review for each game: an earlier run's, or a new one unless the user interrupts first.
fn review_all(
    records: Vec<Record>,
    engine: &mut Engine,
    task: &Task,
    mut folder: Option<&mut ReviewFolder>,
    language: Language,
) -> Result<Vec<Option<Review>>, Failure> {
    let interrupt = catch_interrupts()?;
    let mut reviews: Vec<_> = records.iter().map(|game| folder.as_ref()?.earlier(game)).collect();
    let games = records.len();
    let to_do: Vec<_> =
        records.into_iter().enumerate().filter(|(at, _)| reviews[*at].is_none()).collect();
    let (total, mut done): (u64, _) =
        (to_do.iter().map(|(_, game)| game.moves().len() as u64).sum(), 0);
    if to_do.len() < games {
        note(format_args!("{}", &say::resuming(games - to_do.len(), games)[language]));
    }
    note(format_args!("{}", &say::reviewing(total)[language]));
    let mut progress = Progress::new("moves");
    for (at, record) in to_do {
        let step = || {
            done += 1;
            progress.show(done, total, || format!("game {} of {games}", at + 1));
        };
        reviews[at] = Review::until(record, engine, task, interrupt, step).map_err(Failure::job)?;
        let Some(review) = &reviews[at] else { break };
        if let Some(folder) = &mut folder {
            folder.add(review, reviews.iter().flatten()).map_err(Failure::job)?;
        }
    }
    Ok(reviews)
}
