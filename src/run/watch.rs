//! Gives a run a thread of its own, with a deep stack and its own count of memory, and keeps time beside it.

use std::cell::Cell;
use std::sync::Once;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use super::{Ending, Failure, Outcome, explain};
use crate::interpreter::{Alarm, Limits};
use crate::source::{DEEP_STACK_BYTES, Diagnostic};

/// How often a run looks at the clock and shows the output that it has buffered.
const HEARTBEAT: Duration = Duration::from_millis(50);
/// A run that ignores its alarm for this much longer than its whole time limit is given up on.
const GRACE: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 5 });

thread_local! {
    /// On a run's thread, the line to its watcher. `None` is sent for a panic.
    static WATCHER: Cell<Option<Sender<Option<Outcome>>>> = const { Cell::new(None) };
}

/// `work` reports its outcome, and then frees its memory, which takes time that only a caller who `waits` spends.
pub(super) fn watch(
    limits: Limits,
    waits: bool,
    work: impl FnOnce(Alarm, &dyn Fn(Outcome)) + Send + 'static,
) -> Outcome {
    if cfg!(panic = "abort") {
        contain_panics();
    }
    let (alarm, (sender, receiver)) = (Alarm::default(), mpsc::channel());
    let shared = alarm.clone();
    let worker = thread::Builder::new().stack_size(DEEP_STACK_BYTES).spawn(move || {
        WATCHER.set(Some(sender.clone()));
        work(shared, &|outcome| drop(sender.send(Some(outcome))));
    });
    if let Err(error) = worker {
        return Ending::BadInput(Diagnostic::input(format!("cannot start a run: {error}"))).into();
    }
    let mut silence = Duration::ZERO;
    loop {
        match receiver.recv_timeout(HEARTBEAT) {
            Ok(Some(outcome)) => {
                // The line closes when the thread ends.
                waits.then(|| receiver.recv());
                return outcome;
            }
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ending::Unsupported(Failure::internal()).into(),
            Err(RecvTimeoutError::Timeout) => {}
        }
        silence = if alarm.ring() { Duration::ZERO } else { silence + HEARTBEAT };
        // A thread cannot be killed. This one stops when it next looks at the clock, or when the process ends.
        if limits.time.is_some_and(|allowed| silence > allowed.saturating_add(GRACE)) {
            return explain::out_of_time(limits).into();
        }
    }
}

/// Where a panic would abort the process, a bug that one program meets must still not sink its whole class.
/// So a run's thread that panics tells its watcher, and then sleeps for good.
fn contain_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |cause| {
            usual(cause);
            if let Ok(Some(watcher)) = WATCHER.try_with(Cell::take) {
                drop(watcher.send(None));
                loop {
                    thread::park();
                }
            }
        }));
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_ends_only_its_own_run() {
        let outcome = watch(Limits::default(), true, |_, _| panic!("on purpose"));
        assert!(outcome.ending.diagnostic().unwrap().message.contains("bug of its own"));
    }

    #[test]
    fn a_run_that_never_answers_is_given_up_on() {
        let limits = Limits { time: Some(HEARTBEAT), ..Limits::default() };
        let (_keeps_it_waiting, never) = mpsc::channel::<()>();
        let outcome = watch(limits, true, move |_, _| never.recv().unwrap_or_default());
        assert!(matches!(outcome.ending, Ending::Limit(_)));
    }
}
