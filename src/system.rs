//! The clock and chance of the system that we run on. A run gets them through its `Host`.

pub(crate) use platform::{Stopwatch, entropy};
#[cfg(target_family = "wasm")]
pub(crate) use platform::{admits_run, on_new_stack};

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::hash::{BuildHasher, RandomState};
    use std::time::{Duration, Instant, SystemTime};

    pub(crate) struct Stopwatch {
        /// Counted from 1970 in UTC.
        pub start_time: Duration,
        started: Instant,
    }

    impl Stopwatch {
        pub fn start() -> Self {
            Self { start_time: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), started: Instant::now() }
        }

        pub fn elapsed(&self) -> Duration {
            self.started.elapsed()
        }
    }

    pub(crate) fn entropy() -> u64 {
        RandomState::new().hash_one(())
    }
}

#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod platform {
    use std::ffi::c_void;
    use std::time::Duration;

    // SAFETY: there is no other way to import from the page. Each only returns a number.
    #[link(wasm_import_module = "system")]
    unsafe extern "C" {
        /// Milliseconds since 1970, which never go back.
        safe fn now() -> f64;
        /// From 0 up to 1.
        safe fn random() -> f64;
        /// Counts the runs of one request. It refuses one that the browser stopped when the request was last made.
        pub(crate) safe fn admits_run() -> bool;
    }

    #[link(wasm_import_module = "system")]
    unsafe extern "C" {
        /// Calls `resume(work)` once, on a new call stack if the browser has any, before it returns.
        fn switch_stack(work: *mut c_void);
    }

    pub(crate) fn on_new_stack(mut work: &mut dyn FnMut()) {
        // SAFETY: `work` outlives the call, and is the type that `resume` takes.
        unsafe { switch_stack((&raw mut work).cast()) }
    }

    // SAFETY: nothing else in the module has this name, and only `switch_stack` calls it, with what it was given.
    #[unsafe(no_mangle)]
    unsafe extern "C" fn resume(work: *mut c_void) {
        unsafe { (*work.cast::<&mut dyn FnMut()>())() }
    }

    pub(crate) struct Stopwatch {
        pub start_time: Duration,
    }

    impl Stopwatch {
        pub fn start() -> Self {
            Self { start_time: Duration::try_from_secs_f64(now() / 1000.0).unwrap_or_default() }
        }

        pub fn elapsed(&self) -> Duration {
            Self::start().start_time.saturating_sub(self.start_time)
        }
    }

    pub(crate) fn entropy() -> u64 {
        random().to_bits()
    }
}
