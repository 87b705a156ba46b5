//! An iteration as a value that a program can hold.

use std::cell::{RefCell, RefMut};

use crate::interpreter::prelude::*;
use crate::interpreter::tree::{Eval, Unwind};
use crate::interpreter::value::heap::{allocate, drop_contents, track};

pub(crate) struct IteratorObject {
    pub kind: &'static NativeType,
    state: RefCell<Iter>,
}

impl IteratorObject {
    #[inline(never)]
    pub(in crate::interpreter) fn pull_item(&self, vm: &mut Vm) -> Eval<Value> {
        self.pull_in_line(vm)
    }

    #[inline(always)]
    pub(super) fn pull_in_line(&self, vm: &mut Vm) -> Eval<Value> {
        match &mut *self.open(vm).map_err(|error| Unwind::start(vm, error))? {
            // Iterators are often stacked, and each call between two of them counts.
            Iter::Custom(producer) => producer.produce(vm),
            items => items.pull_item(vm),
        }
    }

    /// As `Iter::pull_quickly`.
    #[inline(always)]
    pub(in crate::interpreter) fn pull_quickly(&self, vm: &Vm) -> Option<Value> {
        self.state.try_borrow_mut().ok()?.pull_quickly(vm)
    }

    /// Its iteration. While that is borrowed, the program cannot ask it for an item.
    #[inline(always)]
    pub(super) fn open(&self, vm: &mut Vm) -> Result<RefMut<'_, Iter>> {
        vm.check_stack()?;
        self.state.try_borrow_mut().map_err(|_| value_error("generator already executing"))
    }

    /// As `Iter::expected_length`, unless it only passes on another.
    pub(super) fn expected_length(&self) -> usize {
        match self.state.try_borrow().as_deref() {
            Ok(Iter::Shared(_)) | Err(_) => 0,
            Ok(items) => items.expected_length(),
        }
    }

    pub(in crate::interpreter) fn take_stop(&self) -> Option<Error> {
        self.state.try_borrow_mut().ok()?.take_stop()
    }

    /// Leaves it ended.
    pub(in crate::interpreter) fn take(&self) -> Iter {
        self.state.take()
    }
}

impl Iter {
    /// Makes it a value that a program can hold, whose class is `kind`.
    #[inline]
    pub fn into_value(self, kind: &'static NativeType) -> Value {
        // No other kind gains a value as it goes, and so can close a cycle.
        let needs_tracking = matches!(self, Self::Custom(_));
        let object = || IteratorObject { kind, state: RefCell::new(self) };
        Value::Iterator(if needs_tracking { track(object) } else { allocate(object) })
    }
}

impl Holder for IteratorObject {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.state.visit(visitor);
    }

    fn release(&self) {
        drop(self.state.try_borrow_mut().map(|mut state| std::mem::take(&mut *state)));
    }
}

impl Drop for IteratorObject {
    fn drop(&mut self) {
        if !matches!(self.state.get_mut(), Iter::Done) {
            drop_contents(self.state.take());
        }
    }
}
