//! Augmented assignment, such as `total += 1`.

use std::rc::Rc;

use super::access::{Attribute, Subscript, any_item, load_attribute, quick_item, store_attribute, store_item};
use super::invoke::fill;
use super::operand::{Operand, by_kind, hold_both};
use super::operator::{on_numbers, specialise_arithmetic};
use super::target::{Place, Target};
use super::{At, Eval, Expr, Flow, Frame, Lowerer, Statement, Stmt};
use crate::interpreter::ops::attribute_cache::AttributeCache;
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind};

struct Operation<Op> {
    op: Op,
    operand: Expr,
    span: Span,
}

impl<Op: Fn() -> BinaryOp> Operation<Op> {
    #[inline(always)]
    fn apply(&self, vm: &mut Vm, frame: &mut Frame, current: Value) -> Eval<Value> {
        let operand = self.operand.eval(vm, frame)?;
        let Some(result) = on_numbers((self.op)(), &current, &operand) else {
            return in_place(vm, (self.op)(), current, operand, self.span);
        };
        // Both are numbers, which own nothing.
        std::mem::forget((current, operand));
        Ok(result)
    }
}

#[inline(never)]
fn in_place(vm: &mut Vm, op: BinaryOp, current: Value, operand: Value, span: Span) -> Eval<Value> {
    vm.in_place(op, &current, &operand).at(vm, span)
}

struct UpdateName<Op, Current, Other> {
    op: Op,
    operands: (Current, Other),
    name: UpdatedName,
}

struct UpdatedName {
    target: Target,
    /// False for `name = name + operand`, which must not change a list in place.
    is_augmented: bool,
    span: Span,
}

impl<Op: Fn() -> BinaryOp, Current: Operand, Other: Operand> Statement for UpdateName<Op, Current, Other> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let (op, (current, operand)) = ((self.op)(), &self.operands);
        let (first, second) = hold_both(&self.operands, vm, frame)?;
        let Some(result) = on_numbers(op, current.view(&first, frame), operand.view(&second, frame)) else {
            std::hint::cold_path();
            let (current, operand) = (current.take(first, frame), operand.take(second, frame));
            return self.name.update(vm, frame, op, current, operand);
        };
        // Numbers own nothing, so there is nothing to release.
        match current.slot() {
            Some(slot) => fill(&mut frame[slot], result),
            None => self.name.target.store(vm, frame, result)?,
        }
        Ok(Flow::Next)
    }
}

impl UpdatedName {
    #[inline(never)]
    fn update(&self, vm: &mut Vm, frame: &mut Frame, op: BinaryOp, current: Value, operand: Value) -> Eval<Flow> {
        let result = match (current, &operand) {
            (Value::Str(text), Value::Str(more)) if op == BinaryOp::Add => {
                vm.reserve(text.len() + more.len()).at(vm, self.span)?;
                if !matches!(self.target, Target::Named(..)) {
                    self.target.take(frame).discard();
                }
                append(text, more)
            }
            (current, _) if self.is_augmented => vm.in_place(op, &current, &operand).at(vm, self.span)?,
            (current, _) => vm.binary(op, &current, &operand).at(vm, self.span)?,
        };
        operand.discard();
        self.target.store(vm, frame, result).map(|()| Flow::Next)
    }

    fn by(self, op: impl Fn() -> BinaryOp + 'static, current: Expr, operand: Expr) -> Stmt {
        by_kind!(current rarely constant => by_kind!(operand => {
            Stmt::of(UpdateName { op, operands: (current, operand), name: self })
        }))
    }
}

/// Grows a string where it is if nothing else holds it, so that building one in a loop is linear.
#[inline(always)]
fn append(mut text: Rc<Str>, more: &Str) -> Value {
    match Rc::get_mut(&mut text) {
        Some(unshared) => unshared.append(more),
        None => text = Str::joined(&text, more),
    }
    Value::Str(text)
}

struct UpdateAttribute<Op> {
    attribute: Attribute,
    writer: AttributeCache,
    operation: Operation<Op>,
}

impl<Op: Fn() -> BinaryOp> Statement for UpdateAttribute<Op> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let Attribute { owner, cache, span } = &self.attribute;
        let owner = owner.eval(vm, frame)?;
        let current = load_attribute(vm, cache, &owner, *span)?;
        let result = match current {
            Value::Str(text) if (self.operation.op)() == BinaryOp::Add => self.append(vm, frame, &owner, text)?,
            current => self.operation.apply(vm, frame, current)?,
        };
        store_attribute(vm, &self.writer, &owner, result, *span)?;
        owner.discard();
        Ok(Flow::Next)
    }
}

impl<Op: Fn() -> BinaryOp> UpdateAttribute<Op> {
    #[inline(never)]
    fn append(&self, vm: &mut Vm, frame: &mut Frame, owner: &Value, text: Rc<Str>) -> Eval<Value> {
        let span = self.operation.span;
        match self.operation.operand.value(vm, frame)? {
            Value::Str(more) => {
                vm.reserve(text.len() + more.len()).at(vm, span)?;
                // A plain field lets go of the string until the result is stored.
                self.writer.set_known_field(owner, Value::None);
                Ok(append(text, &more))
            }
            operand => in_place(vm, BinaryOp::Add, Value::Str(text), operand, span),
        }
    }
}

struct UpdateItem<Op> {
    item: Subscript,
    operation: Operation<Op>,
}

impl<Op: Fn() -> BinaryOp> Statement for UpdateItem<Op> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let (container, key) = (self.item.operands.0.eval(vm, frame)?, self.item.operands.1.eval(vm, frame)?);
        let current = match quick_item(&container, &key) {
            Some(current) => current,
            None => any_item(vm, &container, &key, self.item.span)?,
        };
        let result = self.operation.apply(vm, frame, current)?;
        store_item(vm, &container, &key, result, self.item.span)?;
        Value::discard_all([container, key]);
        Ok(Flow::Next)
    }
}

impl Lowerer<'_> {
    pub(super) fn update(&mut self, target: &ast::Expr, op: BinaryOp, operand: &ast::Expr, span: Span) -> Stmt {
        specialise_arithmetic!(op, |op| self.specialised_update(target, op, operand, span))
    }

    fn specialised_update(
        &mut self,
        target: &ast::Expr,
        op: impl Fn() -> BinaryOp + 'static,
        operand: &ast::Expr,
        span: Span,
    ) -> Stmt {
        let operation = Operation { op, operand: self.expr(operand), span };
        match (self.target(target), &target.kind) {
            (Target::Attribute(attribute), ExprKind::Attribute(_, name)) => Stmt::of(UpdateAttribute {
                attribute: *attribute,
                writer: AttributeCache::new(self.mangle(&name.name)),
                operation,
            }),
            (Target::Item(item), _) => Stmt::of(UpdateItem { item: *item, operation }),
            (name, _) => {
                let name = UpdatedName { target: name, is_augmented: true, span };
                name.by(operation.op, self.expr(target), operation.operand)
            }
        }
    }

    /// `name = name + operand`
    pub(super) fn add_to_itself(&mut self, name: &ast::Expr, operand: &ast::Expr, span: Span) -> Stmt {
        let (operand, current) = (self.expr(operand), self.expr(name));
        UpdatedName { target: self.target(name), is_augmented: false, span }.by(|| BinaryOp::Add, current, operand)
    }
}
