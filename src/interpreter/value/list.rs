//! Storage for `list`, and for items on their way to a call.

use std::cell::{Ref, RefCell, RefMut};
use std::mem::{ManuallyDrop, take};
use std::rc::Rc;

use super::heap::{allocate, clear_contents, track_before_adding, track_before_change};
use super::items::{Items, grow};
use super::{Holder, Value, Visitor};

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
