//! Storage for `list` and `tuple`.

use std::cell::{Ref, RefCell, RefMut};
use std::mem::take;
use std::rc::Rc;

use super::heap::{Container, drop_contents, track};
use super::{Class, Value};

pub(crate) struct List(RefCell<Vec<Value>>);

impl List {
    #[inline]
    pub fn new(items: Vec<Value>) -> Rc<Self> {
        track(Self(RefCell::new(items)))
    }

    /// The borrow must end before any Python code runs, since that code may change the list.
    #[inline(always)]
    pub fn items(&self) -> Ref<'_, Vec<Value>> {
        self.0.borrow()
    }

    /// The borrow must end before any Python code runs.
    #[inline(always)]
    pub fn items_mut(&self) -> RefMut<'_, Vec<Value>> {
        self.0.borrow_mut()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items().len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        self.items().get(index).cloned()
    }

    #[inline]
    pub fn push(&self, value: Value) {
        Self::push_to(&mut self.items_mut(), value);
    }

    /// A long list grows by a quarter, since room that doubling left unused would count against the memory limit.
    #[inline]
    pub fn push_to(items: &mut Vec<Value>, value: Value) {
        if items.len() == items.capacity() && items.len() >= 1 << 16 {
            items.reserve_exact(items.len() / 4);
        }
        items.push(value);
    }
}

impl Container for List {
    fn release(&self) {
        drop(self.0.take());
    }
}

impl Drop for List {
    fn drop(&mut self) {
        drop_contents(Discarded(take(self.0.get_mut())));
    }
}

/// Items that are dropped by `discard`.
struct Discarded(Vec<Value>);

impl Drop for Discarded {
    fn drop(&mut self) {
        self.0.drain(..).for_each(Value::discard);
    }
}

pub(crate) struct Tuple {
    items: Items,
    /// Set for a named tuple.
    class: Option<Rc<Class>>,
}

/// Pairs, such as coordinates, are most of all tuples, so they take one allocation.
enum Items {
    Pair([Value; 2]),
    Other(Box<[Value]>),
}

impl Tuple {
    pub fn new(items: Vec<Value>) -> Rc<Self> {
        Self::of_class(None, items)
    }

    pub fn of_class(class: Option<Rc<Class>>, items: Vec<Value>) -> Rc<Self> {
        let items = <[Value; 2]>::try_from(items).map_or_else(|items| Items::Other(items.into()), Items::Pair);
        Rc::new(Self { items, class })
    }

    #[inline]
    pub fn pair(first: Value, second: Value) -> Rc<Self> {
        Rc::new(Self { items: Items::Pair([first, second]), class: None })
    }

    #[inline(always)]
    pub fn class(&self) -> Option<&Rc<Class>> {
        self.class.as_ref()
    }
}

impl std::ops::Deref for Tuple {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match &self.items {
            Items::Pair(items) => items,
            Items::Other(items) => items,
        }
    }
}

impl Drop for Tuple {
    fn drop(&mut self) {
        if !self.iter().all(Value::is_immediate) {
            drop_contents(std::mem::replace(&mut self.items, Items::Other(Box::default())));
        }
    }
}
