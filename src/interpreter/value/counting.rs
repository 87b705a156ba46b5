//! Making, cloning and dropping a `Value` in a few instructions.
//!
//! The derived versions jump through a table to one of sixteen copies of the same increment or decrement. Written as
//! below, the compiler merges them into one range check. docs/performance.md gives the gain.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::hint::assert_unchecked;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::rc::Rc;

use super::Value;

/// Gives `$counted` for each variant that holds a counted reference. Every variant is listed, so that a new one cannot be missed.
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

/// A reference that is counted.
pub(super) trait Counted {
    fn references(&self) -> usize;
}

impl<T> Counted for Rc<T> {
    #[inline(always)]
    fn references(&self) -> usize {
        Self::strong_count(self)
    }
}

/// `Rc::new`, but it allocates first. That saves building the object on the stack and copying it.
#[inline(always)]
pub(crate) fn allocate<T>(build: impl FnOnce() -> T) -> Rc<T> {
    let room = Rc::<T>::new_uninit();
    // SAFETY: nothing else refers to it yet, and it is written before it counts as a `T`.
    unsafe {
        Rc::as_ptr(&room).cast::<T>().cast_mut().write(build());
        room.assume_init()
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        by_ownership!(self, object => {
            // SAFETY: each reference to a value takes up memory, so their number cannot reach `usize::MAX`.
            unsafe { assert_unchecked(object.references() < usize::MAX) };
            std::mem::forget(object.clone());
        }, ());
        // SAFETY: the payload is `Copy`, or a reference whose count was just raised on behalf of this copy.
        unsafe { std::ptr::read(self) }
    }
}

impl Value {
    /// Whether the value can lead to no other, so is no part of a cycle or a long chain.
    #[inline(always)]
    pub(super) fn is_flat(&self) -> bool {
        matches!(self, Self::Str(_) | Self::BigInt(_)) || !self.is_counted()
    }

    #[inline(always)]
    pub(super) fn is_counted(&self) -> bool {
        by_ownership!(self, _object => true, false)
    }

    /// `items.get(index).cloned()`, which is otherwise left as a call.
    #[inline(always)]
    pub fn cloned_from(items: &[Self], index: usize) -> Option<Self> {
        if index < items.len() { Some(items[index].clone()) } else { None }
    }

    /// `collect`, without the bookkeeping for an `item_at` that panics.
    #[inline(always)]
    pub fn vec_of(length: usize, item_at: impl Fn(usize) -> Self) -> Vec<Self> {
        let mut items = ManuallyDrop::new(Vec::with_capacity(length));
        for (at, room) in items.spare_capacity_mut()[..length].iter_mut().enumerate() {
            room.write(item_at(at));
        }
        // SAFETY: this many have just been written.
        unsafe { items.set_len(length) };
        ManuallyDrop::into_inner(items)
    }

    #[inline(always)]
    pub fn copies(items: &[Self]) -> Vec<Self> {
        Self::vec_of(items.len(), |at| items[at].clone())
    }

    /// This many clones. Raising the count in a loop of its own makes that one addition.
    pub fn times(&self, count: usize) -> Vec<Self> {
        if self.is_counted() {
            (0..count).for_each(|_| std::mem::forget(self.clone()));
        }
        // SAFETY: as for `clone`.
        Self::vec_of(count, |_| unsafe { std::ptr::read(self) })
    }

    /// `cloned_from` the items that `pick` finds in a cell. It must change nothing.
    #[inline(always)]
    pub(super) fn cloned_out<T>(cell: &RefCell<T>, pick: impl FnOnce(&T) -> &[Self], index: usize) -> Option<Self> {
        // SAFETY: nothing can change the cell meanwhile, since `pick` and `clone` run no other code.
        let Ok(contents) = (unsafe { cell.try_borrow_unguarded() }) else { read_while_changing() };
        Self::cloned_from(pick(contents), index)
    }

