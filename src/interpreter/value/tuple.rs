//! Storage for `tuple`. A short one is a single block of just its size, behind a reference of one word.
//! docs/performance.md gives the gain.
#![allow(unsafe_code)]

use std::mem::{ManuallyDrop, take};
use std::rc::Rc;

use super::counting::{Counted, free_shell};
use super::heap::{allocate, clear_items};
use super::{Discarded, Holder, Value, Visitor};
use crate::interpreter::ops::hash::KeptHash;

/// A counted reference to a `Short` of its length, or past `LONGEST_SHORT` to a `Long`. This `Rc` knows only their head,
/// so it may count but never free.
#[derive(Clone)]
pub(crate) struct Tuple(ManuallyDrop<Rc<Head>>);

const LONGEST_SHORT: usize = 8;

/// It is aligned as the whole block is, so an `Rc` of either finds its counts in the same place.
#[repr(C, align(8))]
struct Head {
    length: u32,
    hash: KeptHash,
}

#[repr(C)]
struct Block<Items> {
    head: Head,
    items: Items,
}

type Short<const LENGTH: usize> = Block<Inline<LENGTH>>;
type Long = Block<Discarded>;

#[repr(transparent)]
struct Inline<const LENGTH: usize>(ManuallyDrop<[Value; LENGTH]>);

/// Gives `$short` with `$constant` as the length, or `$long`.
macro_rules! by_length {
    ($length:expr, $constant:ident => $short:expr, $long:expr) => {
        by_length!($length, $constant => $short, $long, 0 1 2 3 4 5 6 7 8)
    };
    ($length:expr, $constant:ident => $short:expr, $long:expr, $($number:literal)*) => {
        match $length {
            $($number => {
                const $constant: usize = $number;
                $short
            })*
            9.. => {
                const { assert!(LONGEST_SHORT == 8) };
                $long
            }
        }
    };
}

impl Tuple {
    pub fn new(items: Vec<Value>) -> Self {
        debug_assert!(!items.iter().any(Value::is_unset));
        if items.len() > LONGEST_SHORT {
            return Self::long(items);
        }
        let mut items = ManuallyDrop::new(items);
        let tuple = Self::filled(items.len(), |at| take(&mut items[at]));
        Value::forget_all(ManuallyDrop::into_inner(items));
        tuple
    }

    pub fn copy_of(items: &[Value]) -> Self {
        Self::of(items.len(), |at| items[at].clone())
    }

    #[inline(always)]
    pub fn of(length: usize, item_at: impl Fn(usize) -> Value) -> Self {
        if length > LONGEST_SHORT { Self::long(Value::vec_of(length, item_at)) } else { Self::filled(length, item_at) }
    }

    #[inline(always)]
    pub fn short<const LENGTH: usize>(items: [Value; LENGTH]) -> Self {
        const { assert!(LENGTH <= LONGEST_SHORT) };
        // A value that might be dropped needs an address, and copying it from there stalls the processor.
        let items = ManuallyDrop::new(items);
        Self::around(LENGTH, || Inline(items))
    }

    /// A short one whose length is only known at run time.
    #[inline(always)]
    fn filled(length: usize, mut item_at: impl FnMut(usize) -> Value) -> Self {
        #[inline(never)]
        fn unset(length: usize) -> Tuple {
            by_length!(length, LENGTH => Tuple::short([const { Value::Unset }; LENGTH]), unreachable!("it is short"))
        }
        let tuple = ManuallyDrop::new(unset(length));
        for at in 0..length {
            // SAFETY: it is within the items, which nothing else refers to yet.
            unsafe { tuple.inline_items().add(at).write(item_at(at)) };
        }
        ManuallyDrop::into_inner(tuple)
    }

    fn long(mut items: Vec<Value>) -> Self {
        items.shrink_to_fit();
        Self::around(items.len(), || Discarded(items))
    }

    /// `Items` must be the kind that goes with the length.
    #[inline(always)]
    fn around<Items>(length: usize, items: impl FnOnce() -> Items) -> Self {
        const { assert!(align_of::<Block<Items>>() == align_of::<Head>()) };
        let head = Head { length: length.try_into().expect("no tuple takes 64 GiB"), hash: KeptHash::unknown() };
        let block = allocate(
            #[inline(always)]
            || Block { head, items: items() },
        );
        // SAFETY: a block starts with its head, and `drop` frees it as the block that it is.
        Self(ManuallyDrop::new(unsafe { Rc::from_raw(Rc::into_raw(block).cast()) }))
    }

    /// The same reference, not counted again.
    ///
    /// # Safety
    /// `Whole` must be the kind of block that goes with its length.
    #[inline(always)]
    unsafe fn whole<Whole>(&self) -> ManuallyDrop<Rc<Whole>> {
        ManuallyDrop::new(unsafe { Rc::from_raw(Rc::as_ptr(&self.0).cast()) })
    }

