//! The tree that is walked. Each file holds one family of nodes: how they are built from the AST, and how they run.
//!
//! Building (`Lowerer`) turns names into slots and literals into values. A node tries its common case in line and
//! leaves the rest to `ops`.

mod access;
mod annotation;
mod arguments;
mod assign;
mod branch;
mod builtin_call;
mod call;
mod collection;
mod comprehension;
mod define;
mod exceptions;
mod fstring;
mod generator;
mod generic;
mod import;
mod indexed;
mod invoke;
mod iterable;
mod logic;
mod loops;
mod lower;
mod name;
mod operand;
mod operator;
mod pattern;
mod repetition;
mod shortcut;
mod site;
mod tally;
mod target;
mod trace;
mod update;

use std::hint::cold_path;
use std::rc::Rc;

use access::Attribute;
use assign::Store;
use branch::If;
pub(crate) use generator::Generator;
pub(super) use generator::{Abandoned, Stage};
pub(super) use lower::Lowerer;
use name::Global;
use operand::{Field, Leaf, Local, Operand};
use shortcut::{ARE_CALLS_DEAR, Shortcut};

use super::ops::convert::truth_at_a_glance;
use super::prelude::*;
use crate::source::Span;

/// The local variables of one call.
type Frame = [Value];

/// Says that an error is on its way out. The error itself waits in the `Vm`: with this empty marker in its place,
/// every node returns its result in registers.
pub(crate) struct Unwind(());

pub(super) type Eval<T> = std::result::Result<T, Unwind>;

impl Unwind {
    #[cold]
    pub(super) fn start(vm: &mut Vm, error: Error) -> Self {
        vm.unwinding = Some(error);
        Self(())
    }

    #[cold]
    fn note(self, vm: &mut Vm, add: impl FnOnce(&mut Error)) -> Self {
        vm.unwinding.as_mut().map(add);
        self
    }

    #[cold]
    fn at(self, vm: &mut Vm, span: Span) -> Self {
        self.note(vm, |error| error.origin.note_position(span))
    }

    #[cold]
    fn leaving(self, vm: &mut Vm, routine: &Rc<Routine>, frame: &Frame) -> Self {
        let variables = if vm.abandoned.is_watching() { frame } else { &[] };
        self.note(vm, |error| {
            error.origin.note_routine(routine);
            error.origin.variables.extend(variables.iter().filter(|value| !value.is_unset()).cloned());
        })
    }

    #[cold]
    pub fn into_error(self, vm: &mut Vm) -> Error {
        vm.unwinding.take().expect("an Unwind is only made together with its error")
    }
}

/// An `Unwind` that is too large to hide in the tag of a `Value`. Where an expression is read in line, the compiler
/// then sees that a variable's value is no error, and does not test it.
struct WideUnwind(Unwind, #[expect(dead_code)] [usize; 2]);

impl From<Unwind> for WideUnwind {
    #[inline(always)]
    fn from(unwind: Unwind) -> Self {
        Self(unwind, [0; 2])
    }
}

impl From<WideUnwind> for Unwind {
    #[inline(always)]
    fn from(wide: WideUnwind) -> Self {
        wide.0
    }
}

/// Has the compiler lay out the way that succeeds as a straight line.
#[inline(always)]
fn rarely_failing<T>(result: Eval<T>) -> Eval<T> {
    if result.is_err() {
        rarer_path();
    }
    result
}

/// Gives an error from `ops` or the library its position.
trait At<T> {
    fn at(self, vm: &mut Vm, span: Span) -> Eval<T>;
}

impl<T> At<T> for Result<T> {
    #[inline(always)]
    fn at(self, vm: &mut Vm, span: Span) -> Eval<T> {
        self.map_err(|error| fail(vm, span, error))
    }
}

#[cold]
#[inline(never)]
fn fail(vm: &mut Vm, span: Span, error: Error) -> Unwind {
    Unwind::start(vm, error).at(vm, span)
}

/// An expression. The commonest leaves are read in line, without a call.
#[repr(u8)]
enum Expr {
    Local(Local),
    Constant(Value),
    Global(Global),
    Computed(Computed),
}

struct Computed {
    node: Box<dyn Node>,
    shortcut: Option<Box<Shortcut>>,
}

impl Computed {
    fn of(node: Box<dyn Node>) -> Self {
        Self { node, shortcut: None }
    }

    /// In a browser a field is a shortcut instead, which takes less code.
    #[inline(always)]
    fn as_field(&self) -> Option<Field> {
        if ARE_CALLS_DEAR { None } else { self.node.as_field() }
    }

    #[inline(always)]
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        if ARE_CALLS_DEAR
            && let Some(shortcut) = &self.shortcut
            && let Some(value) = shortcut.take(frame)
        {
            return Ok(value);
        }
        rarely_failing(self.node.eval(vm, frame))
    }
}

