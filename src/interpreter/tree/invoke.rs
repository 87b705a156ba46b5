//! Running a function's body in a frame on the native stack.

use super::{Eval, Expr, Flow, Frame, Statement, Unwind};
use crate::interpreter::prelude::*;
use crate::syntax::ast::ParameterKind;

/// Frames up to this size live on the native stack.
pub(super) const MOST_SLOTS: usize = 24;

/// For a slot that owns nothing, which the compiler cannot see.
#[inline(always)]
pub(super) fn fill(slot: &mut Value, value: Value) {
    std::mem::forget(std::mem::replace(slot, value));
}

/// Evaluates plain arguments into the first slots.
#[inline(always)]
pub(super) fn fill_from(
    plain: &[Expr],
    vm: &mut Vm,
    frame: &mut Frame,
    slots: &mut Frame,
    receiver: Option<Value>,
) -> Eval<()> {
    let first = usize::from(receiver.is_some());
    if let Some(receiver) = receiver {
        fill(&mut slots[0], receiver);
    }
    for (slot, argument) in slots[first..first + plain.len()].iter_mut().zip(plain) {
        fill(slot, argument.eval(vm, frame)?);
    }
    Ok(())
}

impl Function {
    /// Runs the body in a frame that holds the arguments.
    #[inline(always)]
    pub(in crate::interpreter) fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        #[cfg(target_family = "wasm")]
        if vm.needs_new_stack() {
            return self.run_on_new_stack(vm, frame);
        }
        let code = &*self.code;
        vm.enter_call().map_err(|error| Unwind::start(vm, error))?;
        if code.shares_variables {
            std::hint::cold_path();
            super::define::share_variables(&code.layout, &self.captures, frame);
        }
        let result = match code.body.statements.run(vm, frame) {
            Ok(Flow::Return(value)) => Ok(value),
            Err(unwind) => Err(unwind),
            Ok(Flow::Next | Flow::Break | Flow::Continue) => match &code.body.result {
                Some(result) => result.eval(vm, frame).map_err(Unwind::from),
                None => Ok(Value::None),
            },
        };
        vm.leave_call();
        result.map_err(|unwind| unwind.leaving(vm, &code.routine, frame))
    }

    #[cfg(target_family = "wasm")]
    #[inline(never)]
    fn run_on_new_stack(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        vm.on_new_stack(|vm| self.run(vm, frame))
    }

    /// Its result for this one argument, if it is a getter that knows where the field lies.
    #[inline(always)]
    pub(super) fn get_without_frame(&self, vm: &mut Vm, owner: &Value) -> Option<Value> {
        let getter = self.code.body.getter.as_ref()?;
        rarer_path();
        getter.cache.newest_field(owner).filter(|_| vm.count_instant_call())
    }

    #[inline(always)]
    pub(super) fn has_default(&self, parameter: usize) -> bool {
        self.defaults.get(parameter).is_some_and(|default| !default.is_unset())
    }

    /// Runs the body, with their defaults for the parameters that are still unset.
    #[inline(always)]
    pub(super) fn run_with_defaults(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        if !self.defaults.is_empty() {
            for (slot, default) in frame.iter_mut().zip(&self.defaults) {
                if slot.is_unset() {
                    fill(slot, default.clone());
                }
            }
        }
        self.run(vm, frame)
    }

    /// Whether this many positional arguments, and the defaults, fill all the parameters of a frame that is not huge.
    #[inline(always)]
    pub(in crate::interpreter) fn fits_plainly(&self, count: usize) -> bool {
        self.code.plain_arity.is_some_and(|arity| arity == count || self.has_default(count))
    }

    /// Whether it has `*args` or `**kwargs`.
    #[inline(always)]
    pub(super) fn gathers(&self) -> bool {
        let gathers =
            |parameter: &Parameter| matches!(parameter.kind, ParameterKind::Rest | ParameterKind::KeywordRest);
        self.code.plain_arity.is_none() && self.code.parameters.iter().any(gathers)
    }

    /// Runs the body in a frame that `bind` has put the arguments in.
    #[inline(always)]
    pub(in crate::interpreter) fn run_bound(
        &self,
        vm: &mut Vm,
        bind: impl FnOnce(&mut Frame) -> Result<()>,
    ) -> Eval<Value> {
        let (size, mut on_heap) = (self.code.layout.size(), Vec::new());
        Value::with_slots::<MOST_SLOTS, _>(if size <= MOST_SLOTS { size } else { 0 }, |on_stack| {
            let frame = if size <= MOST_SLOTS {
                &mut on_stack[..size]
            } else {
                on_heap.resize_with(size, Value::default);
                &mut on_heap[..]
            };
            bind(frame).map_err(|error| Unwind::start(vm, error))?;
            self.run(vm, frame)
        })
    }

    /// For calls from native code, such as of a `key` or a special method. Only if it `fits_plainly`.
    #[inline(always)]
    pub(in crate::interpreter) fn call_plainly(
        &self,
        vm: &mut Vm,
        receiver: Option<&Value>,
        arguments: &[Value],
    ) -> Eval<Value> {
        // Most callers know the count, and these two then need no loop.
        #[inline(never)]
        fn with_one(function: &Function, vm: &mut Vm, only: &Value) -> Eval<Value> {
            function.run_on_copies(vm, Some(only), &[])
        }
        #[inline(never)]
        fn with_two(function: &Function, vm: &mut Vm, first: &Value, second: &Value) -> Eval<Value> {
            function.run_on_copies(vm, Some(first), std::slice::from_ref(second))
        }
        #[inline(never)]
        fn with_any(function: &Function, vm: &mut Vm, receiver: Option<&Value>, arguments: &[Value]) -> Eval<Value> {
            function.run_on_copies(vm, receiver, arguments)
        }
        match (receiver, arguments) {
            (Some(only), []) | (None, [only]) => {
                self.get_without_frame(vm, only).map_or_else(|| with_one(self, vm, only), Ok)
            }
            (Some(first), [second]) | (None, [first, second]) => with_two(self, vm, first, second),
            _ => with_any(self, vm, receiver, arguments),
        }
    }

    #[inline(always)]
    fn run_on_copies(&self, vm: &mut Vm, receiver: Option<&Value>, arguments: &[Value]) -> Eval<Value> {
        Value::with_slots::<MOST_SLOTS, _>(
            self.code.layout.size(),
            #[inline(always)]
            |frame| {
                if let Some(receiver) = receiver {
                    fill(&mut frame[0], receiver.clone());
                }
                for (slot, argument) in frame[usize::from(receiver.is_some())..].iter_mut().zip(arguments) {
                    fill(slot, argument.clone());
                }
                vm.called_back(
                    false,
                    #[inline(always)]
                    |vm| self.run_with_defaults(vm, frame),
                )
            },
        )
    }
}
