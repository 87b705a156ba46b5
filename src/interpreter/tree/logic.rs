//! Comparisons, `and`, `or`, `not` and the conditional expression.

use super::operand::{Operand, by_kind, with_both};
use super::{At, Condition, Eval, Expr, Frame, Lowerer, Node, specialise};
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{self, CompareOp};

/// The answer for small ints, floats, and equal or unequal strings.
#[inline(always)]
fn quick_comparison(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    if let (Value::Int(left), Value::Int(right)) = (left, right) {
        return Some(op.passes(left, right));
    }
    std::hint::cold_path();
    match (left, right) {
        (Value::Float(left), Value::Float(right)) => Some(op.passes(left.get(), right.get())),
        (Value::Str(left), Value::Str(right)) if op.is_equality() => {
            Some(Str::equal(left, right) == (op == CompareOp::Equal))
        }
        _ => None,
    }
}

/// `==`, `<` and the other four.
struct Compare<Op, L, R> {
    op: Op,
    operands: (L, R),
    span: Span,
}

impl<Op: Fn() -> CompareOp, L: Operand, R: Operand> Node for Compare<Op, L, R> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        with_both(
            &self.operands,
            vm,
            frame,
            #[inline(always)]
            |left, right| quick_comparison((self.op)(), left, right).map(Value::from),
            #[inline(always)]
            |vm, left, right| compare(vm, (self.op)(), left, right, self.span),
        )
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: Span) -> Eval<bool> {
        with_both(
            &self.operands,
            vm,
            frame,
            #[inline(always)]
            |left, right| quick_comparison((self.op)(), left, right),
            #[inline(always)]
            |vm, left, right| holds(vm, (self.op)(), left, right, self.span),
        )
    }
}

#[inline(never)]
fn compare(vm: &mut Vm, op: CompareOp, left: &Value, right: &Value, span: Span) -> Eval<Value> {
    vm.compare(op, left, right).at(vm, span)
}

#[inline(never)]
fn holds(vm: &mut Vm, op: CompareOp, left: &Value, right: &Value, span: Span) -> Eval<bool> {
    vm.holds(op, left, right).at(vm, span)
}

/// `is` and `in`, or else their opposites. They always give a `bool`.
struct Relation<const IS_IDENTITY: bool, L, R> {
    operands: (L, R),
    is_negated: bool,
    span: Span,
}

impl<const IS_IDENTITY: bool, L: Operand, R: Operand> Node for Relation<IS_IDENTITY, L, R> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.test(vm, frame, self.span).map(Value::from)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: Span) -> Eval<bool> {
        let holds = with_both(
            &self.operands,
            vm,
            frame,
            |left, right| (IS_IDENTITY && right.is_none()).then(|| left.is_none()),
            #[inline(always)]
            |vm, left, right| if IS_IDENTITY { Ok(left.is(right)) } else { contains(vm, right, left, self.span) },
        );
        Ok(holds? != self.is_negated)
    }
}

#[inline(never)]
fn contains(vm: &mut Vm, container: &Value, item: &Value, span: Span) -> Eval<bool> {
    vm.contains(container, item).at(vm, span)
}

/// `a < b < c`
struct Chain {
    first: Expr,
    links: Box<[(CompareOp, Expr)]>,
    span: Span,
}

impl Node for Chain {
    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<bool> {
        let value = self.eval(vm, frame)?;
        super::truth(vm, value, span)
    }

    #[inline(always)]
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
            let value = operand.eval(vm, frame)?;
            if vm.truth(&value).at(vm, *span)? == STOPS_AT {
                return Ok(value);
            }
            value.discard();
        }
        self.last.0.eval(vm, frame)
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
        let is_negated = matches!(op, IsNot | NotIn);
        by_kind!(left rarely constant => by_kind!(right => {
            let operands = (left, right);
            match op {
                Is | IsNot => Expr::node(Relation::<true, _, _> { operands, is_negated, span }),
                In | NotIn => Expr::node(Relation::<false, _, _> { operands, is_negated, span }),
                _ => specialise!(*op, [Equal, NotEqual, Less, LessOrEqual, Greater], else GreaterOrEqual, |op| {
                    Expr::node(Compare { op, operands, span })
                }),
            }
        }))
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
