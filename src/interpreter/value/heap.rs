//! Knows the objects that could close a cycle, and frees very deep values without recursion.
//!
//! A thread has one run at a time, so what is thread-local here belongs to that run.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

pub(crate) use super::counting::allocate;
use super::{Holder, Value};

const FIRST_SWEEP: usize = 64;
const DEEPEST_DROP: u32 = 100;

struct Registry {
    containers: Vec<Weak<dyn Holder>>,
    next_sweep: usize,
}

impl Registry {
    const EMPTY: Self = Self { containers: Vec::new(), next_sweep: FIRST_SWEEP };

    fn sweep(&mut self, count: usize) {
        let first = self.containers.len().saturating_sub(count);
        self.containers.extract_if(first.., |known| known.strong_count() == 0).for_each(drop);
        if first == 0 {
            self.next_sweep = FIRST_SWEEP + self.containers.len() * 3 / 2;
        }
    }
}

thread_local! {
    static REGISTRY: RefCell<Registry> =
        const { RefCell::new(Registry::EMPTY) };
    static DROP_DEPTH: Cell<u32> = const { Cell::new(0) };
    static HAS_POSTPONED: Cell<bool> = const { Cell::new(false) };
    static POSTPONED: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Puts a container on the heap, and remembers it. Every cycle is closed by a change to one that is tracked.
#[inline(always)]
pub(crate) fn track<T: Holder>(build: impl FnOnce() -> T) -> Rc<T> {
    let container = allocate(build);
    register(Rc::<T>::downgrade(&container));
    container
}

/// Whoever takes a weak reference to a container must therefore track it first. Functions are never tracked.
#[inline(always)]
pub(crate) fn is_tracked<T>(container: &Rc<T>) -> bool {
    Rc::weak_count(container) > 0
}

/// `track` for the kinds that are often never changed, and so put it off until they are about to be.
#[inline(always)]
pub(crate) fn track_before_change<T: Holder>(container: &Rc<T>) {
    if !is_tracked(container) {
        std::hint::cold_path();
        register(Rc::<T>::downgrade(container));
    }
}

/// `track_before_change`, for a change that adds no more than `value`.
#[inline(always)]
pub(crate) fn track_before_adding<T: Holder>(container: &Rc<T>, value: &Value) {
    #[inline(never)]
    fn track_unless_leaf<T: Holder>(container: &Rc<T>, value: Value) {
        if !value.is_leaf() && !matches!(&value, Value::Instance(instance) if instance.leads_only_to_class()) {
            register(Rc::<T>::downgrade(container));
        }
        value.discard();
    }
    if !value.is_flat() && !is_tracked(container) {
        std::hint::cold_path();
        // Given a copy, the value itself needs no address.
        track_unless_leaf(container, value.clone());
    }
}

#[inline(never)]
fn register(container: Weak<dyn Holder>) {
    REGISTRY.with_borrow_mut(|registry| {
        // Most containers die young, and their memory is only returned once we forget them.
        while registry.containers.pop_if(|last| last.strong_count() == 0).is_some() {}
        if registry.containers.len() >= registry.next_sweep {
            registry.sweep(usize::MAX);
        }
        registry.containers.push(container);
    });
}

/// Adds to a list of weak references. It forgets the dead ones before it grows.
pub(crate) fn push_weak<T>(known: &mut Vec<Weak<T>>, new: &Rc<T>) {
    if known.len() == known.capacity() {
        known.retain(|object| object.strong_count() > 0);
        known.reserve(known.len());
    }
    known.push(Rc::downgrade(new));
}

/// Shows `read` the newest `count` tracked containers, oldest first. Some may have died. It must track no other.
pub(super) fn tracked<T>(count: usize, read: impl FnOnce(&[Weak<dyn Holder>]) -> T) -> T {
    REGISTRY.with_borrow(|Registry { containers, .. }| read(&containers[containers.len().saturating_sub(count)..]))
}

/// Returns the memory of those that have died among the newest `count`.
pub(super) fn sweep(count: usize) {
    REGISTRY.with_borrow_mut(|registry| registry.sweep(count));
}

/// Empties every container that is still alive, which breaks every cycle.
pub(crate) fn release_all() {
    let Registry { containers, .. } = REGISTRY.replace(Registry::EMPTY);
    for container in containers.iter().filter_map(Weak::upgrade) {
        (*container).release();
    }
}

/// Drops the contents of an object. Past a certain depth, the outermost drop does it instead.
#[inline]
pub(crate) fn drop_contents<T: 'static>(contents: T) {
    clear_contents(&mut Some(contents), |contents| *contents = None);
}

/// `drop_contents`, by a `clear` that needs no copy of them.
#[inline(always)]
pub(crate) fn clear_contents<T: Default + 'static>(contents: &mut T, clear: impl FnOnce(&mut T)) {
    clear_or_postpone(contents, clear, |contents| Box::new(std::mem::take(contents)));
}

/// `clear_contents`, for the items of a short tuple.
#[inline(always)]
pub(super) fn clear_items(items: &mut [Value]) {
    #[inline(never)]
    fn clear_nested(items: &mut [Value]) {
        let take_out = |items: &mut [Value]| Box::new(items.iter_mut().map(std::mem::take).collect::<Vec<_>>()) as _;
        clear_or_postpone(items, |items| Value::clear_all(items.iter_mut().rev()), take_out);
    }
    for item in &mut *items {
        if !item.is_flat() {
            return clear_nested(items);
        }
        item.clear();
    }
}

#[inline(always)]
fn clear_or_postpone<T: ?Sized>(
    contents: &mut T,
    clear: impl FnOnce(&mut T),
    take_out: impl FnOnce(&mut T) -> Box<dyn Any>,
) {
    let depth = DROP_DEPTH.get();
    if depth >= DEEPEST_DROP {
        std::hint::cold_path();
        return postpone(take_out(contents));
    }
    DROP_DEPTH.with(|known| known.set(depth + 1));
    clear(contents);
    if HAS_POSTPONED.get() && depth == 0 {
        drop_postponed();
    }
    DROP_DEPTH.with(|known| known.set(depth));
}

#[cold]
fn postpone(contents: Box<dyn Any>) {
    HAS_POSTPONED.set(true);
    POSTPONED.with_borrow_mut(|postponed| postponed.push(contents));
}

#[cold]
fn drop_postponed() {
    while let Some(contents) = POSTPONED.with_borrow_mut(Vec::pop) {
        drop(contents);
    }
    HAS_POSTPONED.set(false);
}
