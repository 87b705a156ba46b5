//! Objects with attributes.
//!
//! Instances that gained the same attributes in the same order share a *shape*, which says where each one lies.
//! A place in the program can then remember the position instead of looking the name up.

use std::any::Any;
use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use compact_str::CompactString;

use super::heap::{allocate, clear_contents, track_before_adding, track_before_change};
use super::packed::Fields;
use super::{Class, Dict, Held, Holder, Name, Value, Visitor, Wanted, holds};

/// An instance with more attributes than this keeps them in a dict.
const MOST_FIELDS: usize = 48;
/// So does one that would add a branch to a shape with this many, as `setattr` with computed names does.
const MOST_BRANCHES: usize = 32;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) struct ShapeId(pub(in crate::interpreter) u32);

impl ShapeId {
    /// Never cached. An instance of this shape has one field, its `__dict__`.
    pub const NONE: Self = Self(0);
    pub const STR: Self = Self(1);
    pub const LIST: Self = Self(2);
    pub const DICT: Self = Self(3);
    pub const SET: Self = Self(4);
    pub const TUPLE: Self = Self(5);
    pub const INT: Self = Self(6);
    pub const FLOAT: Self = Self(7);
    pub const GENERATOR: Self = Self(8);
    pub const FROZENSET: Self = Self(9);
    pub const BYTES: Self = Self(10);
    pub const RANGE: Self = Self(11);
    const RESERVED: usize = 12;
}

#[derive(Default)]
struct Shape {
    names: Box<[Name]>,
    branches: Box<[(Name, ShapeId)]>,
    /// The shape without the last name.
    before: Option<ShapeId>,
}

pub(crate) struct Shapes {
    all: Vec<Shape>,
    /// Ids that have no `Shape` count down from the top.
    last_mark: u32,
}

impl Default for Shapes {
    fn default() -> Self {
        Self { all: std::iter::repeat_with(Shape::default).take(ShapeId::RESERVED).collect(), last_mark: u32::MAX }
    }
}

impl Shapes {
    pub fn fresh(&mut self) -> ShapeId {
        self.all.push(Shape::default());
        ShapeId(self.all.len() as u32 - 1)
    }

    /// An id for a class or a module itself, which has no fields.
    pub fn mark(&mut self) -> ShapeId {
        self.last_mark -= 1;
        ShapeId(self.last_mark)
    }

    fn names(&self, shape: ShapeId) -> &[Name] {
        &self.all[shape.0 as usize].names
    }

    pub fn position(&self, shape: ShapeId, name: Name) -> Option<usize> {
        self.names(shape).iter().position(|&known| known == name)
    }

    fn extend(&mut self, from: ShapeId, text: &str, name: Option<Name>) -> Option<ShapeId> {
        let shape = &self.all[from.0 as usize];
        if let Some(&(_, known)) = shape.branches.iter().find(|(added, _)| Some(*added) == name) {
            return Some(known);
        }
        if shape.names.len() >= MOST_FIELDS || shape.branches.len() >= MOST_BRANCHES {
            return None;
        }
        let name = Name::new(text);
        let names = shape.names.iter().copied().chain([name]).collect();
        let extended = self.fresh();
        self.all[extended.0 as usize] = Shape { names, before: Some(from), ..Shape::default() };
        let branches = &mut self.all[from.0 as usize].branches;
        *branches = [branches, &[(name, extended)][..]].concat().into();
        Some(extended)
    }
}

/// What reading a field needs comes first, beside the count of references.
#[repr(C)]
pub(crate) struct Instance {
    shape: Cell<ShapeId>,
    /// The number behind `id` and `hash`, or 0 until one of them is asked for.
    pub(in crate::interpreter) serial: Cell<u32>,
    /// `drop` takes them out.
    contents: ManuallyDrop<Contents>,
    class: Rc<Class>,
}

#[derive(Default)]
#[repr(C)]
struct Contents {
    first_fields: Fields,
    rest: OnceCell<Box<RefCell<Rest>>>,
}

/// What most instances lack, so that they are one small allocation.
#[derive(Default)]
struct Rest {
    later_fields: Box<[Value]>,
    payload: Option<Rc<dyn Holder>>,
}

impl Instance {
    #[inline]
    pub fn new(class: Rc<Class>) -> Rc<Self> {
        Self::with_contents(class, Contents::default)
    }

    /// It is not tracked, so the payload must never gain a value.
    #[inline(always)]
    pub fn with_fixed_payload<T: Holder>(class: Rc<Class>, payload: T) -> Rc<Self> {
        #[inline(never)]
        fn with_shared(class: Rc<Class>, payload: Rc<dyn Holder>) -> Rc<Instance> {
            let rest = Box::new(RefCell::new(Rest { later_fields: Box::default(), payload: Some(payload) }));
            Instance::with_contents(class, || Contents { first_fields: Fields::default(), rest: rest.into() })
        }
        with_shared(class, allocate(|| payload))
    }

