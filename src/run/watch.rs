//! Gives a run a thread of its own, with a deep stack and its own count of memory, and keeps time beside it.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::{Ending, Failure, Outcome, explain};
use crate::interpreter::{Alarm, Limits};
use crate::source::{DEEP_STACK_BYTES, Diagnostic};

/// How often a run looks at the clock and shows the output that it has buffered.
const HEARTBEAT: Duration = Duration::from_millis(50);
/// A run that ignores its alarm for this much longer than its whole time limit is given up on.
const GRACE: Duration = Duration::from_secs(5);

/// `work` sends its outcome, and then frees its memory, which takes time that only a caller who `waits` spends.
pub(super) fn watch(
    limits: Limits,
    waits: bool,
    work: impl FnOnce(Alarm, Sender<Outcome>) + Send + 'static,
) -> Outcome {
    let (alarm, (sender, receiver)) = (Alarm::default(), mpsc::channel());
    let shared = alarm.clone();
    let worker = match thread::Builder::new().stack_size(DEEP_STACK_BYTES).spawn(move || work(shared, sender)) {
        Ok(worker) => worker,
        Err(error) => return Ending::BadInput(Diagnostic::input(format!("cannot start a run: {error}"))).into(),
    };
    let mut silence = Duration::ZERO;
    loop {
        match receiver.recv_timeout(HEARTBEAT) {
            Ok(outcome) => {
                waits.then(|| worker.join());
                return outcome;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ending::Unsupported(Failure::internal()).into(),
        }
        silence = if alarm.ring() { Duration::ZERO } else { silence + HEARTBEAT };
        // A thread cannot be killed. This one stops when it next looks at the clock, or when the process ends.
        if limits.time.is_some_and(|allowed| silence > allowed.saturating_add(GRACE)) {
            return explain::out_of_time(limits).into();
        }
    }
}
