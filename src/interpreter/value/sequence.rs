//! Storage for `list` and `tuple`.

use std::cell::{Ref, RefCell, RefMut};
use std::mem::{ManuallyDrop, replace, take};
use std::rc::Rc;

use super::heap::{allocate, drop_contents, track_before_change};
use super::{Holder, Value, Visitor};

pub(crate) struct List(RefCell<Vec<Value>>);

impl List {
    #[inline(always)]
    pub fn new(items: Vec<Value>) -> Rc<Self> {
        allocate(|| Self(RefCell::new(items)))
    }

    /// The borrow must end before any Python code runs, since that code may change the list.
    #[inline(always)]
    pub fn items(&self) -> Ref<'_, Vec<Value>> {
        self.0.borrow()
    }

    /// The borrow must end before any Python code runs.
    #[inline(always)]
    pub fn items_mut<'a>(self: &'a Rc<Self>) -> RefMut<'a, Vec<Value>> {
        track_before_change(self);
        self.0.borrow_mut()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items().len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        Value::cloned_out(&self.0, |items| items.get(index))
    }

    #[inline]
    pub fn push(self: &Rc<Self>, value: Value) {
        Self::push_to(&mut self.items_mut(), value);
    }

    /// A long list grows by a quarter, since room that doubling left unused would count against the memory limit.
    #[inline(always)]
    pub fn push_to(items: &mut Vec<Value>, value: Value) {
        #[inline(never)]
        fn grow(items: &mut Vec<Value>) {
            items.reserve_exact(if items.len() >= 1 << 16 { items.len() / 4 } else { items.len().max(4) });
        }
        if items.len() == items.capacity() {
            grow(items);
        }
        items.push(value);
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
    fn drop(&mut self) {
        discard_items(take(self.0.get_mut()));
    }
}

#[inline(always)]
fn discard_items(mut items: Vec<Value>) {
    // Flat items need no guard against depth, and most sequences hold nothing else.
    while let Some(last) = items.pop_if(|last| last.is_flat()) {
        last.discard();
    }
    if !items.is_empty() {
        drop_contents(Discarded(items));
    }
}

/// Items that are dropped by `discard`.
pub(crate) struct Discarded(pub Vec<Value>);

impl Drop for Discarded {
    fn drop(&mut self) {
        while let Some(last) = self.0.pop() {
            last.discard();
        }
    }
}

pub(crate) struct Tuple {
    /// `drop` takes them out.
    items: ManuallyDrop<Items>,
}

/// Pairs, such as coordinates, are most of all tuples, so they take one allocation.
enum Items {
    Pair([Value; 2]),
    Other(Box<[Value]>),
}

impl Tuple {
    pub fn new(items: Vec<Value>) -> Rc<Self> {
        let items = <[Value; 2]>::try_from(items).map_or_else(|items| Items::Other(items.into()), Items::Pair);
        allocate(|| Self { items: ManuallyDrop::new(items) })
    }

    pub fn copy_of(items: &[Value]) -> Rc<Self> {
        Self::of(items.len(), |at| items[at].clone())
    }

    #[inline(always)]
    pub fn of(length: usize, item_at: impl Fn(usize) -> Value) -> Rc<Self> {
        if length == 2 { Self::pair(item_at(0), item_at(1)) } else { Self::new((0..length).map(item_at).collect()) }
    }

    #[inline]
    pub fn pair(first: Value, second: Value) -> Rc<Self> {
        allocate(|| Self { items: ManuallyDrop::new(Items::Pair([first, second])) })
    }
}

impl std::ops::Deref for Tuple {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match &*self.items {
            Items::Pair(items) => items,
            Items::Other(items) => items,
        }
    }
}

impl Holder for Tuple {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self[..].visit(visitor);
    }
}

impl Drop for Tuple {
    fn drop(&mut self) {
        match replace(&mut *self.items, Items::Other(Box::default())) {
            Items::Pair(items) if items.iter().all(Value::is_flat) => Value::discard_all(items),
            Items::Pair(items) => drop_contents(items),
            Items::Other(items) => discard_items(items.into()),
        }
    }
}
