//! `owner.name`, `container[key]` and slices.

use std::rc::Rc;

use super::invoke::fill;
use super::name::Global;
use super::operand::{Field, Operand, by_kind};
use super::shortcut::{ARE_CALLS_DEAR, Shortcut};
use super::site::{Operands, Site};
use super::target::Place;
use super::{At, Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::ops::attribute_cache::AttributeCache;
use crate::interpreter::ops::item::{list_item, position};
use crate::interpreter::ops::slice::{Slice, short_slice};
use crate::interpreter::prelude::*;
use crate::interpreter::types::range::SLICE;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};

/// Either read, as a node, or stored to, as a target.
pub(super) struct Attribute<Owner = Expr> {
    pub owner: Owner,
    pub cache: AttributeCache,
    /// Of the name alone.
    pub span: Span,
}

#[inline(always)]
pub(super) fn load_attribute(vm: &mut Vm, cache: &AttributeCache, owner: &Value, span: Span) -> Eval<Value> {
    match cache.known_field(owner) {
        Some(value) => Ok(value),
        None => {
            std::hint::cold_path();
            load_other_attribute(vm, cache, owner, span)
        }
    }
}

#[inline(never)]
fn load_other_attribute(vm: &mut Vm, cache: &AttributeCache, owner: &Value, span: Span) -> Eval<Value> {
    cache.get_otherwise(vm, owner).at(vm, span)
}

#[inline(always)]
pub(super) fn store_attribute(
    vm: &mut Vm,
    cache: &AttributeCache,
    owner: &Value,
    value: Value,
    span: Span,
) -> Eval<()> {
    let Some(value) = cache.set_known_field(owner, value) else { return Ok(()) };
    std::hint::cold_path();
    cache.set_otherwise(vm, owner, value).at(vm, span)
}

impl<Owner: Operand> Node for Attribute<Owner> {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let owner = self.owner.hold_unchecked(vm, frame)?;
        if let Some(value) = self.owner.peek(&owner, frame).and_then(|owner| self.cache.known_field(owner)) {
            Owner::release(owner);
            return Ok(value);
        }
        std::hint::cold_path();
        self.eval_generally(vm, frame, owner)
    }

    fn as_field(&self) -> Option<Field> {
        let (owner, cache) = (self.owner.as_local()?.clone(), AttributeCache::new(self.cache.name()));
        Some(Field(Attribute { owner, cache, span: self.span }))
    }
}

impl<Owner: Operand> Attribute<Owner> {
    #[inline(never)]
    pub fn eval_generally(&self, vm: &mut Vm, frame: &Frame, owner: Owner::Held) -> Eval<Value> {
        self.owner.check(vm, frame)?;
        let value = match self.cache.known_as_stored(self.owner.view(&owner, frame)) {
            Some(value) => Ok(value),
            None => load_other_attribute(vm, &self.cache, self.owner.view(&owner, frame), self.span),
        };
        Owner::release(owner);
        value
    }
}

impl<Owner: Operand> Place for Attribute<Owner> {
    #[inline(always)]
    fn store(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        let owner = self.owner.hold(vm, frame)?;
        let stored = store_attribute(vm, &self.cache, self.owner.view(&owner, frame), value, self.span);
        Owner::release(owner);
        stored
    }
}

/// `Color.RED` or `math.pi`, which reads the global where it lies.
struct OfGlobal(Attribute<Global>);

impl Node for OfGlobal {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        #[inline(never)]
        fn generally(attribute: &Attribute<Global>, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
            attribute.eval(vm, frame)
        }
        let (attribute, variable) = (&self.0, &self.0.owner.variable);
        let shape = match &*variable.peek() {
            Value::Class(class) => Some(class.own_shape),
            Value::Module(module) => Some(module.shape),
            _ => None,
        };
        let known = match shape {
            Some(shape) => attribute.cache.stored_for(shape),
            None => attribute.cache.known_field(&variable.peek()),
        };
        if let Some(value) = known { Ok(value) } else { generally(attribute, vm, frame) }
    }
}

impl Attribute {
    pub fn into_expr(self) -> Expr {
        let Self { owner, cache, span } = self;
        let attribute = match owner {
            Expr::Local(owner) => Attribute { owner, cache, span },
            Expr::Global(owner) => return Expr::node(OfGlobal(Attribute { owner, cache, span })),
            Expr::Computed(ref computed) if let Some(owner) = computed.as_field() => {
                return Expr::node(Attribute { owner, cache, span });
            }
            _ => return Expr::node(Attribute { owner: owner.into_computed(), cache, span }),
        };
        if !ARE_CALLS_DEAR {
            return Expr::node(attribute);
        }
        let attribute = Rc::new(attribute);
        Expr::with_shortcut(Shortcut::Field(attribute.owner.slot, attribute.clone()), attribute)
    }
}

