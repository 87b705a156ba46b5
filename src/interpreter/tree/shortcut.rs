//! Shortcuts for the commonest nodes. Each wraps the general node, and hands over to it for anything unusual.

use std::rc::Rc;

use super::{Eval, Expr, Flow, Frame, Node, Statement};
use crate::interpreter::ops::convert::stored_length;
use crate::interpreter::prelude::*;
use crate::source::Span;

/// A node that can often finish by looking at the frame alone. Since that calls nothing, it saves no registers.
pub(super) trait Glance {
    type Result;

    fn glance(&self, frame: &mut Frame) -> Option<Self::Result>;
}

/// For a node whose operands are all locals or constants.
pub(super) struct OfLeaves<T>(pub T);

impl<T: Node + Glance<Result = Value>> Node for OfLeaves<T> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.0.glance(frame).map_or_else(|| eval_generally(&self.0, vm, frame), Ok)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<bool> {
        match self.0.glance(frame) {
            Some(value) => super::truth(vm, value, span),
            None => test_generally(&self.0, vm, frame, span),
        }
    }
}

impl<T: Statement + Glance<Result = ()>> Statement for OfLeaves<T> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        self.0.glance(frame).map_or_else(|| run_generally(&self.0, vm, frame), |()| Ok(Flow::Next))
    }
}

/// An operator that can work on two small ints alone.
pub(super) trait OnInts: Node + Glance<Result = Value> + 'static {
    fn operands(&self) -> [&Expr; 2];

    fn on_ints(&self, left: i64, right: i64) -> Option<Value>;
}

/// For a local and a whole number, as in `i + 1` or `n < 2`.
struct LocalAndInt<T> {
    slot: usize,
    int: i64,
    general: OfLeaves<T>,
}

impl<T: OnInts> LocalAndInt<T> {
    #[inline(always)]
    fn glance(&self, frame: &Frame) -> Option<Value> {
        let &Value::Int(local) = frame.get(self.slot)? else { return None };
        self.general.0.on_ints(local, self.int)
    }
}

impl<T: OnInts> Node for LocalAndInt<T> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.glance(frame).map_or_else(|| eval_generally(&self.general, vm, frame), Ok)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<bool> {
        match self.glance(frame) {
            Some(value) => super::truth(vm, value, span),
            None => test_generally(&self.general, vm, frame, span),
        }
    }
}

#[inline(never)]
fn eval_generally(node: &impl Node, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
    node.eval(vm, frame)
}

#[inline(never)]
fn test_generally(node: &impl Node, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<bool> {
    node.test(vm, frame, span)
}

#[inline(never)]
fn run_generally(statement: &impl Statement, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
    statement.run(vm, frame)
}

impl Expr {
    /// `node`, with the best shortcut for its operands.
    pub(super) fn operator(node: impl OnInts) -> Self {
        match node.operands() {
            [&Self::Local(slot, _), &Self::Constant(Value::Int(int))] => {
                Self::node(LocalAndInt { slot: slot as usize, int, general: OfLeaves(node) })
            }
            [left, right] => Self::with_shortcut(left.is_leaf() && right.is_leaf(), node),
        }
    }

    /// `node`, with its shortcut if `applies`.
    pub(super) fn with_shortcut(applies: bool, node: impl Node + Glance<Result = Value> + 'static) -> Self {
        if applies { Self::node(OfLeaves(node)) } else { Self::node(node) }
    }
}

/// `len(local)`, as long as no global is called `len`. It cannot loop, so it counts no step.
pub(super) struct Length {
    pub global: Rc<Variable>,
    pub slot: usize,
    pub call: Expr,
}

impl Node for Length {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let argument = &frame[self.slot];
        match stored_length(argument) {
            Some(length) if self.global.peek().is_unset() => Ok(length.into()),
            _ => self.call.value(vm, frame),
        }
    }
}
