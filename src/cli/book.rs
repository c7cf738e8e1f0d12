//! `chuhe book`

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use super::Failure;
use super::args::NetworkArg;
use super::failure::{note, stdout};
use super::input::{GameArgs, InputEncoding, NotationArg};
use super::progress::Progress;

use crate::book::{Book, Builder, Growth};
use crate::record::Notation;
use crate::storage::{Output, OutputRule, starts_with};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a book from games, weighted by their results
    Build(BuildArgs),
    /// List a position's moves in a Chuhe book or an ElephantEye BOOK.DAT
    Show(ShowArgs),
    /// Make a book by search alone
    Grow(GrowArgs),
}

#[derive(clap::Args)]
struct OutArgs {
    /// The book to write
    #[arg(long, value_name = "BOOK")]
    out: PathBuf,
    /// Replace it even if it is not a book
    #[arg(long)]
    force: bool,
}

impl OutArgs {
    fn claim(&self, inputs: &[PathBuf]) -> Result<Output, Failure> {
        Ok(OutputRule::new(inputs, self.force).claim(&self.out, starts_with(Book::MAGIC))?)
    }
}

#[derive(clap::Args)]
struct BuildArgs {
    /// Records in any format that convert reads; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    out: OutArgs,
    /// The plies to take from each game
    #[arg(long, value_name = "N", default_value = "40")]
    plies: NonZeroUsize,
    /// Keep only moves that were played in so many games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    #[command(flatten)]
    input: InputEncoding,
}

#[derive(clap::Args)]
struct ShowArgs {
    /// The book [default: the built-in one]
    book: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    /// How to write moves [default: in ICCS, WXF and Chinese]
    #[arg(long, value_enum, ignore_case = true)]
    notation: Option<NotationArg>,
}

#[derive(clap::Args)]
struct GrowArgs {
    #[command(flatten)]
    out: OutArgs,
    /// The positions to search
    #[arg(long, value_name = "N", default_value = "200")]
    positions: NonZeroUsize,
    /// The nodes to search in each
    #[arg(long, value_name = "N", default_value = "1000000")]
    nodes: NonZeroU64,
    /// The most moves to keep in a position
    #[arg(long, value_name = "N", default_value = "4")]
    width: NonZeroUsize,
    /// How far a move may score below the best, where a horse is about 400
    #[arg(long, value_name = "SCORE", default_value_t = 25)]
    margin: u16,
    #[command(flatten)]
    network: NetworkArg,
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        Command::Build(args) => build(args),
        Command::Show(args) => show(args),
        Command::Grow(args) => grow(args),
    }
}

fn build(args: BuildArgs) -> Result<(), Failure> {
    let output = args.out.claim(&args.files)?;
    let mut builder = Builder::new(args.plies.get());
    let count = args.input.read_games(&args.files, |record| {
        builder.add(&record);
        Ok(())
    })?;
    let book = builder.finish(args.min_games);
    if book.move_count() == 0 {
        count.verdict()?;
        return Err(Failure::input("no move of these games qualifies, so no book was written"));
    }
    save(&book, &output)?;
    count.verdict()
}

fn show(args: ShowArgs) -> Result<(), Failure> {
    let book = args.book.as_deref().map_or_else(|| Ok(Book::built_in()), Book::load);
    let book = book.map_err(Failure::input)?;
    let position = args.game.one()?.game().position().clone();
    let choices = book.choices(&position);
    if choices.is_empty() {
        note("the book has no move for this position");
    }
    let total: f64 = choices.iter().map(|choice| f64::from(choice.weight)).sum();
    let mut out = io::stdout().lock();
    for choice in choices {
        let (mv, weight) = (choice.mv, choice.weight);
        let share = 100.0 * f64::from(weight) / total;
        let text = |notation: Notation| notation.text(&position, mv);
        let figures = format!("{weight:>8} {share:>5.1}%");
        match args.notation {
            Some(notation) => writeln!(out, "{} {figures}", text(notation.into()))?,
            None => writeln!(
                out,
                "{mv} {figures}  {}  {}",
                text(Notation::Wxf),
                text(Notation::Chinese)
            )?,
        }
    }
    Ok(())
}

fn grow(args: GrowArgs) -> Result<(), Failure> {
    let output = args.out.claim(args.network.evalfile.as_slice())?;
    let network = args.network.load()?;
    let (positions, nodes) = (args.positions.get(), args.nodes.get());
    let growth = Growth { positions, nodes, width: args.width, margin: args.margin };
    let mut progress = Progress::new("positions");
    let book = growth
        .grow(network, |done| {
            progress.show(done as u64, positions as u64, || format!("{nodes} nodes each"));
        })
        .map_err(Failure::job)?;
    drop(progress);
    save(&book, &output)
}

fn save(book: &Book, output: &Output) -> Result<(), Failure> {
    let name = output.path().display();
    output
        .replace(|file| file.write_all(&book.to_bytes()))
        .map_err(|why| Failure::Job(format!("cannot write {name}: {why}")))?;
    let (moves, positions) = (book.move_count(), book.position_count());
    Ok(writeln!(stdout(), "{name}: {moves} moves in {positions} positions")?)
}
