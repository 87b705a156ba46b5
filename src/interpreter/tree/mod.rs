//! The tree that is walked. Each file holds one family of nodes: how they are built from the AST, and how they run.
//!
//! Building (`Lowerer`) turns names into slots and literals into values. A node tries its common case in line and
//! leaves the rest to `ops`.

mod access;
mod annotation;
mod arguments;
mod assign;
mod branch;
mod call;
mod collection;
mod comprehension;
mod define;
mod exceptions;
mod fstring;
mod generator;
mod generic;
mod import;
mod invoke;
mod logic;
mod loops;
mod lower;
mod name;
mod operator;
mod pattern;
mod repetition;
mod shortcut;
mod tally;
mod target;
mod trace;
mod update;

use std::rc::Rc;

pub(crate) use generator::Generator;
pub(super) use generator::{Abandoned, Stage};
pub(super) use lower::Lowerer;
use name::NameUse;

use super::prelude::*;
use crate::source::Span;

/// The local variables of one call.
type Frame = [Value];

/// Says that an error is on its way out. The error itself waits in the `Vm`: with this empty marker in its place,
/// every node returns its result in registers.
pub(crate) struct Unwind(());

type Eval<T> = std::result::Result<T, Unwind>;

impl Unwind {
    #[cold]
    fn start(vm: &mut Vm, error: Error) -> Self {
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
        self.note(vm, |error| {
            error.origin.note_routine(routine);
            let is_open = |value: &&Value| matches!(value, Value::Generator(generator) if generator.needs_closing());
            error.origin.open_generators.extend(frame.iter().filter(is_open).cloned());
        })
    }

    #[cold]
    pub fn into_error(self, vm: &mut Vm) -> Error {
        vm.unwinding.take().expect("an Unwind is only made together with its error")
    }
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
    Local(u32, Box<NameUse>),
    Constant(Value),
    Node(Box<dyn Node>),
}

trait Node {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value>;

    /// The truth of the value. Comparisons override this, and never make the value.
    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<bool> {
        let value = self.eval(vm, frame)?;
        truth(vm, value, span)
    }
}

#[inline(always)]
fn truth(vm: &mut Vm, value: Value, span: Span) -> Eval<bool> {
    let truth = vm.truth(&value).at(vm, span);
    value.discard();
    truth
}

impl Expr {
    fn node(node: impl Node + 'static) -> Self {
        Self::Node(Box::new(node))
    }

    #[inline(always)]
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        match self {
            Self::Local(slot, name) => match &frame[*slot as usize] {
                Value::Unset => Err(name.unbound_local(vm)),
                value => Ok(value.clone()),
            },
            Self::Constant(value) => Ok(value.clone()),
            Self::Node(node) => node.eval(vm, frame),
        }
    }

    /// `eval` as a call, for nodes where size matters more than speed.
    #[inline(never)]
    fn value(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.eval(vm, frame)
    }

    /// The slot of a local variable that has a value. No expression can change it, so it may be read later, in place.
    #[inline(always)]
    fn settled_slot(&self, frame: &Frame) -> Option<usize> {
        match self {
            Self::Local(slot, _) if !frame[*slot as usize].is_unset() => Some(*slot as usize),
            _ => None,
        }
    }

    /// A local, set or not, or a constant, without a copy.
    #[inline(always)]
    fn leaf<'a>(&'a self, frame: &'a Frame) -> Option<&'a Value> {
        match self {
            Self::Local(slot, _) => frame.get(*slot as usize),
            Self::Constant(value) => Some(value),
            Self::Node(_) => None,
        }
    }

    fn is_leaf(&self) -> bool {
        !matches!(self, Self::Node(_))
    }

    fn constant(&self) -> Option<&Value> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }
}

/// An expression that is only tested.
struct Condition(Expr, Span);

impl Condition {
    #[inline(always)]
    fn test(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<bool> {
        match &self.0 {
            Expr::Node(node) => node.test(vm, frame, self.1),
            _ => self.test_leaf(vm, frame),
        }
    }

    #[inline(never)]
    fn test_leaf(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<bool> {
        match self.0.leaf(frame) {
            Some(value) if !value.is_unset() => vm.truth(value).at(vm, self.1),
            _ => self.0.value(vm, frame).and_then(|value| truth(vm, value, self.1)),
        }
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

type Stmt = Box<dyn Statement>;

struct Block(Box<[Stmt]>);

/// A function's statements, and what it returns if they run to their end.
pub(crate) struct Body {
    statements: Block,
    result: Expr,
}

impl Statement for Block {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        for statement in &self.0 {
            let flow = statement.run(vm, frame);
            if !matches!(flow, Ok(Flow::Next)) {
                return flow;
            }
            std::mem::forget(flow);
        }
        Ok(Flow::Next)
    }
}

/// Stands between the statements of a long block.
struct CheckTime(Span);

impl Statement for CheckTime {
    fn run(&self, vm: &mut Vm, _: &mut Frame) -> Eval<Flow> {
        vm.check_time().at(vm, self.0).map(|()| Flow::Next)
    }
}

/// Builds `$build` once for each of the listed operators, with `$op` a closure that returns it. The closure's type
/// carries the operator, so each copy of the node is compiled for its own operator alone.
macro_rules! specialise {
    ($given:expr, [$($variant:path),*], |$op:ident| $build:expr) => {
        match $given {
            $($variant => {
                let $op = || $variant;
                $build
            })*
            #[allow(unreachable_patterns, reason = "the list may be complete")]
            other => {
                let $op = move || other;
                $build
            }
        }
    };
}
use specialise;
