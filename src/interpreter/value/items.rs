//! A list's items: a vector that can also have room at its front, so that `pop(0)` and `insert(0, x)` move nothing.
//! `VecDeque` would not give one slice. docs/performance.md gives the gain.
#![allow(unsafe_code)]

use std::mem::{ManuallyDrop, take};
use std::ptr::NonNull;

use super::Value;

/// Moving fewer items than this costs less than keeping room in front.
const FEW: usize = 16;

/// The parts of a `Vec`, whose items start `front` places into its memory.
pub(crate) struct Items {
    first: NonNull<Value>,
    length: usize,
    /// The capacity from `first` on.
    room: u32,
    front: u32,
}

/// A long list grows by a quarter, since room that doubling left unused would count against the memory limit.
#[inline(always)]
pub(super) fn grow(items: &mut Vec<Value>, at_least: usize) {
    match items.len() {
        0 if items.capacity() == 0 => Value::forget_all(std::mem::replace(items, Vec::with_capacity(at_least.max(4)))),
        length => items.reserve_exact(at_least.max(if length >= 1 << 16 { length / 4 } else { length.max(4) })),
    }
}

impl Items {
    #[inline(always)]
    pub fn into_vec(self) -> Vec<Value> {
        let Self { first, length, room, front } = *ManuallyDrop::new(self);
        // SAFETY: with the items moved back, these are the parts of the vector.
        unsafe {
            let start = first.sub(front as usize);
            if front > 0 {
                start.copy_from(first, length);
            }
            Vec::from_raw_parts(start.as_ptr(), length, room as usize + front as usize)
        }
    }

    /// For any change that has no method here.
    #[inline(always)]
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Value>) -> T) -> T {
        let mut items = take(self).into_vec();
        let result = change(&mut items);
        std::mem::forget(std::mem::replace(self, items.into()));
        result
    }

    /// Leaves room for `more` at the back, and for enough others that this is seldom needed. So a queue grows once.
    #[inline(never)]
    fn make_room(&mut self, more: usize) {
        self.edit(|items| {
            if items.capacity() - items.len() < more.max(items.len() / 8) {
                grow(items, more);
            }
        });
    }

    #[inline(always)]
    fn spare(&self) -> usize {
        self.room as usize - self.length
    }

    /// Gives `places` of the room at the back to the front, or the other way round. It moves the first `count` items.
    ///
    /// # Safety
    /// There must be such room, and the caller must see that the first `length` places then hold the items.
    #[inline(always)]
    unsafe fn shift(&mut self, places: i32, count: usize) {
        let old = self.first;
        unsafe {
            self.first = old.offset(places as isize);
            self.first.copy_from(old, count);
        }
        (self.front, self.room) = (self.front.wrapping_add_signed(places), self.room.wrapping_add_signed(-places));
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        let value = ManuallyDrop::new(value);
        if self.spare() == 0 {
            std::hint::cold_path();
            self.make_room(1);
        }
        // SAFETY: there is room.
        unsafe { self.first.add(self.length).write(ManuallyDrop::into_inner(value)) };
        self.length += 1;
    }

    pub fn extend_from(&mut self, more: &[Value]) {
        if self.spare() < more.len() {
            self.make_room(more.len());
        }
        for (at, item) in (self.length..).zip(more) {
            // SAFETY: there is room.
            unsafe { self.first.add(at).write(item.clone()) };
        }
        self.length += more.len();
    }

    /// Leaves `other` empty.
    #[inline(always)]
    pub fn take_from(&mut self, other: &mut Self) {
        if self.spare() < other.length {
            self.make_room(other.length);
        }
        // SAFETY: there is room, and `other` no longer counts the items as its own.
        unsafe { self.first.add(self.length).copy_from_nonoverlapping(other.first, other.length) };
        self.length += take(&mut other.length);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Value> {
        self.length = self.length.checked_sub(1)?;
        // SAFETY: it was the last item, and is now past the length.
        Some(unsafe { self.first.add(self.length).read() })
    }

    /// Like `remove`, it moves whichever side is shorter.
    pub fn insert(&mut self, at: usize, value: Value) {
        let after = self.length.checked_sub(at).expect("it is within the list");
        let is_near_front = after > at + FEW;
        if if is_near_front { self.front == 0 } else { self.spare() == 0 } {
            self.make_room(2);
        }
        // SAFETY: each side that moves has room to move to, and the gap is filled.
        unsafe {
            if is_near_front {
                if self.front == 0 {
                    self.shift((self.spare() / 2) as i32, self.length);
                }
                self.shift(-1, at);
            } else {
                self.first.add(at + 1).copy_from(self.first.add(at), after);
            }
            self.first.add(at).write(value);
        }
        self.length += 1;
    }

    pub fn remove(&mut self, at: usize) -> Value {
        let after = self[at..].len().checked_sub(1).expect("it is within the list");
        self.length -= 1;
        // SAFETY: the item is read once, and one side then closes the gap.
        unsafe {
            let removed = self.first.add(at).read();
            if after > at + FEW {
                self.shift(1, at);
            } else {
                self.first.add(at).copy_from(self.first.add(at + 1), after);
            }
            removed
        }
    }

    /// Drops `count` items, which lie `step` apart from `lowest` on.
    pub fn remove_every(&mut self, step: usize, lowest: usize, count: usize) {
        let length = std::mem::replace(&mut self.length, 0);
        for removed in 0..count {
            let at = lowest + removed * step;
            let end = if removed + 1 < count { at + step } else { length };
            assert!(at < end && end <= length);
            // SAFETY: the item is read once, and those up to the next move down over the gaps. A panic leaks the rest.
            unsafe {
                self.first.add(at).read().discard();
                self.first.add(at - removed).copy_from(self.first.add(at + 1), end - at - 1);
            }
        }
        self.length = length - count;
    }
}

