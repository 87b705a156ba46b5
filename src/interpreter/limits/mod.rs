//! The limits that no `except` catches, and the guards on recursion that one can.

#[cfg(target_family = "wasm")]
mod browser_stack;
mod collection;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::time::Duration;

use super::error::{Error, Result, recursion_error};
use super::types::exception::MEMORY_ERROR;
use super::{Value, Vm};
use crate::memory;
use crate::source::DEEP_STACK_BYTES;

/// CPython's default. The module's own code counts as one call.
const DEFAULT_RECURSION_LIMIT: u32 = 1000;
/// How deep values may nest where they are printed, compared or hashed.
const DEEPEST_VALUE: u32 = 5000;
/// Left free on the native stack for one statement's own depth, which the parser bounds.
const STACK_MARGIN: usize = DEEP_STACK_BYTES / 16 * 3;
/// No one value may reach this many bytes, even with the memory limit lifted.
const LARGEST_VALUE: usize = (u32::MAX - 1) as usize;
/// The time that one step stands for, where work must be judged before it starts.
const NANOSECONDS_PER_STEP: f64 = 100.0;

/// How often a run of tests may go on after its time is up, and how much it may print after a limit.
const TIME_RENEWALS: u8 = 3;
const RENEWED_OUTPUT_BYTES: usize = 1 << 20;
/// Where no other thread can ring the alarm, it rings itself after this many steps.
const STEPS_BETWEEN_RINGS: i64 = if cfg!(target_family = "wasm") { 4096 } else { 0 };

/// What the alarm holds when the run has rung it itself.
const OWN_RING: i64 = -2;

/// How much a run may use. `None` lifts a limit.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Loop turns and calls, inside built-ins too.
    pub steps: Option<u64>,
    /// Time on the clock, apart from waits for input.
    pub time: Option<Duration>,
    /// Bytes of memory.
    pub memory: Option<usize>,
    /// Bytes printed.
    pub output: Option<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: Some(100_000_000),
            time: Some(Duration::from_secs(30)),
            memory: Some(512 << 20),
            output: Some(16 << 20),
        }
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Limit {
    Steps,
    Time,
    Memory,
    Output,
}

/// Rung now and then by another thread, so that the run need not read the clock at every step.
#[derive(Clone, Default)]
pub(crate) struct Alarm(Arc<Bell>);

#[derive(Default)]
struct Bell {
    /// Negative until the run answers.
    rung: AtomicI64,
    is_off_the_clock: AtomicBool,
}

impl Alarm {
    /// Returns whether the run has answered since the last time, or is excused.
    pub fn ring(&self) -> bool {
        self.0.rung.swap(-1, Ordering::Relaxed) != -1 || self.0.is_off_the_clock.load(Ordering::Relaxed)
    }

    /// Has the run attend to it at every step, until an answer that is not `is_wanted_again`.
    pub(super) fn call_attention(&self) {
        self.0.rung.store(OWN_RING, Ordering::Relaxed);
    }

    fn answer(&self, is_wanted_again: bool) {
        self.0.rung.store(if is_wanted_again { OWN_RING } else { STEPS_BETWEEN_RINGS }, Ordering::Relaxed);
    }

    #[inline(always)]
    fn negative_if_rung(&self) -> i64 {
        let quiet_for = self.0.rung.load(Ordering::Relaxed);
        if STEPS_BETWEEN_RINGS > 0 {
            self.0.rung.store(quiet_for - 1, Ordering::Relaxed);
        }
        quiet_for
    }
}

