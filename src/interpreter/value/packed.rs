//! Values kept with their tags side by side, so that each takes 9 bytes and not 16. docs/performance.md gives the gain.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::hint::assert_unchecked;
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit, transmute};

use super::{Holder, Value, Visitor};

/// It may be an `Rc`, so it is kept from other threads.
type Word = MaybeUninit<Bits>;

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Bits(u64, PhantomData<Value>);

/// What `repr(u64)` makes of a `Value`.
#[repr(C)]
struct Parts(u64, Word);

/// The tag of `Value::Unset`.
const UNSET: u8 = 0;

#[inline(always)]
fn split(value: Value) -> (u8, Word) {
    // SAFETY: the layouts agree, and a `Word` keeps any bytes as they are.
    let Parts(tag, word) = unsafe { transmute::<Value, Parts>(value) };
    (tag as u8, word)
}

/// # Safety
/// The two must be from one `split`, or the tag `UNSET`. Only one result for each `split` may be dropped.
#[inline(always)]
unsafe fn join(tag: u8, word: Word) -> Value {
    unsafe { transmute::<Parts, Value>(Parts(tag.into(), word)) }
}

/// A clone. Reading the parts a second time keeps the compiler from making a jump for each kind of value.
///
/// # Safety
/// `parts` must read a value that is stored.
#[inline(always)]
unsafe fn cloned(parts: impl Fn() -> (u8, Word)) -> Value {
    let read = || ManuallyDrop::new(unsafe { join(parts().0, parts().1) });
    // `clone` runs no code that could change what is stored.
    std::mem::forget(Value::clone(&read()));
    ManuallyDrop::into_inner(read())
}

/// Stands for a reference to a packed value.
pub(crate) struct Lent<'a>(ManuallyDrop<Value>, PhantomData<&'a Value>);

impl std::ops::Deref for Lent<'_> {
    type Target = Value;

    #[inline(always)]
    fn deref(&self) -> &Value {
        &self.0
    }
}

/// A key with its hash, and in a dict its value.
#[repr(C)]
pub(crate) struct Hashed<const COUNT: usize> {
    hash: i32,
    tags: [u8; COUNT],
    words: [Word; COUNT],
}

impl<const COUNT: usize> Hashed<COUNT> {
    /// No value hashes to -1.
    pub const NO_HASH: i64 = -1;
    pub const UNSET: Self = Self { hash: -1, tags: [UNSET; COUNT], words: [Word::uninit(); COUNT] };

    #[inline(always)]
    pub fn new(hash: i64, values: [Value; COUNT]) -> Self {
        let mut new = ManuallyDrop::new(Self::UNSET);
        new.set_hash(hash);
        for (at, value) in ManuallyDrop::new(values).iter_mut().enumerate() {
            (new.tags[at], new.words[at]) = split(std::mem::take(value));
        }
        ManuallyDrop::into_inner(new)
    }

    #[inline(always)]
    pub fn hash(&self) -> i64 {
        self.hash.into()
    }

    #[inline(always)]
    pub fn set_hash(&mut self, hash: i64) {
        debug_assert!(i32::try_from(hash).is_ok());
        self.hash = hash as i32;
    }

    #[inline(always)]
    pub fn has_hash(&self) -> bool {
        self.hash() != Self::NO_HASH
    }

    #[inline(always)]
    pub fn key(&self) -> Lent<'_> {
        self.lend(0)
    }

    #[inline(always)]
    pub fn lend(&self, at: usize) -> Lent<'_> {
        // SAFETY: this copy is never dropped, and lasts no longer than the borrow.
        Lent(ManuallyDrop::new(unsafe { join(self.tags[at], self.words[at]) }), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Value {
        // SAFETY: it is stored.
        unsafe { cloned(|| (self.tags[at], self.words[at])) }
    }

    #[inline(always)]
    pub fn swap(&mut self, at: usize, value: Value) -> Value {
        let (old_tag, old_word) = (self.tags[at], self.words[at]);
        (self.tags[at], self.words[at]) = split(value);
        // SAFETY: it is no longer stored.
        unsafe { join(old_tag, old_word) }
    }

    /// Lets go of what it owns.
    #[inline(always)]
    pub fn clear(&mut self) {
        for at in 0..COUNT {
            if self.lend(at).is_counted() {
                self.swap(at, Value::Unset).discard();
            }
        }
    }
}

impl<const COUNT: usize> Clone for Hashed<COUNT> {
    #[inline(always)]
    fn clone(&self) -> Self {
        (0..COUNT).for_each(|at| std::mem::forget(self.lend(at).clone()));
        Self { ..*self }
    }
}

impl<const COUNT: usize> Drop for Hashed<COUNT> {
    #[inline(always)]
    fn drop(&mut self) {
        self.clear();
    }
}

