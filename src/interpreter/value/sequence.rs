//! Storage for `list` and `tuple`.

use std::cell::{Ref, RefCell, RefMut};
use std::mem::{ManuallyDrop, take};
use std::rc::Rc;

use super::heap::{allocate, clear_contents, track_before_adding, track_before_change};
use super::items::{Items, grow};
use super::{Holder, Value, Visitor};
use crate::interpreter::ops::hash::KeptHash;

/// `drop` takes the items out.
pub(crate) struct List(ManuallyDrop<RefCell<Items>>);

impl List {
    #[inline(always)]
    pub fn new(items: Vec<Value>) -> Rc<Self> {
        allocate(|| Self(ManuallyDrop::new(RefCell::new(items.into()))))
    }

    #[inline(always)]
    pub(super) fn cell(&self) -> &RefCell<Items> {
        &self.0
    }

    /// The borrow must end before any Python code runs, since that code may change the list.
    #[inline(always)]
    pub fn items(&self) -> Ref<'_, Items> {
        self.0.borrow()
    }

    /// The borrow must end before any Python code runs.
    #[inline(always)]
    pub fn items_mut<'a>(self: &'a Rc<Self>) -> RefMut<'a, Items> {
        track_before_change(self);
        self.0.borrow_mut()
    }

    /// `items_mut`, for a change that adds no more than `value`.
    #[inline(always)]
    pub fn items_for<'a>(self: &'a Rc<Self>, value: &Value) -> RefMut<'a, Items> {
        track_before_adding(self, value);
        self.0.borrow_mut()
    }

    /// `items_mut`, for a change that only moves or removes items, or adds numbers.
    #[inline(always)]
    pub fn rearrange(&self) -> RefMut<'_, Items> {
        self.0.borrow_mut()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items().len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        Value::cloned_out(&self.0, |items| items, index)
    }

    #[inline(always)]
    pub fn push(self: &Rc<Self>, value: Value) {
        self.items_for(&value).push(value);
    }

    /// For items that will become a list's.
    #[inline(always)]
    pub fn push_to(items: &mut Vec<Value>, value: Value) {
        #[inline(never)]
        fn grow_and_push(items: &mut Vec<Value>, value: Value) {
            grow(items, 1);
            items.push(value);
        }
        if items.len() == items.capacity() {
            std::hint::cold_path();
            return grow_and_push(items, value);
        }
        items.push(value)
    }
}

impl Holder for Items {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self[..].visit(visitor);
    }
}

impl Holder for List {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.0.visit(visitor);
    }

    fn release(&self) {
        drop(self.0.take());
    }
}

impl Drop for List {
    #[inline]
    fn drop(&mut self) {
        discard_items(take(self.0.get_mut()).into_vec());
    }
}

#[inline(always)]
fn discard_items(mut items: Vec<Value>) {
    // Most long sequences hold only numbers, which need no second look.
    if let Some(last_owner) = items.iter().rposition(Value::is_counted) {
        clear_contents(&mut items, |items| Value::clear_all(items[..=last_owner].iter_mut().rev()));
    }
    Value::forget_all(items);
}

/// Items that are dropped by `discard`.
pub(crate) struct Discarded(pub Vec<Value>);

impl Drop for Discarded {
    #[inline(always)]
    fn drop(&mut self) {
        discard_items(take(&mut self.0));
    }
}

/// The same for a few values around a call. Its result then needs no copy, which would stall the processor.
pub(crate) struct Held<const COUNT: usize>(ManuallyDrop<[Value; COUNT]>);

impl<const COUNT: usize> Held<COUNT> {
    #[inline(always)]
    pub fn new(values: [Value; COUNT]) -> Self {
        Self(ManuallyDrop::new(values))
    }
}

impl<const COUNT: usize> std::ops::Deref for Held<COUNT> {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &*self.0
    }
}

impl<const COUNT: usize> Drop for Held<COUNT> {
    #[inline(always)]
    fn drop(&mut self) {
        Value::clear_all(&mut *self.0);
    }
}

pub(crate) struct Tuple {
    /// `drop` takes them out.
    items: ManuallyDrop<Parts>,
}

/// Most tuples are short, as coordinates are, and those take one allocation.
enum Parts {
    /// One to three, with the rest unset.
    Few([Value; 3]),
    Other(Box<[Value]>, KeptHash),
}

impl Tuple {
    pub fn new(items: Vec<Value>) -> Rc<Self> {
        debug_assert!(!items.iter().any(Value::is_unset));
        if !matches!(items.len(), 1..=3) {
            return Self::other(items);
        }
        let mut items = ManuallyDrop::new(items);
        let mut item = |at| if let Some(item) = items.get_mut(at) { take(item) } else { Value::Unset };
        let tuple = Self::few(item(0), item(1), item(2));
        Value::forget_all(ManuallyDrop::into_inner(items));
        tuple
    }

