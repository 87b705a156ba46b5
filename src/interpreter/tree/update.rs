//! Augmented assignment, such as `total += 1`.

use std::rc::Rc;

use super::access::{Attribute, Subscript, load_attribute, load_item, store_attribute, store_item};
use super::operator::{on_numbers, quick_arithmetic, specialise_arithmetic};
use super::shortcut::{Glance, OfLeaves};
use super::target::Target;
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
        quick_arithmetic((self.op)(), current, operand)
            .or_else(|(current, operand)| in_place(vm, (self.op)(), current, operand, self.span))
    }
}

#[inline(never)]
fn in_place(vm: &mut Vm, op: BinaryOp, current: Value, operand: Value, span: Span) -> Eval<Value> {
    vm.in_place(op, &current, &operand).at(vm, span)
}

struct UpdateName<Op> {
    current: Expr,
    target: Target,
    operation: Operation<Op>,
    /// False for `name = name + operand`, which must not change a list in place.
    is_augmented: bool,
}

impl<Op: Fn() -> BinaryOp> Statement for UpdateName<Op> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let (current, operand) = (self.current.eval(vm, frame)?, self.operation.operand.eval(vm, frame)?);
        match quick_arithmetic((self.operation.op)(), current, operand) {
            Ok(result) => self.target.store(vm, frame, result)?,
            Err((current, operand)) => self.run_generally(vm, frame, current, operand)?,
        }
        Ok(Flow::Next)
    }
}

impl<Op: Fn() -> BinaryOp> Glance for UpdateName<Op> {
    type Result = ();

    #[inline(always)]
    fn glance(&self, frame: &mut Frame) -> Option<()> {
        let Target::Local(slot) = self.target else { return None };
        let result = on_numbers((self.operation.op)(), frame.get(slot)?, self.operation.operand.leaf(frame)?)?;
        // What it replaces is a number, which owns nothing.
        std::mem::forget(std::mem::replace(&mut frame[slot], result));
        Some(())
    }
}

impl<Op: Fn() -> BinaryOp + 'static> UpdateName<Op> {
    fn into_statement(self) -> Stmt {
        if self.current.is_leaf() && self.operation.operand.is_leaf() {
            Box::new(OfLeaves(self))
        } else {
            Box::new(self)
        }
    }
}

impl<Op: Fn() -> BinaryOp> UpdateName<Op> {
    #[inline(never)]
    fn run_generally(&self, vm: &mut Vm, frame: &mut Frame, current: Value, operand: Value) -> Eval<()> {
        let (op, span) = ((self.operation.op)(), self.operation.span);
        let result = match (current, &operand) {
            (Value::Str(text), Value::Str(more)) if op == BinaryOp::Add => {
                vm.reserve(text.len() + more.len()).at(vm, span)?;
                if !matches!(self.target, Target::Named(..)) {
                    self.target.take(frame).discard();
                }
                append(text, more)
            }
            (current, _) if self.is_augmented => vm.in_place(op, &current, &operand).at(vm, span)?,
            (current, _) => vm.binary(op, &current, &operand).at(vm, span)?,
        };
        operand.discard();
        self.target.store(vm, frame, result)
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
        let (container, key) = (self.item.container.eval(vm, frame)?, self.item.key.eval(vm, frame)?);
        let current = load_item(vm, &container, key.clone(), self.item.span)?;
        let result = self.operation.apply(vm, frame, current)?;
        store_item(vm, &container, key, result, self.item.span)?;
        container.discard();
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
            (Target::Attribute(attribute), ExprKind::Attribute(_, name)) => Box::new(UpdateAttribute {
                attribute: *attribute,
                writer: AttributeCache::new(self.mangle(&name.name)),
                operation,
            }),
            (Target::Item(item), _) => Box::new(UpdateItem { item: *item, operation }),
            (name, _) => {
                UpdateName { current: self.expr(target), target: name, operation, is_augmented: true }.into_statement()
            }
        }
    }

    /// `name = name + operand`
    pub(super) fn add_to_itself(&mut self, name: &ast::Expr, operand: &ast::Expr, span: Span) -> Stmt {
        let operation = Operation { op: || BinaryOp::Add, operand: self.expr(operand), span };
        UpdateName { current: self.expr(name), target: self.target(name), operation, is_augmented: false }
            .into_statement()
    }
}