    /// Lends `run` at least `size` unset slots on the stack, of which it may use the first `size`, up to `ROOM`.
    ///
    /// Filling an array would write all of them, and in a browser by a slow call.
    #[inline(always)]
    pub fn with_slots<const ROOM: usize, T>(size: usize, run: impl FnOnce(&mut [Self]) -> T) -> T {
        let mut room = [const { MaybeUninit::uninit() }; ROOM];
        let mut unset = |from: usize, to: usize| {
            room[from.min(ROOM)..to.min(ROOM)].iter_mut().for_each(|slot| _ = slot.write(Self::Unset));
            to.min(ROOM)
        };
        // Fixed counts need no loop.
        const FEW: usize = 4;
        const SEVERAL: usize = 10;
        let mut ready = unset(0, FEW);
        if size > FEW {
            std::hint::cold_path();
            ready = unset(FEW, SEVERAL);
            if size > SEVERAL {
                ready = unset(SEVERAL, ROOM);
            }
        }
        // SAFETY: this many have just been written.
        let slots = unsafe { room[..ready].assume_init_mut() };
        let result = ManuallyDrop::new(run(slots));
        // SAFETY: each is read once, and never again.
        let discard = |slot: &Self| unsafe { std::ptr::read(slot) }.discard();
        // Only the size of a whole frame is unknown to the compiler.
        let fixed = if ROOM > SEVERAL { FEW } else { 0 };
        for slot in &slots[..fixed] {
            discard(slot);
        }
        if size > fixed {
            for slot in &slots[fixed..size.min(ready)] {
                discard(slot);
            }
        }
        ManuallyDrop::into_inner(result)
    }

    /// Lets go of what it owns, for a slot that is not read again.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        if self.is_counted() {
            std::mem::take(self).discard();
        }
    }

    /// In a loop of its own, since `for_each` would leave `clear` as a call.
    #[inline(always)]
    pub fn clear_all<'a>(values: impl IntoIterator<Item = &'a mut Self>) {
        for value in values {
            value.clear();
        }
    }

    /// Frees a vector whose items own nothing. Its own drop would look at each, in a call.
    #[inline(always)]
    pub fn forget_all<T>(items: Vec<T>) {
        let mut items = ManuallyDrop::new(items);
        // SAFETY: the parts are the vector's own, and `MaybeUninit<T>` has the layout of `T`.
        drop(unsafe { Vec::from_raw_parts(items.as_mut_ptr().cast::<MaybeUninit<T>>(), 0, items.capacity()) });
    }

    #[inline(always)]
    pub fn discard_all<const COUNT: usize>(values: [Self; COUNT]) {
        Self::clear_all(&mut *ManuallyDrop::new(values));
    }

    /// `drop` for hot paths: only freeing takes a call.
    #[inline(always)]
    pub fn discard(self) {
        let count = by_ownership!(&self, object => object.references(), return std::mem::forget(self));
        if count <= 1 {
            std::hint::cold_path();
            return free(self);
        }
        by_ownership!(self, object => {
            // SAFETY: this very count was compared just above.
            unsafe { assert_unchecked(object.references() > 1) };
            drop(object);
        }, ());
    }
}

#[cold]
fn read_while_changing() -> ! {
    panic!("a value was read while it was being changed")
}

/// Frees an object whose contents need no dropping.
#[inline(always)]
fn free_shell<T>(object: Rc<T>) {
    // SAFETY: `MaybeUninit<T>` has the size and alignment of `T`.
    Rc::into_inner(unsafe { Rc::from_raw(Rc::into_raw(object).cast::<MaybeUninit<T>>()) });
}

#[inline(never)]
fn free(value: Value) {
    // The commonest kinds are asked for first, which saves a jump that is hard to predict.
    match value {
        Value::Str(text) if text.is_short() => free_shell(text),
        Value::Str(text) => drop(text),
        Value::Tuple(items) => drop(items),
        Value::List(list) => drop(list),
        other => drop(other),
    }
}
