//! Sharing the entries of a large lock among the cores. No thread outlives the call, so a host may fork afterwards.

use std::panic::resume_unwind;
use std::thread;

/// With fewer entries, a thread saves too little to be worth starting.
const FEWEST_FOR_A_THREAD: usize = 256;

/// What the work gives for each item, in their order. `None` if it gives that for any.
pub(super) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> Option<R> + Sync) -> Option<Vec<R>> {
    let map_share = |share: &[T]| share.iter().map(&work).collect::<Option<Vec<R>>>();
    if cfg!(target_family = "wasm") || items.len() < 2 * FEWEST_FOR_A_THREAD {
        return map_share(items);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(items.len() / FEWEST_FOR_A_THREAD);
    let share_length = items.len().div_ceil(threads);
    let (own, others) = items.split_at(share_length);
    thread::scope(|scope| {
        let start = |share| (share, thread::Builder::new().spawn_scoped(scope, move || map_share(share)));
        let workers: Vec<_> = others.chunks(share_length).map(start).collect();
        let mut results = map_share(own)?;
        for (share, worker) in workers {
            results.extend(match worker {
                Ok(worker) => worker.join().unwrap_or_else(|panic| resume_unwind(panic))?,
                // The system may allow no more threads.
                Err(_) => map_share(share)?,
            });
        }
        Some(results)
    })
}
