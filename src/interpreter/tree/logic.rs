//! Comparisons, `and`, `or`, `not` and the conditional expression.

use std::mem::ManuallyDrop;

use super::operand::{Operand, by_kind};
use super::site::{Operands, Site};
use super::{At, Condition, Eval, Expr, Frame, Lowerer, Node, specialise, truth};
use crate::interpreter::ops::compare_plainly::{eq_operator_at_a_glance, equal_at_a_glance, plainly_equal};
use crate::interpreter::ops::hash::plain_hash;
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{self, CompareOp, ExprKind};

/// The answer for small ints, floats, and equal or unequal strings.
#[inline(always)]
fn quick_comparison(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    if let (Value::Int(left), Value::Int(right)) = (left, right) {
        return Some(op.passes(left, right));
    }
    rarer_path();
    match (left, right) {
        (Value::Str(left), Value::Str(right)) if op.is_equality() => {
            return Some(Str::equal_at_a_glance(left, right)? == (op == CompareOp::Equal));
        }
        (Value::Float(left), Value::Float(right)) if !op.is_equality() => {
            return Some(op.passes(left.get(), right.get()));
        }
        _ => rarer_path(),
    }
    match (left, right) {
        (Value::Float(left), Value::Float(right)) => Some(op.passes(left.get(), right.get())),
        // A float holds any `i32` exactly.
        (Value::Float(left), Value::Int(right)) => Some(op.passes(left.get(), i32::try_from(*right).ok()?.into())),
        (Value::Int(left), Value::Float(right)) => Some(op.passes(f64::from(i32::try_from(*left).ok()?), right.get())),
        _ => None,
    }
}

/// `==`, `<` and the other four.
struct Compare<Op, L, R> {
    op: Op,
    site: Site<L, R, (CompareOp, Span)>,
}

impl<Op: Fn() -> CompareOp, L: Operand, R: Operand> Node for Compare<Op, L, R> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.site.compare((self.op)(), vm, frame)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: &Span) -> Eval<bool> {
        self.site.apply(
            vm,
            frame,
            #[inline(always)]
            |_, left, right| quick_comparison((self.op)(), left, right),
            holds,
        )
    }
}

impl<L: Operand, R: Operand> Site<L, R, (CompareOp, Span)> {
    /// Most comparisons are only tested, so for a browser this is not compiled for each operator.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn compare(&self, op: CompareOp, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.apply(
            vm,
            frame,
            #[inline(always)]
            |_, left, right| quick_comparison(op, left, right).map(Value::from),
            compare,
        )
    }
}

/// The answer of `==` or `!=`, where that takes no call.
#[inline(always)]
fn equality_at_a_glance(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    Some(op.is_equality().then(|| eq_operator_at_a_glance(left, right))?? == (op == CompareOp::Equal))
}

#[inline(never)]
fn compare(vm: &mut Vm, &(op, span): &(CompareOp, Span), left: &Value, right: &Value) -> Eval<Value> {
    equality_at_a_glance(op, left, right)
        .map_or_else(|| vm.compare(op, left, right).at(vm, span), |holds| Ok(holds.into()))
}

/// It only chooses the way, so that the commonest kinds save no registers.
#[inline(never)]
fn holds(vm: &mut Vm, detail: &(CompareOp, Span), left: &Value, right: &Value) -> Eval<bool> {
    #[inline(never)]
    fn generally(vm: &mut Vm, &(op, span): &(CompareOp, Span), left: &Value, right: &Value) -> Eval<bool> {
        use Value::{Bytes, List, Str, Tuple};
        if let (Tuple(_), Tuple(_)) | (List(_), List(_)) | (Str(_), Str(_)) | (Bytes(_), Bytes(_)) = (left, right)
            && op.is_equality()
            && let Some(is_equal) = plainly_equal(left, right)
        {
            return Ok(is_equal == (op == CompareOp::Equal));
        }
        vm.holds(op, left, right).at(vm, span)
    }
    equality_at_a_glance(detail.0, left, right).map_or_else(|| generally(vm, detail, left, right), Ok)
}

/// `is` and `in`, or else their opposites. They always give a `bool`.
struct Relation<const IS_IDENTITY: bool, L, R> {
    site: Site<L, R, (CompareOp, Span)>,
}

