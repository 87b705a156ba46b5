//! A shared place for one value: a global, a class member, or a local that a closure captures.

use std::cell::{Ref, RefCell, RefMut};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::heap::{drop_contents, track};
use super::{Holder, Value, Visitor};

pub(crate) struct Variable(RefCell<Value>);

impl Variable {
    pub fn new(value: Value) -> Rc<Self> {
        track(|| Self(RefCell::new(value)))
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