/// What is left of the limits.
pub(super) struct Budget {
    limits: Limits,
    steps_allowed: i64,
    steps_left: i64,
    output_left: usize,
    alarm: Alarm,
    /// The time that does not count.
    waited: Duration,
    time_renewals_left: u8,
    calls_left: i64,
    recursion_limit: u32,
    value_depth: u32,
    lowest_stack_address: usize,
    #[cfg(target_family = "wasm")]
    depth_of_next_stack: i64,
    _memory: memory::Account,
    collections: collection::Schedule,
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

impl Budget {
    /// Must be made near the top of a deep stack.
    pub fn new(limits: Limits, alarm: Alarm) -> Self {
        Self {
            limits,
            steps_allowed: Self::step_allowance(limits),
            steps_left: Self::step_allowance(limits),
            output_left: limits.output.unwrap_or(usize::MAX),
            alarm,
            waited: Duration::ZERO,
            time_renewals_left: TIME_RENEWALS,
            calls_left: DEFAULT_RECURSION_LIMIT.into(),
            recursion_limit: DEFAULT_RECURSION_LIMIT,
            value_depth: 0,
            #[cfg(target_family = "wasm")]
            depth_of_next_stack: browser_stack::CALLS_PER_STACK,
            lowest_stack_address: stack_address().saturating_sub(DEEP_STACK_BYTES - STACK_MARGIN),
            _memory: memory::Account::open(limits.memory),
            collections: collection::Schedule::start(),
        }
    }

    /// Counts a step. The sign bits of three counters make the test one branch.
    #[inline(always)]
    fn step_needs_attention(&mut self) -> bool {
        self.steps_left -= 1;
        (self.steps_left | memory::allowance() | self.alarm.negative_if_rung()) < 0
    }

    fn step_allowance(limits: Limits) -> i64 {
        limits.steps.and_then(|steps| steps.try_into().ok()).unwrap_or(i64::MAX)
    }
}

impl Vm {
    /// Counts one loop turn or call.
    #[inline(always)]
    pub fn step(&mut self) -> Result<()> {
        if self.budget.step_needs_attention() { self.check_limits() } else { Ok(()) }
    }

    /// `step`, `count` times over.
    #[inline(always)]
    pub(super) fn take_steps(&mut self, count: usize) -> Result<()> {
        self.budget.steps_left -= count as i64 - 1;
        self.step()
    }

    /// `step`, at a point where any Python code may run.
    #[inline(always)]
    pub(super) fn step_into_call(&mut self) -> Result<()> {
        if self.budget.step_needs_attention() { self.attend_before_call() } else { Ok(()) }
    }

    #[cold]
    fn attend_before_call(&mut self) -> Result<()> {
        self.check_limits()?;
        self.close_abandoned()
    }

