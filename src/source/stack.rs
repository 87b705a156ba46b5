//! A native stack deep enough for the most deeply nested source and values that we accept.

use std::time::Duration;
use std::{io, panic, thread};

use super::Diagnostic;

/// Only the pages that are touched take up memory. In a browser there is one stack, which the linker sizes.
pub(crate) const DEEP_STACK_BYTES: usize = if cfg!(target_family = "wasm") { 16 << 20 } else { 128 << 20 };

pub(crate) fn deep_thread() -> thread::Builder {
    thread::Builder::new().stack_size(DEEP_STACK_BYTES)
}

/// Starts a thread. A busy system may refuse one until others end, so this tries again for about four seconds.
pub(crate) fn with_patience<T>(mut start: impl FnMut() -> io::Result<T>) -> Result<T, Diagnostic> {
    let mut pauses = (0..12).map(|doublings| Duration::from_millis(1 << doublings));
    loop {
        match (start(), pauses.next()) {
            (Ok(started), _) => return Ok(started),
            (Err(_), Some(pause)) => thread::sleep(pause),
            (Err(error), None) => {
                return Err(Diagnostic::input(format!("this computer would not start a thread: {error}"))
                    .help("Close some other programs, and try again."));
            }
        }
    }
}

/// Does `work` on a deep stack, and waits for it.
pub(crate) fn with_deep_stack<T: Send>(work: impl Fn() -> T + Sync) -> Result<T, Diagnostic> {
    if cfg!(target_family = "wasm") {
        return Ok(work());
    }
    thread::scope(|scope| {
        let worker = with_patience(|| deep_thread().spawn_scoped(scope, &work))?;
        Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
