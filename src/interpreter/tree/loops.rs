//! `while` and `for`.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::iterable::Iterable;
use super::repetition::Repetition;
use super::target::{Place, Target};
use super::{At, Block, Condition, Eval, Flow, Frame, Lowerer, Statement, Stmt, Unwind};
use crate::interpreter::ops::iterate::Item;
use crate::interpreter::prelude::*;
use crate::source::{Location, Span};
use crate::syntax::ast;

/// What the two kinds of loop share.
struct Loop {
    body: Block,
    otherwise: Block,
    /// From the keyword to the end of the condition or iterable.
    header: Span,
    routine: Rc<Routine>,
}

impl Loop {
    #[inline(always)]
    fn run(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        mut start_turn: impl FnMut(&mut Vm, &mut Frame) -> Eval<bool>,
    ) -> Eval<Flow> {
        let steps_before = vm.steps_taken();
        let unwind = loop {
            match start_turn(vm, frame) {
                Ok(true) => {}
                Ok(false) => return self.otherwise.run(vm, frame),
                Err(unwind) => break unwind,
            }
            if let Err(unwind) = vm.step().at(vm, self.header) {
                break unwind;
            }
            match self.body.run(vm, frame) {
                Ok(Flow::Next | Flow::Continue) => {}
                Ok(Flow::Break) => return Ok(Flow::Next),
                Ok(Flow::Return(value)) => return Ok(Flow::Return(value)),
                Err(unwind) => break unwind,
            }
        };
        Err(blame_loop(vm, unwind, &self.routine, self.header, steps_before))
    }
}

/// A limit is usually met in some short inner loop, so the one to show is the one that took most of the steps.
#[cold]
pub(super) fn blame_loop(vm: &mut Vm, unwind: Unwind, routine: &Routine, header: Span, steps_before: i64) -> Unwind {
    let took_most = vm.steps_taken() - steps_before > steps_before;
    unwind.note(vm, |error| {
        if took_most && !routine.file.is_library() && matches!(error.kind, ErrorKind::Limit(_)) {
            error.origin.busiest_loop.get_or_insert_with(|| Location::new(&routine.file, header));
        }
    })
}

struct While {
    condition: Condition,
    repeated: Loop,
    /// `None` under an `exec` that has locals of its own, which a `Repetition` would not see.
    globals: Option<Globals>,
}

impl Statement for While {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let (mut repetition, mut turns_to_look) = (Repetition::default(), Repetition::REST);
        self.repeated.run(vm, frame, |vm, frame| {
            turns_to_look -= 1;
            if turns_to_look == 0 {
                turns_to_look = repetition.look(vm, frame, self.globals.as_ref()).at(vm, self.repeated.header)?;
            }
            self.condition.test(vm, frame)
        })
    }
}

/// `target in iterable`, in a loop or a comprehension.
pub(super) struct Iteration {
    pub target: Target,
    iterable: Box<dyn Iterable>,
    /// Of the iterable.
    pub span: Span,
}

impl Iteration {
    /// `items` must be `Done`.
    #[inline(always)]
    pub fn start(&self, vm: &mut Vm, frame: &mut Frame, items: &mut Iter) -> Eval<()> {
        self.iterable.start(vm, frame, self.span, items)
    }

    /// Assigns the next item, if there is one.
    #[inline(always)]
    pub fn assign_next(&self, vm: &mut Vm, frame: &mut Frame, items: &mut Iter) -> Eval<bool> {
        match items.pull_quickly(vm) {
            Some(item) => self.target.store(vm, frame, item).map(|()| true),
            None if items.has_plainly_ended() => Ok(false),
            None => self.assign_next_generally(vm, frame, items),
        }
    }

    #[inline(never)]
    fn assign_next_generally(&self, vm: &mut Vm, frame: &mut Frame, items: &mut Iter) -> Eval<bool> {
        let item = match items.advance(vm).map_err(|unwind| unwind.at(vm, self.span))? {
            Item::Pair(first, second) if let Some([left, right]) = self.target.as_pair() => {
                let second = ManuallyDrop::new(second);
                let stored = left.store(vm, frame, first);
                let second = ManuallyDrop::into_inner(second);
                return stored.and_then(|()| right.store(vm, frame, second)).map(|()| true);
            }
            item => item.whole(),
        };
        item.if_set().map_or(Ok(false), |item| self.target.store(vm, frame, item).map(|()| true))
    }
}

