//! Storage for `tuple`. A short one is a single block of just its size, behind a reference of one word.
//! docs/performance.md gives the gain.
#![allow(unsafe_code)]

use std::mem::{ManuallyDrop, MaybeUninit, take};
use std::rc::Rc;

use super::counting::Counted;
use super::heap::{allocate, clear_items};
use super::{Discarded, Holder, Value, Visitor};
use crate::interpreter::ops::hash::KeptHash;

/// A counted reference to a `Short` of its length, or past `LONGEST_SHORT` to a `Long`. This `Rc` knows only their head,
/// so it may count but never free.
#[derive(Clone)]
pub(crate) struct Tuple(ManuallyDrop<Rc<Head>>);

const LONGEST_SHORT: usize = 16;

/// It is aligned as the whole block is, so an `Rc` of either finds its counts in the same place.
#[repr(C, align(8))]
struct Head {
    length: u32,
    hash: KeptHash,
}

impl Head {
    #[inline(always)]
    fn of(length: usize) -> Self {
        Self { length: length.try_into().expect("no tuple takes 64 GiB"), hash: KeptHash::unknown() }
    }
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

/// A `Short` whose length is only known at run time. It has the size and alignment of that, and drops nothing.
type Room = [MaybeUninit<Head>];

#[inline(always)]
const fn room_for(length: usize) -> usize {
    const { assert!(size_of::<Short<1>>() == 3 * size_of::<Head>()) };
    1 + 2 * length
}

impl Tuple {
    pub fn new(mut items: Vec<Value>) -> Self {
        debug_assert!(!items.iter().any(Value::is_unset));
        if items.len() > LONGEST_SHORT {
            items.shrink_to_fit();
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
        fn unfilled(length: usize) -> Rc<Room> {
            // SAFETY: the only caller has a short one.
            unsafe { std::hint::assert_unchecked(length <= LONGEST_SHORT) };
            Rc::new_uninit_slice(room_for(length))
        }
        assert!(length <= LONGEST_SHORT);
        let head = Rc::into_raw(unfilled(length)).cast::<Head>().cast_mut();
        // SAFETY: there is room for the head and the items, and all are written before they count as a tuple.
        unsafe {
            head.write(Head::of(length));
            for at in 0..length {
                head.add(1).cast::<Value>().add(at).write(item_at(at));
            }
            Self(ManuallyDrop::new(Rc::from_raw(head)))
        }
    }

    #[inline(always)]
    fn long(items: Vec<Value>) -> Self {
        Self::around(items.len(), || Discarded(items))
    }

    /// `Items` must be the kind that goes with the length.
    #[inline(always)]
    fn around<Items>(length: usize, items: impl FnOnce() -> Items) -> Self {
        const { assert!(align_of::<Block<Items>>() == align_of::<Head>()) };
        let head = Head::of(length);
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
        macro_rules! by_length {
            ($($length:literal)*) => {
                match self.len() {
                    $($length => Rc::<Short<$length>>::clone(&self.whole()),)*
                    length => {
                        assert!(length > LONGEST_SHORT);
                        Rc::<Long>::clone(&self.whole())
                    }
                }
            };
        }
        // SAFETY: the length tells the kind of block.
        unsafe { by_length!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16) }
    }

    /// Lets go of the last reference.
    #[inline(never)]
    fn free(self) {
        let (length, last) = (self.len(), ManuallyDrop::new(self));
        // SAFETY: the length tells the kind of block, nothing else refers to it, and `last` is not dropped as well.
        unsafe {
            if length > LONGEST_SHORT {
                return drop(ManuallyDrop::into_inner(last.whole::<Long>()));
            }
            clear_items(std::slice::from_raw_parts_mut(last.inline_items(), length));
            drop(Rc::<Room>::from_raw(std::ptr::slice_from_raw_parts(Rc::as_ptr(&last.0).cast(), room_for(length))));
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
    fn drop(&mut self) {
        #[inline(never)]
        fn clear(items: &mut [Value]) {
            clear_items(items);
        }
        clear(&mut *self.0);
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
