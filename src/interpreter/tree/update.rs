//! Augmented assignment, such as `total += 1`.

use std::mem::ManuallyDrop;

use super::access::{Attribute, Subscript, any_item, load_attribute, quick_item, store_attribute, store_item};
use super::invoke::fill;
use super::operand::{Operand, by_kind};
use super::operator::{on_any, on_numbers, specialise_arithmetic};
use super::site::{Operands, Site};
use super::target::{Place, Target};
use super::{At, Eval, Expr, Flow, Frame, Lowerer, Statement, Stmt, specialise};
use crate::interpreter::ops::attribute_cache::AttributeCache;
use crate::interpreter::ops::int;
use crate::interpreter::ops::reuse::reuse;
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
        let current = ManuallyDrop::new(current);
        let operand = match self.operand.eval(vm, frame) {
            Ok(operand) => ManuallyDrop::new(operand),
            Err(unwind) => {
                ManuallyDrop::into_inner(current).discard();
                return Err(unwind.into());
            }
        };
        // Numbers own nothing, so there is nothing to release.
        if let Some(result) = on_numbers((self.op)(), &current, &operand) {
            return Ok(result);
        }
        in_place(vm, (self.op)(), ManuallyDrop::into_inner(current), ManuallyDrop::into_inner(operand), self.span)
    }
}

#[inline(never)]
fn in_place(vm: &mut Vm, op: BinaryOp, current: Value, operand: Value, span: Span) -> Eval<Value> {
    vm.consume(op, current, operand, Vm::in_place).at(vm, span)
}

struct UpdateName<Op, Current, Other> {
    op: Op,
    site: Site<Current, Other, UpdatedName>,
}

struct UpdatedName {
    op: BinaryOp,
    target: Target,
    /// False for `name = name + operand`, which must not change a list in place.
    is_augmented: bool,
    span: Span,
}

impl<Op: Fn() -> BinaryOp, Current: Operand, Other: Operand> Statement for UpdateName<Op, Current, Other> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let Site { operands, detail: name } = &self.site;
        let held = operands.hold_unchecked(vm, frame)?;
        let Some(result) = operands.peek(&held, frame).and_then(
            #[inline(always)]
            |(current, operand)| on_numbers((self.op)(), current, operand),
        ) else {
            std::hint::cold_path();
            return self.site.update_generally(vm, frame, held.0, held.1);
        };
        // Numbers own nothing, so there is nothing to release.
        match operands.0.as_local() {
            Some(local) => fill(&mut frame[local.slot], result),
            None => name.target.store(vm, frame, result)?,
        }
        Ok(Flow::Next)
    }
}

impl<Current: Operand, Other: Operand> Site<Current, Other, UpdatedName> {
    #[inline(never)]
    fn update_generally(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        first: Current::Held,
        second: Other::Held,
    ) -> Eval<Flow> {
        let (current, operand) = self.operands.take(vm, frame, (first, second))?;
        self.detail.update(vm, frame, current, operand)
    }
}

impl UpdatedName {
    #[inline(always)]
    fn update(&self, vm: &mut Vm, frame: &mut Frame, current: Value, operand: Value) -> Eval<Flow> {
        let result = if let (&Value::Int(int), Value::True | Value::False) = (&current, &operand)
            && let Some(result) = int::small(self.op, int, matches!(operand, Value::True).into())
        {
            // As in `count += is_found`.
            std::mem::forget((current, operand));
            result
        } else if !matches!(self.target, Target::Named(..))
            && vm.can_reuse(self.op, &current, &operand).at(vm, self.span)?
        {
            // The variable lets go of its value until the result is stored.
            self.target.take(frame).discard();
            let result = reuse(self.op, current, &operand);
            operand.discard();
            result
        } else if self.is_augmented {
            in_place(vm, self.op, current, operand, self.span)?
        } else {
            on_any(vm, &(self.op, self.span), current, operand)?
        };
        self.target.store(vm, frame, result).map(|()| Flow::Next)
    }

    fn by(self, op: impl Fn() -> BinaryOp + 'static, current: Expr, operand: Expr) -> Stmt {
        by_kind!(current rarely constant => by_kind!(operand => {
            Stmt::of(UpdateName { op, site: Site { operands: (current, operand), detail: self } })
        }))
    }
}

struct UpdateAttribute<Op, Owner> {
    attribute: Attribute<Owner>,
    writer: AttributeCache,
    operation: Operation<Op>,
}

impl<Op: Fn() -> BinaryOp, Owner: Operand> Statement for UpdateAttribute<Op, Owner> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let owner = self.attribute.owner.hold(vm, frame)?;
        let updated = self.update(vm, frame, &owner);
        Owner::release(owner);
        updated.map(|()| Flow::Next)
    }
}

