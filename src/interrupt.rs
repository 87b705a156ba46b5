//! Holding Ctrl-C back while something must be finished or undone. These are the process's only signal handlers.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// What a shell reports for a program that Ctrl-C has stopped.
const EXIT_CODE: i32 = 130;

struct Handler {
    deferrals: Mutex<usize>,
    may_exit: Arc<AtomicBool>,
    is_pressed: Arc<AtomicBool>,
}

static HANDLER: LazyLock<Handler> = LazyLock::new(|| {
    let handler = Handler { deferrals: Mutex::new(0), may_exit: Arc::new(true.into()), is_pressed: Arc::default() };
    // Where the system refuses a handler, Ctrl-C simply acts at once.
    let _ = flag::register(SIGINT, handler.is_pressed.clone());
    let _ = flag::register_conditional_shutdown(SIGINT, EXIT_CODE, handler.may_exit.clone());
    handler
});

/// While any of these lives, Ctrl-C only takes note. The process ends when the last one is dropped.
pub(crate) struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        count_deferrals(1);
        Self(())
    }

    /// Whether Ctrl-C is waiting.
    pub fn is_interrupted(&self) -> bool {
        HANDLER.is_pressed.load(Ordering::SeqCst)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        count_deferrals(-1);
    }
}

fn count_deferrals(change: isize) {
    let mut deferrals = HANDLER.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
    *deferrals = deferrals.saturating_add_signed(change);
    HANDLER.may_exit.store(*deferrals == 0, Ordering::SeqCst);
    if *deferrals == 0 && HANDLER.is_pressed.load(Ordering::SeqCst) {
        std::process::exit(EXIT_CODE);
    }
}

/// Makes a write past `ulimit -f` fail like any other, where it would kill us with a file half written.
pub(crate) fn survive_size_quota() {
    #[cfg(unix)]
    {
        static HANDLED: std::sync::Once = std::sync::Once::new();
        HANDLED.call_once(|| drop(flag::register(signal_hook::consts::SIGXFSZ, Arc::default())));
    }
}