/// Its detail is its span.
pub(super) type Subscript<Container = Expr, Key = Expr> = Site<Container, Key, Span>;

/// The item of a list or a tuple, if the key is an index within it.
#[inline(always)]
pub(super) fn quick_item(container: &Value, key: &Value) -> Option<Value> {
    match (container, key) {
        (Value::List(list), Value::Int(index)) => list.get(to_position(*index)),
        (Value::Tuple(items), Value::Int(index)) => Value::cloned_from(items, to_position(*index)),
        _ => None,
    }
}

/// It only chooses the way, so that each way saves just the registers that it needs.
#[inline(never)]
pub(super) fn any_item(vm: &mut Vm, span: &Span, container: &Value, key: &Value) -> Eval<Value> {
    #[inline(never)]
    fn of_dict(vm: &mut Vm, container: &Value, dict: &Dict, key: &Value, span: &Span) -> Eval<Value> {
        match dict.get_at_a_glance(key, DictEntry::cloned_value) {
            Some(Some(item)) => Ok(item),
            _ => search(vm, container, dict, key, span),
        }
    }
    #[inline(never)]
    fn search(vm: &mut Vm, container: &Value, dict: &Dict, key: &Value, span: &Span) -> Eval<Value> {
        let hash = vm.hash(key).at(vm, *span)?;
        match dict.get_hashed(vm, hash, key).at(vm, *span)? {
            Some(item) => Ok(item),
            None => vm.missing_key(container, key).at(vm, *span),
        }
    }
    #[inline(never)]
    fn otherwise(vm: &mut Vm, container: &Value, key: &Value, span: &Span) -> Eval<Value> {
        match (container.base_for(Special::GetItem), key) {
            (Value::Dict(dict), _) => of_dict(vm, container, dict, key, span),
            (plain, Value::Int(index)) if let Some(item) = vm.item_at(plain, *index) => Ok(item),
            (Value::Instance(instance), _)
                if let Some(Value::Function(method)) = instance.class().special(Special::GetItem)
                    && method.fits_plainly(2) =>
            {
                method
                    .call_plainly(vm, Some(container), std::slice::from_ref(key))
                    .map_err(|unwind| unwind.at(vm, *span))
            }
            _ => vm.get_item(container, key).at(vm, *span),
        }
    }
    match (container, key) {
        (Value::List(list), Value::Int(index)) if let Some(item) = list_item(list, *index) => Ok(item),
        (Value::Dict(dict), _) => of_dict(vm, container, dict, key, span),
        (Value::Str(text), Value::Int(index))
            if let Some(ascii) = text.as_ascii()
                && let Some(at) = position(*index, ascii.len())
                && let Some(letter) = vm.letter(ascii[at]) =>
        {
            Ok(letter)
        }
        _ => otherwise(vm, container, key, span),
    }
}

#[inline(always)]
pub(super) fn store_item(vm: &mut Vm, container: &Value, key: &Value, value: Value, span: Span) -> Eval<()> {
    if let (Value::List(list), Value::Int(index)) = (container, key) {
        let mut items = list.items_for(&value);
        if let Some(at) = position(*index, items.len()) {
            // With the borrow over before any call, the compiler leaves it out.
            let old = std::mem::replace(&mut items[at], value);
            drop(items);
            old.discard();
            return Ok(());
        }
    }
    std::hint::cold_path();
    store_other_item(vm, container, key, value, span)
}

#[inline(never)]
fn store_other_item(vm: &mut Vm, container: &Value, key: &Value, value: Value, span: Span) -> Eval<()> {
    #[inline(never)]
    fn generally(vm: &mut Vm, container: &Value, key: &Value, value: Value, span: Span) -> Eval<()> {
        match container.base_for(Special::SetItem) {
            Value::Dict(dict) => dict.set(vm, key.clone(), value),
            Value::Instance(object)
                if let (Some(native), &Value::Int(index)) = (object.class().as_native(), key)
                    && native.set_item_at.is_some_and(|set| set(object, index, &value)) =>
            {
                value.discard();
                Ok(())
            }
            _ => vm.set_item(container, key.clone(), value),
        }
        .at(vm, span)
    }
    let refused = if let Value::Dict(dict) = container { dict.set_at_a_glance(key, value) } else { Some(value) };
    refused.map_or(Ok(()), |value| generally(vm, container, key, value, span))
}

impl<Container: Operand, Key: Operand> Node for Subscript<Container, Key> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.apply(
            vm,
            frame,
            #[inline(always)]
            |vm, container, key| {
                let &Value::Int(index) = key else { return None };
                if let Value::List(list) = container {
                    return list.get(to_position(index));
                }
                rarer_path();
                match container {
                    Value::Tuple(items) => Value::cloned_from(items, to_position(index)),
                    Value::Str(text) => vm.letter(*text.as_ascii()?.get(to_position(index))?),
                    _ => None,
                }
            },
            any_item,
        )
    }
}

