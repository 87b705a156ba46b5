//! Cuts small blocks out of large ones, with no header to each. All threads share the slabs, so any may free a block.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, UnsafeCell};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};

/// Blocks come in multiples of this size, which is also their alignment.
const GRAIN: usize = 8;
pub(super) const SIZES: usize = 64;
/// A slab starts at a multiple of its size, so a block's address leads to it.
const SLAB_BYTES: usize = 32 << 10;
const SLABS_IN_GROUP: usize = 8;
/// Slabs come from the system in groups, with room to align them here: glibc seldom reuses a block that it has aligned.
/// A group starts with the count of its slabs that are in use.
const GROUP: Layout = Layout::new::<[usize; (SLABS_IN_GROUP + 1) * SLAB_BYTES / size_of::<usize>()]>();
/// So that a block of 32 or 64 bytes lies in one line of the processor's cache.
const FIRST_BLOCK: usize = size_of::<Slab>().next_multiple_of(64);

thread_local! {
    /// How many more groups this thread may add before they count against its memory limit.
    static UNCHARGED_GROUPS: Cell<i64> = const { Cell::new(i64::MAX / 2) };
}

/// One block in use keeps its whole group, so a program could hold far more memory than its blocks count for. Only one
/// that leaves most of its groups nearly empty gets past this allowance.
pub(super) fn allow_slabs_for(limit: i64) {
    /// Threads share slabs, so one may add a few that another fills.
    const SLACK: i64 = 32 << 20;
    UNCHARGED_GROUPS.set((limit + SLACK / 2) / GROUP.size() as i64 * 2);
}

fn count_groups(added: i64) {
    let before = UNCHARGED_GROUPS.replace(UNCHARGED_GROUPS.get() - added);
    if before.min(before - added) < 0 {
        super::spend(added * GROUP.size() as i64);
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
    group: NonNull<usize>,
}

impl Slab {
    fn empty(group: NonNull<usize>) -> Self {
        Self { returned: None, untouched: FIRST_BLOCK, in_use: 0, previous: None, next: None, group }
    }

    fn is_full(&self, size: Size) -> bool {
        self.returned.is_none() && self.untouched + size.bytes() > SLAB_BYTES
    }
}

/// The slabs of one size that are not full, or those that no size is using.
pub(super) struct Shelf(Option<NonNull<Slab>>);

/// A `Mutex` allocates on some systems, so an allocator cannot use one.
struct Locked(AtomicBool, UnsafeCell<Shelf>);

// SAFETY: a shelf and its slabs' headers are only touched by the thread that has set the flag.
unsafe impl Sync for Locked {}

static SHELVES: [Locked; SIZES + 1] =
    [const { Locked(AtomicBool::new(false), UnsafeCell::new(Shelf(None))) }; SIZES + 1];
/// The last shelf's lock also covers each group's count. No other lock is taken while it is held.
const UNUSED: Size = Size(SIZES);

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
            let start = block.sub(block.addr().get() % SLAB_BYTES).cast::<Slab>();
            if start.as_ref().is_full(size) {
                self.insert(start);
            }
            let slab = &mut *start.as_ptr();
            block.cast::<Link>().write(slab.returned.replace(block));
            slab.in_use -= 1;
            // The last one stays, or a single block could have a slab made and freed over and over.
            if slab.in_use == 0 && slab.previous.or(slab.next).is_some() {
                self.remove(start);
                retire(start);
            }
        }
    }

    #[cold]
    fn add_slab(&mut self) -> Option<NonNull<Slab>> {
        // SAFETY: a slab on the shelf of unused ones is allocated, as is its group, and may take any size.
        with_shelf(UNUSED, |unused| unsafe {
            let start = unused.0.or_else(|| unused.add_group())?;
            let mut group = start.as_ref().group;
            *group.as_mut() += 1;
            unused.remove(start);
            start.write(Slab::empty(group));
            self.insert(start);
            Some(start)
        })
    }

    fn add_group(&mut self) -> Option<NonNull<Slab>> {
        // SAFETY: the layout has a size, and is large and aligned enough for the count and the slabs.
        unsafe {
            let group = NonNull::new(System.alloc(GROUP))?.cast::<usize>();
            group.write(0);
            for start in slabs_of(group).rev() {
                start.write(Slab::empty(group));
                self.insert(start);
            }
        }
        count_groups(1);
        self.0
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

/// # Safety
/// The group must be allocated while this is read.
unsafe fn slabs_of(group: NonNull<usize>) -> impl DoubleEndedIterator<Item = NonNull<Slab>> {
    let first = SLAB_BYTES - group.addr().get() % SLAB_BYTES;
    // SAFETY: `first` is past the count and at most one slab in, for which the group has room.
    (0..SLABS_IN_GROUP).map(move |index| unsafe { group.byte_add(first + index * SLAB_BYTES).cast() })
}

/// Offers a slab to every size, and gives its group back to the system if no size is using that.
///
/// # Safety
/// The slab must have no block in use, and be on no shelf.
#[cold]
unsafe fn retire(slab: NonNull<Slab>) {
    // SAFETY: the slab keeps its group allocated. When the count is 0, all of the group's slabs are on this shelf.
    with_shelf(UNUSED, |unused| unsafe {
        let mut group = slab.as_ref().group;
        unused.insert(slab);
        *group.as_mut() -= 1;
        if group.read() == 0 {
            slabs_of(group).for_each(|slab| unused.remove(slab));
            System.dealloc(group.as_ptr().cast(), GROUP);
            count_groups(-1);
        }
    });
}
