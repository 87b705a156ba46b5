//! A browser's call stack holds a few hundred Python calls, and cannot be seen from inside. So calls are counted, and
//! every so many go on with a new stack.

use super::stack_address;
use crate::interpreter::Vm;
use crate::system;

/// The smallest stack that a browser gives a worker is about 500 kB, and a call can take 3 kB of it.
pub(super) const CALLS_PER_STACK: i64 = 64;
/// More than that many calls take of our own stack, which lies in memory.
const OWN_STACK_RESERVE: usize = 1 << 20;

impl Vm {
    #[inline(always)]
    fn depth(&self) -> i64 {
        i64::from(self.budget.recursion_limit) - self.budget.calls_left + i64::from(self.budget.value_depth)
    }

    #[inline(always)]
    pub(in crate::interpreter) fn needs_new_stack(&self) -> bool {
        self.depth() >= self.budget.depth_of_next_stack
    }

    #[cold]
    #[inline(never)]
    pub(in crate::interpreter) fn on_new_stack<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        // A `RecursionError` here would be one that the command line does not raise. The worker reports this instead.
        if stack_address() < self.budget.lowest_stack_address + OWN_STACK_RESERVE {
            std::process::abort();
        }
        let next = self.depth() + CALLS_PER_STACK;
        let before = std::mem::replace(&mut self.budget.depth_of_next_stack, next);
        let (mut work, mut result) = (Some(work), None);
        system::on_new_stack(&mut || result = work.take().map(|work| work(self)));
        self.budget.depth_of_next_stack = before;
        // There is none if the browser stopped the work.
        result.unwrap_or_else(|| std::process::abort())
    }
}
