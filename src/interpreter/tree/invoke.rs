//! Running a function's body in a frame on the native stack.

use std::mem::ManuallyDrop;

use super::{Eval, Flow, Frame, Statement, Unwind};
use crate::interpreter::prelude::*;

/// Frames up to these sizes live on the native stack.
pub(super) const SMALL: usize = 4;
pub(super) const MEDIUM: usize = 16;

/// Room for `N` values, of which only the first `used` are cleared away afterwards.
pub(super) struct Slots<const N: usize> {
    values: ManuallyDrop<[Value; N]>,
    used: usize,
}

impl<const N: usize> Slots<N> {
    #[inline(always)]
    pub fn new(used: usize) -> Self {
        Self { values: ManuallyDrop::new([const { Value::Unset }; N]), used }
    }

    #[inline(always)]
    pub fn of(values: [Value; N]) -> Self {
        Self { values: ManuallyDrop::new(values), used: N }
    }

    #[inline(always)]
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.values[..self.used]
    }

    /// For a slot that is still unset, which the compiler cannot see.
    #[inline(always)]
    pub fn fill(&mut self, slot: usize, value: Value) {
        std::mem::forget(std::mem::replace(&mut self.values[slot], value));
    }
}

impl<const N: usize> Drop for Slots<N> {
    #[inline(always)]
    fn drop(&mut self) {
        for value in &mut self.values[..self.used.min(N)] {
            std::mem::take(value).discard();
        }
    }
}

impl Function {
    /// Runs the body in a frame that holds the arguments.
    #[inline(always)]
    pub(in crate::interpreter) fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let code = &*self.code;
        vm.enter_call().map_err(|error| Unwind::start(vm, error))?;
        if code.shares_variables {
            super::define::share_variables(&code.layout, &self.captures, frame);
        }
        let result = match code.body.statements.run(vm, frame) {
            Ok(Flow::Next) => code.body.result.eval(vm, frame),
            Ok(Flow::Return(value)) => Ok(value),
            other => other.map(|_| Value::None),
        };
        vm.leave_call();
        result.map_err(|unwind| unwind.leaving(vm, &code.routine))
    }

    /// Whether this many positional arguments, and the defaults, fill all the parameters.
    #[inline(always)]
    pub(super) fn takes_plainly(&self, count: usize) -> bool {
        self.code.plain_arity == Some(count) || (self.code.plain_arity.is_some() && self.has_default(count))
    }

    #[inline(always)]
    pub(super) fn has_default(&self, parameter: usize) -> bool {
        self.defaults.get(parameter).is_some_and(|default| !default.is_unset())
    }

    /// Runs the body once the first `given` slots are filled. Only if it `takes_plainly` that many.
    #[inline(always)]
    pub(super) fn run_with_defaults<const N: usize>(
        &self,
        vm: &mut Vm,
        slots: &mut Slots<N>,
        given: usize,
    ) -> Eval<Value> {
        for slot in given..self.defaults.len() {
            slots.fill(slot, self.defaults[slot].clone());
        }
        self.run(vm, slots.frame())
    }

    /// Whether `call_plainly` can pass this many arguments.
    #[inline(always)]
    pub(in crate::interpreter) fn fits_plainly(&self, count: usize) -> bool {
        self.code.layout.size() <= MEDIUM && self.takes_plainly(count)
    }

    /// For calls from native code, such as of a `key` or a special method. Only if it `fits_plainly`.
    #[inline(never)]
    pub(in crate::interpreter) fn call_plainly(
        &self,
        vm: &mut Vm,
        receiver: Option<&Value>,
        arguments: &[Value],
    ) -> Eval<Value> {
        let first = usize::from(receiver.is_some());
        let mut slots = Slots::<MEDIUM>::new(self.code.layout.size());
        receiver.into_iter().for_each(|receiver| slots.fill(0, receiver.clone()));
        arguments.iter().enumerate().for_each(|(position, argument)| slots.fill(first + position, argument.clone()));
        vm.called_back(
            false,
            #[inline(always)]
            |vm| self.run_with_defaults(vm, &mut slots, first + arguments.len()),
        )
    }
}
