//! Generators, whether of a function or of an expression: a frame on the heap, and the place where its code paused.
//!
//! `flatten` and `hoist` turn the statements that hold a `yield` into `steps`. All others stay trees.

mod abandoned;
mod delegate;
mod flatten;
mod hoist;
mod steps;

use std::cell::{RefCell, RefMut};
use std::mem::{ManuallyDrop, take};
use std::rc::Rc;

pub(in crate::interpreter) use abandoned::Abandoned;
use compact_str::CompactString;
use steps::{State, Steps};

use super::{Eval, Unwind};
use crate::interpreter::prelude::*;
use crate::interpreter::value::heap::{allocate, clear_contents, track_before_change};

struct GeneratorCode {
    steps: Steps,
    qualified_name: CompactString,
    rights: crate::interpreter::rights::Rights,
    is_traced: bool,
    /// How it is resumed when it is sent no value.
    way: Way,
    /// Where to leave a generator that is dropped half way, if closing one can run code.
    abandoned: Option<std::rc::Weak<Abandoned>>,
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Way {
    OneLoop,
    Steps,
    /// Steps, of which some are a `yield from`.
    Relay,
    /// Only `resume` takes rights, leaves a trace, and keeps an exception across a pause.
    Resume,
}

pub(crate) struct Generator {
    code: Rc<GeneratorCode>,
    /// Borrowed while it runs. `drop` empties it.
    state: ManuallyDrop<RefCell<State>>,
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
    fn new(code: &Rc<GeneratorCode>, state: impl FnOnce() -> State) -> Rc<Self> {
        allocate(
            #[inline(always)]
            || Self { code: code.clone(), state: ManuallyDrop::new(RefCell::new(state())) },
        )
    }

    /// `prepare` fills its state where that lies, since a copy would stall the processor.
    #[inline(always)]
    fn start(
        vm: &mut Vm,
        code: &Rc<GeneratorCode>,
        frame_size: usize,
        prepare: impl FnOnce(&mut Vm, &mut State) -> Eval<()>,
    ) -> Eval<Value> {
        // It may have slots to spare, since a fixed number are much quicker to make.
        let blank = |size| Value::vec_of(size, |_| Value::Unset);
        let generator = Self::new(
            code,
            #[inline(always)]
            || State::new(if frame_size <= 4 { blank(4) } else { blank(frame_size) }),
        );
        prepare(vm, &mut generator.state.borrow_mut())?;
        if code.abandoned.is_some() {
            track_before_change(&generator);
            vm.abandoned.watch(&generator);
        }
        Ok(Value::Generator(generator))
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

    /// The next item, or `Unset` at the end.
    #[inline(always)]
    pub(in crate::interpreter) fn advance(self: &Rc<Self>, vm: &mut Vm) -> Eval<Value> {
        match self.code.way {
            Way::Steps => self.run_steps(vm),
            Way::OneLoop => self.run_one_loop(vm, Some),
            Way::Relay => self.relay(vm),
            Way::Resume => self.resume(vm, Ok(Value::None)),
        }
    }

    #[inline(always)]
    pub(in crate::interpreter) fn can_feed(&self) -> bool {
        self.code.way == Way::OneLoop
    }

    /// `Vm::feed`, for one that `can_feed`.
    #[inline(always)]
    pub(in crate::interpreter) fn feed(
        self: &Rc<Self>,
        vm: &mut Vm,
        take: impl FnMut(Value) -> Option<Value>,
    ) -> Result<Option<Value>> {
        match self.run_one_loop(vm, take) {
            Ok(Value::Unset) => Ok(None),
            Ok(refused) => Ok(Some(refused)),
            Err(unwind) => Err(unwind.into_error(vm)),
        }
    }

    /// `resume`, by the quicker way where there is no input.
    #[inline(always)]
    fn pass(self: &Rc<Self>, vm: &mut Vm, input: Eval<Value>) -> Eval<Value> {
        if let Ok(Value::None) = input { self.advance(vm) } else { self.resume(vm, input) }
    }

    /// Makes the `yield` at which it has paused give a value or raise an error. Raises `StopIteration` if it returns.
    pub fn send(self: &Rc<Self>, vm: &mut Vm, input: Result<Value>) -> Result<Value> {
        self.answer(vm, input)?
            .ok_or_else(|| self.take_stop().unwrap_or_else(|| Error::bare(&exception::STOP_ITERATION)))
    }

    /// `send`, with `None` if it returns.
    #[inline]
    pub fn answer(self: &Rc<Self>, vm: &mut Vm, input: Result<Value>) -> Result<Option<Value>> {
        let input = input.map_err(|error| Unwind::start(vm, error));
        self.pass(vm, input).map(Value::if_set).map_err(|unwind| unwind.into_error(vm))
    }

    /// Gives what it returns, if closing makes it return.
    pub fn close(self: &Rc<Self>, vm: &mut Vm) -> Result<Value> {
        let exit = Unwind::start(vm, Error::bare(&exception::GENERATOR_EXIT));
        match self.resume(vm, Err(exit)).map_err(|unwind| unwind.into_error(vm)) {
            Ok(Value::Unset) => Ok(self.take_result()),
            Ok(_) => Err(runtime_error("generator ignored GeneratorExit")
                .help("A generator that is being closed must not `yield` again.")),
            Err(error) if error.is_a(&exception::GENERATOR_EXIT) => Ok(Value::None),
            Err(error) => Err(error),
        }
    }

    /// The `StopIteration` for what it has just returned, unless that is `None`.
    pub(in crate::interpreter) fn take_stop(&self) -> Option<Error> {
        let result = self.state.try_borrow_mut().ok()?.result.take()?;
        Some(Error::with_arguments(&exception::STOP_ITERATION, vec![result]))
    }

    fn take_result(&self) -> Value {
        self.state.borrow_mut().result.take().into()
    }

    #[inline(always)]
    fn idle_state(&self, vm: &mut Vm) -> Eval<RefMut<'_, State>> {
        self.state.try_borrow_mut().map_err(|_| Unwind::start(vm, value_error("generator already executing")))
    }

