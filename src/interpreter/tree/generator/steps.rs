//! Runs a generator's code: a list of steps, between which it can pause.

use std::mem::take;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use super::Stage;
use super::delegate::{delegate, settle};
use crate::interpreter::ops::raise::Handled;
use crate::interpreter::prelude::*;
use crate::interpreter::tree::exceptions::{enter, exit, raise_again, start_handling, stop_handling};
use crate::interpreter::tree::loops::{Iteration, Nesting, blame_loop};
use crate::interpreter::tree::target::Target;
use crate::interpreter::tree::{At, Condition, Eval, Expr, Flow, Stmt, Unwind};
use crate::interpreter::types::exception::ExceptionState;
use crate::source::Span;

pub(super) struct Steps {
    pub steps: Box<[Step]>,
    pub regions: Box<[Region]>,
    /// With the spare slots, which hold operands across a pause.
    pub frame_size: usize,
    pub routine: Rc<Routine>,
}

pub(super) struct Step {
    pub action: Action,
    pub span: Span,
    pub next: usize,
    /// Where a jump, a failed test or the end of a loop leads. For a `Yield`, see `State::without_input`.
    pub otherwise: usize,
    /// The innermost one around it.
    pub region: Option<usize>,
}

#[repr(u8)]
pub(super) enum Action {
    Run(Stmt),
    Jump,
    Test(Condition),
    /// Counts a turn of a `while` loop.
    Turn,
    StartLoop(Rc<Iteration>),
    Advance(Rc<Iteration>),
    Yield(Expr),
    /// Takes what the generator was resumed with: a value to store, or an error to raise.
    Receive(Option<Target>),
    /// Yields from the iterable in this slot, and leaves its result there.
    Delegate(usize),
    /// Enters the context manager in this slot. The next two get its `__exit__` and what `__enter__` returned.
    Enter(usize),
    Exit(usize),
    /// Notes that a `Protected` region has run to its end.
    Postpone,
    /// Goes on with whatever a `Finally` region has held up.
    Proceed,
    Clear(Range<usize>),
    Finish,
}

/// A stretch of steps that has something to do when a `break`, `continue`, `return` or error leaves it.
pub(super) struct Region {
    pub kind: RegionKind,
    /// The step after a loop, or the first of the handlers or of the `finally` block.
    pub target: usize,
    pub outer: Option<usize>,
}

pub(super) enum RegionKind {
    Loop {
        head: usize,
        has_iterator: bool,
        header: Span,
    },
    /// The body of a `try` with handlers.
    Try,
    Handlers,
    /// A handler that has given the exception a name.
    Named(Target),
    /// What a `finally` block or an `__exit__` follows.
    Protected,
    Finally,
}

#[derive(Default)]
pub(super) struct State {
    pub stage: Stage,
    /// The step that takes what it is resumed with.
    at: usize,
    /// The step to go on with, which lies past that one if it would do nothing.
    without_input: usize,
    /// What it has just been resumed with, unless that is `None`.
    input: Option<Eval<Value>>,
    pub frame: Vec<Value>,
    pub loops: Nesting,
    /// What each `Finally` region under way has held up. `None` is the exception that is being handled.
    postponed: Vec<Option<Flow>>,
    /// Its share of `Vm::handling`, while it is paused.
    pub handling: Vec<Handled>,
    /// What it has just returned, unless that is `None`.
    pub result: Option<Value>,
}

impl Holder for State {
    fn visit(&self, visitor: &mut dyn Visitor) {
        let Self { stage, at, frame, loops, postponed, handling, result, without_input: _, input: _ } = self;
        [*stage as usize, *at].visit(visitor);
        frame.visit(visitor);
        loops.visit(visitor);
        for flow in postponed {
            match flow {
                Some(Flow::Return(result)) => result.visit(visitor),
                _ => visitor.hidden(),
            }
        }
        handling.visit(visitor);
        result.visit(visitor);
    }
}

impl State {
    #[inline(always)]
    pub fn new(frame: Vec<Value>) -> Self {
        let (loops, postponed, handling) = Default::default();
        Self {
            stage: Stage::Fresh,
            at: 0,
            without_input: 0,
            input: None,
            frame,
            loops,
            postponed,
            handling,
            result: None,
        }
    }

    /// Says whether it has code to run.
    #[inline(always)]
    pub fn wake(&mut self) -> bool {
        match self.stage {
            Stage::Paused => {}
            Stage::Finished => self.result = None,
            _ => self.stage = Stage::Paused,
        }
        self.stage == Stage::Paused
    }

