//! A native stack deep enough for the most deeply nested source and values that we accept.

use std::{panic, thread};

/// Only the pages that are touched take up memory.
pub(crate) const DEEP_STACK_BYTES: usize = 128 << 20;

/// Does `work` on a thread with a deep stack, and waits for it.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(DEEP_STACK_BYTES).spawn_scoped(scope, work);
        worker.expect("the system can start a thread").join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
