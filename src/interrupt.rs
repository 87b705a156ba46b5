//! Holding Ctrl-C back while something must be finished or undone. This is the process's only signal handler.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// What a shell reports for a program that Ctrl-C has stopped.
const EXIT_CODE: i32 = 130;

struct State {
    deferrals: usize,
    is_pressed: bool,
}

static STATE: Mutex<State> = Mutex::new(State { deferrals: 0, is_pressed: false });

/// While any of these lives, Ctrl-C only takes note. The process ends when the last one is dropped.
pub(crate) struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        static INSTALL: Once = Once::new();
        // If a program that embeds us has a handler of its own, that one stays in charge.
        INSTALL.call_once(|| drop(ctrlc::set_handler(|| change(|state| state.is_pressed = true))));
        change(|state| state.deferrals += 1);
        Self(())
    }

    /// Whether Ctrl-C is waiting.
    pub fn is_interrupted(&self) -> bool {
        state().is_pressed
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        change(|state| state.deferrals -= 1);
    }
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn change(edit: impl FnOnce(&mut State)) {
    let mut state = state();
    edit(&mut state);
    if state.is_pressed && state.deferrals == 0 {
        std::process::exit(EXIT_CODE);
    }
}
