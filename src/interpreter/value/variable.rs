//! A shared place for one value: a global, a class member, or a local that a closure captures.

use std::cell::{Ref, RefCell, RefMut};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::heap::{allocate, drop_contents, track, track_before_adding};
use super::{Holder, Value, Visitor};

pub(crate) struct Variable(RefCell<Value>);

impl Variable {
    pub fn new(value: Value) -> Rc<Self> {
        track(|| Self(RefCell::new(value)))
    }

    /// For a local. Most never change once a closure has them, so they are not tracked until `set_local` needs that.
    #[inline(always)]
    pub fn local(value: Value) -> Rc<Self> {
        let value = ManuallyDrop::new(value);
        allocate(|| Self(RefCell::new(ManuallyDrop::into_inner(value))))
    }

    #[inline(always)]
    pub fn set_local(self: &Rc<Self>, value: Value) {
        // A cycle through one that only its frame holds also passes through a generator, which is tracked.
        if Rc::strong_count(self) > 1 {
            track_before_adding(self, &value);
        }
        self.set(value);
    }

    #[inline(always)]
    pub fn get(&self) -> Value {
        Value::cloned_out(&self.0, std::slice::from_ref, 0).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn cell(&self) -> &RefCell<Value> {
        &self.0
    }

    /// `None` if it is unset.
    #[inline(always)]
    pub fn value(&self) -> Option<Value> {
        self.get().if_set()
    }

    #[inline(always)]
    pub fn set(&self, value: Value) {
        // A value that might be dropped by a panic needs an address.
        let value = ManuallyDrop::new(value);
        let old = std::mem::replace(&mut *self.edit(), ManuallyDrop::into_inner(value));
        old.discard();
    }

    /// The borrow must end before any Python code runs.
    #[inline(always)]
    pub fn peek(&self) -> Ref<'_, Value> {
        self.0.borrow()
    }

    /// The borrow must end before any Python code runs.
    #[inline(always)]
    pub fn edit(&self) -> RefMut<'_, Value> {
        self.0.borrow_mut()
    }
}

impl Holder for Variable {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.0.visit(visitor);
    }

    fn release(&self) {
        self.set(Value::Unset);
    }
}

/// A function's code holds its globals, so a chain of them can pass through no other container.
impl Drop for Variable {
    fn drop(&mut self) {
        if !self.0.get_mut().is_flat() {
            drop_contents(self.0.take());
        }
    }
}
