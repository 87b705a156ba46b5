//! Comparisons, `and`, `or`, `not` and the conditional expression.

use super::shortcut::{Glance, OnInts};
use super::{At, Condition, Eval, Expr, Frame, Lowerer, Node, specialise};
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{self, CompareOp};

/// The answer for small ints, floats and equal or unequal strings, and for `is`.
#[inline(always)]
fn quick_comparison(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    use CompareOp::*;
    match (op, left, right) {
        (In | NotIn, ..) => None,
        (Is | IsNot, _, Value::None) => Some(left.is_none() == (op == Is)),
        (Is | IsNot, ..) => Some(left.is(right) == (op == Is)),
        (_, Value::Int(left), Value::Int(right)) => Some(op.passes(left, right)),
        (_, Value::Float(left), Value::Float(right)) => Some(op.passes(left.get(), right.get())),
        (_, Value::Float(left), Value::Int(right)) if let Ok(small) = i32::try_from(*right) => {
            Some(op.passes(left.get(), small.into()))
        }
        (Equal | NotEqual, Value::Str(left), Value::Str(right)) => Some(Str::equal(left, right) == (op == Equal)),
        _ => None,
    }
}

struct Compare<Op> {
    op: Op,
    left: Expr,
    right: Expr,
    span: Span,
}

impl<Op: Fn() -> CompareOp> Node for Compare<Op> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        if matches!((self.op)(), CompareOp::In | CompareOp::NotIn) {
            return self.test(vm, frame, self.span).map(Value::from);
        }
        let (left, right) = (self.left.eval(vm, frame)?, self.right.eval(vm, frame)?);
        let result = compare(vm, (self.op)(), &left, &right, self.span);
        left.discard();
        right.discard();
        result
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: Span) -> Eval<bool> {
        let (left, right) = (self.left.eval(vm, frame)?, self.right.eval(vm, frame)?);
        let Some(answer) = quick_comparison((self.op)(), &left, &right) else {
            return self.test_generally(vm, left, right);
        };
        left.discard();
        right.discard();
        Ok(answer)
    }
}

impl<Op: Fn() -> CompareOp> Glance for Compare<Op> {
    type Result = Value;

    #[inline(always)]
    fn glance(&self, frame: &mut Frame) -> Option<Value> {
        match (self.left.leaf(frame)?, self.right.leaf(frame)?) {
            (left @ Value::Int(_), right @ Value::Int(_)) | (left @ Value::Float(_), right @ Value::Float(_)) => {
                quick_comparison((self.op)(), left, right).map(Value::from)
            }
            (Value::Unset, _) => None,
            (left, right @ Value::None) => quick_comparison((self.op)(), left, right).map(Value::from),
            _ => None,
        }
    }
}

impl<Op: Fn() -> CompareOp + 'static> OnInts for Compare<Op> {
    fn operands(&self) -> [&Expr; 2] {
        [&self.left, &self.right]
    }

    #[inline(always)]
    fn on_ints(&self, left: i64, right: i64) -> Option<Value> {
        let ints = std::mem::ManuallyDrop::new([Value::Int(left), Value::Int(right)]);
        quick_comparison((self.op)(), &ints[0], &ints[1]).map(Value::from)
    }
}

impl<Op: Fn() -> CompareOp> Compare<Op> {
    #[inline(never)]
    fn test_generally(&self, vm: &mut Vm, left: Value, right: Value) -> Eval<bool> {
        let answer = match (self.op)() {
            op @ (CompareOp::In | CompareOp::NotIn) => {
                vm.contains(&right, &left).map(|found| found == (op == CompareOp::In))
            }
            op => vm.holds(op, &left, &right),
        };
        left.discard();
        right.discard();
        answer.at(vm, self.span)
    }
}

#[inline(always)]
fn compare(vm: &mut Vm, op: CompareOp, left: &Value, right: &Value, span: Span) -> Eval<Value> {
    quick_comparison(op, left, right)
        .map_or_else(|| vm.compare(op, left, right).at(vm, span), |answer| Ok(answer.into()))
}

