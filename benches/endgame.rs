//! The time, peak memory and size of building endgame tables from nothing:
//!
//! ```sh
//! cargo bench --bench endgame               # every ending with one attacker
//! cargo bench --bench endgame -- KNPvKAABB
//! ```

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("endgame-bench");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut build = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    build.args(["endgame", "build", "--out"]).arg(&folder).stdout(Stdio::null());
    build.args(std::env::args().skip(1).filter(|arg| arg != "--bench"));

    let start = Instant::now();
    if !build.status()?.success() {
        return Err("the build failed".into());
    }
    println!("{:.1} s on the clock", start.elapsed().as_secs_f64());
    #[cfg(unix)]
    print_usage();
    let sizes = fs::read_dir(&folder)?.map(|entry| Ok(entry?.metadata()?.len()));
    let sizes = sizes.collect::<std::io::Result<Vec<_>>>()?;
    let megabytes = sizes.iter().sum::<u64>() as f64 / 1e6;
    println!("{megabytes:.1} MB in {} files, in {}", sizes.len(), folder.display());
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn print_usage() {
    // SAFETY: `rusage` holds only integers, and the call writes nothing but that one value.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    println!("{:.1} s of processor time", seconds(usage.ru_utime) + seconds(usage.ru_stime));
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    println!("{:.0} MB of memory at the peak", usage.ru_maxrss as f64 * unit / 1e6);
}
