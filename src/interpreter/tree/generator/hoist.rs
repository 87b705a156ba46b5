//! Takes each `yield` out of the expression around it. What Python evaluates before the `yield` goes into spare slots,
//! and the expression is rewritten to read those, so that it can be built like any other.

use std::mem::replace;

use super::flatten::Flattener;
use super::steps::Action;
use crate::interpreter::prelude::*;
use crate::interpreter::tree::target::Target;
use crate::interpreter::tree::{self, At, Eval, Frame, Node};
use crate::resolve::spare_name;
use crate::source::Span;
use crate::syntax::ast::{Argument, BinaryOp, Expr, ExprKind, FStringPart, Parameter, StmtKind, UnaryOp};

/// A part of an expression. One with stars is unpacked as soon as it has been evaluated.
pub(super) enum Operand<'a> {
    Plain(&'a mut Expr),
    Starred(&'a mut Expr),
    Mapping(&'a mut Expr),
}

/// `iter(iterable)`
struct IteratorOf(tree::Expr, Span);

impl Node for IteratorOf {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        match self.0.eval(vm, frame)? {
            generator @ Value::Generator(_) => Ok(generator),
            iterable => vm.iterator(&iterable).at(vm, self.1),
        }
    }
}

impl Flattener<'_, '_> {
    /// Whether the code at `span` holds a `yield` of this generator.
    pub fn pauses(&self, span: Span) -> bool {
        self.lowerer.program.scopes.yields_within(self.lowerer.context.scope, span)
    }

    /// The name of a slot that is free until the statement ends.
    pub fn spare(&mut self, span: Span) -> Expr {
        self.free_slot += 1;
        self.frame_size = self.frame_size.max(self.free_slot);
        Expr { kind: ExprKind::Name(spare_name(self.free_slot - 1)), span }
    }

    pub fn pause(&mut self, value: Option<&Expr>, receiver: Option<&Expr>, span: Span) {
        let value = value.map_or(tree::Expr::Constant(Value::None), |value| self.lowerer.expr(value));
        self.add(Action::Yield(value), span);
        let receiver = receiver.map(|receiver| self.lowerer.target(receiver));
        self.add(Action::Receive(receiver), span);
    }

    /// Assigns a value that holds no `yield` to a target that holds none.
    fn set(&mut self, target: &Expr, value: &Expr) {
        let (value, target) = (self.lowerer.expr_in_call(value), self.lowerer.target(target));
        self.run([tree::Stmt::assigning(target, value)]);
    }

    pub fn assign(&mut self, targets: &mut [Expr], value: &mut Expr) {
        // A spare slot has the span of what it stands for.
        let is_plain = |target: &Expr| matches!(target.kind, ExprKind::Name(_)) || !self.pauses(target.span);
        let is_simple = targets.len() <= 1 && targets.iter().all(is_plain);
        if let (true, ExprKind::Yield(item)) = (is_simple, &mut value.kind) {
            item.iter_mut().for_each(|item| self.hoist(item));
            return self.pause(item.as_deref(), targets.first(), value.span);
        }
        self.spill(value);
        targets.iter_mut().for_each(|target| self.store(target, value));
    }

    /// `value` is a spare slot or a constant.
    pub fn store(&mut self, target: &mut Expr, value: &Expr) {
        let span = target.span;
        match &mut target.kind {
            ExprKind::Tuple(parts) | ExprKind::List(parts) if self.pauses(span) => {
                let places = parts.iter_mut().map(|part| {
                    let place = unstarred(part);
                    let item = self.spare(place.span);
                    (replace(place, item.clone()), item)
                });
                let places = Vec::from_iter(places);
                self.set(target, value);
                places.into_iter().for_each(|(mut place, item)| self.store(&mut place, &item));
            }
            _ => {
                self.hoist(target);
                self.set(target, value);
            }
        }
    }

    pub fn update(&mut self, target: &mut Expr, op: BinaryOp, operand: &mut Expr, span: Span) {
        operands(&mut target.kind).into_iter().for_each(|part| self.spill_operand(part));
        let current = self.spare(target.span);
        self.set(&current, target);
        self.hoist(operand);
        let update = self.lowerer.update(&current, op, operand, span);
        self.run([update]);
        self.set(target, &current);
    }

    pub fn delete(&mut self, target: &mut Expr) {
        if let ExprKind::Tuple(parts) | ExprKind::List(parts) = &mut target.kind {
            return parts.iter_mut().for_each(|part| self.delete(part));
        }
        self.hoist(target);
        let delete = self.lowerer.delete(target);
        self.run([delete]);
    }

    /// Tests a condition, and returns the jumps that are taken if its truth is `wanted`.
    pub fn jumps_if(&mut self, condition: &mut Expr, wanted: bool) -> Vec<usize> {
        let (pauses, stops_at) = (self.pauses(condition.span), matches!(condition.kind, ExprKind::Or(_)));
        match &mut condition.kind {
            ExprKind::Bool(truth) if *truth != wanted => Vec::new(),
            ExprKind::Unary(UnaryOp::Not, operand) if pauses => self.jumps_if(operand, !wanted),
            ExprKind::And(operands) | ExprKind::Or(operands) if pauses => {
                let stops = operands.iter_mut().flat_map(|operand| self.jumps_if(operand, stops_at)).collect();
                self.reversed_unless(stops_at == wanted, stops)
            }
            _ => {
                self.hoist(condition);
                let fails = self.test(condition);
                self.reversed_unless(!wanted, vec![fails])
            }
        }
    }

    /// The same jumps, or else one that is taken when none of them is.
    fn reversed_unless(&mut self, are_wanted: bool, jumps: Vec<usize>) -> Vec<usize> {
        if are_wanted {
            return jumps;
        }
        let jump = self.jump();
        self.land_all(jumps);
        vec![jump]
    }

    /// Evaluates the expression into a spare slot, which takes its place.
    pub fn spill(&mut self, expr: &mut Expr) {
        self.hoist(expr);
        if !matches!(&expr.kind, ExprKind::Name(name) if crate::resolve::spare_slot(name).is_some()) {
            let spare = self.spare(expr.span);
            self.set(&spare, expr);
            *expr = spare;
        }
    }

    fn spill_operand(&mut self, operand: Operand) {
        let (expr, unpack): (_, fn(Expr) -> ExprKind) = match operand {
            Operand::Plain(expr) => return self.spill(expr),
            Operand::Starred(expr) => {
                (expr, |all| ExprKind::Tuple(vec![Expr { span: all.span, kind: ExprKind::Starred(Box::new(all)) }]))
            }
            Operand::Mapping(expr) => (expr, |mapping| ExprKind::Dict(vec![(None, mapping)])),
        };
        self.hoist(expr);
        let spare = self.spare(expr.span);
        let unpacked = Expr { span: expr.span, kind: unpack(replace(expr, spare.clone())) };
        self.set(&spare, &unpacked);
    }

    /// The operands are in the order of their evaluation.
    pub fn hoist_in_order(&mut self, mut operands: Vec<Operand>) {
        while let Some(Operand::Plain(last) | Operand::Starred(last) | Operand::Mapping(last)) = operands.pop() {
            if self.pauses(last.span) {
                operands.into_iter().for_each(|earlier| self.spill_operand(earlier));
                return self.hoist(last);
            }
        }
    }

    /// Adds the steps up to the last `yield` in the expression, and leaves what remains to be evaluated after it.
    pub fn hoist(&mut self, expr: &mut Expr) {
        let (span, stops_at) = (expr.span, matches!(expr.kind, ExprKind::Or(_)));
        if !self.pauses(span) {
            return;
        }
        *expr = match &mut expr.kind {
            ExprKind::Yield(_) => {
                let sent = self.spare(span);
                self.assign(&mut [sent.clone()], expr);
                sent
            }
            ExprKind::YieldFrom(iterable) => {
                self.hoist(iterable);
                let (slot, result) = (self.free_slot, self.spare(span));
                let value = tree::Expr::node(IteratorOf(self.lowerer.expr(iterable), span));
                self.run([tree::Stmt::assigning(Target::Local(slot), value)]);
                self.add(Action::Delegate(slot), span);
                result
            }
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                self.short_circuit(operands.iter_mut(), stops_at, span, |inner, operand| {
                    inner.hoist(operand);
                    operand.clone()
                })
            }
            ExprKind::Compare(left, links) if links.len() > 1 => {
                self.spill(left);
                self.short_circuit(links.iter_mut(), false, span, |inner, (op, right)| {
                    inner.spill(right);
                    let left = replace(left, Box::new(right.clone()));
                    Expr { kind: ExprKind::Compare(left, vec![(*op, right.clone())]), span }
                })
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let (result, fails) = (self.spare(span), self.jumps_if(condition, false));
                self.hoist(then);
                self.set(&result, then);
                let end = self.jump();
                self.land_all(fails);
                self.hoist(otherwise);
                self.set(&result, otherwise);
                self.land(end);
                result
            }
            ExprKind::FString(parts) => return self.format_fields(parts),
            other => return self.hoist_in_order(operands(other)),
        };
    }

    /// Evaluates one link after another into a spare slot, until the truth of one is `stops_at`.
    fn short_circuit<T>(
        &mut self,
        links: impl ExactSizeIterator<Item = T>,
        stops_at: bool,
        span: Span,
        mut hoist_link: impl FnMut(&mut Self, T) -> Expr,
    ) -> Expr {
        let (mut result, mut stops, last) = (self.spare(span), Vec::new(), links.len() - 1);
        for (position, link) in links.enumerate() {
            let value = hoist_link(self, link);
            self.set(&result, &value);
            if position < last {
                stops.extend(self.jumps_if(&mut result, stops_at));
            }
        }
        self.land_all(stops);
        result
    }

    /// A field shows its value as it is before any later `yield`.
    fn format_fields(&mut self, parts: &mut [FStringPart]) {
        for part in parts {
            let FStringPart::Field { value, spec, .. } = part else { continue };
            self.spill(value);
            self.format_fields(spec);
            let text = self.spare(value.span);
            let field = FStringPart::Field {
                value: Box::new(text.clone()),
                conversion: None,
                spec: Vec::new(),
                span: text.span,
                colon: None,
            };
            self.set(&text, &Expr { kind: ExprKind::FString(vec![replace(part, field)]), span: text.span });
        }
    }
}

