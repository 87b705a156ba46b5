//! Closes the generators that a program drops inside a `try` or a `with`, as Python does at once.
//!
//! Dropping has no `Vm`, so they wait in a queue. A file that has such a generator empties the queue after each call
//! and statement. Other files pay for no such nodes, and the alarm has them empty it before their next call.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::Generator;
use crate::interpreter::prelude::*;
use crate::interpreter::tree::{At, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt};
use crate::interpreter::value::heap::push_weak;
use crate::source::Span;
use crate::syntax::ast::{self, StmtKind};

pub(in crate::interpreter) struct Abandoned {
    queue: RefCell<Vec<Rc<Generator>>>,
    /// Those that may still need closing when the program ends, oldest first.
    watched: RefCell<Vec<Weak<Generator>>>,
    alarm: Alarm,
}

impl Abandoned {
    pub fn new(alarm: Alarm) -> Rc<Self> {
        Rc::new(Self { queue: RefCell::default(), watched: RefCell::default(), alarm })
    }

    pub fn is_empty(&self) -> bool {
        self.queue.borrow().is_empty()
    }

    pub fn is_watching(&self) -> bool {
        !self.watched.borrow().is_empty()
    }

    pub(super) fn add(&self, generator: Rc<Generator>) {
        self.queue.borrow_mut().push(generator);
        self.alarm.call_attention();
    }

    pub(super) fn watch(&self, generator: &Rc<Generator>) {
        push_weak(&mut self.watched.borrow_mut(), generator);
    }
}

impl Generator {
    pub(in crate::interpreter) fn needs_closing(&self) -> bool {
        self.state.try_borrow().is_ok_and(|state| self.code.steps.has_cleanup_ahead(&state))
    }

    /// Nobody is there to catch an exception, so it is only shown.
    fn close_for_good(self: &Rc<Self>, vm: &mut Vm) -> Result<()> {
        let closed = self.close(vm);
        Self::release(self);
        let Err(error) = closed else { return Ok(()) };
        let exception = Value::Instance(vm.catch(error)?);
        let (name, detail) = (self.qualified_name(), vm.str(&exception).unwrap_or_else(|_| Str::new("")));
        let report = format!("Exception ignored in: <generator object {name}>\n{}: {detail}\n", exception.type_name());
        match vm.streams.stderr.get() {
            Value::Unset => vm.write_to_host(Stream::Err, &report),
            file => vm.write_to(&file, &report).or_else(|error| vm.catch(error).map(drop)),
        }
    }
}

impl Vm {
    /// Any Python code may run, so nothing may be borrowed.
    #[cold]
    pub(in crate::interpreter) fn close_abandoned(&mut self) -> Result<()> {
        let mut waiting = Vec::new();
        loop {
            // Those that one generator drops as it closes come before the next in line.
            waiting.extend(self.abandoned.queue.take().into_iter().rev());
            let Some(generator) = waiting.pop() else {
                self.review_collections();
                return Ok(());
            };
            generator.close_for_good(self)?;
        }
    }

    /// For the end of a program.
    pub fn close_generators(&mut self) -> Result<()> {
        self.close_abandoned()?;
        for generator in self.abandoned.watched.take().iter().filter_map(Weak::upgrade) {
            if generator.needs_closing() {
                generator.close_for_good(self)?;
                self.close_abandoned()?;
            }
        }
        Ok(())
    }
}

struct CloseAbandoned(Span);

impl Statement for CloseAbandoned {
    fn run(&self, vm: &mut Vm, _: &mut Frame) -> Eval<Flow> {
        if !vm.abandoned.is_empty() {
            vm.close_abandoned().at(vm, self.0)?;
        }
        Ok(Flow::Next)
    }
}

struct CallThenClose(Expr, CloseAbandoned);

impl Node for CallThenClose {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let result = self.0.eval(vm, frame)?;
        self.1.run(vm, frame).map(|_| result)
    }
}

impl Lowerer<'_> {
    pub(in crate::interpreter::tree) fn closing_after_call(&self, call: Expr, span: Span) -> Expr {
        if self.program.scopes.has_protected_yield {
            Expr::node(CallThenClose(call, CloseAbandoned(span)))
        } else {
            call
        }
    }

    pub(in crate::interpreter::tree) fn closing_after(&self, statement: &ast::Stmt) -> Option<Stmt> {
        use StmtKind::*;
        let may_drop = matches!(
            statement.kind,
            Expr(_) | Assign { .. } | AnnAssign { .. } | Delete(_) | For { .. } | Try { .. } | With { .. }
        );
        (may_drop && self.program.scopes.has_protected_yield).then(|| Stmt::of(CloseAbandoned(statement.span)))
    }
}
