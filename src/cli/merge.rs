//! `chuhe merge`

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::failure::note;
use crate::arena;

#[derive(clap::Args)]
pub struct Args {
    /// The folders that `chuhe match --shard I/N` wrote
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// The folder for the whole tournament
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace whatever the folder holds, even another tournament
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (standings, warnings) = arena::merge(&args.shards, &args.out, args.force)?;
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    if !standings.is_complete() {
        let (missing, all) = (standings.scheduled - standings.games(), standings.scheduled);
        note(format_args!("warning: {missing} of the {all} games are in none of these shards"));
    }
    Ok(write!(io::stdout(), "{standings}")?)
}