fn unstarred(item: &mut Expr) -> &mut Expr {
    match item.kind {
        ExprKind::Starred(ref mut inner) => inner,
        _ => item,
    }
}

/// The parts of an expression that evaluates them all, in that order.
fn operands(kind: &mut ExprKind) -> Vec<Operand<'_>> {
    let plain: Vec<&mut Expr> = match kind {
        ExprKind::Tuple(items) | ExprKind::List(items) | ExprKind::Set(items) => {
            let operand = |item| match item {
                &mut Expr { kind: ExprKind::Starred(_), .. } => Operand::Starred(unstarred(item)),
                _ => Operand::Plain(item),
            };
            return items.iter_mut().map(operand).collect();
        }
        ExprKind::Dict(entries) => {
            let entries = entries.iter_mut().flat_map(|(key, value)| match key {
                Some(key) => vec![Operand::Plain(key), Operand::Plain(value)],
                None => vec![Operand::Mapping(value)],
            });
            return entries.collect();
        }
        ExprKind::Call(callee, given) => {
            return std::iter::once(Operand::Plain(callee)).chain(arguments(given)).collect();
        }
        ExprKind::Unary(_, value) | ExprKind::Walrus(_, value) | ExprKind::Attribute(value, _) => vec![value],
        ExprKind::Binary(left, _, right) | ExprKind::Subscript(left, right) => vec![left, right],
        ExprKind::Compare(first, links) => {
            std::iter::once(&mut **first).chain(links.iter_mut().map(|link| &mut link.1)).collect()
        }
        ExprKind::Slice { start, stop, step } => {
            [start, stop, step].into_iter().filter_map(Option::as_deref_mut).collect()
        }
        ExprKind::Comprehension(comprehension) => vec![&mut comprehension.clauses[0].iterable],
        ExprKind::Lambda { parameters, .. } => signature(parameters),
        _ => Vec::new(),
    };
    plain.into_iter().map(Operand::Plain).collect()
}

