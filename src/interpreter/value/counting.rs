//! Cloning and dropping a `Value` in a few instructions.
//!
//! The derived versions jump through a table to one of fifteen copies of the same increment or decrement. Written as
//! below, the compiler merges them into one range check. docs/performance.md gives the gain.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::hint::assert_unchecked;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::Value;

/// Gives `$counted` for each variant that holds an `Rc`. Every variant is listed, so that a new one cannot be missed.
macro_rules! by_ownership {
    ($value:expr, $object:ident => $counted:expr, $immediate:expr) => {
        by_ownership!($value, $object => $counted, $immediate,
            BigInt Str Bytes List Tuple Dict Set Range Iterator Generator Function Method Class Instance Module Cell)
    };
    ($value:expr, $object:ident => $counted:expr, $immediate:expr, $($variant:ident)*) => {
        match $value {
            $(Value::$variant($object) => $counted,)*
            Value::Unset | Value::None | Value::False | Value::True | Value::NotImplemented | Value::Ellipsis
            | Value::Int(_) | Value::Float(_) | Value::Builtin(_) => $immediate,
        }
    };
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        by_ownership!(self, object => {
            // SAFETY: each reference to a value takes up memory, so their number cannot reach `usize::MAX`.
            unsafe { assert_unchecked(Rc::strong_count(object) < usize::MAX) };
            std::mem::forget(object.clone());
        }, ());
        // SAFETY: the payload is `Copy`, or an `Rc` whose count was just raised on behalf of this copy.
        unsafe { std::ptr::read(self) }
    }
}

impl Value {
    /// Whether the value can lead to no other, so is no part of a cycle or a long chain.
    #[inline(always)]
    pub(super) fn is_flat(&self) -> bool {
        matches!(self, Self::Str(_) | Self::BigInt(_)) || by_ownership!(self, _object => false, true)
    }

    /// `items.get(index).cloned()`, which is otherwise left as a call.
    #[inline(always)]
    pub fn cloned_from(items: &[Self], index: usize) -> Option<Self> {
        if index < items.len() { Some(items[index].clone()) } else { None }
    }

    /// A copy of what `pick` finds in a cell. The borrow ends before a count is raised, so the compiler drops it.
    #[inline(always)]
    pub(super) fn cloned_out<T>(cell: &RefCell<T>, pick: impl FnOnce(&T) -> Option<&Self>) -> Option<Self> {
        let picked = std::ptr::from_ref(pick(&cell.borrow())?);
        // SAFETY: nothing can change the cell meanwhile, since `clone` runs no other code.
        Some(unsafe { &*picked }.clone())
    }

    #[inline(always)]
    pub fn discard_all<const COUNT: usize>(values: [Self; COUNT]) {
        for value in &mut *ManuallyDrop::new(values) {
            std::mem::take(value).discard();
        }
    }

    /// `drop` for hot paths: only freeing takes a call.
    #[inline(always)]
    pub fn discard(self) {
        let count = by_ownership!(&self, object => Rc::strong_count(object), return std::mem::forget(self));
        if count <= 1 {
            return free(self);
        }
        by_ownership!(self, object => {
            // SAFETY: this very count was compared just above.
            unsafe { assert_unchecked(Rc::strong_count(&object) > 1) };
            drop(object);
        }, ());
    }
}

#[inline(never)]
fn free(value: Value) {
    // The commonest kinds are asked for first, which saves a jump that is hard to predict.
    match value {
        Value::Str(text) => drop(text),
        Value::Tuple(items) => drop(items),
        other => drop(other),
    }
}