impl<Op: Fn() -> BinaryOp, Owner: Operand> UpdateAttribute<Op, Owner> {
    #[inline(always)]
    fn update(&self, vm: &mut Vm, frame: &mut Frame, held: &Owner::Held) -> Eval<()> {
        let Attribute { owner, cache, span } = &self.attribute;
        let result = match load_attribute(vm, cache, owner.view(held, frame), *span)? {
            text @ Value::Str(_) => {
                rarer_path();
                self.append(vm, frame, Held::new([owner.view(held, frame).clone()]), text)?
            }
            current => self.operation.apply(vm, frame, current)?,
        };
        store_attribute(vm, &self.writer, owner.view(held, frame), result, *span)
    }

    #[inline(never)]
    fn append(&self, vm: &mut Vm, frame: &mut Frame, owner: Held<1>, text: Value) -> Eval<Value> {
        let Operation { op, operand, span } = &self.operation;
        let operand = operand.value(vm, frame)?;
        if !vm.can_reuse(op(), &text, &operand).at(vm, *span)? {
            return in_place(vm, op(), text, operand, *span);
        }
        // A plain field lets go of the string until the result is stored.
        self.writer.set_known_field(&owner[0], Value::None);
        Ok(reuse(op(), text, &operand))
    }
}

impl<Owner: Operand> Attribute<Owner> {
    fn updated(self, writer: AttributeCache, operation: Operation<impl Fn() -> BinaryOp + 'static>) -> Stmt {
        Stmt::of(UpdateAttribute { attribute: self, writer, operation })
    }
}

struct UpdateItem<Op> {
    item: Subscript,
    operation: Operation<Op>,
}

impl<Op: Fn() -> BinaryOp> Statement for UpdateItem<Op> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        Value::with_slots::<4, _>(
            2,
            #[inline(always)]
            |slots| {
                fill(&mut slots[0], self.item.operands.0.eval(vm, frame)?);
                fill(&mut slots[1], self.item.operands.1.eval(vm, frame)?);
                let (container, key) = (&slots[0], &slots[1]);
                let current = match quick_item(container, key) {
                    Some(current) => current,
                    None if self.update_in_dict(frame, container, key) => return Ok(Flow::Next),
                    None => any_item(vm, &self.item.detail, container, key)?,
                };
                let result = self.operation.apply(vm, frame, current)?;
                store_item(vm, container, key, result, self.item.detail).map(|()| Flow::Next)
            },
        )
    }
}

impl<Op: Fn() -> BinaryOp> UpdateItem<Op> {
    /// `counts[key] += 1` with one search, where the operand runs no code. Returns whether it could.
    #[inline(always)]
    fn update_in_dict(&self, frame: &Frame, container: &Value, key: &Value) -> bool {
        #[inline(never)]
        fn update(op: BinaryOp, container: &Value, key: &Value, operand: &Value) -> bool {
            let Value::Dict(dict) = container.base_for(Special::GetItem) else { return false };
            let counts_from_zero = || {
                matches!(container, Value::Instance(object)
                    if object.class().as_native().and_then(|native| native.counts_from_zero).is_some_and(|does| does(object)))
            };
            !container.defines(Special::SetItem)
                && dict.change_number(key, counts_from_zero, |old| on_numbers(op, old, operand))
        }
        match &self.operation.operand {
            Expr::Local(local) => update((self.operation.op)(), container, key, &frame[local.slot]),
            Expr::Constant(operand) => update((self.operation.op)(), container, key, operand),
            Expr::Global(global) => update((self.operation.op)(), container, key, &global.variable.peek()),
            Expr::Computed(_) => false,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn update(&mut self, target: &ast::Expr, op: BinaryOp, operand: &ast::Expr, span: Span) -> Stmt {
        use BinaryOp::{Add, Subtract};
        let operand = self.expr(operand);
        match (self.target(target), &target.kind) {
            (Target::Attribute(attribute), ExprKind::Attribute(_, name)) => {
                let Attribute { owner, cache, span: name_span } = *attribute;
                let writer = AttributeCache::new(&self.mangle(&name.name));
                specialise!(op, [Add, Subtract], else op, |op| {
                    let operation = Operation { op, operand, span };
                    match owner {
                        Expr::Local(owner) => Attribute { owner, cache, span: name_span }.updated(writer, operation),
                        owner => Attribute { owner, cache, span: name_span }.updated(writer, operation),
                    }
                })
            }
            (Target::Item(item), _) => specialise!(op, [Add, Subtract], else op, |op| {
                Stmt::of(UpdateItem { item: *item, operation: Operation { op, operand, span } })
            }),
            (name, _) => {
                let (name, current) = (UpdatedName { op, target: name, is_augmented: true, span }, self.expr(target));
                specialise_arithmetic!(op, |op| name.by(op, current, operand))
            }
        }
    }

    /// `name = name + operand`
    pub(super) fn add_to_itself(&mut self, name: &ast::Expr, operand: &ast::Expr, span: Span) -> Stmt {
        let (operand, current) = (self.expr(operand), self.expr(name));
        UpdatedName { op: BinaryOp::Add, target: self.target(name), is_augmented: false, span }.by(
            || BinaryOp::Add,
            current,
            operand,
        )
    }
}