trait Node {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value>;

    /// The truth of the value. Comparisons override this, and never make the value.
    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: &Span) -> Eval<bool> {
        let value = self.eval(vm, frame)?;
        truth(vm, value, span)
    }

    /// The same expression as an operand, if it is `local.name`.
    fn as_field(&self) -> Option<Field> {
        None
    }
}

impl<T: Node> Node for Rc<T> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        T::eval(self, vm, frame)
    }
}

#[inline(always)]
fn truth(vm: &mut Vm, value: Value, span: &Span) -> Eval<bool> {
    #[inline(never)]
    fn of_any(vm: &mut Vm, value: Value, span: &Span) -> Eval<bool> {
        vm.truth_of_owned(value).at(vm, *span)
    }
    #[inline(never)]
    fn of_object(vm: &mut Vm, value: Value, span: &Span) -> Eval<bool> {
        let value = std::mem::ManuallyDrop::new(value);
        let truth = truth_at_a_glance(&value);
        let value = std::mem::ManuallyDrop::into_inner(value);
        let Some(truth) = truth else { return of_any(vm, value, span) };
        value.discard();
        Ok(truth)
    }
    let value = std::mem::ManuallyDrop::new(value);
    match *value {
        Value::True => Ok(true),
        Value::False | Value::None => Ok(false),
        Value::Int(int) => Ok(int != 0),
        _ => of_object(vm, std::mem::ManuallyDrop::into_inner(value), span),
    }
}

impl Expr {
    fn node(node: impl Node + 'static) -> Self {
        Self::Computed(Computed::of(Box::new(node)))
    }

    fn with_shortcut(shortcut: Shortcut, node: impl Node + 'static) -> Self {
        Self::node(node).and_shortcut(Some(shortcut))
    }

    fn and_shortcut(self, shortcut: Option<Shortcut>) -> Self {
        Self::Computed(Computed { node: self.into_node(), shortcut: shortcut.filter(|_| ARE_CALLS_DEAR).map(Box::new) })
    }

    #[inline(always)]
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> std::result::Result<Value, WideUnwind> {
        match self {
            Self::Local(local) => {
                local.check(vm, frame)?;
                return Ok(local.take((), frame));
            }
            Self::Computed(computed) => return Ok(computed.eval(vm, frame)?),
            _ => rarer_path(),
        }
        if let Self::Constant(value) = self {
            return Ok(value.clone());
        }
        rarer_path();
        let Self::Global(global) = self else { unreachable!("the others have returned") };
        Ok(global.eval(vm, frame)?)
    }

    /// `eval` as a call, for nodes where size matters more than speed.
    #[inline(never)]
    fn value(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        Ok(self.eval(vm, frame)?)
    }

    fn into_computed(self) -> Computed {
        match self {
            Self::Computed(computed) => computed,
            Self::Global(global) => {
                Self::with_shortcut(Shortcut::Global(global.variable.clone()), global).into_computed()
            }
            _ => Computed::of(self.into_node()),
        }
    }

    fn into_node(self) -> Box<dyn Node> {
        match self {
            Self::Local(local) => Box::new(Leaf(local)),
            Self::Constant(value) => Box::new(Leaf(value)),
            Self::Global(global) => Box::new(global),
            Self::Computed(computed) => computed.node,
        }
    }

