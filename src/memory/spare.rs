//! Keeps the small blocks that a run frees, for its next values. Programs make and drop these by the million, and
//! this is several times quicker than the system's allocator. docs/performance.md gives the gain.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::NonNull;

/// Blocks come in multiples of this size, which is also their alignment.
const GRAIN: usize = 8;
const SIZES: usize = 32;
/// How many blocks of each size a run keeps. That is at most 4 MiB in all.
const MOST_KEPT: usize = 1000;

type Link = Option<NonNull<u8>>;

/// Unused blocks of one size. Each starts with the link to the next.
struct Pile {
    top: Cell<Link>,
    /// 0 on a thread that is not in a run, which so keeps nothing.
    room: Cell<usize>,
}

thread_local! {
    static PILES: [Pile; SIZES] = const { [const { Pile { top: Cell::new(None), room: Cell::new(0) } }; SIZES] };
}

/// The system's allocator behind the piles. It is private, so no other allocator's block can reach them.
pub(super) struct Sparing;

// SAFETY: every block comes from `System` with the `rounded` layout, which is at least as large and as aligned, and
// goes back with the same one. The piles are const-initialised and have no destructor, so touching them neither
// allocates nor unwinds.
unsafe impl GlobalAlloc for Sparing {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        Size::of(layout).and_then(Size::take).map_or_else(|| unsafe { alloc_anew(layout) }, NonNull::as_ptr)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        match Size::of(layout).and_then(Size::take) {
            Some(block) => unsafe {
                block.write_bytes(0, layout.size());
                block.as_ptr()
            },
            None => unsafe { System.alloc_zeroed(rounded(layout)) },
        }
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !Size::of(layout).is_some_and(|size| unsafe { size.keep(block) }) {
            unsafe { give_back(block, layout) }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let new_layout = unsafe { Layout::from_size_align_unchecked(new_size, layout.align()) };
        if Size::of(layout).is_none() && Size::of(new_layout).is_none() {
            return unsafe { System.realloc(block, layout, new_size) };
        }
        let moved = unsafe { self.alloc(new_layout) };
        if !moved.is_null() {
            unsafe {
                moved.copy_from_nonoverlapping(block, layout.size().min(new_size));
                self.dealloc(block, layout);
            }
        }
        moved
    }
}

/// # Safety
/// As for `GlobalAlloc::alloc`.
#[cold]
#[inline(never)]
unsafe fn alloc_anew(layout: Layout) -> *mut u8 {
    // SAFETY: rounding up keeps the size above zero.
    unsafe { System.alloc(rounded(layout)) }
}

/// # Safety
/// As for `GlobalAlloc::dealloc`.
#[cold]
#[inline(never)]
unsafe fn give_back(block: *mut u8, layout: Layout) {
    // SAFETY: this is the layout that the block was allocated with.
    unsafe { System.dealloc(block, rounded(layout)) }
}

#[inline(always)]
fn rounded(layout: Layout) -> Layout {
    Size::of(layout).map_or(layout, Size::layout)
}

/// One of the sizes that are kept.
#[derive(Clone, Copy)]
struct Size(usize);

impl Size {
    #[inline(always)]
    fn of(layout: Layout) -> Option<Self> {
        let index = layout.size().wrapping_sub(1) / GRAIN;
        (index < SIZES && layout.align() <= GRAIN).then_some(Self(index))
    }

    /// What every block of this size is allocated and freed with, on any thread.
    #[inline(always)]
    fn layout(self) -> Layout {
        // SAFETY: the alignment is a power of two, and the size is small.
        unsafe { Layout::from_size_align_unchecked((self.0 + 1) * GRAIN, GRAIN) }
    }

    #[inline(always)]
    fn take(self) -> Link {
        PILES.with(|piles| {
            let pile = &piles[self.0];
            let block = pile.top.get()?;
            // SAFETY: `keep` wrote a link there, and nothing else has had the block since.
            pile.top.set(unsafe { block.cast::<Link>().read() });
            pile.room.set(pile.room.get() + 1);
            Some(block)
        })
    }

    /// Returns whether there was room.
    ///
    /// # Safety
    /// The block must be from `System`, have this size's `layout`, and not be used again.
    #[inline(always)]
    unsafe fn keep(self, block: *mut u8) -> bool {
        PILES.with(|piles| {
            let pile = &piles[self.0];
            let Some(room) = pile.room.get().checked_sub(1) else { return false };
            pile.room.set(room);
            // SAFETY: the block is ours now, and is large and aligned enough for a pointer.
            unsafe { block.cast::<Link>().write(pile.top.replace(NonNull::new(block))) };
            true
        })
    }
}

/// While this lives, its thread keeps spare blocks.
pub(super) struct Keeping(std::marker::PhantomData<*const ()>);

impl Keeping {
    pub fn start() -> Self {
        PILES.with(|piles| piles.iter().for_each(|pile| pile.room.set(MOST_KEPT)));
        Self(std::marker::PhantomData)
    }
}

impl Drop for Keeping {
    fn drop(&mut self) {
        for size in (0..SIZES).map(Size) {
            let leave_no_room = || PILES.with(|piles| piles[size.0].room.set(0));
            while let Some(block) = size.take() {
                leave_no_room();
                // SAFETY: by the contract of `keep`.
                unsafe { System.dealloc(block.as_ptr(), size.layout()) };
            }
            leave_no_room();
        }
    }
}