/// `a < b < c`
struct Chain {
    first: Expr,
    links: Box<[(CompareOp, Expr)]>,
    span: Span,
}

impl Node for Chain {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let mut left = self.first.eval(vm, frame)?;
        for (position, (op, right)) in self.links.iter().enumerate() {
            let right = right.eval(vm, frame)?;
            let holds = match (op, &left, &right) {
                (CompareOp::Less, Value::Int(left), Value::Int(right)) => left < right,
                (CompareOp::LessOrEqual, Value::Int(left), Value::Int(right)) => left <= right,
                _ => match self.link_generally(vm, position, &left, &right)? {
                    Some(result) => return Ok(result),
                    None => true,
                },
            };
            left.replace(right);
            if !holds {
                left.discard();
                return Ok(Value::False);
            }
        }
        left.discard();
        Ok(Value::True)
    }
}

impl Chain {
    /// The value of the whole chain, if this link settles it.
    #[inline(never)]
    fn link_generally(&self, vm: &mut Vm, position: usize, left: &Value, right: &Value) -> Eval<Option<Value>> {
        let result = vm.compare(self.links[position].0, left, right).at(vm, self.span)?;
        Ok((position + 1 == self.links.len() || !vm.truth(&result).at(vm, self.span)?).then_some(result))
    }
}

/// `or` stops at the first operand that is true, and `and` at the first that is false.
struct ShortCircuit<const STOPS_AT: bool> {
    leading: Box<[Condition]>,
    last: Condition,
}

impl<const STOPS_AT: bool> Node for ShortCircuit<STOPS_AT> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        for Condition(operand, span) in &self.leading {
            let value = operand.value(vm, frame)?;
            if vm.truth(&value).at(vm, *span)? == STOPS_AT {
                return Ok(value);
            }
            value.discard();
        }
        self.last.0.value(vm, frame)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: Span) -> Eval<bool> {
        for operand in &self.leading {
            if operand.test(vm, frame)? == STOPS_AT {
                return Ok(STOPS_AT);
            }
        }
        self.last.test(vm, frame)
    }
}

struct Not(Condition);

impl Node for Not {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        Ok((!self.0.test(vm, frame)?).into())
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: Span) -> Eval<bool> {
        Ok(!self.0.test(vm, frame)?)
    }
}

struct Conditional {
    condition: Condition,
    then: Expr,
    otherwise: Expr,
}

impl Node for Conditional {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let chosen = if self.condition.test(vm, frame)? { &self.then } else { &self.otherwise };
        chosen.eval(vm, frame)
    }
}

impl Lowerer<'_> {
    pub(super) fn compare(&mut self, first: &ast::Expr, links: &[(CompareOp, ast::Expr)], span: Span) -> Expr {
        use CompareOp::*;
        let left = self.expr(first);
        let [(op, right)] = links else {
            let links = links.iter().map(|(op, operand)| (*op, self.expr(operand))).collect();
            return Expr::node(Chain { first: left, links, span });
        };
        let right = if matches!(op, In | NotIn) { self.iterable(right) } else { self.expr(right) };
        specialise!(*op, [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, Is, IsNot, In, NotIn], |op| {
            let compare = Compare { op, left, right, span };
            if matches!(op(), In | NotIn) { Expr::node(compare) } else { Expr::operator(compare) }
        })
    }

    pub(super) fn short_circuit<const STOPS_AT: bool>(&mut self, operands: &[ast::Expr]) -> Expr {
        let (last, leading) = operands.split_last().expect("`and` and `or` have operands");
        let leading = leading.iter().map(|operand| self.condition(operand)).collect();
        Expr::node(ShortCircuit::<STOPS_AT> { leading, last: self.condition(last) })
    }

    pub(super) fn not(&mut self, operand: &ast::Expr) -> Expr {
        Expr::node(Not(self.condition(operand)))
    }

    pub(super) fn conditional(&mut self, condition: &ast::Expr, then: &ast::Expr, otherwise: &ast::Expr) -> Expr {
        Expr::node(Conditional {
            condition: self.condition(condition),
            then: self.expr(then),
            otherwise: self.expr(otherwise),
        })
    }
}