    fn constant(&self) -> Option<&Value> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }
}

/// An expression that is only tested.
struct Condition {
    node: Box<dyn Node>,
    span: Span,
    /// Stands for `not node`, and saves a call.
    is_negated: bool,
}

impl Condition {
    fn of(node: impl Node + 'static, span: Span) -> Self {
        Self { node: Box::new(node), span, is_negated: false }
    }

    #[inline(always)]
    fn test(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<bool> {
        Ok(rarely_failing(self.node.test(vm, frame, &self.span))? != self.is_negated)
    }

    #[inline(always)]
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        if self.is_negated { self.test(vm, frame).map(Value::from) } else { self.node.eval(vm, frame) }
    }
}

/// How a statement ends, errors apart.
enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

trait Statement {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow>;
}

/// A statement. The commonest two run in line, without a call.
#[repr(u8)]
enum Stmt {
    Store(Store),
    If(Box<If>),
    Other(Box<dyn Statement>),
}

impl Stmt {
    fn of(statement: impl Statement + 'static) -> Self {
        Self::Other(Box::new(statement))
    }

    #[inline(always)]
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        Block::run_each(std::slice::from_ref(self), vm, frame)
    }
}

struct Block(Box<[Stmt]>);

impl Block {
    #[inline(always)]
    fn run_each(statements: &[Stmt], vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        for statement in statements {
            let flow = match statement {
                Stmt::Store(store) => {
                    store.store(vm, frame)?;
                    continue;
                }
                Stmt::If(choice) => match choice.choose(vm, frame)? {
                    Some(branch) => branch.run(vm, frame),
                    None => continue,
                },
                Stmt::Other(statement) => statement.run(vm, frame),
            };
            if !matches!(flow, Ok(Flow::Next)) {
                cold_path();
                return flow;
            }
            std::mem::forget(flow);
        }
        Ok(Flow::Next)
    }

    /// The block behind a call. A lone statement needs no block around it.
    fn boxed(self) -> Box<dyn Statement> {
        let mut statements = self.0.into_vec();
        match statements.pop() {
            Some(Stmt::Store(only)) if statements.is_empty() => Box::new(only),
            Some(Stmt::If(only)) if statements.is_empty() => only,
            Some(Stmt::Other(only)) if statements.is_empty() => only,
            last => Box::new(Self(statements.into_iter().chain(last).collect())),
        }
    }
}

/// A function's statements, and what it returns if they run to their end.
pub(crate) struct Body {
    statements: Block,
    result: Option<Expr>,
    /// The same node as `result`, if the function only returns an attribute of its first parameter.
    getter: Option<Rc<Attribute<Local>>>,
}

impl Body {
    fn new(statements: Vec<Stmt>, result: Option<Expr>) -> Self {
        let field =
            if let (Some(Expr::Computed(result)), []) = (&result, &*statements) { result.as_field() } else { None };
        let getter = field.filter(|field| field.0.owner.slot == 0).map(|field| Rc::new(field.0));
        Self { statements: Block(statements.into()), result: getter.clone().map(Expr::node).or(result), getter }
    }
}

impl Statement for Block {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        Self::run_each(&self.0, vm, frame)
    }
}

/// Stands between the statements of a long block.
struct CheckTime(Span);

impl Statement for CheckTime {
    fn run(&self, vm: &mut Vm, _: &mut Frame) -> Eval<Flow> {
        vm.check_time().at(vm, self.0).map(|()| Flow::Next)
    }
}

/// Builds `$build` once for each of the listed operators and once for the rest, with `$op` a closure that gives
/// the operator. The closure's type carries a listed one, so that copy of the node is compiled for it alone.
macro_rules! specialise {
    ($given:expr, [$($variant:path),*], else $last:expr, |$op:ident| $build:expr) => {
        match $given {
            $($variant => {
                let $op = || $variant;
                $build
            })*
            _ => {
                let $op = move || $last;
                $build
            }
        }
    };
}
use specialise;
