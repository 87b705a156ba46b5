//! Settings for the GNU C library's allocator, which has our blocks that are too large for a slab.
//! docs/performance.md gives the gain.

/// For a process that will make one run. It must have started no thread yet.
pub(crate) fn suit_one_run() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the setting has no preconditions, and the block is freed once and never touched.
    unsafe {
        // A thread's own heap grows by a system call for each page. The main one takes 128 KiB at a time.
        libc::mallopt(libc::M_ARENA_MAX, 1);
        // The heap keeps twice the largest block that has been freed, and else gives its pages back at each turn of a loop
        // that copies long lists. A fixed setting would stop it from adapting, and a larger block raises peak memory.
        libc::free(std::hint::black_box(libc::malloc(512 << 10)));
    }
}
