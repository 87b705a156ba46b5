//! The places that can be assigned to or deleted.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use smallvec::SmallVec;

use super::access::{Attribute, Subscript};
use super::name::{Namespace, cell};
use super::{At, Eval, Frame, Lowerer};
use crate::interpreter::prelude::*;
use crate::resolve::Binding;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};

/// A longer `*rest` must first be shown to fit in memory.
const LONGEST_PLAIN_COPY: usize = 1000;

#[repr(u8)]
pub(super) enum Target {
    Local(usize),
    Global(Rc<Variable>),
    Cell(usize),
    Named(Namespace, Rc<Str>),
    Attribute(Box<Attribute>),
    Item(Box<Subscript>),
    Unpack(Box<Unpack>),
}

pub(super) struct Unpack {
    parts: Box<[Target]>,
    /// The position of `*rest`.
    star: Option<usize>,
    /// The slot of each part, if all are plain locals.
    slots: Option<Box<[usize]>>,
    /// The first of the `slots`, if they follow one another.
    first_of_a_row: Option<usize>,
    span: Span,
}

/// What can be assigned to. An assignment is compiled for its own kind of place, and any kind is a `Target`.
pub(super) trait Place {
    fn store(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()>;
}

#[inline(never)]
fn store_in(place: &impl Place, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
    place.store(vm, frame, value)
}

/// A `Target::Local`.
pub(super) struct Slot(pub usize);

impl Place for Slot {
    #[inline(always)]
    fn store(&self, _: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        let value = ManuallyDrop::new(value);
        let local = &mut frame[self.0];
        local.replace(ManuallyDrop::into_inner(value));
        Ok(())
    }
}

impl Place for Target {
    #[inline(always)]
    fn store(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        if let Self::Local(slot) = self {
            return Slot(*slot).store(vm, frame, value);
        }
        rarer_path();
        match self {
            Self::Global(variable) => variable.set(value),
            Self::Unpack(unpack) => return store_in(&**unpack, vm, frame, value),
            _ => return self.store_anywhere(vm, frame, value),
        }
        Ok(())
    }
}

impl Target {
    /// `store` as a call.
    #[inline(never)]
    pub fn store_anywhere(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        match self {
            Self::Local(_) | Self::Global(_) | Self::Unpack(_) => return store_in(self, vm, frame, value),
            Self::Cell(slot) => cell(frame, *slot).set_local(value),
            Self::Named(namespace, name) => return namespace.set(vm, frame, name, value),
            Self::Attribute(attribute) => return store_in(&**attribute, vm, frame, value),
            Self::Item(item) => return store_in(&**item, vm, frame, value),
        }
        Ok(())
    }

    /// The two parts of `a, b`.
    #[inline(always)]
    pub fn as_pair(&self) -> Option<&[Target; 2]> {
        match self {
            Self::Unpack(unpack) if unpack.star.is_none() => (&*unpack.parts).try_into().ok(),
            _ => None,
        }
    }

    /// Takes the value out of a target that is a name. It is unset if there was none.
    #[inline]
    pub fn take(&self, frame: &mut Frame) -> Value {
        match self {
            Self::Local(slot) => std::mem::take(&mut frame[*slot]),
            Self::Global(variable) => std::mem::take(&mut variable.edit()),
            Self::Cell(slot) => std::mem::take(&mut cell(frame, *slot).edit()),
            Self::Named(namespace, name) => namespace.dict(frame).remove_str(name).unwrap_or_default(),
            _ => Value::Unset,
        }
    }
}

impl Place for Unpack {
    #[inline(always)]
    fn store(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        let value = ManuallyDrop::new(value);
        if let (Some(&[left, right]), Value::Tuple(items), None) = (self.slots.as_deref(), &*value, self.star)
            && let Some([first, second]) = items.as_short()
        {
            frame[left].replace(first.clone());
            frame[right].replace(second.clone());
            ManuallyDrop::into_inner(value).discard();
            return Ok(());
        }
        self.store_several(vm, frame, ManuallyDrop::into_inner(value))
    }
}

impl Unpack {
    #[inline(never)]
    fn store_several(&self, vm: &mut Vm, frame: &mut Frame, value: Value) -> Eval<()> {
        let is_stored = match (&self.slots, &value) {
            (Some(slots), Value::List(list)) if list.len() < LONGEST_PLAIN_COPY => {
                self.fill(frame, slots, &list.items())
            }
            (Some(slots), Value::Tuple(items)) if items.len() < LONGEST_PLAIN_COPY => self.fill(frame, slots, items),
            _ => false,
        };
        if !is_stored {
            self.store_generally(vm, frame, &value)?;
        }
        value.discard();
        Ok(())
    }

    /// Returns whether there were as many items as it takes.
    #[inline(always)]
    fn fill(&self, frame: &mut Frame, slots: &[usize], items: &[Value]) -> bool {
        match self.star {
            None if let Some(first) = self.first_of_a_row.filter(|_| items.len() == slots.len()) => {
                frame[first..][..items.len()].iter_mut().zip(items).for_each(|(slot, item)| slot.replace(item.clone()));
            }
            None if items.len() == slots.len() => fill_each(frame, slots, items),
            Some(star) if items.len() + 1 >= slots.len() => fill_around(frame, slots, items, star),
            _ => return false,
        }
        true
    }

