//! `raise`, `assert`, `try` and `with`.

use std::rc::Rc;

use super::target::Target;
use super::{At, Block, Condition, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt, Unwind, fail, truth};
use crate::interpreter::prelude::*;
use crate::interpreter::types::exception::ExceptionState;
use crate::source::Span;
use crate::syntax::ast;

struct Raise {
    exception: Option<Expr>,
    cause: Option<Expr>,
    span: Span,
}

impl Statement for Raise {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let Some(exception) = &self.exception else {
            return Err(match vm.handled_exception() {
                Some(_) => raise_again(vm),
                None => fail(vm, self.span, runtime_error("No active exception to reraise")),
            });
        };
        let value = exception.value(vm, frame)?;
        let cause = self.cause.as_ref().map(|cause| cause.value(vm, frame)).transpose()?;
        let error = prepare(vm, &value, cause).map_or_else(|mistake| mistake, Error::raise);
        Err(fail(vm, self.span, error))
    }
}

fn prepare(vm: &mut Vm, value: &Value, cause: Option<Value>) -> Result<Rc<Instance>> {
    let not_one = || {
        type_error("exceptions must derive from BaseException")
            .help("Put the text in an exception, as in `raise ValueError(\"why\")`.")
    };
    let exception = vm.exception_from(value)?.ok_or_else(not_one)?;
    if let (Some(cause), Some(state)) = (cause, exception.payload::<ExceptionState>()) {
        let bad_cause = || type_error("exception causes must derive from BaseException");
        state.set_cause(if cause.is_none() {
            cause
        } else {
            Value::Instance(vm.exception_from(&cause)?.ok_or_else(bad_cause)?)
        });
    }
    vm.set_context(&exception);
    Ok(exception)
}

/// Sends the exception that is being handled on its way, with the position that it had.
pub(super) fn raise_again(vm: &mut Vm) -> Unwind {
    let mut error = Error::raise(handled(vm));
    error.origin.resume();
    Unwind::start(vm, error)
}

/// Only between `start_handling` and `stop_handling`.
pub(super) fn handled(vm: &mut Vm) -> Rc<Instance> {
    vm.handled_exception().expect("an exception is being handled")
}

/// Gives the class of the error, or goes on unwinding if it is one that nothing catches.
pub(super) fn start_handling(vm: &mut Vm, unwind: Unwind, routine: &Rc<Routine>) -> Eval<Rc<Class>> {
    let mut error = unwind.into_error(vm);
    if error.is_catchable() {
        error.origin.note_routine(routine);
    }
    vm.start_handling(error).map_err(|error| Unwind::start(vm, error))
}

/// Catches the error, and runs code during which it is the one being handled.
fn handling(
    vm: &mut Vm,
    unwind: Unwind,
    routine: &Rc<Routine>,
    run: impl FnOnce(&mut Vm, &Class) -> Eval<Flow>,
) -> Eval<Flow> {
    let class = start_handling(vm, unwind, routine)?;
    let result = run(vm, &class);
    stop_handling(vm, result)
}

pub(super) fn stop_handling<T>(vm: &mut Vm, result: Eval<T>) -> Eval<T> {
    let result = result.map_err(|unwind| {
        let mut error = unwind.into_error(vm);
        if let Some(raised) = vm.exception_of(&mut error) {
            vm.note_context(&raised);
        }
        Unwind::start(vm, error)
    });
    vm.handling.pop();
    result
}

struct Assert {
    condition: Condition,
    message: Option<Expr>,
    span: Span,
}

impl Statement for Assert {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        if self.condition.test(vm, frame)? {
            return Ok(Flow::Next);
        }
        let arguments = self.message.iter().map(|message| message.value(vm, frame)).collect::<Eval<_>>()?;
        Err(fail(vm, self.span, Error::with_arguments(&exception::ASSERTION_ERROR, arguments)))
    }
}

/// The `except` line.
struct Handler {
    classes: Option<Expr>,
    name: Option<Target>,
    span: Span,
}

/// In a generator: whether it catches the exception that is being handled, which then gets its name.
impl Node for Handler {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let exception = handled(vm);
        self.takes(vm, frame, exception.class()).map(Value::from)
    }
}

/// In a generator, the end of a handler's block.
struct HandlerEnd(Option<Target>);

