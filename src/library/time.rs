//! `time`: clocks, which `sleep` moves on without waiting.

use std::cell::Cell;
use std::time::Duration;

use super::datetime::parse::with_weekday;
use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "time",
    functions: &[FUNCTIONS],
    lacks: "CLOCK_BOOTTIME CLOCK_MONOTONIC CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_TAI \
            CLOCK_THREAD_CPUTIME_ID altzone clock_getres clock_gettime clock_gettime_ns clock_settime \
            clock_settime_ns daylight get_clock_info mktime process_time process_time_ns pthread_getcpuclockid \
            struct_time thread_time thread_time_ns timezone tzname tzset",
    python: include_str!("time.py"),
    defers_python: true,
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[
    builtin("_parse(text, format, /)", |vm, args| with_weekday(vm, args.str(0)?, args.str(1)?)),
    builtin("time.monotonic()", |vm, _| Ok(seconds(since_start(vm)))),
    builtin("time.monotonic_ns()", |vm, _| Ok(nanoseconds(since_start(vm)))),
    builtin("time.perf_counter()", |vm, _| Ok(seconds(since_start(vm)))),
    builtin("time.perf_counter_ns()", |vm, _| Ok(nanoseconds(since_start(vm)))),
    builtin("time.sleep(seconds, /)", sleep),
    builtin("time.time()", |vm, _| Ok(seconds(since_epoch(vm)))),
    builtin("time.time_ns()", |vm, _| Ok(nanoseconds(since_epoch(vm)))),
];

/// A real sleep always overruns, so programs test `elapsed >= delay`. This keeps rounding from failing them.
const OVERSLEEP: Duration = Duration::from_micros(50);

#[derive(Default)]
struct Slept(Cell<Duration>);

fn since_start(vm: &mut Vm) -> Duration {
    vm.host.elapsed().saturating_add(vm.state::<Slept>().0.get())
}

/// The time of day as the program sees it.
pub(super) fn since_epoch(vm: &mut Vm) -> Duration {
    vm.host.start_time().saturating_add(since_start(vm))
}

fn seconds(duration: Duration) -> Value {
    duration.as_secs_f64().into()
}

fn nanoseconds(duration: Duration) -> Value {
    duration.as_nanos().cast_signed().into()
}

/// An argument that is a length of time or a timestamp.
pub(super) fn read_seconds(vm: &mut Vm, given: &Value) -> Result<f64> {
    match given.base() {
        Value::Float(float) if float.get().is_nan() => Err(value_error("Invalid value NaN (not a number)")),
        Value::Float(float) => Ok(float.get()),
        other => vm.integer(other).and_then(|int| vm.float(&int)),
    }
}

fn sleep(vm: &mut Vm, args: &Args) -> Result<Value> {
    let length = read_seconds(vm, &args[0])?;
    if length.abs() * 1e9 >= i64::MAX as f64 {
        return Err(overflow_error("timestamp too large to convert to C _PyTime_t"));
    } else if length < 0.0 {
        return Err(value_error("sleep length must be non-negative"));
    }
    vm.state::<Slept>().0.update(|slept| slept.saturating_add(Duration::from_secs_f64(length.abs()) + OVERSLEEP));
    Ok(Value::None)
}
