//! Cuts small blocks out of large ones, with no header to each. All threads share the slabs, so any may free a block.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, UnsafeCell};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};

/// Blocks come in multiples of this size, which is also their alignment.
const GRAIN: usize = 8;
pub(super) const SIZES: usize = 32;
/// A slab starts at a multiple of this, so a block's address leads to it.
const ALIGNMENT: usize = 32 << 10;
/// It leaves room for the system's own header, so that slabs can lie end to end.
const SLAB: Layout = match Layout::from_size_align(ALIGNMENT - 16, ALIGNMENT) {
    Ok(layout) => layout,
    Err(_) => unreachable!(),
};
/// So that a tuple lies in one line of the processor's cache.
const FIRST_BLOCK: usize = size_of::<Slab>().next_multiple_of(64);

thread_local! {
    /// How many more slabs this thread may add before they count against its memory limit.
    static UNCHARGED_SLABS: Cell<i64> = const { Cell::new(i64::MAX / 2) };
}

/// One block in use keeps its whole slab, so a program could hold far more memory than its blocks count for. Only one
/// that leaves most of its slabs nearly empty gets past this allowance.
pub(super) fn allow_slabs_for(limit: i64) {
    /// Threads share slabs, so one may add a few that another fills.
    const SLACK: i64 = 32 << 20;
    UNCHARGED_SLABS.set(limit / ALIGNMENT as i64 * 2 + SLACK / ALIGNMENT as i64);
}

fn count_slabs(added: i64) {
    let before = UNCHARGED_SLABS.replace(UNCHARGED_SLABS.get() - added);
    if before.min(before - added) < 0 {
        super::spend(added * ALIGNMENT as i64);
    }
}

/// An unused block starts with the link to the next.
pub(super) type Link = Option<NonNull<u8>>;

/// One of the sizes that blocks come in.
#[derive(Clone, Copy)]
pub(super) struct Size(pub usize);

impl Size {
    #[inline(always)]
    pub fn of(layout: Layout) -> Option<Self> {
        let index = layout.size().wrapping_sub(1) / GRAIN;
        (index < SIZES && layout.align() <= GRAIN).then_some(Self(index))
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        (self.0 + 1) * GRAIN
    }
}

/// The start of a slab. Its blocks follow, and are all of one size.
struct Slab {
    returned: Link,
    /// Where the blocks begin that have never been handed out.
    untouched: usize,
    in_use: usize,
    previous: Option<NonNull<Slab>>,
    next: Option<NonNull<Slab>>,
}

impl Slab {
    fn is_full(&self, size: Size) -> bool {
        self.returned.is_none() && self.untouched + size.bytes() > SLAB.size()
    }
}

/// The slabs of one size that are not full.
pub(super) struct Shelf(Option<NonNull<Slab>>);

/// A `Mutex` allocates on some systems, so an allocator cannot use one.
struct Locked(AtomicBool, UnsafeCell<Shelf>);

// SAFETY: a shelf and its slabs' headers are only touched by the thread that has set the flag.
unsafe impl Sync for Locked {}

static SHELVES: [Locked; SIZES] = [const { Locked(AtomicBool::new(false), UnsafeCell::new(Shelf(None))) }; SIZES];

/// `work` must neither allocate nor panic.
#[inline(always)]
pub(super) fn with_shelf<T>(size: Size, work: impl FnOnce(&mut Shelf) -> T) -> T {
    let Locked(is_held, shelf) = &SHELVES[size.0];
    while is_held.swap(true, Ordering::Acquire) {
        std::thread::yield_now();
    }
    // SAFETY: this thread has set the flag.
    let result = work(unsafe { &mut *shelf.get() });
    is_held.store(false, Ordering::Release);
    result
}

impl Shelf {
    /// `None` if the system has no more memory.
    ///
    /// # Safety
    /// `size` must be this shelf's.
    #[inline(always)]
    pub unsafe fn take(&mut self, size: Size) -> Link {
        let start = self.0.or_else(|| self.add_slab())?;
        // SAFETY: a slab on the shelf is allocated, and has a block that is returned or untouched.
        unsafe {
            let slab = &mut *start.as_ptr();
            let block =
                slab.returned.inspect(|block| slab.returned = block.cast::<Link>().read()).unwrap_or_else(|| {
                    slab.untouched += size.bytes();
                    start.cast::<u8>().add(slab.untouched - size.bytes())
                });
            slab.in_use += 1;
            if slab.is_full(size) {
                self.remove(start);
            }
            Some(block)
        }
    }

    /// # Safety
    /// The block must be from this shelf's `take`, and not be used again. `size` must be this shelf's.
    #[inline(always)]
    pub unsafe fn give_back(&mut self, size: Size, block: NonNull<u8>) {
        // SAFETY: the block keeps its slab allocated, and is large and aligned enough for a link.
        unsafe {
            let start = block.sub(block.addr().get() % ALIGNMENT).cast::<Slab>();
            if start.as_ref().is_full(size) {
                self.insert(start);
            }
            let slab = &mut *start.as_ptr();
            block.cast::<Link>().write(slab.returned.replace(block));
            slab.in_use -= 1;
            // The last one stays, or a single block could have a slab made and freed over and over.
            if slab.in_use == 0 && slab.previous.or(slab.next).is_some() {
                self.remove(start);
                System.dealloc(start.as_ptr().cast(), SLAB);
                count_slabs(-1);
            }
        }
    }

    #[cold]
    fn add_slab(&mut self) -> Option<NonNull<Slab>> {
        // SAFETY: the layout has a size, and is large and aligned enough for the header.
        unsafe {
            let start = NonNull::new(System.alloc(SLAB))?.cast::<Slab>();
            start.write(Slab { returned: None, untouched: FIRST_BLOCK, in_use: 0, previous: None, next: None });
            self.insert(start);
            count_slabs(1);
            Some(start)
        }
    }

    /// # Safety
    /// The slab must be of this shelf's size, and not be on it.
    unsafe fn insert(&mut self, mut slab: NonNull<Slab>) {
        let next = self.0.replace(slab);
        // SAFETY: both are allocated, and this shelf's lock covers them.
        unsafe {
            (slab.as_mut().previous, slab.as_mut().next) = (None, next);
            next.into_iter().for_each(|mut next| next.as_mut().previous = Some(slab));
        }
    }

    /// # Safety
    /// The slab must be on this shelf.
    unsafe fn remove(&mut self, slab: NonNull<Slab>) {
        // SAFETY: it and its neighbours are allocated, and this shelf's lock covers them.
        unsafe {
            let &Slab { previous, next, .. } = slab.as_ref();
            *previous.map_or(&mut self.0, |mut previous| &mut previous.as_mut().next) = next;
            next.into_iter().for_each(|mut next| next.as_mut().previous = previous);
        }
    }
}
