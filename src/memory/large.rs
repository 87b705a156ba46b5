//! The blocks that are too large for the slabs, which come from the system's allocator.

use std::alloc::{GlobalAlloc, Layout, System};

/// # Safety
/// As for `GlobalAlloc::alloc`.
#[inline(never)]
pub(super) unsafe fn alloc(layout: Layout) -> *mut u8 {
    let block = unsafe { System.alloc(layout) };
    #[cfg(target_os = "linux")]
    ask_for_large_pages(block, layout.size());
    block
}

/// Filling a long list then takes a few faults and not thousands. docs/performance.md gives the gain.
#[cfg(target_os = "linux")]
fn ask_for_large_pages(block: *mut u8, size: usize) {
    const LARGE_PAGE: usize = 2 << 20;
    const SMALL_PAGE: usize = 4 << 10;
    if size >= 2 * LARGE_PAGE && !block.is_null() {
        let offset = block.addr() % SMALL_PAGE;
        // SAFETY: this advice changes no byte, and no right to one. If the system refuses it, nothing is lost.
        unsafe { libc::madvise(block.wrapping_sub(offset).cast(), offset + size, libc::MADV_HUGEPAGE) };
    }
}