    pub fn set_input(&mut self, input: Option<Eval<Value>>) {
        (self.input, self.without_input) = (input, self.at);
    }

    #[inline(always)]
    fn take_input(&mut self) -> Eval<Value> {
        self.input.take().unwrap_or(Ok(Value::None))
    }

    /// Its variables go in order, and before its loops, as in CPython.
    #[inline(never)]
    pub fn finish(&mut self) {
        self.stage = Stage::Finished;
        Value::clear_all(&mut self.frame);
        self.loops.leave_all();
        Value::forget_all(take(&mut self.frame));
    }

    /// For one that has finished.
    #[inline(always)]
    pub fn owns_anything(&self) -> bool {
        let Self { result, input, postponed, handling, frame: _, loops: _, stage: _, at: _, without_input: _ } = self;
        result.is_some() || input.is_some() || postponed.capacity() + handling.capacity() > 0
    }
}

impl Steps {
    /// `run`, without input, for a generator expression of one `for`: its steps advance, test and yield.
    /// It pauses only for an item that `take` gives back.
    #[inline(always)]
    pub fn run_one_loop(
        &self,
        vm: &mut Vm,
        state: &mut State,
        mut take: impl FnMut(Value) -> Option<Value>,
    ) -> Eval<Value> {
        let [_, head @ Step { action: Action::Advance(iteration), .. }, others @ ..] = &*self.steps else {
            unreachable!("a generator expression starts with its loop");
        };
        let mut next_item = || 'turns: loop {
            if !iteration.assign_next(vm, &mut state.frame, &mut state.loops.innermost)? {
                return Ok(Value::Unset);
            }
            vm.step().at(vm, head.span)?;
            for step in others {
                match &step.action {
                    Action::Yield(element) => match take(element.eval(vm, &mut state.frame)?) {
                        Some(refused) => return Ok(refused),
                        None => continue 'turns,
                    },
                    Action::Test(condition) if !condition.test(vm, &mut state.frame)? => continue 'turns,
                    _ => {}
                }
            }
        };
        match next_item() {
            Ok(end @ Value::Unset) => {
                state.finish();
                Ok(end)
            }
            Ok(item) => Ok(item),
            Err(unwind) => self.end(vm, state, Err(unwind)),
        }
    }

    /// `run` without input, shortened for an item that only passes through a `yield from`, as at each level of a tree.
    /// Another step comes before each `Delegate`, so a generator that resumes at one paused there, and its place stands.
    #[inline(always)]
    pub fn relay(&self, vm: &mut Vm, state: &mut State) -> Eval<Value> {
        #[inline(never)]
        fn run(steps: &Steps, vm: &mut Vm, state: &mut State) -> Eval<Value> {
            steps.run(vm, state)
        }
        #[inline(never)]
        fn go_on(steps: &Steps, vm: &mut Vm, state: &mut State, slot: usize, end: Eval<Value>) -> Eval<Value> {
            let step = &steps.steps[state.without_input];
            state.without_input = match settle(&mut state.frame[slot], end) {
                Ok(_) => step.next,
                Err(unwind) => {
                    let failure = Err(unwind.at(vm, step.span));
                    match steps.leave(vm, state, step.region, failure, vm.steps_taken()) {
                        ControlFlow::Continue(target) => target,
                        ControlFlow::Break(exit) => return steps.end(vm, state, exit),
                    }
                }
            };
            run(steps, vm, state)
        }
        let step = &self.steps[state.without_input];
        let Action::Delegate(slot) = step.action else { return run(self, vm, state) };
        let Value::Generator(inner) = &state.frame[slot] else { return run(self, vm, state) };
        match vm.step().at(vm, step.span).and_then(|()| inner.advance(vm)) {
            end @ (Ok(Value::Unset) | Err(_)) => go_on(self, vm, state, slot, end),
            item => item,
        }
    }

    /// Runs to the next `yield` and gives its value, or `Unset` at the end.
    #[inline(always)]
    pub fn run(&self, vm: &mut Vm, state: &mut State) -> Eval<Value> {
        let (mut at, steps_before) = (state.without_input, vm.steps_taken());
        loop {
            let step = &self.steps[at];
            at = step.next;
            let exit = match &step.action {
                Action::Run(statement) => statement.run(vm, &mut state.frame),
                Action::Yield(value) => match value.eval(vm, &mut state.frame) {
                    Ok(item) => {
                        (state.at, state.without_input) = (at, step.otherwise);
                        return Ok(item);
                    }
                    Err(unwind) => Err(unwind.into()),
                },
                Action::Receive(target) => match (state.take_input(), target) {
                    (Ok(sent), None) => {
                        sent.discard();
                        continue;
                    }
                    (Ok(sent), Some(target)) => target.store_anywhere(vm, &mut state.frame, sent).map(|()| Flow::Next),
                    (Err(unwind), _) => Err(unwind.at(vm, step.span)),
                },
                Action::Test(condition) => match condition.test(vm, &mut state.frame) {
                    Ok(holds) => {
                        at = if holds { at } else { step.otherwise };
                        continue;
                    }
                    Err(unwind) => Err(unwind),
                },
                Action::Advance(iteration) => {
                    match iteration.assign_next(vm, &mut state.frame, &mut state.loops.innermost) {
                        Ok(true) => match vm.step().at(vm, step.span) {
                            Ok(()) => continue,
                            Err(unwind) => Err(unwind),
                        },
                        Ok(false) => {
                            state.loops.leave();
                            at = step.otherwise;
                            continue;
                        }
                        Err(unwind) => Err(unwind),
                    }
                }
                Action::Turn => vm.step().at(vm, step.span).map(|()| Flow::Next),
                Action::Delegate(slot) => {
                    let item = match &state.frame[*slot] {
                        Value::Generator(inner) if state.input.is_none() => {
                            let item = vm.step().at(vm, step.span).and_then(|()| inner.advance(vm));
                            settle(&mut state.frame[*slot], item)
                        }
                        _ => self.delegate_generally(vm, state, step, *slot),
                    };
                    match item {
                        Ok(Value::Unset) => continue,
                        Ok(item) => {
                            (state.at, state.without_input) = (step.otherwise, step.otherwise);
                            return Ok(item);
                        }
                        Err(unwind) => Err(unwind.at(vm, step.span)),
                    }
                }
                Action::Finish => {
                    state.finish();
                    return Ok(Value::Unset);
                }
                _ => self.run_other(vm, state, step),
            };
            if matches!(exit, Ok(Flow::Next)) {
                std::mem::forget(exit);
                continue;
            }
            if step.region.is_none() {
                return self.end(vm, state, exit);
            }
            match self.leave(vm, state, step.region, exit, steps_before) {
                ControlFlow::Continue(target) => at = target,
                ControlFlow::Break(exit) => return self.end(vm, state, exit),
            }
        }
    }

    #[inline(never)]
    fn delegate_generally(&self, vm: &mut Vm, state: &mut State, step: &Step, slot: usize) -> Eval<Value> {
        let input = state.take_input();
        let is_thrown_in_handler = input.is_err()
            && (self.regions_from(step.region).any(|region| matches!(region.kind, RegionKind::Handlers))
                || state.postponed.iter().any(Option::is_none));
        delegate(vm, &mut state.frame[slot], input, is_thrown_in_handler)
    }

    #[inline(never)]
    fn run_other(&self, vm: &mut Vm, state: &mut State, Step { action, span, .. }: &Step) -> Eval<Flow> {
        let State { frame, loops, postponed, .. } = state;
        match *action {
            Action::StartLoop(ref iteration) => loops.enter(vm, frame, iteration)?,
            Action::Enter(slot) => (frame[slot + 2], frame[slot + 1]) = enter(vm, &frame[slot]).at(vm, *span)?,
            Action::Exit(slot) => {
                let raised = vm.handled_exception().filter(|_| matches!(postponed.last(), Some(None)));
                if exit(vm, &take(&mut frame[slot]), take(&mut frame[slot + 1]), raised.as_ref(), *span)? {
                    vm.handling.pop();
                    postponed.pop();
                    postponed.push(Some(Flow::Next));
                }
            }
            Action::Postpone => postponed.push(Some(Flow::Next)),
            Action::Proceed => {
                return postponed.pop().flatten().ok_or_else(|| {
                    let unwind = raise_again(vm);
                    vm.handling.pop();
                    unwind
                });
            }
            Action::Clear(ref slots) => frame[slots.clone()].iter_mut().for_each(|slot| slot.replace(Value::Unset)),
            _ => {}
        }
        Ok(Flow::Next)
    }

    /// Takes a jump or an error out through the regions, to the step where one of them stops it.
    #[inline(never)]
    fn leave(
        &self,
        vm: &mut Vm,
        state: &mut State,
        innermost: Option<usize>,
        mut exit: Eval<Flow>,
        steps_before: i64,
    ) -> ControlFlow<Eval<Flow>, usize> {
        for Region { kind, target, .. } in self.regions_from(innermost) {
            exit = match (kind, exit) {
                (RegionKind::Loop { head, .. }, Ok(Flow::Continue)) => return ControlFlow::Continue(*head),
                (RegionKind::Loop { has_iterator, header, .. }, exit) => {
                    if *has_iterator {
                        state.loops.leave();
                    }
                    if let Ok(Flow::Break) = exit {
                        return ControlFlow::Continue(*target);
                    }
                    exit.map_err(|unwind| blame_loop(vm, unwind, &self.routine, *header, steps_before))
                }
                (RegionKind::Protected, Ok(flow)) => {
                    state.postponed.push(Some(flow));
                    return ControlFlow::Continue(*target);
                }
                (RegionKind::Try | RegionKind::Protected, Err(unwind)) => {
                    match start_handling(vm, unwind, &self.routine) {
                        Ok(_) => {
                            // This builds it now: what is handled when the generator goes on is not its context.
                            vm.handled_exception();
                            state.postponed.extend(matches!(kind, RegionKind::Protected).then_some(None));
                            return ControlFlow::Continue(*target);
                        }
                        Err(unwind) => Err(unwind),
                    }
                }
                (RegionKind::Try, exit) => exit,
                (RegionKind::Handlers, exit) => stop_handling(vm, exit),
                (RegionKind::Named(name), exit) => {
                    name.take(&mut state.frame);
                    exit
                }
                (RegionKind::Finally, exit) => match state.postponed.pop() {
                    Some(None) => stop_handling(vm, exit),
                    _ => exit,
                },
            };
        }
        ControlFlow::Break(exit)
    }

    #[inline(never)]
    fn end(&self, vm: &mut Vm, state: &mut State, exit: Eval<Flow>) -> Eval<Value> {
        let ending = match exit {
            Ok(Flow::Return(result)) if !result.is_none() => Ok(Some(result)),
            Ok(_) => Ok(None),
            Err(unwind) => {
                let error = unwind.leaving(vm, &self.routine, &state.frame).into_error(vm);
                let error = if error.is_a(&exception::STOP_ITERATION) { stray_stop(vm, error) } else { error };
                Err(Unwind::start(vm, error))
            }
        };
        state.loops.unwind();
        state.finish();
        state.result = ending?;
        Ok(Value::Unset)
    }

    fn regions_from(&self, innermost: Option<usize>) -> impl Iterator<Item = &Region> {
        let region = |index: Option<usize>| index.map(|index| &self.regions[index]);
        std::iter::successors(region(innermost), move |inner| region(inner.outer))
    }

    /// Whether closing it where it has paused could run any of its code.
    pub fn has_cleanup_ahead(&self, state: &State) -> bool {
        state.stage == Stage::Paused && self.regions_from(self.steps[state.at].region).any(Region::catches)
    }

    pub fn delegate(&self, state: &State) -> Option<Value> {
        match self.steps[state.at].action {
            Action::Delegate(slot) => state.frame.get(slot).cloned(),
            _ => None,
        }
    }
}

impl Region {
    pub fn catches(&self) -> bool {
        matches!(self.kind, RegionKind::Try | RegionKind::Protected)
    }
}

/// A `StopIteration` that left a generator would end its caller's loop in silence, so it becomes another error.
#[cold]
fn stray_stop(vm: &mut Vm, stop: Error) -> Error {
    let mut error = runtime_error("generator raised StopIteration")
        .help("To end a generator, use `return`. If `next` may find nothing, give it a default: `next(items, None)`.");
    let replacement = vm.exception_of(&mut error).and_then(|built| built.payload::<ExceptionState>());
    if let (Ok(stop), Some(replacement)) = (vm.catch(stop), replacement) {
        error.origin.calls.extend(
            stop.payload::<ExceptionState>().and_then(|stop| stop.origin(|origin| origin.calls.last().cloned())),
        );
        replacement.context.replace(Value::Instance(stop.clone()));
        replacement.set_cause(Value::Instance(stop));
    }
    error
}