    /// An object of a sealed native class, whose state is one fixed value. That takes less time and room than a payload.
    #[inline(always)]
    pub fn with_state(class: Rc<Class>, state: Value) -> Value {
        let instance = Self::new(class);
        std::mem::forget(instance.contents.first_fields.swap(0, state));
        Value::Instance(instance)
    }

    /// What it was made `with_state`. Only its class can tell that it was.
    #[inline(always)]
    pub fn state(&self) -> Value {
        self.contents.first_fields.get(0)
    }

    /// The `state`, if that is a small int.
    #[inline(always)]
    pub fn number(&self) -> Option<i64> {
        if let Value::Int(number) = Held::new([self.state()])[0] { Some(number) } else { None }
    }

    /// `base` as an object of `class`, which is its own type or a subclass of that.
    pub fn wrap(class: Rc<Class>, base: Value) -> Value {
        if class.is_basic() { base } else { Value::Instance(Self::around(class, base)) }
    }

    /// `wrap`, for a subclass.
    #[inline]
    pub fn around(class: Rc<Class>, base: Value) -> Rc<Self> {
        Self::with_contents(class, || Contents { first_fields: Fields::beside(base), rest: OnceCell::new() })
    }

    #[inline(always)]
    fn with_contents(class: Rc<Class>, contents: impl FnOnce() -> Contents) -> Rc<Self> {
        allocate(
            #[inline(always)]
            || Self {
                shape: Cell::new(class.empty_shape),
                class,
                serial: Cell::new(0),
                contents: ManuallyDrop::new(contents()),
            },
        )
    }