impl From<Vec<Value>> for Items {
    #[inline(always)]
    fn from(items: Vec<Value>) -> Self {
        let mut items = ManuallyDrop::new(items);
        let room = items.capacity().try_into().expect("no list takes 64 GiB");
        // SAFETY: a vector's pointer is never null.
        Self { first: unsafe { NonNull::new_unchecked(items.as_mut_ptr()) }, length: items.len(), room, front: 0 }
    }
}

impl Default for Items {
    #[inline(always)]
    fn default() -> Self {
        Vec::new().into()
    }
}

impl std::ops::Deref for Items {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        // SAFETY: these are the items.
        unsafe { NonNull::slice_from_raw_parts(self.first, self.length).as_ref() }
    }
}

impl std::ops::DerefMut for Items {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        // SAFETY: these are the items.
        unsafe { NonNull::slice_from_raw_parts(self.first, self.length).as_mut() }
    }
}

impl Drop for Items {
    fn drop(&mut self) {
        drop(take(self).into_vec());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_a_vector(changes in prop::collection::vec((0..9, 0..1000_usize), 0..600)) {
            let (mut items, mut model) = (Items::default(), Vec::new());
            for (serial, (change, place)) in changes.into_iter().enumerate() {
                let (item, gap) = (Value::from(serial.to_string()), place % (model.len() + 1));
                let at = if place % 3 == 0 { 0 } else { gap };
                match change {
                    0 => (items.push(item.clone()), model.push(item)).0,
                    1 => (items.extend_from(&model[gap..][..(model.len() - gap).min(5)]),
                        model.extend_from_within(gap..model.len().min(gap + 5))).0,
                    2 => (items.take_from(&mut vec![item.clone(); place % 7].into()), model.extend(vec![item; place % 7])).0,
                    3..5 => (items.insert(at, item.clone()), model.insert(at, item)).0,
                    5 => assert_eq!(items.pop().map(|last| last.address()), model.pop().map(|last| last.address())),
                    _ if at < model.len() => assert!(items.remove(at).is(&model.remove(at))),
                    _ => assert_eq!(items.edit(|items| items.len()), model.len()),
                }
                prop_assert!(items.iter().map(Value::address).eq(model.iter().map(Value::address)));
            }
        }
    }
}