impl<const IS_IDENTITY: bool, L: Operand, R: Operand> Node for Relation<IS_IDENTITY, L, R> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.test(vm, frame, &self.site.detail.1).map(Value::from)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: &Span) -> Eval<bool> {
        let (op, span) = self.site.detail;
        if !IS_IDENTITY {
            let held = self.site.operands.hold_unchecked(vm, frame)?;
            let holds = self.site.operands.lend(vm, frame, held, |vm, item, container| {
                contains_at_a_glance(container, item).map_or_else(|| contains(vm, container, item, span), Ok)
            });
            return Ok(holds? == (op == CompareOp::In));
        }
        self.site.apply(
            vm,
            frame,
            #[inline(always)]
            |_, left, right| (right.is_none() && !left.is_unset()).then(|| left.is_none() == (op == CompareOp::Is)),
            is_same,
        )
    }
}

fn is_same(_: &mut Vm, (op, _): &(CompareOp, Span), left: &Value, right: &Value) -> Eval<bool> {
    Ok(left.is(right) == (*op == CompareOp::Is))
}

#[inline(never)]
fn contains(vm: &mut Vm, container: &Value, item: &Value, span: Span) -> Eval<bool> {
    let found = match container {
        Value::Instance(_) if let Some(found) = contains_at_a_glance(container.base_for(Special::Contains), item) => {
            Ok(found)
        }
        Value::Set(set) if let Some(hash) = plain_hash(item) => set.contains_hashed(vm, hash, item),
        Value::Dict(dict) => dict.contains(vm, item),
        _ => vm.contains(container, item),
    };
    found.at(vm, span)
}

/// It cannot fail, so its answer is in a register.
#[inline(always)]
fn contains_at_a_glance(container: &Value, item: &Value) -> Option<bool> {
    #[inline(always)]
    fn is_among(items: &[Value], item: &Value) -> Option<bool> {
        const LONGEST: usize = 16;
        for other in (items.len() <= LONGEST).then_some(items)? {
            if equal_at_a_glance(other, item)? {
                return Some(true);
            }
        }
        Some(false)
    }
    // Each saves only the registers that it needs.
    #[inline(never)]
    fn in_set(set: &Set, item: &Value) -> Option<bool> {
        set.contains_at_a_glance(item)
    }
    #[inline(never)]
    fn in_dict(dict: &Dict, item: &Value) -> Option<bool> {
        dict.get_at_a_glance(item, |_| ()).map(|found| found.is_some())
    }
    #[inline(never)]
    fn in_sequence(container: &Value, item: &Value) -> Option<bool> {
        match (container, item) {
            (Value::Str(text), Value::Str(part)) => text.position_at_a_glance(part).map(|found| found.is_some()),
            (Value::List(list), _) => is_among(&list.items(), item),
            (Value::Tuple(items), _) => is_among(items, item),
            _ => None,
        }
    }
    match container {
        Value::Set(set) => in_set(set, item),
        Value::Dict(dict) => in_dict(dict, item),
        _ => in_sequence(container, item),
    }
}

/// `a in [b, c]` or its opposite, where all are locals. It makes no list.
struct AmongLocals {
    item: usize,
    candidates: Box<[usize]>,
    is_in: bool,
    /// The same expression, for other kinds of value and for errors.
    generally: Box<dyn Node>,
}

impl Node for AmongLocals {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.generally.eval(vm, frame)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: &Span) -> Eval<bool> {
        let mut is_found = false;
        for &candidate in &self.candidates {
            let Some(is_equal) = equal_at_a_glance(&frame[candidate], &frame[self.item]) else {
                return self.generally.test(vm, frame, span);
            };
            is_found |= is_equal;
        }
        Ok(is_found == self.is_in)
    }
}

/// `a < b < c`
struct Chain {
    first: Expr,
    links: Box<[(CompareOp, Expr)]>,
    span: Span,
}

impl Node for Chain {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.value(vm, frame)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: &Span) -> Eval<bool> {
        let value = self.value(vm, frame)?;
        truth(vm, value, span)
    }
}

