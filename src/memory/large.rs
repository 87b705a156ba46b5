//! Has Linux back the largest blocks with large pages. Filling a long list then takes a few faults and not thousands.
//! docs/performance.md gives the gain.

/// Gives back the block, which the system's allocator has just made this large.
#[inline(always)]
pub(super) fn advised(block: *mut u8, size: usize) -> *mut u8 {
    const LARGE_PAGE: usize = 2 << 20;
    if size >= 2 * LARGE_PAGE && !block.is_null() {
        ask_for_large_pages(block, size);
    }
    block
}

#[cfg(target_os = "linux")]
fn ask_for_large_pages(block: *mut u8, size: usize) {
    const SMALL_PAGE: usize = 4 << 10;
    let offset = block.addr() % SMALL_PAGE;
    // SAFETY: this advice changes no byte, and no right to one. If the system refuses it, nothing is lost.
    unsafe { libc::madvise(block.wrapping_sub(offset).cast(), offset + size, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_large_pages(_: *mut u8, _: usize) {}