    /// Where its items are, if it is short.
    #[inline(always)]
    fn inline_items(&self) -> *mut Value {
        Rc::as_ptr(&self.0).wrapping_add(1).cast_mut().cast()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.length as usize
    }

    #[inline(always)]
    pub fn as_short(&self) -> Option<&[Value]> {
        // SAFETY: this many follow the head of a `Short`.
        (self.len() <= LONGEST_SHORT).then(|| unsafe { std::slice::from_raw_parts(self.inline_items(), self.len()) })
    }

    /// Its items, if no other reference can see them change.
    #[inline(always)]
    pub fn unshared_items(&mut self) -> Option<&mut [Value]> {
        Rc::get_mut(&mut self.0)?.hash = KeptHash::unknown();
        // SAFETY: the length tells the kind of block, and this is the only reference to it.
        Some(unsafe {
            match self.len() {
                ..=LONGEST_SHORT => std::slice::from_raw_parts_mut(self.inline_items(), self.len()),
                _ => &mut (*Rc::as_ptr(&self.0).cast::<Long>().cast_mut()).items.0,
            }
        })
    }

    #[inline(always)]
    pub fn hash(&self) -> &KeptHash {
        &self.0.hash
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(super) fn as_holder(&self) -> Rc<dyn Holder> {
        // SAFETY: the length tells the kind of block.
        unsafe {
            by_length!(
                self.len(),
                LENGTH => Rc::<Short<LENGTH>>::clone(&self.whole()),
                Rc::<Long>::clone(&self.whole())
            )
        }
    }

    /// Lets go of the last reference.
    #[inline(never)]
    fn free(self) {
        let last = ManuallyDrop::new(self);
        // SAFETY: the length tells the kind of block, and `last` is not dropped as well.
        unsafe {
            by_length!(
                last.len(),
                LENGTH => match ManuallyDrop::into_inner(last.whole::<Short<LENGTH>>()) {
                    block if block.items.0.iter().any(Value::is_counted) => drop(block),
                    block => free_shell(block),
                },
                drop(ManuallyDrop::into_inner(last.whole::<Long>()))
            )
        }
    }
}

impl std::ops::Deref for Tuple {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        // SAFETY: one that is not short is a `Long`.
        self.as_short().unwrap_or_else(|| unsafe {
            std::hint::cold_path();
            std::slice::from_raw_parts((*Rc::as_ptr(&self.0).cast::<Long>()).items.0.as_ptr(), self.len())
        })
    }
}

impl Counted for Tuple {
    #[inline(always)]
    fn references(&self) -> usize {
        Rc::strong_count(&self.0)
    }
}

impl Drop for Tuple {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: `self` is not used again.
        let head = unsafe { ManuallyDrop::take(&mut self.0) };
        if Rc::strong_count(&head) > 1 { drop(head) } else { Self(ManuallyDrop::new(head)).free() }
    }
}

impl<const LENGTH: usize> Drop for Inline<LENGTH> {
    #[inline(always)]
    fn drop(&mut self) {
        clear_items(&mut *self.0);
    }
}

impl Holder for Tuple {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.shared(self.as_holder());
    }
}

impl<const LENGTH: usize> Holder for Short<LENGTH> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.items.0[..].visit(visitor);
    }
}

impl Holder for Long {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.items.0[..].visit(visitor);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::allowance;

    #[test]
    fn each_length_keeps_its_items_and_gives_back_its_memory() {
        let bytes = Rc::new(vec![1]);
        for (length, owns_items) in (0..LONGEST_SHORT + 3).flat_map(|length| [(length, false), (length, true)]) {
            for ends_as_holder in [false, true] {
                let before = allowance();
                let item = |at: usize| if owns_items { Value::Bytes(bytes.clone()) } else { at.into() };
                let mut tuple = Tuple::new((0..length).map(item).collect());
                assert!(tuple.len() == length && tuple.iter().enumerate().all(|(at, kept)| kept.is(&item(at))));
                assert_eq!(tuple.unshared_items().map(|items| items.len()), Some(length));
                let (twin, holder) = (tuple.clone(), tuple.as_holder());
                assert!(tuple.unshared_items().is_none() && Rc::strong_count(&holder) == 3);
                let (weak, holder) = (Rc::downgrade(&holder), ends_as_holder.then_some(holder));
                drop((tuple, twin, holder));
                assert_eq!((weak.strong_count(), Rc::strong_count(&bytes)), (0, 1));
                drop(weak);
                assert_eq!(allowance(), before);
            }
        }
    }
}
