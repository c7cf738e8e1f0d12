//! `chuhe book`

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use super::args::{NetworkArg, all_cores, network_or_built_in};
use super::failure::{note, stdout};
use super::input::{GameArgs, InputEncoding, NotationArg};
use super::progress::Progress;
use crate::book::{Book, BookMove, Builder, Check, Growth, opening_name};
use crate::eval::Network;
use crate::record::Notation;
use crate::storage::{Output, OutputRule, starts_with};

/// The most moves that a search keeps in a position.
const WIDTH: NonZeroUsize = NonZeroUsize::new(4).unwrap();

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
    /// Search a book's positions, drop the moves that lose ground, and extend it
    Check(CheckArgs),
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
    /// Then check the book, as `book check` does
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::Args)]
struct CheckArgs {
    /// A book of Chuhe's
    book: PathBuf,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Checking")]
struct SearchArgs {
    /// First extend the book by searching so many positions where its lines end or may be left
    #[arg(long, value_name = "N", default_value_t = 0)]
    extend: usize,
    /// The nodes to search in each position
    #[arg(long, value_name = "N", default_value = "100000")]
    nodes: NonZeroU64,
    /// How far a move that is played may score below the best, where a horse is about 400
    #[arg(long, value_name = "SCORE", default_value_t = 70)]
    margin: u16,
    /// A network other than the built-in one
    #[arg(long, value_name = "FILE")]
    evalfile: Option<PathBuf>,
}

impl SearchArgs {
    fn check(&self, book: &Book) -> Result<Book, Failure> {
        let network = network_or_built_in(self.evalfile.as_deref())?;
        let (nodes, margin) = (self.nodes.get(), self.margin);
        // Several lines take more nodes than one, and a move that no master vouches for must do better.
        let growth = Growth {
            positions: self.extend,
            nodes: nodes.saturating_mul(2),
            width: WIDTH,
            margin: margin / 2,
        };
        let book = extended(book, growth, &network)?;
        let mut progress = Progress::new("positions");
        let show = |done, all| progress.show(done as u64, all as u64, || "checking".to_owned());
        Check { nodes, margin, threads: all_cores() }
            .check(&book, &network, show)
            .map_err(Failure::job)
    }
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
    #[arg(long, value_name = "N", default_value_t = WIDTH)]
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
        Command::Check(args) => check(args),
    }
}

fn build(args: BuildArgs) -> Result<(), Failure> {
    let output = args.out.claim(&[&args.files, args.search.evalfile.as_slice()].concat())?;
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
    let is_checked = args.check || args.search.extend > 0;
    save(&if is_checked { args.search.check(&book)? } else { book }, &output)?;
    count.verdict()
}

fn check(args: CheckArgs) -> Result<(), Failure> {
    let inputs = [std::slice::from_ref(&args.book), args.search.evalfile.as_slice()].concat();
    let output = args.out.claim(&inputs)?;
    let book = Book::load(&args.book).map_err(Failure::input)?;
    if !book.is_chuhes() {
        let name = args.book.display();
        return Err(Failure::Input(format!(
            "{name} is ElephantEye's, whose keys cannot be converted"
        )));
    }
    save(&args.search.check(&book)?, &output)
}

fn show(args: ShowArgs) -> Result<(), Failure> {
    let book = args.book.as_deref().map_or_else(|| Ok(Book::built_in()), Book::load);
    let book = book.map_err(Failure::input)?;
    let game = args.game.one()?.game();
    let (position, choices) = (game.position(), book.moves(game.position()));
    if let Some(name) = opening_name(&game) {
        note(format_args!("{} ({})", name.english, name.chinese));
    }
    if choices.iter().all(|choice| choice.weight == 0) {
        note("the book has no move for this position");
    }
    let total: f64 = choices.iter().map(|choice| f64::from(choice.weight)).sum();
    let mut out = io::stdout().lock();
    for choice in choices.into_iter().filter(|choice| choice.weight > 0 || choice.games() > 0) {
        let (mv, weight) = (choice.mv, choice.weight);
        let share = 100.0 * f64::from(weight) / total.max(1.0);
        let text = |notation: Notation| notation.text(position, mv);
        let figures = format!("{weight:>8} {share:>5.1}%");
        let line = match args.notation {
            Some(notation) => format!("{} {figures}", text(notation.into())),
            None => format!("{mv} {figures}  {}  {}", text(Notation::Wxf), text(Notation::Chinese)),
        };
        writeln!(out, "{line}{}", evidence(choice))?;
    }
    Ok(())
}

/// What the book has of a move's games and score.
fn evidence(choice @ BookMove { wins, draws, losses, score, .. }: BookMove) -> String {
    let games = Some(choice.games()).filter(|&games| games > 0);
    let games = games.map(|games| format!("  games {games} (+{wins} ={draws} -{losses})"));
    games.into_iter().chain(score.map(|score| format!("  score {score:+}"))).collect()
}

fn grow(args: GrowArgs) -> Result<(), Failure> {
    let output = args.out.claim(args.network.evalfile.as_slice())?;
    let (positions, nodes) = (args.positions.get(), args.nodes.get());
    let growth = Growth { positions, nodes, width: args.width, margin: args.margin };
    save(&extended(&Book::EMPTY, growth, &args.network.load()?)?, &output)
}

fn extended(book: &Book, growth: Growth, network: &Arc<Network>) -> Result<Book, Failure> {
    let (mut progress, Growth { positions, nodes, .. }) = (Progress::new("positions"), growth);
    let show =
        |done| progress.show(done as u64, positions as u64, || format!("{nodes} nodes each"));
    growth.grow(book, Arc::clone(network), show).map_err(Failure::job)
}

fn save(book: &Book, output: &Output) -> Result<(), Failure> {
    let name = output.path().display();
    output
        .replace(|file| file.write_all(&book.to_bytes()))
        .map_err(|why| Failure::Job(format!("cannot write {name}: {why}")))?;
    let (moves, positions) = (book.move_count(), book.position_count());
    Ok(writeln!(stdout(), "{name}: {moves} moves in {positions} positions")?)
}
