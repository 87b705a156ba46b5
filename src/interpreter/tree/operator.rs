//! Arithmetic operators.

use super::operand::{Operand, by_kind};
use super::shortcut::Shortcut;
use super::site::{Operands, Site};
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
                BinaryOp::Modulo
            ],
            else $given,
            |$op| $build
        )
    };
}
pub(super) use specialise_arithmetic;

/// The result for small ints and floats.
#[inline(always)]
pub(super) fn on_numbers(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    if let (Value::Int(left), Value::Int(right)) = (left, right) {
        return int::small(op, *left, *right);
    }
    rarer_path();
    if let (Value::Float(left), Value::Float(right)) = (left, right) {
        return float::simple(op, left.get(), right.get()).map(Value::from);
    }
    rarer_path();
    match (left, right) {
        (Value::Float(left), Value::Int(right)) => float::simple(op, left.get(), *right as f64).map(Value::from),
        (Value::Int(left), Value::Float(right)) => float::simple(op, *left as f64, right.get()).map(Value::from),
        _ => None,
    }
}

struct Binary<Op, L, R> {
    op: Op,
    site: Site<L, R, (BinaryOp, Span)>,
}

impl<Op: Fn() -> BinaryOp, L: Operand, R: Operand> Node for Binary<Op, L, R> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let held = self.site.operands.hold_unchecked(vm, frame)?;
        // Numbers own nothing, so there is nothing to release.
        if let Some((left, right)) = self.site.operands.peek(&held, frame)
            && let Some(result) = on_numbers((self.op)(), left, right)
        {
            return Ok(result);
        }
        std::hint::cold_path();
        self.site.calculate(vm, frame, held.0, held.1)
    }
}

impl<L: Operand, R: Operand> Site<L, R, (BinaryOp, Span)> {
    #[inline(never)]
    fn calculate(&self, vm: &mut Vm, frame: &Frame, first: L::Held, second: R::Held) -> Eval<Value> {
        let (left, right) = self.operands.take(vm, frame, (first, second))?;
        on_any(vm, &self.detail, left, right)
    }
}

#[inline(never)]
pub(super) fn on_any(vm: &mut Vm, &(op, span): &(BinaryOp, Span), left: Value, right: Value) -> Eval<Value> {
    match (left, right) {
        (Value::List(left), Value::List(right)) if op == BinaryOp::Add => vm.join_lists(left, right).at(vm, span),
        (left, right) => vm.consume(op, left, right, Vm::binary).at(vm, span),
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
            Value::Int(int) if self.op == UnaryOp::Invert => Ok(Value::Int(!int)),
            Value::Float(float) if self.op == UnaryOp::Negate => Ok((-float.get()).into()),
            operand => vm.unary(self.op, &Held::new([operand])[0]).at(vm, self.span),
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn binary(&mut self, left: &ast::Expr, op: BinaryOp, right: &ast::Expr, span: Span) -> Expr {
        if op == BinaryOp::Modulo
            && let Some(formatted) = self.percent_as_f_string(left, right)
        {
            return formatted;
        }
        let (left, right) = (self.expr(left), self.expr(right));
        if let (Some(left), Some(right)) = (left.constant(), right.constant())
            && let Some(folded) = on_numbers(op, left, right)
                .or_else(|| int::wide(op, left, right))
                .or_else(|| self.on_literals(op, left, right))
        {
            return Expr::Constant(folded);
        }
        let shortcut = match (&left, op, right.constant()) {
            (Expr::Local(local), BinaryOp::Add, Some(&Value::Int(int))) => Some(Shortcut::Offset(local.slot, int)),
            (Expr::Local(local), BinaryOp::Subtract, Some(&Value::Int(int @ 0..))) => {
                Some(Shortcut::Offset(local.slot, -int))
            }
            _ => None,
        };
        let detail = (op, span);
        let node = specialise_arithmetic!(op, |op| by_kind!(left => by_kind!(right => {
            Expr::node(Binary { op, site: Site { operands: (left, right), detail } })
        })));
        node.and_shortcut(shortcut)
    }

    /// CPython's compiler works out `"a" + "b"` and `"ab" * 2`, so each `is` the literal with the same text.
    fn on_literals(&mut self, op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
        const LONGEST: usize = 256;
        let text = match (left, op, right) {
            (Value::Str(left), BinaryOp::Add, Value::Str(right)) if left.len() + right.len() <= LONGEST => {
                [left.as_str(), right.as_str()].concat()
            }
            (Value::Str(text), BinaryOp::Multiply, &Value::Int(count))
            | (&Value::Int(count), BinaryOp::Multiply, Value::Str(text)) => {
                text.repeat(to_count(count).filter(|count| count.saturating_mul(text.len()) <= LONGEST)?)
            }
            _ => return None,
        };
        Some(Value::Str(self.literal(&text)))
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: &ast::Expr, span: Span) -> Expr {
        if op == UnaryOp::Not && !matches!(operand.kind, ast::ExprKind::Int(_) | ast::ExprKind::Bool(_)) {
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