impl Statement for HandlerEnd {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        self.0.as_ref().map(|name| name.take(frame));
        stop_handling(vm, Ok(Flow::Next))
    }
}

impl Handler {
    fn catches(&self, vm: &mut Vm, frame: &mut Frame, raised: &Class) -> Eval<bool> {
        let Some(classes) = &self.classes else { return Ok(true) };
        let classes = classes.value(vm, frame)?;
        let mut caught = false;
        for class in
            if let Value::Tuple(several) = classes.base() { &several[..] } else { std::slice::from_ref(&classes) }
        {
            match class {
                Value::Class(class) if class.derives_from(&exception::BASE_EXCEPTION) => {
                    caught |= raised.is_subclass_of(class)
                }
                _ => {
                    return Err(fail(
                        vm,
                        self.span,
                        type_error("catching classes that do not inherit from BaseException is not allowed").help("After `except` comes the name of an exception, without quotes, as in `except ValueError:`."),
                    ));
                }
            }
        }
        Ok(caught)
    }

    /// Gives the exception its name, if this catches it.
    fn takes(&self, vm: &mut Vm, frame: &mut Frame, raised: &Class) -> Eval<bool> {
        let is_caught = self.catches(vm, frame, raised)?;
        if let (true, Some(name)) = (is_caught, &self.name) {
            let exception = handled(vm);
            name.store_anywhere(vm, frame, Value::Instance(exception))?;
        }
        Ok(is_caught)
    }
}

struct TryExcept {
    body: Block,
    handlers: Vec<(Handler, Block)>,
    otherwise: Option<Box<dyn Statement>>,
    routine: Rc<Routine>,
}

impl Statement for TryExcept {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        match self.body.run(vm, frame) {
            Ok(Flow::Next) if let Some(otherwise) = &self.otherwise => otherwise.run(vm, frame),
            Ok(flow) => Ok(flow),
            Err(unwind) => self.handle(vm, frame, unwind),
        }
    }
}

impl TryExcept {
    #[inline(never)]
    fn handle(&self, vm: &mut Vm, frame: &mut Frame, unwind: Unwind) -> Eval<Flow> {
        handling(vm, unwind, &self.routine, |vm, raised| {
            for (handler, body) in &self.handlers {
                if handler.takes(vm, frame, raised)? {
                    let flow = body.run(vm, frame);
                    handler.name.as_ref().map(|name| name.take(frame));
                    return flow;
                }
            }
            Err(raise_again(vm))
        })
    }
}

struct TryFinally {
    body: Stmt,
    finally: Block,
    routine: Rc<Routine>,
}

impl Statement for TryFinally {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        match self.body.run(vm, frame) {
            Ok(flow) => self.finally.run(vm, frame).map(|last| if matches!(last, Flow::Next) { flow } else { last }),
            Err(unwind) => handling(vm, unwind, &self.routine, |vm, _| match self.finally.run(vm, frame)? {
                Flow::Next => Err(raise_again(vm)),
                jump => Ok(jump),
            }),
        }
    }
}

struct Manager {
    value: Expr,
    target: Option<Target>,
    span: Span,
}

struct With {
    managers: Vec<Manager>,
    body: Block,
    routine: Rc<Routine>,
}

impl Statement for With {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        self.run_under(vm, frame, &self.managers)
    }
}

impl With {
    fn run_under(&self, vm: &mut Vm, frame: &mut Frame, managers: &[Manager]) -> Eval<Flow> {
        let [Manager { value, target, span }, inner @ ..] = managers else { return self.body.run(vm, frame) };
        vm.check_stack().at(vm, *span)?;
        let manager = value.value(vm, frame)?;
        let (entered, method) = enter(vm, &manager).at(vm, *span)?;
        let stored = target.as_ref().map_or(Ok(()), |target| target.store_anywhere(vm, frame, entered));
        match stored.and_then(|()| self.run_under(vm, frame, inner)) {
            Ok(flow) => exit(vm, &manager, method, None, *span).map(|_| flow),
            Err(unwind) => handling(vm, unwind, &self.routine, |vm, _| {
                let exception = handled(vm);
                if exit(vm, &manager, method, Some(&exception), *span)? { Ok(Flow::Next) } else { Err(raise_again(vm)) }
            }),
        }
    }
}