    /// `advance`, with a value for the `yield` at which it has paused to give, or an error for it to raise.
    #[inline(never)]
    fn resume(self: &Rc<Self>, vm: &mut Vm, input: Eval<Value>) -> Eval<Value> {
        let (code, mut state, handled_outside) = (&*self.code, self.idle_state(vm)?, vm.handling.len());
        if state.stage == Stage::Fresh && input.as_ref().is_ok_and(|sent| !sent.is_none()) {
            let error = type_error("can't send non-None value to a just-started generator");
            return Err(Unwind::start(vm, error.help("Call `next` on it first, to reach its first `yield`.")));
        }
        if !state.wake() {
            return input.map(|_| Value::Unset);
        }
        state.set_input(Some(input));
        if !state.handling.is_empty() {
            vm.handling.append(&mut state.handling);
        }
        drop(state);
        if code.is_traced {
            vm.host.trace_call(CallEdge::Enter);
        }
        let item = vm.with_rights(code.rights, |vm| self.run_steps(vm));
        if code.is_traced {
            vm.host.trace_call(if item.is_ok() { CallEdge::Return } else { CallEdge::Raise });
        }
        if vm.handling.len() > handled_outside {
            self.state.borrow_mut().handling = vm.handling.split_off(handled_outside);
        }
        item
    }

    #[inline(never)]
    fn run_steps(self: &Rc<Self>, vm: &mut Vm) -> Eval<Value> {
        self.run(vm, Steps::run)
    }

    #[inline(never)]
    fn relay(self: &Rc<Self>, vm: &mut Vm) -> Eval<Value> {
        self.run(vm, Steps::relay)
    }

    #[inline(never)]
    fn run_one_loop(self: &Rc<Self>, vm: &mut Vm, take: impl FnMut(Value) -> Option<Value>) -> Eval<Value> {
        self.run(
            vm,
            #[inline(always)]
            |steps, vm, state| steps.run_one_loop(vm, state, take),
        )
    }

    #[inline(always)]
    fn run(self: &Rc<Self>, vm: &mut Vm, go: impl FnOnce(&Steps, &mut Vm, &mut State) -> Eval<Value>) -> Eval<Value> {
        let mut state = self.idle_state(vm)?;
        if !state.wake() {
            return Ok(Value::Unset);
        }
        if let Err(error) = vm.go_deeper() {
            state.set_input(None);
            return Err(Unwind::start(vm, error));
        }
        let item = vm.with_stack_room(
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |vm| go(&self.code.steps, vm, &mut state),
        );
        vm.leave_call();
        // Only what it has gained by running can close a cycle.
        if state.stage == Stage::Paused || state.result.as_ref().is_some_and(|result| !result.is_leaf()) {
            track_before_change(self);
        }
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
        abandoned.map(|queue| queue.add(Self::new(&self.code, || self.state.take()))).is_some()
    }

    fn release(&self) {
        drop(self.state.try_borrow_mut().map(|mut state| take(&mut *state)));
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        if self.state.get_mut().stage != Stage::Finished && !self.rescue() {
            clear_contents(self.state.get_mut(), State::finish);
        }
        if self.state.get_mut().owns_anything() {
            clear_contents(self.state.get_mut(), |state| *state = State::default());
        }
    }
}
