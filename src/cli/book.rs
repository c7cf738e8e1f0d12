//! `chuhe book`

use super::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::input("this subcommand is not built yet"))
}
