//! The options that can fail, because they need memory or a file.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use super::Refusal;
use crate::eval::Network;
use crate::search::Searcher;

/// More than a thread's stack and move statistics take.
const THREAD_BYTES: usize = 4 << 20;
/// More than the rest of the program takes, with its longest lines and games.
const SPARE_BYTES: usize = 16 << 20;

/// Reserves, without touching it, what `threads` need beside the table. A small allocation that
/// fails ends the process, so a large one is made only if this much is left.
fn headroom(threads: NonZeroUsize) -> Option<Vec<u8>> {
    let mut room = Vec::new();
    let bytes = THREAD_BYTES.checked_mul(threads.get())?.checked_add(SPARE_BYTES)?;
    room.try_reserve_exact(bytes).ok()?;
    Some(std::hint::black_box(room))
}

pub fn resize_table(
    searcher: &mut Searcher,
    megabytes: usize,
    threads: NonZeroUsize,
) -> Result<(), Refusal> {
    let _room = headroom(threads);
    searcher.resize_table(megabytes).map_err(|why| Refusal(why.to_string()))
}

pub fn set_threads(
    searcher: &mut Searcher,
    old: NonZeroUsize,
    new: NonZeroUsize,
) -> Result<(), Refusal> {
    if new > old && headroom(new).is_none() {
        return Err(Refusal(format!("there is not enough memory for {new} threads")));
    }
    searcher.set_threads(new);
    Ok(())
}

pub fn load_network(path: Option<&Path>) -> Result<Arc<Network>, Refusal> {
    let Some(path) = path else { return Ok(Network::embedded()) };
    load("network", path, Network::load).map(Arc::new)
}

fn load<T, E: ToString>(
    what: &str,
    path: &Path,
    read: impl FnOnce(&Path) -> Result<T, E>,
) -> Result<T, Refusal> {
    // Opening a pipe or a terminal could wait for ever.
    let loaded = if path.exists() && !path.is_file() {
        Err("it is not a file".to_owned())
    } else {
        read(path).map_err(|why| why.to_string())
    };
    loaded.map_err(|why| Refusal(format!("cannot use the {what} {}: {why}", path.display())))
}