/// The iterations under way in a generator.
#[derive(Default)]
pub(super) struct Nesting {
    pub innermost: Iter,
    outer: Vec<Iter>,
    depth: usize,
}

holds!(Nesting { innermost, outer, depth });

impl Nesting {
    #[inline(always)]
    pub fn enter(&mut self, vm: &mut Vm, frame: &mut Frame, iteration: &Iteration) -> Eval<()> {
        if self.depth > 0 {
            self.outer.push(std::mem::take(&mut self.innermost));
        }
        self.depth += 1;
        iteration.start(vm, frame, &mut self.innermost).inspect_err(|_| self.leave())
    }

    #[inline]
    pub fn leave(&mut self) {
        self.innermost = self.outer.pop().unwrap_or_default();
        self.depth -= 1;
    }

    /// Leaves it owning nothing. The outermost goes first, as when CPython clears a frame.
    #[inline(always)]
    pub fn leave_all(&mut self) {
        if self.outer.capacity() > 0 {
            self.outer = Vec::new();
        }
        if !matches!(self.innermost, Iter::Done) {
            self.innermost = Iter::Done;
        }
        self.depth = 0;
    }

    /// For an error, which ends the innermost first.
    #[inline]
    pub fn unwind(&mut self) {
        while self.depth > 0 {
            self.leave();
        }
    }
}

struct For(Iteration, Loop);

impl Statement for For {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let mut items = Iter::Done;
        self.0.start(vm, frame, &mut items)?;
        // The two commonest loops keep their count in registers. With an `else`, the list must be let go first.
        if let (&Target::Local(slot), Iter::List { list, next }, []) = (&self.0.target, &items, &*self.1.otherwise.0) {
            let mut next = *next;
            return self.1.run(
                vm,
                frame,
                #[inline(always)]
                |_, frame| {
                    let Some(item) = list.get(next) else { return Ok(false) };
                    frame[slot].replace(item);
                    next += 1;
                    Ok(true)
                },
            );
        }
        let (&Target::Local(slot), &Iter::Range { mut next, step, mut left }) = (&self.0.target, &items) else {
            return self.1.run(
                vm,
                frame,
                #[inline(always)]
                |vm, frame| {
                    let goes_on = self.0.assign_next(vm, frame, &mut items)?;
                    // An `else` runs after the loop has let go of its items.
                    if !goes_on && !self.1.otherwise.0.is_empty() {
                        items = Iter::Done;
                    }
                    Ok(goes_on)
                },
            );
        };
        self.1.run(
            vm,
            frame,
            #[inline(always)]
            |_, frame| {
                if left == 0 {
                    return Ok(false);
                }
                frame[slot].replace(Value::Int(next));
                (next, left) = (next.wrapping_add(step), left - 1);
                Ok(true)
            },
        )
    }
}

impl Lowerer<'_> {
    fn repeated(&mut self, body: Block, otherwise: &[ast::Stmt], header: Span) -> Loop {
        Loop { body, otherwise: self.block(otherwise), header, routine: self.context.routine.clone() }
    }

    pub(super) fn iteration(&mut self, target: &ast::Expr, iterable: Box<dyn Iterable>, span: Span) -> Iteration {
        Iteration { target: self.target(target), iterable, span }
    }

    pub(super) fn while_loop(
        &mut self,
        condition: &ast::Expr,
        body: &[ast::Stmt],
        otherwise: &[ast::Stmt],
        span: Span,
    ) -> Stmt {
        let (test, body) = (self.traced_condition(condition), self.block(body));
        let globals = self.locals.is_none().then(|| self.globals.clone());
        Stmt::of(While { condition: test, repeated: self.repeated(body, otherwise, span.to(condition.span)), globals })
    }

    pub(super) fn for_loop(
        &mut self,
        target: &ast::Expr,
        iterable: &ast::Expr,
        body: &[ast::Stmt],
        otherwise: &[ast::Stmt],
        span: Span,
    ) -> Stmt {
        let items = self.looped(iterable);
        let iteration = self.iteration(target, items, iterable.span);
        let body = self.traced_turn(body, span);
        Stmt::of(For(iteration, self.repeated(body, otherwise, span.to(iterable.span))))
    }
}