/// Calls `__exit__`, and says whether it has swallowed the exception.
pub(super) fn exit(
    vm: &mut Vm,
    manager: &Value,
    method: Value,
    raised: Option<&Rc<Instance>>,
    span: Span,
) -> Eval<bool> {
    let details = raised.map_or([const { Value::None }; 3], |raised| {
        [Value::Class(raised.class().clone()), Value::Instance(raised.clone()), exception::traceback(vm)]
    });
    let answer = vm.call_member(method, manager, &details, &[]).at(vm, span)?;
    Ok(raised.is_some() && truth(vm, answer, &span)?)
}

/// What `__enter__` returns, and the `__exit__` to call later.
pub(super) fn enter(vm: &mut Vm, manager: &Value) -> Result<(Value, Value)> {
    let method = |name, detail| {
        let message =
            || format!("'{}' object does not support the context manager protocol{detail}", manager.type_name());
        manager.special(name).ok_or_else(|| not_a_manager(manager, message()))
    };
    let (enter, exit) = (method(Special::Enter, "")?, method(Special::Exit, " (missed __exit__ method)")?);
    Ok((vm.call_member(enter, manager, &[], &[])?, exit))
}

#[cold]
fn not_a_manager(manager: &Value, message: String) -> Error {
    type_error(message).help(match manager {
        Value::Class(_) | Value::Function(_) | Value::Method(_) | Value::Builtin(_) => {
            "`with` needs what a call of this gives back. Put brackets after the name."
        }
        Value::Generator(_) => "Put `@contextmanager`, from `contextlib`, above the `def` of the function that yields.",
        Value::Instance(instance) if !instance.class().is_native => {
            "Its class needs both `def __enter__(self):` and `def __exit__(self, kind, error, traceback):`."
        }
        _ => "`with` cannot use this value. For a file, write `with open(\"notes.txt\") as file:`.",
    })
}

impl Lowerer<'_> {
    pub(super) fn raise(&mut self, exception: Option<&ast::Expr>, cause: Option<&ast::Expr>, span: Span) -> Stmt {
        Stmt::of(Raise {
            exception: exception.map(|value| self.expr(value)),
            cause: cause.map(|value| self.expr(value)),
            span,
        })
    }

    pub(super) fn assert(&mut self, condition: &ast::Expr, message: Option<&ast::Expr>, span: Span) -> Stmt {
        Stmt::of(Assert { condition: self.condition(condition), message: message.map(|value| self.expr(value)), span })
    }

    pub(super) fn try_statement(
        &mut self,
        body: &[ast::Stmt],
        handlers: &[ast::Handler],
        otherwise: &[ast::Stmt],
        finally: &[ast::Stmt],
    ) -> Stmt {
        let (body, routine) = (self.block(body), self.context.routine.clone());
        let body: Stmt = if handlers.is_empty() {
            Stmt::of(body)
        } else {
            let handlers = handlers.iter().map(|handler| (self.handler(handler), self.block(&handler.body))).collect();
            let otherwise = (!otherwise.is_empty()).then(|| self.block(otherwise).boxed());
            Stmt::of(TryExcept { body, handlers, otherwise, routine: routine.clone() })
        };
        if finally.is_empty() { body } else { Stmt::of(TryFinally { body, finally: self.block(finally), routine }) }
    }

    fn handler(&mut self, handler: &ast::Handler) -> Handler {
        Handler {
            classes: handler.class.as_ref().map(|class| self.expr(class)),
            name: handler.name.as_ref().map(|name| self.name_target(&name.name)),
            span: handler.span,
        }
    }

    pub(super) fn handler_test(&mut self, handler: &ast::Handler) -> Condition {
        Condition::of(self.handler(handler), handler.span)
    }

    pub(super) fn handler_end(&mut self, handler: &ast::Handler) -> Stmt {
        Stmt::of(HandlerEnd(handler.name.as_ref().map(|name| self.name_target(&name.name))))
    }

    pub(super) fn with(&mut self, items: &[ast::WithItem], body: &[ast::Stmt]) -> Stmt {
        let managers = items.iter().map(|item| Manager {
            value: self.expr(&item.manager),
            target: item.target.as_ref().map(|target| self.target(target)),
            span: item.manager.span,
        });
        Stmt::of(With { managers: managers.collect(), body: self.block(body), routine: self.context.routine.clone() })
    }
}
