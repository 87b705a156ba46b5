//! Work spread over threads, with the results handed over in order.

use std::num::NonZeroUsize;
use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// How far the workers may run ahead of a slow item, which bounds the results that wait in memory.
const MAX_LEAD: usize = 256;
const MAX_JOBS: usize = 64;

/// Calls `work` on `jobs` threads, by default one for each core, and `accept` on this one.
pub(super) fn in_order<T: Sync, R: Send>(
    items: &[T],
    jobs: Option<NonZeroUsize>,
    work: impl Fn(&T) -> R + Sync,
    mut accept: impl FnMut(R),
) {
    let jobs = jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let jobs = if cfg!(target_family = "wasm") { 1 } else { jobs.min(MAX_JOBS).min(items.len()) };
    if jobs == 1 {
        return items.iter().map(work).for_each(accept);
    }
    let (queue, promises) = sync_channel(MAX_LEAD);
    let pending = Mutex::new(items.iter());
    // The promise joins the queue under the lock, so the queue is in the order of the items.
    let take = || {
        let mut pending = pending.lock().unwrap_or_else(PoisonError::into_inner);
        let (item, (promise, result)) = (pending.next()?, sync_channel(1));
        queue.send(result).ok().map(|()| (item, promise))
    };
    let serve = || {
        while let Some((item, promise)) = take() {
            let _ = promise.send(work(item));
        }
    };
    thread::scope(|scope| {
        // The work is shared among as many threads as the system will give.
        if (0..jobs).filter(|_| thread::Builder::new().spawn_scoped(scope, serve).is_ok()).count() == 0 {
            return items.iter().map(&work).for_each(&mut accept);
        }
        promises.into_iter().take(items.len()).map_while(|result| result.recv().ok()).for_each(&mut accept);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_their_items() {
        for count in [0, 1, 3 * MAX_LEAD] {
            let (items, mut results): (Vec<usize>, _) = ((0..count).collect(), Vec::new());
            in_order(&items, NonZeroUsize::new(4), |&item| item, |result| results.push(result));
            assert_eq!(results, items);
        }
    }
}
