//! `time`: clocks, which `sleep` moves on without waiting.

use std::cell::Cell;
use std::time::{Duration, Instant, SystemTime};

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "time",
    functions: &[FUNCTIONS],
    lacks: "CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI \
            CLOCK_THREAD_CPUTIME_ID altzone asctime clock_getres clock_gettime clock_gettime_ns clock_settime \
            clock_settime_ns ctime daylight get_clock_info gmtime localtime mktime process_time process_time_ns \
            pthread_getcpuclockid strftime strptime struct_time thread_time thread_time_ns timezone tzname tzset",
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[
    builtin("time.monotonic()", |vm, _| Ok(seconds(vm.state::<Clock>().since_start()))),
    builtin("time.monotonic_ns()", |vm, _| Ok(nanoseconds(vm.state::<Clock>().since_start()))),
    builtin("time.perf_counter()", |vm, _| Ok(seconds(vm.state::<Clock>().since_start()))),
    builtin("time.perf_counter_ns()", |vm, _| Ok(nanoseconds(vm.state::<Clock>().since_start()))),
    builtin("time.sleep(seconds, /)", sleep),
    builtin("time.time()", |vm, _| Ok(seconds(vm.state::<Clock>().since_epoch()))),
    builtin("time.time_ns()", |vm, _| Ok(nanoseconds(vm.state::<Clock>().since_epoch()))),
];

/// A real sleep always overruns, so programs test `elapsed >= delay`. This keeps rounding from failing them.
const OVERSLEEP: Duration = Duration::from_micros(50);

struct Clock {
    started: Instant,
    epoch_to_start: Duration,
    slept: Cell<Duration>,
}

impl Default for Clock {
    fn default() -> Self {
        let epoch_to_start = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { started: Instant::now(), epoch_to_start, slept: Cell::default() }
    }
}

impl Clock {
    fn since_start(&self) -> Duration {
        self.started.elapsed().saturating_add(self.slept.get())
    }

    fn since_epoch(&self) -> Duration {
        self.epoch_to_start.saturating_add(self.since_start())
    }
}

fn seconds(duration: Duration) -> Value {
    duration.as_secs_f64().into()
}

fn nanoseconds(duration: Duration) -> Value {
    duration.as_nanos().cast_signed().into()
}

fn sleep(vm: &mut Vm, args: &Args) -> Result<Value> {
    let length = match &args[0] {
        Value::Float(float) => float.get(),
        other => vm.integer(other).and_then(|int| vm.float(&int))?,
    };
    if length.is_nan() {
        return Err(value_error("Invalid value NaN (not a number)"));
    } else if length.abs() * 1e9 >= i64::MAX as f64 {
        return Err(overflow_error("timestamp too large to convert to C _PyTime_t"));
    } else if length < 0.0 {
        return Err(value_error("sleep length must be non-negative"));
    }
    vm.state::<Clock>().slept.update(|slept| slept.saturating_add(Duration::from_secs_f64(length.abs()) + OVERSLEEP));
    Ok(Value::None)
}
