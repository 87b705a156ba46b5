//! Counts the memory of each thread, and so of each run. There is no safe way to write an allocator.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::spare::Size;

const UNLIMITED: i64 = i64::MAX / 2;
/// About what an allocator spends on each block besides the block.
const BLOCK_OVERHEAD: i64 = 16;

thread_local! {
    static ALLOWANCE: Cell<i64> = const { Cell::new(UNLIMITED) };
}

/// The bytes that this thread may still allocate. It goes below zero rather than fail, and the run notices.
#[inline(always)]
pub(super) fn allowance() -> i64 {
    ALLOWANCE.get()
}

pub(super) fn allow(bytes: Option<usize>) {
    ALLOWANCE.set(bytes.and_then(|bytes| bytes.try_into().ok()).unwrap_or(UNLIMITED).min(UNLIMITED));
}

/// Does work whose memory is not the program's, so does not count towards its limit.
pub(crate) fn uncounted(work: impl FnOnce()) {
    let before = ALLOWANCE.get();
    work();
    ALLOWANCE.set(before);
}

#[inline(always)]
fn spend(bytes: i64) {
    ALLOWANCE.set(ALLOWANCE.get().wrapping_sub(bytes));
}

/// Wraps an allocator so that the memory limit can count.
///
/// The default feature `global-allocator` installs it around the system's. A program with an allocator of its own
/// turns that feature off and installs `CountingAllocator(its_own)`. Do not wrap it in another allocator.
pub struct CountingAllocator<A = System>(pub A);

#[cfg(feature = "global-allocator")]
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator(System);

impl<A: GlobalAlloc> CountingAllocator<A> {
    /// # Safety
    /// As for `GlobalAlloc::alloc`.
    #[inline(never)]
    unsafe fn alloc_anew(&self, layout: Layout) -> *mut u8 {
        // SAFETY: rounding up keeps the size above zero.
        unsafe { self.0.alloc(rounded(layout)) }
    }

    /// # Safety
    /// As for `GlobalAlloc::dealloc`.
    #[inline(never)]
    unsafe fn give_back(&self, block: *mut u8, layout: Layout) {
        // SAFETY: this is the layout that the block was allocated with.
        unsafe { self.0.dealloc(block, rounded(layout)) }
    }
}

#[inline(always)]
fn rounded(layout: Layout) -> Layout {
    Size::of(layout).map_or(layout, Size::layout)
}

// SAFETY: every block comes from the inner allocator with the `rounded` layout, which is at least as large and as
// aligned, and goes back with the same one. Only a run's thread keeps spare blocks, and no allocator but the global
// one is called there. The thread-locals are const-initialised and have no destructor, so touching them neither
// allocates nor unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for CountingAllocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as i64 + BLOCK_OVERHEAD);
        Size::of(layout).and_then(Size::take).map_or_else(|| unsafe { self.alloc_anew(layout) }, |block| block.as_ptr())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as i64 + BLOCK_OVERHEAD);
        unsafe { self.0.alloc_zeroed(rounded(layout)) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        spend(-(layout.size() as i64 + BLOCK_OVERHEAD));
        if !Size::of(layout).is_some_and(|size| unsafe { size.keep(block) }) {
            unsafe { self.give_back(block, layout) }
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let new_layout = unsafe { Layout::from_size_align_unchecked(new_size, layout.align()) };
        if Size::of(layout).is_none() && Size::of(new_layout).is_none() {
            spend(new_size as i64 - layout.size() as i64);
            return unsafe { self.0.realloc(block, layout, new_size) };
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
