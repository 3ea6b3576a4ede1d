//! Work on scoped threads.

use std::panic;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ScopedJoinHandle};

/// Waits for a thread's result. If it panicked, so does the caller.
pub(crate) fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread
        .join()
        .unwrap_or_else(|cause| panic::resume_unwind(cause))
}

/// `work` applied to every item on up to `jobs` threads, in the order of the items.
pub(crate) fn map<T: Send, U: Send>(
    jobs: usize,
    items: Vec<T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let threads = jobs.min(items.len());
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain =
        || Vec::from_iter(std::iter::from_fn(next).map(|(index, item)| (index, work(item))));
    let mut done = thread::scope(|scope| {
        // A thread that the system refuses only leaves more work to the others.
        let spawned: Vec<_> = (1..threads)
            .flat_map(|_| thread::Builder::new().spawn_scoped(scope, drain))
            .collect();
        let mut done = drain();
        done.extend(spawned.into_iter().flat_map(join));
        done
    });
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