    #[inline(never)]
    fn store_generally(&self, vm: &mut Vm, frame: &mut Frame, value: &Value) -> Eval<()> {
        if let Value::Tuple(items) = value.base_for(Special::Iter)
            && items.len() == self.parts.len()
            && self.star.is_none()
        {
            return self.store_each(vm, frame, items);
        }
        // Storing to a name runs no Python code, so the list cannot change meanwhile.
        if let Value::List(list) = value
            && list.len() == self.parts.len()
            && self.star.is_none()
            && self.parts.iter().all(|part| matches!(part, Target::Local(_) | Target::Global(_)))
        {
            return self.store_each(vm, frame, &list.items());
        }
        if let (Value::Str(text), None) = (value, self.star)
            && let Some(ascii) = text.as_ascii().filter(|ascii| ascii.len() == self.parts.len())
        {
            return self
                .parts
                .iter()
                .zip(ascii)
                .try_for_each(|(part, &byte)| part.store(vm, frame, vm.character(byte.into())));
        }
        let items = self
            .split(vm, value)
            .map_err(|error| error.operands_unless_known(Operation::Unpack, &[value]))
            .at(vm, self.span)?;
        self.store_each(vm, frame, &items)
    }

    fn store_each(&self, vm: &mut Vm, frame: &mut Frame, items: &[Value]) -> Eval<()> {
        for (part, item) in self.parts.iter().zip(items) {
            part.store(vm, frame, item.clone())?;
        }
        Ok(())
    }

    /// One value for each part.
    #[inline(never)]
    fn split(&self, vm: &mut Vm, value: &Value) -> Result<SmallVec<[Value; 4]>> {
        let expected = self.parts.len();
        let not_iterable = || type_error(format!("cannot unpack non-iterable {} object", value.type_name()));
        let mut source = vm.try_iterate(value)?.ok_or_else(not_iterable)?;
        let too_few = |expected: String, got| {
            value_error(format!("not enough values to unpack (expected {expected}, got {got})"))
        };
        let Some(star) = self.star else {
            let mut items = SmallVec::new();
            while let Some(item) = source.pull(vm)? {
                if items.len() == expected {
                    return Err(value_error(format!("too many values to unpack (expected {expected})")));
                }
                items.push(item);
            }
            return if items.len() == expected { Ok(items) } else { Err(too_few(expected.to_string(), items.len())) };
        };
        let mut items = vm.drain(&mut source)?;
        if items.len() + 1 < expected {
            return Err(too_few(format!("at least {}", expected - 1), items.len()));
        }
        gather_starred(&mut items, star, expected);
        Ok(items.into_iter().collect())
    }
}

#[inline]
fn fill_each(frame: &mut Frame, slots: &[usize], items: &[Value]) {
    slots.iter().zip(items).for_each(|(&slot, item)| frame[slot].replace(item.clone()));
}

#[inline(never)]
fn fill_around(frame: &mut Frame, slots: &[usize], items: &[Value], star: usize) {
    let end = star + items.len() + 1 - slots.len();
    fill_each(frame, &slots[..star], items);
    frame[slots[star]].replace(Value::list(Value::copies(&items[star..end])));
    fill_each(frame, &slots[star + 1..], &items[end..]);
}

/// Leaves `count` items, of which the one at `star` is a list of those that were spare.
fn gather_starred(items: &mut Vec<Value>, star: usize, count: usize) {
    let spare = items.drain(star..star + items.len() + 1 - count).collect();
    items.insert(star, Value::list(spare));
}

impl Lowerer<'_> {
    pub(super) fn target(&mut self, target: &ast::Expr) -> Target {
        let span = target.span;
        match &target.kind {
            ExprKind::Name(name) => self.name_target(name),
            ExprKind::Attribute(owner, name) => Target::Attribute(Box::new(self.attribute(owner, name))),
            ExprKind::Subscript(container, key) => {
                Target::Item(Box::new(Subscript { operands: (self.expr(container), self.expr(key)), detail: span }))
            }
            ExprKind::Starred(inner) => self.target(inner),
            ExprKind::Tuple(parts) | ExprKind::List(parts) => {
                let star = parts.iter().position(|part| matches!(part.kind, ExprKind::Starred(_)));
                let parts: Box<_> = parts.iter().map(|part| self.target(part)).collect();
                let slot = |part: &Target| if let Target::Local(slot) = part { Some(*slot) } else { None };
                let slots: Option<Box<[_]>> = parts.iter().map(slot).collect();
                let in_a_row =
                    slots.as_deref().filter(|slots| slots.array_windows().all(|[slot, next]| slot + 1 == *next));
                let first_of_a_row = in_a_row.and_then(|slots| slots.first().copied());
                Target::Unpack(Box::new(Unpack { parts, star, slots, first_of_a_row, span }))
            }
            _ => unreachable!("`resolve` rejects other targets"),
        }
    }

    pub(super) fn name_target(&mut self, name: &str) -> Target {
        let name = self.mangle(name);
        let binding = self.program.scopes.binding(self.context.scope, &name);
        match (binding, self.namespace_in_front(binding), self.globals) {
            (Binding::Local(slot), ..) => Target::Local(slot as usize),
            (Binding::Cell(slot) | Binding::Captured(slot), ..) => Target::Cell(slot as usize),
            (_, Some(namespace), _) => Target::Named(namespace, Str::new(name)),
            (_, None, Globals::Dict(dict)) => Target::Named(Namespace::Given(dict.clone()), Str::new(name)),
            (_, None, Globals::Module(module)) => Target::Global(module.variable(&name)),
        }
    }
}