    #[inline(always)]
    fn other(items: Vec<Value>) -> Rc<Self> {
        let items = ManuallyDrop::new(items.into_boxed_slice());
        allocate(|| Self {
            items: ManuallyDrop::new(Parts::Other(ManuallyDrop::into_inner(items), KeptHash::unknown())),
        })
    }

    pub fn copy_of(items: &[Value]) -> Rc<Self> {
        Self::of(items.len(), |at| items[at].clone())
    }

    #[inline(always)]
    pub fn of(length: usize, item_at: impl Fn(usize) -> Value) -> Rc<Self> {
        match length {
            1 => Self::few(item_at(0), Value::Unset, Value::Unset),
            2 => Self::few(item_at(0), item_at(1), Value::Unset),
            3 => Self::few(item_at(0), item_at(1), item_at(2)),
            _ => Self::other(Value::vec_of(length, item_at)),
        }
    }

    /// The last one or two may be unset, and are then no items.
    #[inline(always)]
    pub fn few(first: Value, second: Value, third: Value) -> Rc<Self> {
        // A value that might be dropped needs an address, and copying it from there stalls the processor.
        let (first, second, third) = (ManuallyDrop::new(first), ManuallyDrop::new(second), ManuallyDrop::new(third));
        let own = ManuallyDrop::into_inner;
        allocate(|| Self { items: ManuallyDrop::new(Parts::Few([own(first), own(second), own(third)])) })
    }

    /// For a tuple that no program can see.
    #[inline(always)]
    pub fn replace(&mut self, at: usize, item: Value) {
        match &mut *self.items {
            Parts::Few(items) => items[at].replace(item),
            Parts::Other(items, hash) => {
                *hash = KeptHash::unknown();
                items[at].replace(item);
            }
        }
    }

    /// The hash that `find` gives, which must depend on the items alone. A long tuple asks only once.
    #[inline(always)]
    pub fn hash_by(&self, find: impl FnOnce(&[Value]) -> Option<i64>) -> Option<i64> {
        let kept = if let Parts::Other(_, kept) = &*self.items { kept } else { &KeptHash::unknown() };
        kept.get().or_else(|| find(self).map(|hash| kept.keep(hash)))
    }

    /// As `List::get`. A short one need not count its items for this.
    #[inline(always)]
    pub fn cloned_at(&self, index: usize) -> Option<Value> {
        match &*self.items {
            Parts::Few(items) => Value::cloned_from(items, index)?.if_set(),
            Parts::Other(items, _) => Value::cloned_from(items, index),
        }
    }

    /// The items of a short one, and then unset ones. It keeps no hash.
    #[inline(always)]
    pub fn as_few(&self) -> Option<&[Value; 3]> {
        if let Parts::Few(items) = &*self.items { Some(items) } else { None }
    }

    /// Whether it is short, and holds only values that need no dropping.
    #[inline(always)]
    pub(super) fn owns_nothing(&self) -> bool {
        matches!(&*self.items, Parts::Few(items) if !items.iter().any(Value::is_counted))
    }

    /// The ints of `(x, y)` or `(x, y, z)`.
    #[inline(always)]
    pub fn as_coordinates(&self) -> Option<(i64, i64, Option<i64>)> {
        match *self.items {
            Parts::Few([Value::Int(x), Value::Int(y), Value::Unset]) => Some((x, y, None)),
            Parts::Few([Value::Int(x), Value::Int(y), Value::Int(z)]) => Some((x, y, Some(z))),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn as_pair(&self) -> Option<(&Value, &Value)> {
        match &*self.items {
            Parts::Few([first, second, Value::Unset]) if !second.is_unset() => Some((first, second)),
            _ => None,
        }
    }
}

impl std::ops::Deref for Tuple {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match &*self.items {
            Parts::Few(items) => &items[..1 + usize::from(!items[1].is_unset()) + usize::from(!items[2].is_unset())],
            Parts::Other(items, _) => items,
        }
    }
}

impl Holder for Tuple {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self[..].visit(visitor);
    }
}

impl Drop for Tuple {
    #[inline]
    fn drop(&mut self) {
        match &mut *self.items {
            Parts::Few(items) if items.iter().all(Value::is_flat) => Value::clear_all(items),
            Parts::Few(items) => clear_contents(items, |items| Value::clear_all(items.iter_mut().rev())),
            Parts::Other(items, _) => discard_items(take(items).into()),
        }
    }
}
