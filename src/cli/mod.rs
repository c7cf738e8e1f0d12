//! The command line: one small file per subcommand, with arguments in, a library call, and output.

mod analyze;
mod args;
mod bench;
mod book;
mod calibrate;
mod convert;
mod effort;
mod endgame;
mod engine;
mod failure;
mod input;
mod judge;
mod learn;
mod merge;
mod perft;
mod play;
mod progress;
mod selfplay;
mod shape;
mod solve;
mod tournament;
mod train;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::eval::Kernel;
use failure::Failure;

/// A Xiangqi engine. With no subcommand it speaks UCCI or UCI on standard input and output.
#[derive(Parser)]
#[command(name = "chuhe", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Count the legal move sequences of a given length, or check a suite of counts
    Perft(perft::Args),
    /// Search fixed positions to a fixed depth, and print the node count and speed
    Bench(bench::Args),
    /// Rule on a game: mate, stalemate, repetition, the move limit or dead material
    Judge(judge::Args),
    /// Play a tournament between engines
    Match(Box<tournament::Args>),
    /// Join the shards of a tournament
    Merge(merge::Args),
    /// Play training games against itself
    Selfplay(selfplay::Args),
    /// Train a network on self-play games
    Train(train::Args),
    /// Play, train, test and promote networks until stopped
    Learn(learn::Args),
    /// Fit the chances of a win, a draw and a loss to self-play games
    Calibrate(calibrate::Args),
    /// Build, probe or check endgame tables
    Endgame(endgame::Args),
    /// Read game records in any format, and write them as PGN or move lines
    Convert(convert::Args),
    /// Make or inspect an opening book
    Book(book::Args),
    /// Look for a forced mate
    Solve(solve::Args),
    /// Review games: each move's loss, the better line, and a page to replay them
    Analyze(analyze::Args),
    /// Play a game against the engine in the terminal
    Play(play::Args),
}

/// Runs the program and gives its exit status.
pub fn main() -> ExitCode {
    run(Cli::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli) -> Result<(), Failure> {
    Kernel::chosen().map_err(Failure::input)?;
    match cli.command {
        Some(Command::Bench(args)) => bench::run(args),
        None => engine::run(cli.engine),
        Some(Command::Perft(args)) => perft::run(args),
        Some(Command::Judge(args)) => judge::run(args),
        Some(Command::Match(args)) => tournament::run(*args),
        Some(Command::Merge(args)) => merge::run(args),
        Some(Command::Selfplay(args)) => selfplay::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Learn(args)) => learn::run(args),
        Some(Command::Calibrate(args)) => calibrate::run(args),
        Some(Command::Endgame(args)) => endgame::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Book(args)) => book::run(args),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Analyze(args)) => analyze::run(args),
        Some(Command::Play(args)) => play::run(args),
    }
}