/// The same for the statements that do no more than evaluate their parts and then act.
pub(super) fn definition_operands(kind: &mut StmtKind) -> Vec<Operand<'_>> {
    let plain: Vec<&mut Expr> = match kind {
        StmtKind::Return(value) => value.iter_mut().collect(),
        StmtKind::Raise { exception, cause } => exception.iter_mut().chain(cause.as_deref_mut()).collect(),
        StmtKind::Function(function) => {
            let function = &mut **function;
            function
                .decorators
                .iter_mut()
                .chain(signature(&mut function.parameters))
                .chain(&mut function.returns)
                .collect()
        }
        StmtKind::Class(class) => {
            return class.decorators.iter_mut().map(Operand::Plain).chain(arguments(&mut class.bases)).collect();
        }
        _ => Vec::new(),
    };
    plain.into_iter().map(Operand::Plain).collect()
}

fn signature(parameters: &mut [Parameter]) -> Vec<&mut Expr> {
    let (defaults, annotations): (Vec<_>, Vec<_>) =
        parameters.iter_mut().map(|parameter| (&mut parameter.default, &mut parameter.annotation)).unzip();
    defaults.into_iter().chain(annotations).flatten().collect()
}

fn arguments(arguments: &mut [Argument]) -> impl Iterator<Item = Operand<'_>> {
    // Python evaluates `*rest` before a keyword that was written in front of it.
    arguments.sort_by_key(|argument| matches!(argument, Argument::Keyword(..) | Argument::KeywordSpread(_)));
    arguments.iter_mut().map(|argument| match argument {
        Argument::Positional(value) | Argument::Keyword(_, value) => Operand::Plain(value),
        Argument::Spread(value) => Operand::Starred(value),
        Argument::KeywordSpread(value) => Operand::Mapping(value),
    })
}