    #[inline(always)]
    fn rest(&self) -> Option<Ref<'_, Rest>> {
        Some(self.contents.rest.get()?.borrow())
    }

    #[inline(always)]
    fn rest_mut(&self) -> RefMut<'_, Rest> {
        self.contents.rest.get_or_init(Box::default).borrow_mut()
    }

    #[inline(always)]
    pub fn class(&self) -> &Rc<Class> {
        &self.class
    }

    /// The list, string or other basic value that an object of a subclass stands for.
    #[inline(always)]
    pub fn base(&self) -> Option<&Value> {
        self.contents.first_fields.base()
    }

    #[inline(always)]
    pub fn shape(&self) -> ShapeId {
        self.shape.get()
    }

    #[inline(always)]
    pub fn payload<T: Holder>(&self) -> Option<Rc<T>> {
        (self.rest()?.payload.clone()? as Rc<dyn Any>).downcast().ok()
    }

    /// `payload` without a copy, for a `read` that runs no Python code.
    #[inline(always)]
    pub fn peek_payload<T: Holder, R>(&self, read: impl FnOnce(&T) -> R) -> Option<R> {
        (self.rest()?.payload.as_deref()? as &dyn Any).downcast_ref().map(read)
    }

    pub fn set_payload<T: Holder>(self: &Rc<Self>, payload: T) -> Rc<T> {
        track_before_change(self);
        let payload = Rc::new(payload);
        self.rest_mut().payload = Some(payload.clone());
        payload
    }

    /// As a named tuple of numbers does. A cycle through a class passes through a member, which is always tracked.
    pub(super) fn leads_only_to_class(&self) -> bool {
        self.base().is_some_and(Value::is_leaf)
            && self.class.slots.as_ref().is_some_and(Vec::is_empty)
            && !self.has_payload()
    }

    pub fn has_payload(&self) -> bool {
        self.rest().is_some_and(|rest| rest.payload.is_some())
    }

    #[inline(always)]
    pub(in crate::interpreter) fn field_at(&self, position: usize) -> Value {
        let Contents { first_fields, rest } = &*self.contents;
        if position < first_fields.room() {
            return first_fields.get(position);
        }
        let Some(rest) = rest.get() else { return Value::Unset };
        Value::cloned_out(rest, |rest| &rest.later_fields, position - first_fields.room()).unwrap_or_default()
    }

    #[inline(always)]
    pub(in crate::interpreter) fn set_field_at(self: &Rc<Self>, position: usize, value: Value) {
        let value = ManuallyDrop::new(value);
        track_before_adding(self, &value);
        let Contents { first_fields, rest } = &*self.contents;
        let old = if position < first_fields.room() {
            first_fields.swap(position, ManuallyDrop::into_inner(value))
        } else {
            let later_fields = &mut rest.get().expect("room was made").borrow_mut().later_fields;
            std::mem::replace(&mut later_fields[position - first_fields.room()], ManuallyDrop::into_inner(value))
        };
        old.discard();
    }

    /// Adds the field at `position`, which gives the instance the shape `extended`. It must be set at once.
    #[inline(always)]
    pub(in crate::interpreter) fn add_field_at(&self, position: usize, extended: ShapeId) {
        if let Some(later) = position.checked_sub(self.contents.first_fields.room())
            && self.rest().is_none_or(|rest| later >= rest.later_fields.len())
        {
            self.make_room(position + 1);
        }
        self.shape.set(extended);
    }

    #[inline(never)]
    fn make_room(&self, count: usize) {
        self.class.field_count.update(|most| most.max(count as u32));
        let fields = &mut self.rest_mut().later_fields;
        let room = 0..self.class.field_count.get() as usize - self.contents.first_fields.room();
        *fields = room.map(|at| fields.get_mut(at).map_or(Value::Unset, std::mem::take)).collect();
    }

    /// Its `__dict__`, if its attributes have moved there.
    #[inline]
    pub(in crate::interpreter) fn as_dict(&self) -> Option<Rc<Dict>> {
        if let Value::Dict(dict) = (self.shape() == ShapeId::NONE).then(|| self.field_at(0))? {
            Some(dict)
        } else {
            None
        }
    }

    /// An attribute of the instance itself, whatever its class has.
    pub fn field(&self, shapes: &Shapes, name: &str) -> Option<Value> {
        self.field_by(shapes, name.into())
    }

    #[inline]
    pub fn field_by(&self, shapes: &Shapes, wanted: Wanted) -> Option<Value> {
        match self.as_dict() {
            Some(dict) => dict.get_str(wanted.text),
            None => shapes.position(self.shape(), wanted.find()?).map(|position| self.field_at(position)),
        }
    }

    pub fn set_field(self: &Rc<Self>, shapes: &mut Shapes, name: &str, value: Value) {
        self.set_field_by(shapes, name.into(), value);
    }

    pub fn set_field_by(self: &Rc<Self>, shapes: &mut Shapes, wanted: Wanted, value: Value) {
        let (shape, text, name) = (self.shape(), wanted.text, wanted.find());
        if let Some(position) = name.and_then(|name| shapes.position(shape, name)) {
            self.set_field_at(position, value);
        } else if shape != ShapeId::NONE
            && let Some(extended) = shapes.extend(shape, text, name)
        {
            let position = shapes.names(shape).len();
            self.add_field_at(position, extended);
            self.set_field_at(position, value);
        } else {
            self.dict(shapes).set_str(text, value);
        }
    }

    /// Returns whether it was there. Only the newest leaves the instance a shape.
    pub fn remove_field(self: &Rc<Self>, shapes: &Shapes, wanted: Wanted) -> bool {
        let Shape { names, before, .. } = &shapes.all[self.shape().0 as usize];
        let Some(before) = before.filter(|_| names.last().copied() == wanted.find()) else {
            return self.dict(shapes).remove_str(wanted.text).is_some();
        };
        self.shape.set(before);
        self.set_field_at(names.len() - 1, Value::Unset);
        true
    }

    /// The instance's own attributes, in the order in which it gained them.
    pub fn fields(&self, shapes: &Shapes) -> Vec<(CompactString, Value)> {
        match self.as_dict() {
            Some(dict) => dict.entries().filter_map(|(key, value)| Some((key.as_str()?.into(), value))).collect(),
            None => {
                let field = |(name, at): (&Name, _)| (name.text().as_str().into(), self.field_at(at));
                shapes.names(self.shape()).iter().zip(0..).map(field).collect()
            }
        }
    }

    /// `__dict__`. The program may change it, so from now on the attributes live there.
    pub fn dict(&self, shapes: &Shapes) -> Rc<Dict> {
        self.as_dict().unwrap_or_else(|| {
            let names = shapes.names(self.shape());
            let dict = Dict::with_room_for(names.len());
            names.iter().zip(0..).for_each(|(name, at)| dict.add_new_str(&name.text(), self.field_at(at)));
            self.set_dict(dict.clone());
            dict
        })
    }

    /// The instance needs no tracking for this: a cycle through it also passes through the dict.
    pub fn set_dict(&self, dict: Rc<Dict>) {
        track_before_change(&dict);
        self.contents.first_fields.clear();
        drop(self.contents.rest.get().map(|rest| std::mem::take(&mut rest.borrow_mut().later_fields)));
        self.contents.first_fields.swap(0, Value::Dict(dict));
        self.shape.set(ShapeId::NONE);
    }
}

holds!(Rest { later_fields, payload });

impl Holder for Instance {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.class.visit(visitor);
        self.shape().0.visit(visitor);
        self.contents.first_fields.visit(visitor);
        self.contents.rest.get().into_iter().for_each(|rest| rest.visit(visitor));
    }

    fn release(&self) {
        self.contents.first_fields.clear();
        drop(self.contents.rest.get().map(|rest| rest.take()));
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        clear_contents(&mut *self.contents, |Contents { first_fields, rest }| {
            first_fields.clear();
            drop(rest.take());
            first_fields.clear_base();
        });
    }
}
