//! Sharing jobs among threads.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

/// Does each job on whichever thread is free, and gives the results in the order of the jobs.
pub fn map<J, R: Send>(
    threads: NonZeroUsize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    let (jobs, results) = (Mutex::new(jobs.enumerate()), Mutex::new(Vec::new()));
    let next = || jobs.lock().expect("no job has panicked").next();
    let serve = || {
        while let Some((number, job)) = next() {
            let result = work(job);
            results.lock().expect("no job has panicked").push((number, result));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get() {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, serve);
        }
        serve();
    });
    let mut results = results.into_inner().expect("no job has panicked");
    results.sort_unstable_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
