//! Gives a run a thread of its own, with a deep stack and its own count of memory, and keeps time beside it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::{Ending, Failure, Outcome, explain};
use crate::interpreter::{Alarm, Limits};
use crate::source::{deep_thread, with_patience};

/// How often a run looks at the clock and shows the output that it has buffered.
const HEARTBEAT: Duration = Duration::from_millis(50);
/// A run that ignores its alarm for this much longer than its whole time limit is given up on.
const GRACE: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 5 });

/// `work` reports its outcome, and then frees its memory, which takes time that only a caller who `waits` spends.
pub(super) fn watch(
    limits: Limits,
    waits: bool,
    work: impl FnOnce(Alarm, &dyn Fn(Outcome)) + Clone + Send + 'static,
) -> Outcome {
    let (alarm, (sender, receiver)) = (Alarm::default(), mpsc::channel());
    let started = with_patience(|| {
        let (work, alarm, sender) = (work.clone(), alarm.clone(), sender.clone());
        deep_thread().spawn(move || work(alarm, &|outcome| drop(sender.send(outcome))))
    });
    if let Err(diagnostic) = started {
        return Outcome { never_started: true, ..Ending::BadInput(diagnostic).into() };
    }
    drop(sender);
    let mut silence = Duration::ZERO;
    loop {
        match receiver.recv_timeout(HEARTBEAT) {
            Ok(outcome) => {
                // The line closes when the thread ends.
                waits.then(|| receiver.recv());
                return outcome;
            }
            // The thread has panicked.
            Err(RecvTimeoutError::Disconnected) => return Ending::Unsupported(Failure::internal()).into(),
            Err(RecvTimeoutError::Timeout) => {}
        }
        silence = if alarm.ring() { Duration::ZERO } else { silence + HEARTBEAT };
        // A thread cannot be killed. This one stops when it next looks at the clock, or when the process ends.
        if limits.time.is_some_and(|allowed| silence > allowed.saturating_add(GRACE)) {
            return explain::out_of_time(limits).into();
        }
    }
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
        let gate = std::sync::Arc::new(std::sync::Barrier::new(2));
        let held = gate.clone();
        let outcome = watch(limits, true, move |_, _| _ = held.wait());
        gate.wait();
        assert!(matches!(outcome.ending, Ending::Limit(_)));
    }
}
