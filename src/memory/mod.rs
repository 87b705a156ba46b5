//! Counts the memory of each thread, and so of each run. There is no safe way to write an allocator.
#![allow(unsafe_code)]

#[cfg(feature = "cli")]
pub(crate) mod glibc;
#[cfg(feature = "global-allocator")]
mod large;
#[cfg(feature = "global-allocator")]
mod slab;
#[cfg(feature = "global-allocator")]
mod spare;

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
pub(crate) fn allowance() -> i64 {
    ALLOWANCE.get()
}

pub(crate) fn set_allowance(bytes: i64) {
    ALLOWANCE.set(bytes);
}

fn allow(bytes: Option<usize>) {
    ALLOWANCE.set(bytes.and_then(|bytes| bytes.try_into().ok()).unwrap_or(UNLIMITED).min(UNLIMITED));
}

/// While this lives, its thread is in a run, which may allocate this many bytes.
pub(crate) struct Account {
    #[cfg(feature = "global-allocator")]
    _spare_blocks: spare::Keeping,
}

impl Account {
    pub fn open(bytes: Option<usize>) -> Self {
        allow(bytes);
        Self {
            #[cfg(feature = "global-allocator")]
            _spare_blocks: spare::Keeping::start(allowance()),
        }
    }
}

/// Does work whose memory is not the program's, so does not count towards its limit.
pub(crate) fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let before = ALLOWANCE.get();
    let result = work();
    ALLOWANCE.set(before);
    result
}

#[inline(always)]
fn spend(bytes: i64) {
    // `set` would be left as a call in a build for size.
    ALLOWANCE.with(|allowance| allowance.set(allowance.get().wrapping_sub(bytes)));
}

/// Wraps an allocator so that the memory limit can count.
///
/// The default feature `global-allocator` installs it around the system's. A program with an allocator of its own
/// turns that feature off and installs `CountingAllocator(its_own)`.
pub struct CountingAllocator<A = System>(pub A);

#[cfg(feature = "global-allocator")]
#[global_allocator]
static ALLOCATOR: CountingAllocator<spare::Sparing> = CountingAllocator(spare::Sparing);

// SAFETY: every call goes to the inner allocator as it came, so its promises are ours. The count is a thread-local
// that is const-initialised and has no destructor, so touching it neither allocates nor unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for CountingAllocator<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        spend(cost(layout));
        unsafe { self.0.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        spend(cost(layout));
        unsafe { self.0.alloc_zeroed(layout) }
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        /// It stays a call: a copy at each of the many places that free would add megabytes to the program.
        /// It is compiled once for the alignment of nearly all blocks, and once for the rest.
        #[inline(never)]
        unsafe fn free<const IS_USUAL: bool>(inner: &impl GlobalAlloc, block: *mut u8, layout: Layout) {
            // SAFETY: the only caller chose `IS_USUAL` by this test.
            unsafe { std::hint::assert_unchecked(IS_USUAL == (layout.align() == 8)) };
            spend(cost(layout).wrapping_neg());
            unsafe { inner.dealloc(block, layout) }
        }
        unsafe {
            if layout.align() == 8 {
                free::<true>(&self.0, block, layout)
            } else {
                free::<false>(&self.0, block, layout)
            }
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        spend(new_size as i64 - layout.size() as i64);
        unsafe { self.0.realloc(block, layout, new_size) }
    }
}

#[inline(always)]
fn cost(layout: Layout) -> i64 {
    (layout.size() as i64).wrapping_add(BLOCK_OVERHEAD)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_bytes_as_threads_pass_them_round() {
        let fill = |mark: u8| (0..20_000).map(|at| vec![mark; 1 + at % 300]).collect::<Vec<_>>();
        let check = |blocks: Vec<Vec<u8>>, mark| assert!(blocks.iter().flatten().all(|&byte| byte == mark));
        std::thread::scope(|scope| {
            for mark in 1..=4 {
                let from_outside = fill(mark);
                let in_a_run = scope.spawn(move || {
                    let _account = Account::open(None);
                    let own = fill(!mark);
                    check(from_outside, mark);
                    own
                });
                scope.spawn(move || check(in_a_run.join().unwrap(), !mark));
            }
        });
    }

    #[test]
    fn a_wrapped_allocator_gets_every_block_back() {
        struct Ledger(Cell<isize>);
        // SAFETY: it only passes calls on.
        unsafe impl GlobalAlloc for Ledger {
            unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
                self.0.update(|bytes| bytes + layout.size() as isize);
                unsafe { System.alloc(layout) }
            }
            unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
                self.0.update(|bytes| bytes - layout.size() as isize);
                unsafe { System.dealloc(block, layout) }
            }
        }
        let _in_a_run = Account::open(None);
        let (twice, layout) = (CountingAllocator(CountingAllocator(Ledger(Cell::new(0)))), Layout::new::<[u8; 13]>());
        // SAFETY: the layout has a size, and the block goes back with it.
        unsafe {
            let block = twice.alloc(layout);
            assert_eq!(twice.0.0.0.get(), 13);
            twice.dealloc(block, layout);
        }
        assert_eq!(twice.0.0.0.get(), 0);
    }
}
