//! `chuhe`, with no subcommand

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::Failure;
use super::failure::note;
use crate::protocol::{self, Startup};

#[derive(clap::Args)]
pub struct Args {
    /// An engine option's starting value, over that in chuhe.ini beside the program; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<OsString>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut startup = Startup::default();
    if let Ok(program) = std::env::current_exe() {
        startup.read_file(&program.with_file_name("chuhe.ini"));
    }
    for pair in &args.option {
        let set = startup.set(pair.as_encoded_bytes(), Path::new(""));
        set.map_err(|why| Failure::Input(format!("bad --option: {why}")))?;
    }
    if io::stdin().is_terminal() {
        note(
            "Chuhe is waiting for a GUI's ucci or uci. Type quit, then try chuhe play or chuhe --help.",
        );
    }
    keep_heap_small();
    protocol::serve(startup).map_err(|why| Failure::Job(format!("cannot start a thread: {why}")))
}

/// Left alone, glibc reserves 64 MiB of addresses for each thread, which under a memory cap crowds
/// out the table, and keeps freed tables for itself. The search allocates too little to gain from either.
#[allow(unsafe_code)]
fn keep_heap_small() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the calls take no pointer, and no other thread has started.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
