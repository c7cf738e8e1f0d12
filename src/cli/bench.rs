//! `chuhe bench`

use std::io::{self, Write};

use super::Failure;
use super::args::RulesArgs;
use super::failure::note;
use crate::engine::bench::Bench;
use crate::eval::Kernel;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    note(format_args!("kernel: {}", Kernel::chosen().map_err(Failure::input)?.name()));
    let bench = Bench::run(args.rules.rules()).map_err(Failure::job)?;
    Ok(writeln!(io::stdout(), "{bench}")?)
}
