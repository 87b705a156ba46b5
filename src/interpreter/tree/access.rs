//! `owner.name`, `container[key]` and slices.

use super::shortcut::Glance;
use super::{At, Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::ops::attribute_cache::AttributeCache;
use crate::interpreter::ops::item::position;
use crate::interpreter::ops::slice::Slice;
use crate::interpreter::prelude::*;
use crate::interpreter::types::range::SLICE;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};

/// Either read, as a node, or stored to, as a target.
pub(super) struct Attribute {
    pub owner: Expr,
    pub cache: AttributeCache,
    /// Of the name alone.
    pub span: Span,
}

#[inline(always)]
pub(super) fn load_attribute(vm: &mut Vm, cache: &AttributeCache, owner: &Value, span: Span) -> Eval<Value> {
    #[inline(never)]
    fn otherwise(vm: &mut Vm, cache: &AttributeCache, owner: &Value, span: Span) -> Eval<Value> {
        cache.get_otherwise(vm, owner).at(vm, span)
    }
    cache.known_field(owner).map_or_else(|| otherwise(vm, cache, owner, span), Ok)
}

#[inline(always)]
pub(super) fn store_attribute(
    vm: &mut Vm,
    cache: &AttributeCache,
    owner: &Value,
    value: Value,
    span: Span,
) -> Eval<()> {
    cache.set_known_field(owner, value).map_or(Ok(()), |value| cache.set_otherwise(vm, owner, value).at(vm, span))
}

impl Node for Attribute {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let owner = self.owner.eval(vm, frame)?;
        let value = load_attribute(vm, &self.cache, &owner, self.span);
        owner.discard();
        value
    }
}

impl Glance for Attribute {
    type Result = Value;

    #[inline(always)]
    fn glance(&self, frame: &mut Frame) -> Option<Value> {
        self.cache.known_field(self.owner.leaf(frame)?)
    }
}

impl Attribute {
    pub fn into_expr(self) -> Expr {
        Expr::with_shortcut(self.owner.is_leaf(), self)
    }

    #[inline(always)]
    pub fn store(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        if let Some(slot) = self.owner.settled_slot(frame) {
            return store_attribute(vm, &self.cache, &frame[slot], value, self.span);
        }
        let owner = self.owner.value(vm, frame)?;
        store_attribute(vm, &self.cache, &owner, value, self.span)
    }
}

pub(super) struct Subscript {
    pub container: Expr,
    pub key: Expr,
    pub span: Span,
}

#[inline(always)]
pub(super) fn load_item(vm: &mut Vm, container: &Value, key: Value, span: Span) -> Eval<Value> {
    if let (Value::List(list), Value::Int(index)) = (container, &key)
        && let Some(item) = list.get(to_position(*index))
    {
        key.discard();
        return Ok(item);
    }
    load_other_item(vm, container, key, span)
}

#[inline(never)]
fn load_other_item(vm: &mut Vm, container: &Value, key: Value, span: Span) -> Eval<Value> {
    let plain = container.base_for(Special::GetItem);
    let found = match (plain, &key) {
        (Value::Dict(dict), _) => dict.get(vm, &key).at(vm, span)?,
        (_, Value::Int(index)) => vm.item_at(plain, *index),
        _ => None,
    };
    let item = match (found, plain) {
        (Some(item), _) => Ok(item),
        (None, Value::Dict(_)) => vm.missing_key(container, &key).at(vm, span),
        (None, _) => vm.get_item(container, &key).at(vm, span),
    };
    key.discard();
    item
}

#[inline(always)]
pub(super) fn store_item(vm: &mut Vm, container: &Value, key: Value, value: Value, span: Span) -> Eval<()> {
    if let (Value::List(list), Value::Int(index)) = (container, &key) {
        let mut items = list.items_mut();
        if let Some(at) = position(*index, items.len()) {
            items[at].replace(value);
            key.discard();
            return Ok(());
        }
    }
    store_other_item(vm, container, key, value, span)
}