impl<Container: Operand, Key: Operand> Place for Subscript<Container, Key> {
    #[inline(always)]
    fn store(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        let held = self.operands.hold_unchecked(vm, frame)?;
        self.operands.lend(
            vm,
            frame,
            held,
            #[inline(always)]
            |vm, container, key| store_item(vm, container, key, value, self.detail),
        )
    }
}

/// `start:stop:step`, which as a node makes a `slice` object.
struct SliceBounds([Option<Expr>; 3]);

impl SliceBounds {
    #[inline(always)]
    fn fill(&self, vm: &mut Vm, frame: &mut Frame, slots: &mut [Value; 3]) -> Eval<()> {
        for (slot, bound) in slots.iter_mut().zip(&self.0) {
            fill(slot, if let Some(bound) = bound { bound.eval(vm, frame)? } else { Value::None });
        }
        Ok(())
    }
}

impl Node for SliceBounds {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let mut slice = Slice(Default::default());
        self.fill(vm, frame, &mut slice.0)?;
        Ok(vm.new_fixed_object(&SLICE, slice))
    }
}

/// `container[start:stop:step]`. A built-in sequence needs no `slice` object.
pub(super) struct Slicing {
    container: Expr,
    bounds: SliceBounds,
    span: Span,
}

impl Node for Slicing {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        Value::with_slots::<4, _>(
            4,
            #[inline(always)]
            |operands| {
                let Some([container, bounds @ ..]) = operands.first_chunk_mut::<4>() else {
                    unreachable!("four were asked for")
                };
                fill(container, self.container.eval(vm, frame)?);
                self.bounds.fill(vm, frame, bounds)?;
                short_slice(vm, container, bounds).map_or_else(|| self.eval_generally(vm, container, bounds), Ok)
            },
        )
    }
}

impl Slicing {
    #[inline(never)]
    fn eval_generally(&self, vm: &mut Vm, container: &Value, bounds: &mut [Value; 3]) -> Eval<Value> {
        let slice = Slice(std::mem::take(bounds));
        if let Some(part) = vm.get_slice(container, &slice).at(vm, self.span)? {
            Value::discard_all(slice.0);
            return Ok(part);
        }
        let key = vm.new_fixed_object(&SLICE, slice);
        vm.get_item(container, &key).at(vm, self.span)
    }
}

impl Place for Slicing {
    fn store(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        let (container, mut slice) = (self.container.value(vm, frame)?, Slice(Default::default()));
        self.bounds.fill(vm, frame, &mut slice.0)?;
        if let Value::List(list) = &container {
            vm.set_slice(list, &slice, &value).at(vm, self.span)?;
            Value::discard_all(slice.0);
            Value::discard_all([container, value]);
            return Ok(());
        }
        let key = vm.new_fixed_object(&SLICE, slice);
        vm.set_item(&container, key, value).at(vm, self.span)
    }
}

type Bounds<'a> = [&'a Option<Box<ast::Expr>>; 3];

impl Lowerer<'_> {
    pub(super) fn attribute(&mut self, owner: &ast::Expr, name: &ast::Ident) -> Attribute {
        Attribute { owner: self.expr(owner), cache: AttributeCache::new(&self.mangle(&name.name)), span: name.span }
    }

    pub(super) fn subscript(&mut self, container: &ast::Expr, key: &ast::Expr, span: Span) -> Expr {
        if let Some(slicing) = self.slicing(container, key, span) {
            return Expr::node(slicing);
        }
        let generally = self.item(container, key, span);
        self.indexed(container, key, generally)
    }

    fn item(&mut self, container: &ast::Expr, key: &ast::Expr, span: Span) -> Expr {
        let (container, key) = (self.container(container), self.expr(key));
        let shortcut = match (&container, &key) {
            (Expr::Local(container), Expr::Local(key)) => Some(Shortcut::Item(container.slot, key.slot)),
            (Expr::Local(container), &Expr::Constant(Value::Int(at))) => Some(Shortcut::ItemAt(container.slot, at)),
            _ => None,
        };
        let node = by_kind!(container rarely constant => by_kind!(key => {
            Expr::node(Subscript { operands: (container, key), detail: span })
        }));
        node.and_shortcut(shortcut)
    }

    /// `None` if the key is no slice.
    pub(super) fn slicing(&mut self, container: &ast::Expr, key: &ast::Expr, span: Span) -> Option<Slicing> {
        let ExprKind::Slice { start, stop, step } = &key.kind else { return None };
        Some(Slicing { container: self.expr(container), bounds: self.bounds([start, stop, step]), span })
    }

    pub(super) fn slice_object(&mut self, bounds: Bounds) -> Expr {
        Expr::node(self.bounds(bounds))
    }

    fn bounds(&mut self, bounds: Bounds) -> SliceBounds {
        SliceBounds(bounds.map(|bound| bound.as_ref().map(|bound| self.expr(bound))))
    }
}
