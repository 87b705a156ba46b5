//! Arithmetic operators.

use super::shortcut::{Glance, OnInts};
use super::{At, Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::ops::{float, int};
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, UnaryOp};

macro_rules! specialise_arithmetic {
    ($given:expr, |$op:ident| $build:expr) => {
        super::specialise!(
            $given,
            [
                BinaryOp::Add,
                BinaryOp::Subtract,
                BinaryOp::Multiply,
                BinaryOp::Divide,
                BinaryOp::FloorDivide,
                BinaryOp::Modulo,
                BinaryOp::Power
            ],
            |$op| $build
        )
    };
}
pub(super) use specialise_arithmetic;

/// The result for small ints and floats.
#[inline(always)]
pub(super) fn on_numbers(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => int::small(op, *left, *right),
        (Value::Float(left), Value::Float(right)) => float::simple(op, left.get(), right.get()).map(Value::from),
        (Value::Float(left), Value::Int(right)) => float::simple(op, left.get(), *right as f64).map(Value::from),
        (Value::Int(left), Value::Float(right)) => float::simple(op, *left as f64, right.get()).map(Value::from),
        _ => None,
    }
}

/// As `on_numbers`, but other operands come back, for the general path.
#[inline(always)]
pub(super) fn quick_arithmetic(op: BinaryOp, left: Value, right: Value) -> std::result::Result<Value, (Value, Value)> {
    let Some(result) = on_numbers(op, &left, &right) else { return Err((left, right)) };
    // Both are numbers, which own nothing.
    std::mem::forget((left, right));
    Ok(result)
}

struct Binary<Op> {
    op: Op,
    left: Expr,
    right: Expr,
    span: Span,
}

impl<Op: Fn() -> BinaryOp> Node for Binary<Op> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let (left, right) = (self.left.eval(vm, frame)?, self.right.eval(vm, frame)?);
        quick_arithmetic((self.op)(), left, right).or_else(|(left, right)| self.eval_generally(vm, left, right))
    }
}

impl<Op: Fn() -> BinaryOp> Glance for Binary<Op> {
    type Result = Value;

    #[inline(always)]
    fn glance(&self, frame: &mut Frame) -> Option<Value> {
        on_numbers((self.op)(), self.left.leaf(frame)?, self.right.leaf(frame)?)
    }
}

impl<Op: Fn() -> BinaryOp + 'static> OnInts for Binary<Op> {
    fn operands(&self) -> [&Expr; 2] {
        [&self.left, &self.right]
    }

    #[inline(always)]
    fn on_ints(&self, left: i64, right: i64) -> Option<Value> {
        int::small((self.op)(), left, right)
    }
}

impl<Op: Fn() -> BinaryOp> Binary<Op> {
    #[inline(never)]
    fn eval_generally(&self, vm: &mut Vm, left: Value, right: Value) -> Eval<Value> {
        let result = match (&left, &right) {
            (Value::Str(left), Value::Str(right)) if (self.op)() == BinaryOp::Add => vm.join_strings(left, right),
            _ => vm.binary((self.op)(), &left, &right),
        };
        left.discard();
        right.discard();
        result.at(vm, self.span)
    }
}

struct Unary {
    op: UnaryOp,
    operand: Expr,
    span: Span,
}

impl Node for Unary {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        match self.operand.eval(vm, frame)? {
            Value::Int(int) if self.op == UnaryOp::Negate && int != i64::MIN => Ok(Value::Int(-int)),
            operand => vm.unary(self.op, &operand).at(vm, self.span),
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn binary(&mut self, left: &ast::Expr, op: BinaryOp, right: &ast::Expr, span: Span) -> Expr {
        let (left, right) = (self.expr(left), self.expr(right));
        if let (Some(left), Some(right)) = (left.constant(), right.constant())
            && let Some(folded) = on_numbers(op, left, right)
        {
            return Expr::Constant(folded);
        }
        specialise_arithmetic!(op, |op| Expr::operator(Binary { op, left, right, span }))
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: &ast::Expr, span: Span) -> Expr {
        if op == UnaryOp::Not {
            return self.not(operand);
        }
        let operand = self.expr(operand);
        let number = operand.constant().filter(|constant| constant.is_number());
        match number.and_then(|number| self.vm.unary(op, number).ok()) {
            Some(folded) => Expr::Constant(folded),
            None => Expr::node(Unary { op, operand, span }),
        }
    }
}
