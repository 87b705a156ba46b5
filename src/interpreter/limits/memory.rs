//! Counts the memory of each thread, and so of each run. There is no safe way to write an allocator.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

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
/// turns that feature off and installs `CountingAllocator(its_own)`.
pub struct CountingAllocator<A = System>(pub A);

#[cfg(feature = "global-allocator")]
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator(System);

// SAFETY: each method passes its arguments unchanged to an allocator with the same contract. The counter is a
// const-initialised thread-local without a destructor, so touching it neither allocates nor unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for CountingAllocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as i64 + BLOCK_OVERHEAD);
        unsafe { self.0.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as i64 + BLOCK_OVERHEAD);
        unsafe { self.0.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        spend(-(layout.size() as i64 + BLOCK_OVERHEAD));
        unsafe { self.0.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        spend(new_size as i64 - layout.size() as i64);
        unsafe { self.0.realloc(block, layout, new_size) }
    }
}