impl Chain {
    /// Nearly all are of the kind `0 <= row < height`.
    #[inline(always)]
    fn value(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        use CompareOp::{Less, LessOrEqual};
        let low = match &self.first {
            Expr::Constant(low) => Some(low),
            Expr::Local(low) => frame.get(low.slot),
            _ => None,
        };
        let (
            Some(&Value::Int(low)),
            [(first_op @ (Less | LessOrEqual), middle), (last_op @ (Less | LessOrEqual), last)],
        ) = (low, &*self.links)
        else {
            let (first, second) = (self.first.value(vm, frame)?, self.links[0].1.value(vm, frame)?);
            return self.go_on(vm, frame, 0, first, second);
        };
        let rises = |op: &CompareOp, low: i64, high: i64| if *op == Less { low < high } else { low <= high };
        let middle = ManuallyDrop::new(middle.eval(vm, frame)?);
        let Value::Int(middle) = *middle else {
            return self.go_on(vm, frame, 0, Value::Int(low), ManuallyDrop::into_inner(middle));
        };
        if !rises(first_op, low, middle) {
            return Ok(Value::False);
        }
        let high = ManuallyDrop::new(last.eval(vm, frame)?);
        match *high {
            Value::Int(high) => Ok(rises(last_op, middle, high).into()),
            _ => self.go_on(vm, frame, 1, Value::Int(middle), ManuallyDrop::into_inner(high)),
        }
    }

    /// The value of the chain, from the link at `position` with its two operands.
    #[inline(never)]
    fn go_on(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        mut position: usize,
        mut left: Value,
        mut right: Value,
    ) -> Eval<Value> {
        loop {
            let op = self.links[position].0;
            let result = match quick_comparison(op, &left, &right) {
                Some(holds) if op.is_rich() => holds.into(),
                _ => vm.compare(op, &left, &right).at(vm, self.span)?,
            };
            position += 1;
            if position == self.links.len() || !vm.truth(&result).at(vm, self.span)? {
                Value::discard_all([left, right]);
                return Ok(result);
            }
            result.discard();
            left.replace(std::mem::replace(&mut right, self.links[position].1.value(vm, frame)?));
        }
    }
}

/// `or` stops at the first operand that is true, and `and` at the first that is false.
struct ShortCircuit<const STOPS_AT: bool> {
    leading: Box<[Condition]>,
    last: Condition,
}

impl<const STOPS_AT: bool> Node for ShortCircuit<STOPS_AT> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        for operand in &self.leading {
            let value = ManuallyDrop::new(operand.eval(vm, frame)?);
            let is_true = match *value {
                Value::True => Ok(true),
                Value::False | Value::None => Ok(false),
                _ => truth(vm, Value::clone(&value), &operand.span),
            };
            if matches!(is_true, Ok(is_true) if is_true == STOPS_AT) {
                return Ok(ManuallyDrop::into_inner(value));
            }
            ManuallyDrop::into_inner(value).discard();
            is_true?;
        }
        self.last.eval(vm, frame)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: &Span) -> Eval<bool> {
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

    fn test(&self, vm: &mut Vm, frame: &mut Frame, _: &Span) -> Eval<bool> {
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
        Ok(chosen.eval(vm, frame)?)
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
        let among = matches!(op, In | NotIn).then(|| self.local_slot(first).zip(self.listed_locals(right))).flatten();
        let right = if matches!(op, In | NotIn) { self.searched(right) } else { self.expr(right) };
        let detail = (*op, span);
        let generally = by_kind!(left rarely constant => by_kind!(right => {
            let site = Site { operands: (left, right), detail };
            match op {
                Is | IsNot => Expr::node(Relation::<true, _, _> { site }),
                In | NotIn => Expr::node(Relation::<false, _, _> { site }),
                _ => specialise!(*op, [Equal, NotEqual, Less, LessOrEqual, Greater], else GreaterOrEqual, |op| {
                    Expr::node(Compare { op, site })
                }),
            }
        }));
        let Some((item, candidates)) = among else { return generally };
        Expr::node(AmongLocals { item, candidates, is_in: *op == In, generally: generally.into_node() })
    }

    fn listed_locals(&mut self, expr: &ast::Expr) -> Option<Box<[usize]>> {
        let (ExprKind::List(items) | ExprKind::Tuple(items)) = &expr.kind else { return None };
        (!items.is_empty()).then(|| items.iter().map(|item| self.local_slot(item)).collect())?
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
