//! Knows the objects that could close a cycle, and frees very deep values without recursion.
//!
//! A thread has one run at a time, so what is thread-local here belongs to that run.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::Holder;

const FIRST_SWEEP: usize = 64;
const DEEPEST_DROP: u32 = 100;

struct Registry {
    containers: Vec<Weak<dyn Holder>>,
    next_sweep: usize,
}

impl Registry {
    const EMPTY: Self = Self { containers: Vec::new(), next_sweep: FIRST_SWEEP };

    fn sweep(&mut self) {
        self.containers.retain(|known| known.strong_count() > 0);
        self.next_sweep = FIRST_SWEEP + self.containers.len() * 3 / 2;
    }
}

thread_local! {
    static REGISTRY: RefCell<Registry> =
        const { RefCell::new(Registry::EMPTY) };
    static DROP_DEPTH: Cell<u32> = const { Cell::new(0) };
    static HAS_POSTPONED: Cell<bool> = const { Cell::new(false) };
    static POSTPONED: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// `Rc::new`, but it allocates first. That saves building the object on the stack and copying it.
#[inline(always)]
pub(crate) fn allocate<T>(build: impl FnOnce() -> T) -> Rc<T> {
    Rc::new_cyclic(|_| build())
}

/// Puts a container on the heap, and remembers it. Every cycle is closed by a change to one that is tracked.
#[inline(always)]
pub(crate) fn track<T: Holder>(build: impl FnOnce() -> T) -> Rc<T> {
    let container = allocate(build);
    register(Rc::<T>::downgrade(&container));
    container
}

/// `track` for the kinds that are often never changed, and so put it off until they are about to be.
#[inline(always)]
pub(crate) fn track_before_change<T: Holder>(container: &Rc<T>) {
    if Rc::weak_count(container) == 0 {
        std::hint::cold_path();
        register(Rc::<T>::downgrade(container));
    }
}

#[inline(never)]
fn register(container: Weak<dyn Holder>) {
    REGISTRY.with_borrow_mut(|registry| {
        // Most containers die young, and their memory is only returned once we forget them.
        while registry.containers.pop_if(|last| last.strong_count() == 0).is_some() {}
        if registry.containers.len() >= registry.next_sweep {
            registry.sweep();
        }
        registry.containers.push(container);
    });
}

/// Gives `take` each tracked container that is alive, oldest first.
pub(super) fn tracked(take: impl FnMut(Rc<dyn Holder>)) {
    REGISTRY.with_borrow(|registry| registry.containers.iter().filter_map(Weak::upgrade).for_each(take));
}

/// Returns the memory of the containers that have died.
pub(crate) fn sweep() {
    REGISTRY.with_borrow_mut(Registry::sweep);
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
