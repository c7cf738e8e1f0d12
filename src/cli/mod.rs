//! The command line: one small file per subcommand, with arguments in, a library call, and output.

mod args;
mod failure;
mod judge;
mod perft;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;

/// A Xiangqi engine. With no subcommand it speaks UCCI or UCI on standard input and output.
#[derive(Parser)]
#[command(name = "chuhe", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Count the legal move sequences of a given length, or check a suite of counts
    Perft(perft::Args),
    /// Rule on a game: mate, stalemate, repetition, the move limit or dead material
    Judge(judge::Args),
}

/// Runs the program and gives its exit status.
pub fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Perft(args) => perft::run(args),
        Command::Judge(args) => judge::run(args),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
