//! `chuhe learn`

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;

use super::args::{all_cores, fraction, network_or_built_in, warn};
use super::progress::Progress;
use super::selfplay::StartsArgs;
use super::shape::ShapeArgs;
use super::{Failure, train};
use crate::arena::Pairs;
use crate::storage::OutputRule;
use crate::train::learn::{Event, Folder, Generation, Learning};
use crate::train::{Anchor, TargetWeights};

const HEADING: &str = "generation    positions   trained on    hours     loss             Elo";

#[derive(clap::Args)]
pub struct Args {
    /// The folder, in which best.net is the champion. The same command again resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The first champion [default: the built-in network]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// Stop this run after so many hours [default: never]
    #[arg(long, value_name = "H", value_parser = hours)]
    hours: Option<Duration>,
    /// Begin even though that replaces files in DIR
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    starts: StartsArgs,
    /// Games for each generation [default: half of all so far, from 100000 to 300000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(10..))]
    games: Option<u32>,
    /// Nodes for the first look at each move in those games; one that is taken back gets more
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// Let every move stand. Such games want more nodes, such as 600
    #[arg(long)]
    no_take_backs: bool,
    /// The newest megabytes of games are trained on; one holds about 160,000 positions
    #[arg(long, value_name = "MB", default_value = "600")]
    window: NonZeroU32,
    /// Past so many megabytes of games, the oldest files are removed
    #[arg(long, value_name = "MB", default_value = "2000")]
    disk: NonZeroU32,
    /// Passes over the window in each generation
    #[arg(long, value_name = "N", default_value = "2")]
    epochs: NonZeroU32,
    /// The highest learning rate in each generation's training
    #[arg(long, default_value_t = 0.001, value_parser = fraction)]
    rate: f32,
    /// The weight of each later search's score in the target, against that of the one before it
    #[arg(long, value_name = "WEIGHT", default_value_t = 0.8, value_parser = fraction)]
    hindsight: f32,
    /// The weight of the last candidate's own score in each target
    #[arg(long, value_name = "WEIGHT", default_value_t = 0.5, value_parser = fraction)]
    anchor: f32,
    /// What that weight comes to as the last horses, chariots and cannons go
    #[arg(long, value_name = "WEIGHT", default_value_t = 1.0, value_parser = fraction)]
    ending_anchor: f32,
    /// Games between the candidate and the champion
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(2..))]
    test_games: u32,
    /// Nodes a move in those games
    #[arg(long, value_name = "N", default_value = "4000")]
    test_nodes: NonZeroU64,
    /// Chooses the starts, the openings and the order of training
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    shape: ShapeArgs,
}

fn hours(text: &str) -> Result<Duration, &'static str> {
    let time =
        text.parse().ok().and_then(|hours: f64| Duration::try_from_secs_f64(3600.0 * hours).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of hours above 0, such as 0.5")
}

pub fn run(args: Args) -> Result<(), Failure> {
    let deadline = args.hours.and_then(|hours| Instant::now().checked_add(hours));
    let first = network_or_built_in(args.from.as_deref())?;
    let starts = args.starts.load()?;
    let rule = OutputRule::new(args.starts.starts.iter().chain(&args.from), args.force);
    let mut folder = Folder::open(&args.out, &first, &rule, &warn)?;
    let generations = &folder.state.generations;
    let bytes = |megabytes: NonZeroU32| u64::from(megabytes.get()) << 20;
    let learning = Learning {
        starts,
        seed: args.seed,
        games: args.games,
        nodes: args.nodes,
        take_backs: !args.no_take_backs,
        shape: args.shape.applied_to(folder.network(generations.len())?.shape()),
        epochs: args.epochs,
        rate: args.rate,
        weights: TargetWeights { hindsight: args.hindsight, ..TargetWeights::USUAL },
        anchor: Anchor { middlegame: args.anchor, ending: args.ending_anchor },
        window_bytes: bytes(args.window),
        disk_bytes: bytes(args.disk),
        test_games: args.test_games.try_into().expect("the parser refuses 0"),
        test_nodes: args.test_nodes,
        threads: args.threads.and_then(|it| NonZeroUsize::new(it.into())).unwrap_or_else(all_cores),
        deadline,
    };

    // The learning matters more than its table, so it goes on if nobody reads that.
    let print = |line: &str| drop(writeln!(io::stdout(), "{line}"));
    print(HEADING);
    (1..=generations.len()).for_each(|count| print(&row(&generations[..count])));
    let mut shown = None;
    learning.run(&mut folder, &warn, &mut |number, event| {
        // Each step has its own unit, and a bar of its own.
        let unit = match event {
            Event::Playing(..) => "games",
            Event::Training(_) => "positions",
            Event::Testing(_) => "test games",
            Event::Ended(_) => "generations",
        };
        shown.take_if(|(last, _)| *last != unit);
        let (_, progress) = shown.get_or_insert_with(|| (unit, Progress::new(unit)));
        match event {
            Event::Playing(count, games) => progress.show(count.games, games.into(), || {
                format!("generation {number}, {} positions", count.positions)
            }),
            Event::Training(event) => train::show(progress, event),
            Event::Testing(standings) => {
                progress.show(standings.games(), standings.scheduled, || standings.headline());
            }
            Event::Ended(generations) => print(&row(generations)),
        }
    })?;
    drop(shown);
    print(&format!(
        "{} is generation {}",
        args.out.join("best.net").display(),
        folder.state.champion()
    ));
    Ok(())
}

/// The table's row for the last of `generations`.
fn row(generations: &[Generation]) -> String {
    let (number, played) =
        (generations.len(), generations.iter().map(|it| it.played.positions).sum::<u64>());
    let last @ Generation { trained, .. } = generations[number - 1];
    let elo = Pairs(last.pairs).estimate().map_or("-".to_owned(), |elo| elo.to_string());
    format!(
        "{number:>10} {played:>12} {:>12} {:>8.2} {:>8.5} {elo:>15}  {}",
        trained.positions,
        last.seconds / 3600.0,
        trained.held_out_loss,
        if last.is_promoted() { "promoted" } else { "needs more games" },
    )
}