impl<const COUNT: usize> Holder for Hashed<COUNT> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        (0..COUNT).for_each(|at| self.lend(at).visit(visitor));
        self.hash().visit(visitor);
    }

    #[inline]
    fn is_leaf(&self) -> bool {
        (0..COUNT).all(|at| self.lend(at).is_leaf())
    }
}

const ROOM: usize = 5;
const ROOM_BESIDE_BASE: usize = ROOM - 2;

/// An instance's first fields. A base, which never changes, lies whole in the last two words.
#[repr(C)]
pub(super) struct Fields {
    room: u8,
    tags: [Cell<u8>; ROOM],
    words: [Cell<Word>; ROOM],
}

impl Default for Fields {
    #[inline(always)]
    fn default() -> Self {
        let words = [const { Cell::new(Word::uninit()) }; ROOM];
        Self { room: ROOM as u8, tags: [const { Cell::new(UNSET) }; ROOM], words }
    }
}

impl Fields {
    #[inline(always)]
    pub fn beside(base: Value) -> Self {
        let (mut fields, (tag, word)) = (Self::default(), split(base));
        fields.room = ROOM_BESIDE_BASE as u8;
        fields.words[ROOM_BESIDE_BASE].set(Word::new(Bits(tag.into(), PhantomData)));
        fields.words[ROOM_BESIDE_BASE + 1].set(word);
        fields
    }

    /// How many fields fit.
    #[inline(always)]
    pub fn room(&self) -> usize {
        // SAFETY: it is only ever one of the two constants.
        unsafe { assert_unchecked(usize::from(self.room) <= ROOM) };
        self.room.into()
    }

    #[inline(always)]
    pub fn base(&self) -> Option<&Value> {
        // SAFETY: `beside` wrote a value's `Parts` there, and `swap` does not reach them.
        (self.room() < ROOM).then(|| unsafe { &*self.words[ROOM_BESIDE_BASE..].as_ptr().cast() })
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Value {
        assert!(at < self.room());
        // SAFETY: it is stored.
        unsafe { cloned(|| (self.tags[at].get(), self.words[at].get())) }
    }

    #[inline(always)]
    pub fn swap(&self, at: usize, value: Value) -> Value {
        let (tag, word) = split(value);
        assert!(at < self.room());
        // SAFETY: it is no longer stored.
        unsafe { join(self.tags[at].replace(tag), self.words[at].replace(word)) }
    }

    /// Unsets the fields. Those past the room are always unset.
    #[inline(always)]
    pub fn clear(&self) {
        for (tag, word) in self.tags.iter().zip(&self.words) {
            // SAFETY: it is no longer stored.
            unsafe { join(tag.replace(UNSET), word.get()) }.discard();
        }
    }

    #[inline(always)]
    pub fn clear_base(&mut self) {
        if let Some(base) = self.base() {
            // SAFETY: once the room has grown, it is no longer stored.
            let base = unsafe { std::ptr::read(base) };
            self.room = ROOM as u8;
            base.discard();
        }
    }
}

impl Drop for Fields {
    fn drop(&mut self) {
        self.clear();
        self.clear_base();
    }
}

impl Holder for Fields {
    fn visit(&self, visitor: &mut dyn Visitor) {
        let wants_leaves = visitor.wants_leaves();
        for field in (0..self.room()).map(|at| self.get(at)).filter(|field| wants_leaves || !field.is_leaf()) {
            let holder = field.as_holder();
            if holder.is_none() {
                visitor.leaf(&field);
            }
            // A visitor is given just one copy of a reference.
            field.discard();
            holder.into_iter().for_each(|holder| visitor.shared(holder));
        }
        self.base().into_iter().for_each(|base| base.visit(visitor));
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[test]
    fn each_reference_is_kept_and_let_go_once() {
        let bytes = Rc::new(vec![1]);
        let (shared, copies) = (|| Value::Bytes(bytes.clone()), || Rc::strong_count(&bytes) - 1);
        let mut entry = Hashed::new(-7, [Value::Int(i64::MIN), shared()]);
        let twin = entry.clone();
        assert!(entry.swap(1, 0.5.into()).is(&shared()));
        assert!(entry.lend(1).is(&0.5.into()) && twin.key().is(&Value::Int(i64::MIN)));
        assert_eq!((twin.hash(), copies()), (-7, 1));
        drop((entry, twin));
        for (fields, bases) in [(Fields::default(), 0), (Fields::beside(shared()), 1)].into_iter().rev() {
            (0..fields.room()).for_each(|at| assert!(fields.swap(at, shared()).is_unset()));
            assert!(fields.get(0).is(&shared()) && fields.base().is_none_or(|base| base.is(&shared())));
            assert_eq!(copies(), fields.room() + bases);
        }
        assert_eq!(copies(), 0);
    }
}