    #[cold]
    fn check_limits(&mut self) -> Result<()> {
        self.budget.alarm.answer(!self.abandoned.is_empty());
        if self.budget.steps_left < 0 {
            Err(Error::limit(Limit::Steps))
        } else if memory::allowance() < 0 && !self.make_room_for(0) {
            Err(Error::limit(Limit::Memory))
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Error::limit(Limit::Time))
        } else {
            // A slow program's output should not sit in the buffer.
            self.host.flush()
        }
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.budget.limits.time?.saturating_sub(self.host.elapsed().saturating_sub(self.budget.waited)))
    }

    /// After a limit has stopped one test, gives the next ones a start of their own. Returns whether it could.
    /// Time and output are renewed sparingly, so that a file of many tests still ends soon.
    pub fn renew_limits(&mut self, met: Limit) -> bool {
        let (now, budget) = (self.host.elapsed(), &mut self.budget);
        if met == Limit::Time {
            let Some(left) = budget.time_renewals_left.checked_sub(1) else { return false };
            (budget.time_renewals_left, budget.waited) = (left, now);
        }
        budget.steps_left = budget.steps_allowed;
        budget.output_left = budget.output_left.max(budget.limits.output.unwrap_or(0).min(RENEWED_OUTPUT_BYTES));
        true
    }

    pub fn limits(&self) -> Limits {
        self.budget.limits
    }

    #[inline(always)]
    pub fn steps_taken(&self) -> i64 {
        self.budget.steps_allowed.wrapping_sub(self.budget.steps_left)
    }

    /// Called before making a value of about `bytes`, since one allocation cannot be interrupted.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        if bytes > LARGEST_VALUE || (bytes as i64 > memory::allowance() && !self.make_room_for(bytes as i64)) {
            return Err(self.out_of_memory());
        }
        // Work in proportion to the size follows, and straight-line code takes no steps.
        self.check_time()
    }

    /// For work that takes time, and perhaps memory, but counts no step.
    #[inline(always)]
    pub fn check_time(&mut self) -> Result<()> {
        if (memory::allowance() | self.budget.alarm.negative_if_rung()) < 0 { self.check_limits() } else { Ok(()) }
    }

    #[inline]
    pub fn reserve_items(&mut self, count: usize) -> Result<()> {
        self.reserve(count.saturating_mul(size_of::<Value>()))
    }

    #[cold]
    fn out_of_memory(&self) -> Error {
        if self.budget.limits.memory.is_some() { Error::limit(Limit::Memory) } else { Error::bare(&MEMORY_ERROR) }
    }

    /// Called before one operation that cannot be interrupted and takes about `nanoseconds`.
    pub fn afford(&mut self, nanoseconds: f64) -> Result<()> {
        if nanoseconds < 1e6 {
            return Ok(());
        }
        match self.time_left() {
            Some(left) if nanoseconds > left.as_nanos() as f64 => Err(Error::limit(Limit::Time)),
            None if nanoseconds / NANOSECONDS_PER_STEP > self.budget.steps_left as f64 => {
                Err(Error::limit(Limit::Steps))
            }
            _ => Ok(()),
        }
    }

    /// Counts printed bytes.
    #[inline]
    pub(super) fn spend_output(&mut self, bytes: usize) -> Result<()> {
        let left = self.budget.output_left.checked_sub(bytes).ok_or_else(|| Error::limit(Limit::Output))?;
        self.budget.output_left = left;
        Ok(())
    }

    /// Stops the clock while the program waits for a person.
    pub fn off_the_clock<T>(&mut self, wait: impl FnOnce(&mut Self) -> T) -> T {
        let since = self.host.elapsed();
        self.budget.alarm.0.is_off_the_clock.store(true, Ordering::Relaxed);
        let result = wait(self);
        self.budget.alarm.0.is_off_the_clock.store(false, Ordering::Relaxed);
        self.budget.waited += self.host.elapsed().saturating_sub(since);
        result
    }

    /// Counts a call of Python code. If it succeeds, `leave_call` must follow.
    #[inline(always)]
    pub(super) fn enter_call(&mut self) -> Result<()> {
        self.step_into_call()?;
        self.go_deeper()
    }

    /// Counts a call that takes no time, memory or stack. Returns false, and counts nothing, if that needs attention.
    #[inline(always)]
    pub(super) fn count_instant_call(&mut self) -> bool {
        let is_counted = !self.budget.step_needs_attention() && self.budget.calls_left > 0;
        self.budget.steps_left += i64::from(!is_counted);
        is_counted
    }

    /// `enter_call` without its step.
    #[inline(always)]
    pub(super) fn go_deeper(&mut self) -> Result<()> {
        if self.budget.calls_left <= 0 || stack_address() < self.budget.lowest_stack_address {
            return Err(recursion_error(""));
        }
        self.budget.calls_left -= 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn leave_call(&mut self) {
        self.budget.calls_left += 1;
    }

    pub fn recursion_limit(&self) -> u32 {
        self.budget.recursion_limit
    }

    pub fn set_recursion_limit(&mut self, limit: u32) {
        self.budget.calls_left += i64::from(limit) - i64::from(self.budget.recursion_limit);
        self.budget.recursion_limit = limit;
    }

    /// For native code that a program can chain to any depth without making a call of its own.
    #[inline(always)]
    pub fn check_stack(&mut self) -> Result<()> {
        if stack_address() < self.budget.lowest_stack_address {
            return Err(recursion_error(""));
        }
        self.check_time()
    }

    /// Does work that may recurse, in a browser on a new stack if it is time for one.
    #[inline(always)]
    pub(super) fn with_stack_room<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        #[cfg(target_family = "wasm")]
        if self.needs_new_stack() {
            return self.on_new_stack(work);
        }
        work(self)
    }

    /// Runs native code that recurses into a value. `doing` ends the `RecursionError`'s message.
    #[inline]
    pub fn nested<T>(&mut self, doing: &str, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.step()?;
        if self.budget.value_depth >= DEEPEST_VALUE || stack_address() < self.budget.lowest_stack_address {
            return Err(recursion_error(doing));
        }
        self.budget.value_depth += 1;
        let result = self.with_stack_room(inner);
        self.budget.value_depth -= 1;
        result
    }
}