#[inline(never)]
fn store_other_item(vm: &mut Vm, container: &Value, key: Value, value: Value, span: Span) -> Eval<()> {
    match container.base_for(Special::SetItem) {
        Value::Dict(dict) => dict.set(vm, key, value),
        _ => vm.set_item(container, key, value),
    }
    .at(vm, span)
}

impl Node for Subscript {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        if let Some(slot) = self.container.settled_slot(frame) {
            let key = self.key.eval(vm, frame)?;
            return load_item(vm, &frame[slot], key, self.span);
        }
        let (container, key) = (self.container.eval(vm, frame)?, self.key.eval(vm, frame)?);
        let item = load_item(vm, &container, key, self.span);
        container.discard();
        item
    }
}

impl Glance for Subscript {
    type Result = Value;

    #[inline(always)]
    fn glance(&self, frame: &mut Frame) -> Option<Value> {
        match (self.container.leaf(frame)?, self.key.leaf(frame)?) {
            (Value::List(list), Value::Int(index)) => list.get(to_position(*index)),
            (Value::Tuple(items), Value::Int(index)) => Value::cloned_from(items, to_position(*index)),
            _ => None,
        }
    }
}

impl Subscript {
    #[inline(always)]
    pub fn store(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        if let Some(slot) = self.container.settled_slot(frame) {
            let key = self.key.eval(vm, frame)?;
            return store_item(vm, &frame[slot], key, value, self.span);
        }
        let (container, key) = (self.container.eval(vm, frame)?, self.key.eval(vm, frame)?);
        store_item(vm, &container, key, value, self.span).map(|()| container.discard())
    }
}

/// `start:stop:step`, which as a node makes a `slice` object.
struct SliceBounds([Expr; 3]);

impl SliceBounds {
    fn slice(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Slice> {
        let [start, stop, step] = &self.0;
        Ok(Slice([start.value(vm, frame)?, stop.value(vm, frame)?, step.value(vm, frame)?]))
    }
}

impl Node for SliceBounds {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let slice = self.slice(vm, frame)?;
        Ok(vm.new_object(&SLICE, slice))
    }
}

/// `container[start:stop:step]`. A built-in sequence needs no `slice` object.
struct Slicing {
    container: Expr,
    bounds: SliceBounds,
    span: Span,
}

impl Node for Slicing {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let (container, slice) = (self.container.value(vm, frame)?, self.bounds.slice(vm, frame)?);
        if let Some(part) = vm.get_slice(&container, &slice).at(vm, self.span)? {
            return Ok(part);
        }
        let key = vm.new_object(&SLICE, slice);
        vm.get_item(&container, &key).at(vm, self.span)
    }
}

type Bounds<'a> = [&'a Option<Box<ast::Expr>>; 3];

impl Lowerer<'_> {
    pub(super) fn attribute(&mut self, owner: &ast::Expr, name: &ast::Ident) -> Attribute {
        Attribute { owner: self.expr(owner), cache: AttributeCache::new(self.mangle(&name.name)), span: name.span }
    }

    pub(super) fn subscript(&mut self, container: &ast::Expr, key: &ast::Expr, span: Span) -> Expr {
        let container = self.expr(container);
        match &key.kind {
            ExprKind::Slice { start, stop, step } => {
                Expr::node(Slicing { container, bounds: self.bounds([start, stop, step]), span })
            }
            _ => {
                let key = self.expr(key);
                Expr::with_shortcut(container.is_leaf() && key.is_leaf(), Subscript { container, key, span })
            }
        }
    }

    pub(super) fn slice_object(&mut self, bounds: Bounds) -> Expr {
        Expr::node(self.bounds(bounds))
    }

    fn bounds(&mut self, bounds: Bounds) -> SliceBounds {
        SliceBounds(bounds.map(|bound| bound.as_ref().map_or(Expr::Constant(Value::None), |bound| self.expr(bound))))
    }
}
