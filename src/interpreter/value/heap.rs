//! Freeing what reference counts cannot: cycles, when the run ends, and very deep values, without recursion.
//!
//! A run has a thread to itself, so what is thread-local here belongs to one run.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

/// A mutable holder of values. Every cycle is closed by a change to one.
pub(crate) trait Container {
    fn release(&self);
}

const FIRST_SWEEP: usize = 64;
const DEEPEST_DROP: u32 = 100;

struct Registry {
    containers: Vec<Weak<dyn Container>>,
    next_sweep: usize,
}

thread_local! {
    static REGISTRY: RefCell<Registry> =
        const { RefCell::new(Registry { containers: Vec::new(), next_sweep: FIRST_SWEEP }) };
    static DROP_DEPTH: Cell<u32> = const { Cell::new(0) };
    static HAS_POSTPONED: Cell<bool> = const { Cell::new(false) };
    static POSTPONED: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// `Rc::new`, but it allocates first. That saves building the object on the stack and copying it.
#[inline(always)]
pub(crate) fn allocate<T>(build: impl FnOnce() -> T) -> Rc<T> {
    Rc::new_cyclic(|_| build())
}

/// Puts a container on the heap, and remembers it for `release_all`.
#[inline(always)]
pub(crate) fn track<T: Container + 'static>(build: impl FnOnce() -> T) -> Rc<T> {
    let container = allocate(build);
    register(Rc::<T>::downgrade(&container));
    container
}

/// `track` for the kinds that are often never changed, and so put it off until they are about to be.
#[inline(always)]
pub(crate) fn track_before_change<T: Container + 'static>(container: &Rc<T>) {
    if Rc::weak_count(container) == 0 {
        register(Rc::<T>::downgrade(container));
    }
}

#[inline(never)]
fn register(container: Weak<dyn Container>) {
    REGISTRY.with_borrow_mut(|registry| {
        // Most containers die young, and their memory is only returned once we forget them.
        while registry.containers.pop_if(|last| last.strong_count() == 0).is_some() {}
        if registry.containers.len() >= registry.next_sweep {
            registry.containers.retain(|known| known.strong_count() > 0);
            registry.next_sweep = FIRST_SWEEP + registry.containers.len() * 3 / 2;
        }
        registry.containers.push(container);
    });
}

/// Empties every container that is still alive, which breaks every cycle.
pub(crate) fn release_all() {
    let containers = REGISTRY.with_borrow_mut(|registry| std::mem::take(&mut registry.containers));
    for container in containers.iter().filter_map(Weak::upgrade) {
        container.release();
    }
}

/// Drops the contents of an object. Past a certain depth, the outermost drop does it instead.
#[inline]
pub(crate) fn drop_contents<T: 'static>(contents: T) {
    let depth = DROP_DEPTH.get();
    if depth >= DEEPEST_DROP {
        return postpone(Box::new(contents));
    }
    DROP_DEPTH.set(depth + 1);
    drop(contents);
    if depth == 0 && HAS_POSTPONED.get() {
        drop_postponed();
    }
    DROP_DEPTH.set(depth);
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
