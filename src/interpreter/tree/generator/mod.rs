//! Generators, whether of a function or of an expression: a frame on the heap, and the place where its code paused.
//!
//! `flatten` and `hoist` turn the statements that hold a `yield` into `steps`. All others stay trees.

mod abandoned;
mod delegate;
mod flatten;
mod hoist;
mod steps;

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

pub(in crate::interpreter) use abandoned::Abandoned;
use compact_str::CompactString;
use steps::{State, Steps};

use super::{Eval, Unwind};
use crate::interpreter::prelude::*;
use crate::interpreter::value::heap::{drop_contents, track};

struct GeneratorCode {
    steps: Steps,
    qualified_name: CompactString,
    rights: crate::interpreter::rights::Rights,
    is_traced: bool,
    /// Where to leave a generator that is dropped half way, if closing one can run code.
    abandoned: Option<std::rc::Weak<Abandoned>>,
}

pub(crate) struct Generator {
    code: Rc<GeneratorCode>,
    /// Borrowed while it runs.
    state: RefCell<State>,
}

#[derive(Clone, Copy, Default, Eq, PartialEq)]
pub(crate) enum Stage {
    Fresh,
    Paused,
    Running,
    #[default]
    Finished,
}

impl Generator {
    #[inline(always)]
    fn start(vm: &mut Vm, code: &Rc<GeneratorCode>, state: State) -> Value {
        let generator = track(|| Self { code: code.clone(), state: RefCell::new(state) });
        if code.abandoned.is_some() {
            vm.abandoned.watch(&generator);
        }
        Value::Generator(generator)
    }

    pub fn name(&self) -> &str {
        &self.code.steps.routine.name
    }

    pub fn qualified_name(&self) -> &str {
        &self.code.qualified_name
    }

    pub fn stage(&self) -> Stage {
        self.state.try_borrow().map_or(Stage::Running, |state| state.stage)
    }

    /// The iterator of the `yield from` at which it has paused.
    pub fn delegate(&self) -> Option<Value> {
        self.code.steps.delegate(&*self.state.try_borrow().ok()?)
    }

    /// The next item, for a loop.
    #[inline(always)]
    pub fn pull(&self, vm: &mut Vm) -> Result<Option<Value>> {
        match self.resume(vm, Ok(Value::None)) {
            Ok(item) if item.is_unset() => {
                item.discard();
                Ok(None)
            }
            Ok(item) => Ok(Some(item)),
            Err(unwind) => Err(unwind.into_error(vm)),
        }
    }

    /// Makes the `yield` at which it has paused give a value or raise an error. Raises `StopIteration` if it returns.
    pub fn send(&self, vm: &mut Vm, input: Result<Value>) -> Result<Value> {
        let input = input.map_err(|error| Unwind::start(vm, error));
        match self.resume(vm, input).map_err(|unwind| unwind.into_error(vm))? {
            Value::Unset => {
                let arguments = Some(self.take_result()).into_iter().filter(|result| !result.is_none()).collect();
                Err(Error::with_arguments(&exception::STOP_ITERATION, arguments))
            }
            item => Ok(item),
        }
    }

    /// Gives what it returns, if closing makes it return.
    pub fn close(&self, vm: &mut Vm) -> Result<Value> {
        let exit = Unwind::start(vm, Error::bare(&exception::GENERATOR_EXIT));
        match self.resume(vm, Err(exit)).map_err(|unwind| unwind.into_error(vm)) {
            Ok(Value::Unset) => Ok(self.take_result()),
            Ok(_) => Err(runtime_error("generator ignored GeneratorExit")
                .help("A generator that is being closed must not `yield` again.")),
            Err(error) if error.is_a(&exception::GENERATOR_EXIT) => Ok(Value::None),
            Err(error) => Err(error),
        }
    }

    fn take_result(&self) -> Value {
        self.state.borrow_mut().result.take().into()
    }

    /// Runs to the next `yield` and gives its value, or `Unset` at the end.
    #[inline(never)]
    pub(super) fn resume(&self, vm: &mut Vm, input: Eval<Value>) -> Eval<Value> {
        let Ok(mut state) = self.state.try_borrow_mut() else {
            return Err(Unwind::start(vm, value_error("generator already executing")));
        };
        let (code, state) = (&*self.code, &mut *state);
        if state.stage != Stage::Paused && !state.begin(vm, &input)? {
            return input.map(|_| Value::Unset);
        }
        vm.go_deeper().map_err(|error| Unwind::start(vm, error))?;
        let handled_outside = vm.handling.len();
        if !state.handling.is_empty() {
            vm.handling.append(&mut state.handling);
        }
        if code.is_traced {
            vm.host.trace_call(CallEdge::Enter);
        }
        let item = vm.with_stack_room(|vm| vm.with_rights(code.rights, |vm| code.steps.run(vm, state, input)));
        if code.is_traced {
            vm.host.trace_call(if item.is_ok() { CallEdge::Return } else { CallEdge::Raise });
        }
        if vm.handling.len() > handled_outside {
            state.handling = vm.handling.split_off(handled_outside);
        }
        vm.leave_call();
        item
    }
}

impl Holder for Generator {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(Rc::as_ptr(&self.code).addr() as u64);
        self.state.visit(visitor);
    }

    fn rescue(&self) -> bool {
        let abandoned = self.code.abandoned.as_ref().and_then(std::rc::Weak::upgrade).filter(|_| self.needs_closing());
        abandoned.map(|queue| queue.add(Self { code: self.code.clone(), state: self.state.take().into() })).is_some()
    }

    fn release(&self) {
        drop(self.state.try_borrow_mut().map(|mut state| take(&mut *state)));
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        let state = self.state.get_mut();
        if state.stage == Stage::Finished && state.result.is_none() {
            return;
        }
        if !self.rescue() {
            drop_contents(self.state.take());
        }
    }
}
